"""State that outlives a processor's Python process."""

from __future__ import annotations

from collections.abc import Mapping
from enum import Enum
from typing import Any


class Scope(Enum):
    CLUSTER = 1
    LOCAL = 2


class StateException(Exception):
    """The state provider could not be read or written."""


class StateMap:
    """The state as it was when it was read."""

    def __init__(self, values: Mapping[str, str], version: str | None) -> None:
        self._values = dict(values)
        self._version = version

    def getStateVersion(self) -> str | None:
        return self._version

    def get(self, key: str) -> str | None:
        return self._values.get(key)

    def toMap(self) -> dict[str, str]:
        return dict(self._values)


class StateManager:
    def __init__(self, store: Any) -> None:
        self._store = store

    def getState(self, scope: Scope) -> StateMap:
        return StateMap(*self._store.read(scope))

    def setState(self, state: Mapping[str, str], scope: Scope) -> None:
        self._store.write(scope, state)

    def replace(self, oldValue: StateMap, newValue: Mapping[str, str], scope: Scope) -> None:
        """Write only if nobody has since `oldValue` was read. As in NiFi, it does not say whether it did."""
        self._store.replace(scope, newValue, oldValue.getStateVersion())

    def clear(self, scope: Scope) -> None:
        self._store.write(scope, {})
