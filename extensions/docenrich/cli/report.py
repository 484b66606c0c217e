"""The report of `docenrich enrich`: one HTML file with no script and nothing to fetch."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from html import escape
from importlib import resources
from typing import Any

# A browser cannot show a folder of any size; the totals still count every document.
MOST_DOCUMENTS = 500
MOST_FAILURES = 5_000
MOST_CHARACTERS = 20_000
MOST_CONCEPTS = 200


class Report:
    def __init__(self) -> None:
        self.enriched = 0
        self.findings: Counter[str] = Counter()
        self.concepts: Counter[str] = Counter()
        self.causes: Counter[str] = Counter()
        self._documents: list[str] = []
        self._failures: list[str] = []

    def add(
        self, name: str, record: dict[str, Any], counts: dict[str, int], highlights: Sequence[str]
    ) -> None:
        self.enriched += 1
        self.findings.update(counts)
        self.concepts.update(set(record.get("concepts_ss", ())))
        if len(self._documents) < MOST_DOCUMENTS:
            self._documents.append(_document(name, record, highlights, is_open=len(self._documents) < 10))

    def add_failure(self, name: str, code: str, message: str) -> None:
        self.causes[code] += 1
        if len(self._failures) < MOST_FAILURES:
            self._failures.append(_row(name, code, message))

    def html(self) -> str:
        failed = sum(self.causes.values())
        style = resources.files("docenrich.cli").joinpath("data/report.css").read_text(encoding="utf-8")
        figures = {"enriched": self.enriched, "failed": failed}
        figures |= {"findings redacted": sum(self.findings.values()), "concepts found": len(self.concepts)}
        parts = [
            '<!DOCTYPE html><html lang="en"><meta charset="utf-8"><title>docenrich report</title>',
            "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">",
            f'<meta name="viewport" content="width=device-width"><style>{style}</style>',
            '<h1>docenrich report</h1><p class="figures">',
            *(f"<span><b>{number:,}</b> {label}</span>" for label, number in figures.items()),
            "</p><div class='columns'><aside>",
            _totals("Redacted", "Findings", self.findings),
            _totals("Concepts", "Documents", self.concepts),
            _totals("Causes of failure", "Files", self.causes) if failed else "",
            "</aside><main>",
        ]
        if failed:
            parts += ["<h2>Failures</h2>", _shown(len(self._failures), failed, "failures")]
            parts += [_table(("File", "Code", "Cause"), self._failures, "failures")]
        parts += [
            "<h2>Documents</h2>",
            '<p class="note"><mark class="finding">redacted</mark> <mark class="concept">evidence for a concept'
            "</mark> Point at one to see its type or concept.</p>",
            _shown(len(self._documents), self.enriched, "documents"),
            *self._documents,
            "</main></div></html>",
        ]
        return "\n".join(parts)


def _document(name: str, record: dict[str, Any], highlights: Sequence[str], *, is_open: bool) -> str:
    text = record["text_t"]
    scored = zip(record.get("concepts_ss", ()), record.get("concept_scores_ds", ()), strict=True)
    tags = "".join(
        f'<span class="tag">{escape(label)} <small>{score:.2f}</small></span>' for label, score in scored
    )
    facts = [record.get("title_t"), record.get("author_t"), record["type_s"]]
    gaps = {
        "truncated_b": "text was cut",
        "needs_ocr_b": "has unread scans",
        "unreadable_i": "has unreadable parts",
    }
    warnings = "".join(
        f'<span class="tag gap">{words}</span>' for field, words in gaps.items() if record.get(field)
    )
    return (
        f"<details{' open' if is_open else ''}><summary><b>{escape(name)}</b> {warnings}{tags}</summary>"
        f'<p class="note">{escape(" · ".join(filter(None, facts)))}</p>'
        f'<div class="text" dir="auto">{"".join(_marked(text[:MOST_CHARACTERS], highlights))}</div>'
        f"{_shown(MOST_CHARACTERS, len(text), 'characters')}</details>"
    )


def _marked(text: str, highlights: Sequence[str]) -> Iterator[str]:
    position = 0
    for highlight in highlights:
        first, last, kind, name = highlight.split(" ", 3)
        start, end = int(first), int(last)
        if position <= start < len(text):
            yield escape(text[position:start])
            yield f'<mark class="{kind}" title="{escape(name)}">{escape(text[start:end])}</mark>'
            position = end
    yield escape(text[position:])


def _totals(heading: str, unit: str, counts: Counter[str]) -> str:
    rows = [_row(name, f"{count:,}") for name, count in counts.most_common(MOST_CONCEPTS)]
    body = _table(("", unit), rows, "totals") if rows else '<p class="note">None.</p>'
    return f"<h2>{heading}</h2>{body}{_shown(len(rows), len(counts), 'rows')}"


def _shown(shown: int, total: int, things: str) -> str:
    return f'<p class="note">The first {shown:,} of {total:,} {things}.</p>' if total > shown else ""


def _table(header: Sequence[str], rows: Iterable[str], kind: str) -> str:
    return f'<table class="{kind}">{_row(*header, tag="th")}{"".join(rows)}</table>'


def _row(*cells: str, tag: str = "td") -> str:
    return f"<tr>{''.join(f'<{tag}>{escape(cell)}</{tag}>' for cell in cells)}</tr>"
