"""The logger that NiFi hands to a processor, which is Java's."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from docenrich.testing.errors import BridgeError

LEVELS = ("trace", "debug", "info", "warn", "error")


@dataclass(frozen=True)
class LogLine:
    level: str
    message: str
    exception: BaseException | None = None

    def __str__(self) -> str:
        return f"{self.level.upper()} {self.message}"


class Logger:
    def __init__(self, write: Callable[[LogLine], None]) -> None:
        self._write = write

    def __getattr__(self, name: str) -> Callable[..., Any]:
        # As with any Java object, every name seems to exist until it is called.
        if name.startswith("_"):
            raise AttributeError(name)
        return lambda *arguments: self._call(name, arguments)

    def _call(self, name: str, arguments: tuple[object, ...]) -> bool | None:
        if name in [f"is{level.title()}Enabled" for level in LEVELS]:
            return True
        if name not in LEVELS:
            raise BridgeError(f"NiFi's logger has no method {name}(). It has {', '.join(LEVELS)}.")
        if len(arguments) != 1 or not isinstance(arguments[0], str):
            raise BridgeError(f"NiFi's logger.{name}() takes one string. Format the message first.")
        self._write(LogLine(name, arguments[0]))
        return None
