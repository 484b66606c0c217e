"""Reads the server's XML."""

from __future__ import annotations

import re
from dataclasses import replace
from typing import TYPE_CHECKING

from docenrich.classify.formats import as_iri
from docenrich.classify.result import Classification, Concept

if TYPE_CHECKING:
    from lxml.etree import _Element

# The server names the language that it chose in English. ClassifyText gives a code, so the same is done here.
_LANGUAGE_CODES = {
    "danish": "da", "dutch": "nl", "english": "en", "finnish": "fi", "french": "fr", "german": "de",
    "italian": "it", "norwegian": "no", "polish": "pl", "portuguese": "pt", "russian": "ru", "spanish": "es",
    "swedish": "sv", "default": None,
}  # fmt: skip


class Answer:
    """Whatever came back: a classification, an error, or neither."""

    def __init__(self, content: bytes) -> None:
        self._content = content
        self._root = _parse(content)
        errors = [] if self._root is None else list(self._root.iter("error", "ERROR"))
        self.is_error = bool(errors)
        identifier = errors[0].get("id", "").strip() if errors else ""
        # An id is a short code. Anything else could be part of the document.
        self.error_id = identifier if re.fullmatch(r"[\w.:-]{1,64}", identifier, re.ASCII) else None

    def classification(self, language: str | None) -> Classification:
        """Raises ValueError, with a reason that is safe to show, if this is not one."""
        if self._root is None:
            raise ValueError("is not well-formed XML without a DOCTYPE")
        document = self._root.find("STRUCTUREDDOCUMENT")
        if document is None:
            raise ValueError("has no STRUCTUREDDOCUMENT")
        return Classification(
            _concepts(document), language or _determined_language(document), server_xml=self._text(self._root)
        )

    def _text(self, root: _Element) -> str:
        try:
            return self._content.decode(root.getroottree().docinfo.encoding or "UTF-8")
        except (LookupError, UnicodeError):
            raise ValueError("is in an encoding that cannot be read") from None


def _parse(content: bytes) -> _Element | None:
    from lxml import etree

    try:
        root = etree.fromstring(content, etree.XMLParser(resolve_entities=False, no_network=True))
    except etree.XMLSyntaxError:
        return None
    return None if root.getroottree().docinfo.internalDTD is not None else root


def _concepts(document: _Element) -> tuple[Concept, ...]:
    """The document's own results. Each ARTICLE repeats some, and adds others that fell short overall."""
    scored = [_concept(meta) for meta in document.iterchildren("META") if meta.get("score", "").strip()]
    merged: dict[object, Concept] = {}
    for concept in sorted(scored, key=lambda concept: -concept.score):
        # A concept is listed once under each of its classes.
        key = concept.uri or concept.paths
        first = merged.setdefault(key, concept)
        if concept.paths[0] not in first.paths:
            merged[key] = replace(first, paths=first.paths + concept.paths)
    return tuple(merged.values())


def _concept(meta: _Element) -> Concept:
    score = meta.get("score", "").strip()
    if not re.fullmatch(r"[0-9]+\.?[0-9]*|\.[0-9]+", score) or float(score) > 1:
        raise ValueError("has a score that is not a number from 0 to 1")
    label, scheme, identifier = (
        meta.get("value", ""),
        meta.get("name", ""),
        meta.get("id", "").strip() or None,
    )
    uri = as_iri(identifier, "urn:uuid:") if identifier else None
    return Concept(uri, label, float(score), scheme=scheme, id=identifier, paths=((scheme, label),))


def _determined_language(document: _Element) -> str | None:
    for system in document.iter("SYSTEM"):
        name = system.get("value", "").lower() if system.get("name") == "DeterminedLanguage" else ""
        if language := _LANGUAGE_CODES.get(name, name):
            return language
    return None
