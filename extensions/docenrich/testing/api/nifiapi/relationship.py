"""A processor's named exits."""

from dataclasses import dataclass


@dataclass(eq=False)
class Relationship:
    name: str
    description: str
    auto_terminated: bool = False
