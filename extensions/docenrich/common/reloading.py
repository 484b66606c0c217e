"""Files that are read again when they change, such as taxonomies and policies."""

from __future__ import annotations

import functools
import hashlib
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, TypeVar

from docenrich.common import codes
from docenrich.common.errors import DocenrichError

T = TypeVar("T")

# File times are coarse: a file this young can change again without its time changing.
_SETTLE_SECONDS = 1.0


@dataclass(frozen=True)
class Loaded(Generic[T]):
    value: T
    sha256: str


class ReloadingFile(Generic[T]):
    """Parses a file once per version. `parse` takes its bytes and raises a DocenrichError if it is broken."""

    def __init__(self, path: str, parse: Callable[[bytes], T]) -> None:
        self._path = Path(path)
        self._parse = parse
        self._lock = threading.Lock()
        self._signature: tuple[int, ...] | None = None
        self._digest: str | None = None
        self._good: Loaded[T] | None = None
        self._problem: DocenrichError | None = None

    def current(self) -> Loaded[T]:
        """The file as it is now. Raises if it is missing or broken."""
        loaded, problem = self.last_good()
        if problem:
            raise problem.fresh()
        return loaded

    def last_good(self) -> tuple[Loaded[T], DocenrichError | None]:
        """The newest version that parsed, and what is wrong with the file now. Raises if none ever did."""
        with self._lock:
            self._refresh()
            if self._good is None:
                assert self._problem is not None
                raise self._problem.fresh()
            return self._good, self._problem

    def _refresh(self) -> None:
        try:
            stat = self._path.stat()
            signature = (stat.st_mtime_ns, stat.st_ctime_ns, stat.st_size, stat.st_ino)
            if signature == self._signature:
                return
            settled = abs(time.time() - stat.st_ctime) > _SETTLE_SECONDS
            content = self._path.read_bytes()
        except OSError as error:
            self._signature = self._digest = None
            self._problem = codes.INVALID_SETTING(f"Cannot read {self._path}: {error.strerror}.")
            return
        digest = hashlib.sha256(content).hexdigest()
        if digest != self._digest:
            try:
                self._good, self._problem = Loaded(self._parse(content), digest), None
            except DocenrichError as error:
                self._problem = error.fresh()
            self._digest = digest
        self._signature = signature if settled else None


_watch_lock = threading.Lock()


def watch(path: str, parse: Callable[..., T], *arguments: Any) -> ReloadingFile[T]:
    """This process's one ReloadingFile for `parse(content, *arguments)`, so validation and work share a parse."""
    with _watch_lock:
        return _watch(path, parse, *arguments)


@functools.lru_cache(maxsize=8)
def _watch(path: str, parse: Callable[..., Any], *arguments: Any) -> ReloadingFile[Any]:
    return ReloadingFile(path, lambda content: parse(content, *arguments))
