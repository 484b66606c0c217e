"""Writes Solr documents as Solr XML or as JSON Lines."""

from __future__ import annotations

import functools
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import orjson

SolrDocument = dict[str, Any]

_CONTROL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


@dataclass(frozen=True)
class Format:
    """Pages are written one by one with `write`, and then joined."""

    mime_type: str
    write: Callable[[Iterable[SolrDocument]], bytes]
    opening: bytes = b""
    closing: bytes = b""

    def join(self, pages: Sequence[bytes]) -> bytes:
        return b"".join([self.opening, *pages, self.closing])


def _json_lines(documents: Iterable[SolrDocument]) -> bytes:
    return b"".join([orjson.dumps(document, option=orjson.OPT_APPEND_NEWLINE) for document in documents])


def _xml(documents: Iterable[SolrDocument]) -> bytes:
    parts: list[str] = []
    for document in documents:
        _write_document(document, parts)
    return "".join(parts).encode()


def _write_document(document: SolrDocument, parts: list[str]) -> None:
    parts.append("<doc>")
    for name, values in document.items():
        opening = _field_tag(name)
        for value in values if type(values) is list else (values,):
            if type(value) is str:
                parts.append(f"{opening}{_escape(value)}</field>")
            elif name == "_childDocuments_":
                _write_document(value, parts)
            elif type(value) is dict:
                parts.append(opening)
                _write_document(value, parts)
                parts.append("</field>")
            elif value is not None:
                parts.append(f"{opening}{_escape(orjson.dumps(value).decode())}</field>")
    parts.append("</doc>")


@functools.lru_cache(maxsize=4096)
def _field_tag(name: str) -> str:
    escaped = _escape(name).replace('"', "&quot;").replace("\n", "&#10;").replace("\t", "&#9;")
    return f'<field name="{escaped}">'


def _escape(text: str) -> str:
    text = text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    if text.isprintable():
        return text
    # XML cannot hold control characters at all. Solr's own client writes them like this.
    return _CONTROL.sub(lambda match: f"#{ord(match[0])};", text).replace("\r", "&#13;")


FORMATS = {
    "XML": Format("application/xml", _xml, b"<docs>", b"</docs>"),
    "Records": Format("application/x-ndjson", _json_lines),
}
