"""NiFi's handle on the Java side, which does not exist here."""

from collections.abc import Iterable
from typing import Any


class JvmHolder:
    jvm: Any = None
    gateway: Any = None
    java_gateway: Any = None


def ArrayList(list: Iterable[Any]) -> Any:
    return [*list]
