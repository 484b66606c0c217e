"""Decorators that NiFi reads from the source for its help pages. They do nothing at run time."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

_T = TypeVar("_T")


@dataclass
class ProcessorConfiguration:
    processor_type: str
    configuration: str

    def getProcessorType(self) -> str:
        return self.processor_type

    def getConfiguration(self) -> str:
        return self.configuration


def use_case(
    description: str,
    configuration: str | None = None,
    notes: str | None = None,
    keywords: list[str] | None = None,
) -> Callable[[_T], _T]:
    return lambda processor: processor


def multi_processor_use_case(
    description: str,
    configurations: list[ProcessorConfiguration],
    notes: str | None = None,
    keywords: list[str] | None = None,
) -> Callable[[_T], _T]:
    return lambda processor: processor
