"""NiFi's cluster state, with the compare-and-set that GetSolr needs."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator, Mapping
from typing import Any

from nifiapi.componentstate import Scope

from docenrich.solr import codes
from docenrich.solr.checkpoint import REVISION


class ClusterState:
    """`context` is set before each use: NiFi makes a new one whenever the processor is started."""

    context: Any = None

    def read(self) -> Mapping[str, str]:
        with self._manager() as manager:
            return dict(manager.getState(Scope.CLUSTER).toMap())

    def replace(self, revision: str | None, values: Mapping[str, str]) -> bool:
        with self._manager() as manager:
            current = manager.getState(Scope.CLUSTER)
            if current.get(REVISION) != revision:
                return False
            manager.replace(current, dict(values), Scope.CLUSTER)
            # nifiapi drops the result of `replace`, so only reading back tells whether another node was first.
            return bool(manager.getState(Scope.CLUSTER).get(REVISION) == values[REVISION])

    @contextlib.contextmanager
    def _manager(self) -> Iterator[Any]:
        try:
            yield self.context.getStateManager()
        except Exception:
            raise codes.STATE_UNAVAILABLE(
                "NiFi's cluster state cannot be read or saved, so nothing is fetched. See NiFi's log."
            ) from None
