"""The NiFi releases that the harness models, and how they differ for a Python processor."""

from __future__ import annotations

import os
import re
from typing import NamedTuple

from docenrich.testing.errors import HarnessError

VARIABLE = "DOCENRICH_NIFI_VERSION"


class NifiVersion(NamedTuple):
    major: int
    minor: int

    def __str__(self) -> str:
        return f"{self.major}.{self.minor}"

    @property
    def hides_unmet_dependencies(self) -> bool:
        """`getProperty` gives None for a property whose dependency is unmet."""
        return self >= (2, 7)

    @property
    def scans_outside_dependencies(self) -> bool:
        """The source scan survives a dependency on a descriptor that is not in the class."""
        return self >= (2, 8)

    @property
    def scans_qualified_dependencies(self) -> bool:
        """The source scan survives a dependency on `Base.NAME`."""
        return self >= (2, 10)


OLDEST = NifiVersion(2, 3)
NEWEST = NifiVersion(2, 11)


def parse_version(text: str | None) -> NifiVersion:
    """With no text: the version that the environment names, or else the oldest."""
    text = text or os.environ.get(VARIABLE) or str(OLDEST)
    match = re.fullmatch(r"(\d+)\.(\d+)(?:\.\d+)?", str(text).strip())
    version = NifiVersion(int(match[1]), int(match[2])) if match else None
    if version is None or not OLDEST <= version <= NEWEST:
        raise HarnessError(f"The harness models NiFi {OLDEST} to {NEWEST}, not {text!r}.")
    return version
