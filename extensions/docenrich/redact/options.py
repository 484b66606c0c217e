"""The settings of the in-process engine."""

from __future__ import annotations

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Keys:
    pseudonym: str | None = field(default=None, repr=False)
    crypto: str | None = field(default=None, repr=False)
    fpe: str | None = field(default=None, repr=False)


@dataclass(frozen=True)
class RedactOptions:
    policy: str | None = field(default=None, repr=False)
    """A file's path, or the JSON itself, whose dictionaries can be personal data. None is the built-in policy."""
    keys: Keys = Keys()
