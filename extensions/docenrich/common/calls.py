"""Collects the server calls made for one FlowFile, for provenance."""

from __future__ import annotations

import contextlib
import time
from collections.abc import Iterator
from contextvars import ContextVar
from dataclasses import dataclass
from urllib.parse import urlsplit


@dataclass(frozen=True)
class Call:
    uri: str
    millis: int


_calls: ContextVar[list[Call] | None] = ContextVar("calls", default=None)


def public_uri(url: str) -> str:
    """The URL without the parts that can hold a secret or document text."""
    parts = urlsplit(url)
    return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path}"


@contextlib.contextmanager
def collecting() -> Iterator[list[Call]]:
    calls: list[Call] = []
    token = _calls.set(calls)
    try:
        yield calls
    finally:
        _calls.reset(token)


def record(url: str, started: float) -> None:
    """Note that something was sent to `url`, beginning at the `time.monotonic()` reading `started`."""
    if (calls := _calls.get()) is not None:
        calls.append(Call(public_uri(url), round((time.monotonic() - started) * 1000)))
