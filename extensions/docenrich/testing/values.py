"""A property's value as Java holds it: what `PythonPropertyValue.property_value` offers."""

from __future__ import annotations

import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, TypeVar

from nifiapi.properties import DataUnit, PropertyDescriptor, ResourceDefinition, TimeUnit

from docenrich.testing import expression, units
from docenrich.testing.errors import BridgeError, UnsupportedExpression

_T = TypeVar("_T")


@dataclass
class Surroundings:
    """What values refer to, and where they leave word of an expression that could not be evaluated."""

    services: dict[str, object] = field(default_factory=dict)
    environment: dict[str, str] = field(default_factory=dict)
    unsupported: list[UnsupportedExpression] = field(default_factory=list)


@dataclass(frozen=True)
class Resource:
    """A file, directory, URL or piece of text that a property names."""

    type: str
    value: str

    def getLocation(self) -> str | None:
        return {"TEXT": None, "URL": self.value}.get(self.type, str(Path(self.value).absolute()))

    def isAccessible(self) -> bool:
        return self.type in ("TEXT", "URL") or os.access(self.value, os.R_OK)


@dataclass(frozen=True)
class Resources:
    items: tuple[Resource, ...]

    def asList(self) -> list[Resource]:
        return list(self.items)

    def asLocations(self) -> list[str | None]:
        return [item.getLocation() for item in self.items]

    def getCount(self) -> int:
        return len(self.items)


def resources(text: str, definition: ResourceDefinition) -> Resources:
    parts = text.split(",") if definition.allow_multiple else [text]
    return Resources(tuple(_resource(part, definition) for part in parts if part.strip()))


def _resource(text: str, definition: ResourceDefinition) -> Resource:
    name = text.strip()
    if definition.allow_url and name.startswith(("http://", "https://", "ftp://")):
        return Resource("URL", name)
    name = name.removeprefix("file:") if definition.allow_url else name
    # The os.path functions, unlike Path's, take text that is too long for a name as "no such file".
    if definition.allow_text and not os.path.isabs(name) and not os.path.exists(name):  # noqa: PTH110, PTH117
        return Resource("TEXT", text)
    return Resource("DIRECTORY" if os.path.isdir(name) else "FILE", name)  # noqa: PTH112


@dataclass(frozen=True)
class PropertyValue:
    _text: str | None = field(repr=False)
    _descriptor: PropertyDescriptor | None
    _surroundings: Surroundings = field(repr=False)

    def getValue(self) -> str | None:
        return self._text

    def isSet(self) -> bool:
        return self._text is not None

    def isExpressionLanguagePresent(self) -> bool:
        return self._text is not None and expression.is_present(self._text)

    def evaluateAttributeExpressions(self, attributes: Mapping[str, str] | None = None) -> PropertyValue:
        if self._text is None or "$" not in self._text:
            return self
        variables = {**self._surroundings.environment, **(attributes or {})}
        try:
            text = expression.evaluate(self._text, lambda name: variables.get(name, os.environ.get(name)))
        except UnsupportedExpression as error:
            self._surroundings.unsupported.append(error)
            raise
        except expression.ExpressionError as error:
            raise BridgeError(str(error)) from error
        return replace(self, _text=text)

    def asInteger(self) -> int | None:
        return self._convert(int)

    asLong = asInteger

    def asDouble(self) -> float | None:
        return self._convert(float)

    asFloat = asDouble

    def asBoolean(self) -> bool | None:
        return self._convert(lambda text: text.strip().lower() == "true")

    def asTimePeriod(self, unit: TimeUnit) -> int | None:
        return self._convert(lambda text: units.time_period(text, unit))

    def asDataSize(self, unit: DataUnit) -> float | None:
        return self._convert(lambda text: units.data_size(text, unit))

    def asControllerService(self) -> Any:
        return self._surroundings.services.get(self._text or "")

    def asResources(self) -> Resources | None:
        definition = self._descriptor and self._descriptor.resourceDefinition
        return resources(self._text or "", definition) if definition else None

    def asResource(self) -> Resource | None:
        found = self.asResources()
        return found.items[0] if found and found.items else None

    def _convert(self, convert: Callable[[str], _T]) -> _T | None:
        try:
            return None if self._text is None else convert(self._text)
        except ValueError as error:
            raise BridgeError(str(error)) from error
