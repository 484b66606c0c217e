"""Facets and stats, in the JSON that NiFi 1.x wrote."""

from __future__ import annotations

from typing import Any

from docenrich.solr.replies import Answer

_STATS_AS_TEXT = ("min", "max", "sum", "mean")


def facets(answer: Answer) -> dict[str, Any]:
    counts = answer.get("facet_counts") or {}
    ranges = {name: each.get("counts") for name, each in counts.get("facet_ranges", {}).items()}
    result = {
        "facet_queries": _buckets(counts.get("facet_queries")),
        "facet_fields": _by_field(counts.get("facet_fields", {})),
        "facet_ranges": _by_field(ranges),
        "facet_intervals": _by_field(counts.get("facet_intervals", {})),
    }
    # NiFi 1.x dropped these two, so they keep Solr's shape.
    for name, source in (("facet_pivot", counts), ("facets", answer)):
        if name in source:
            result[name] = source[name]
    return result


def stats(answer: Answer) -> dict[str, Any]:
    fields = (answer.get("stats") or {}).get("stats_fields", {})
    return {
        "stats_fields": {
            field: {
                name: str(value) if name in _STATS_AS_TEXT and value is not None else value
                for name, value in (values or {}).items()
            }
            for field, values in fields.items()
        }
    }


def _by_field(fields: dict[str, Any]) -> dict[str, list[dict[str, Any]]]:
    return {name: _buckets(counts) for name, counts in fields.items()}


def _buckets(counts: dict[str, int] | list[Any] | None) -> list[dict[str, Any]]:
    """Solr writes some counts as an object, and others as a flat list of names and counts."""
    pairs = (
        zip(counts[::2], counts[1::2], strict=True) if isinstance(counts, list) else (counts or {}).items()
    )
    return [{"facet": name, "count": count} for name, count in pairs]
