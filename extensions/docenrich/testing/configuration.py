"""A processor's configured properties: their values, which of them are hidden, and what is wrong."""

from __future__ import annotations

import difflib
import os
from collections.abc import Iterator, Mapping
from typing import Any

from nifiapi.properties import ExpressionLanguageScope, PropertyDescriptor, ValidationContext

from docenrich.testing import expression, validators
from docenrich.testing.errors import DiscoveryError
from docenrich.testing.records import READER, WRITER
from docenrich.testing.state import State
from docenrich.testing.values import PropertyValue, Surroundings, resources
from docenrich.testing.versions import NifiVersion

RECORD_READER = PropertyDescriptor("Record Reader", "", required=True, controller_service_definition=READER)
RECORD_WRITER = PropertyDescriptor("Record Writer", "", required=True, controller_service_definition=WRITER)


class Configuration:
    """Stands where Java's context does, behind `nifiapi`'s ProcessContext and ValidationContext."""

    def __init__(self, name: str, version: NifiVersion, built_in: list[PropertyDescriptor]) -> None:
        self.values: dict[str, str] = {}
        self.surroundings = Surroundings()
        self.state = State()
        self.yields = 0
        self._name = name
        self._version = version
        self._built_in = built_in
        self._descriptors: dict[str, PropertyDescriptor] = {}

    def describe(self, processor: Any) -> Mapping[str, PropertyDescriptor]:
        """Ask the processor for its descriptors, those of the dynamic properties included."""
        listed = processor.getPropertyDescriptors() if hasattr(processor, "getPropertyDescriptors") else []
        descriptors = {descriptor.name: descriptor for descriptor in (*self._built_in, *listed)}
        if hasattr(processor, "getDynamicPropertyDescriptor"):
            for name in [name for name in self.values if name not in descriptors]:
                if descriptor := processor.getDynamicPropertyDescriptor(name):
                    descriptors[name] = descriptor
        for descriptor in descriptors.values():
            _check_descriptor(descriptor)
        self._descriptors = descriptors
        return descriptors

    def problems(self, processor: Any) -> list[str]:
        self.describe(processor)
        found = [self._unknown(name) for name in self.values if name not in self._descriptors]
        for descriptor in filter(self._is_shown, self._descriptors.values()):
            if reason := next(filter(None, self._reasons(descriptor)), None):
                shown = None if descriptor.sensitive else self._text(descriptor)
                found.append(_message(descriptor.displayName or descriptor.name, shown, reason))
        # NiFi asks the processor only once each property is valid by itself.
        if found or not hasattr(processor, "customValidate"):
            return found
        try:
            results = list(processor.customValidate(ValidationContext(self)))
            return [_message(r.subject, r.input, r.explanation) for r in results if not r.valid]
        except Exception as error:
            reason = f"customValidate raised {type(error).__name__}: {error}"
            return [_message("Perform Validation", None, reason)]

    def value(self, descriptor: PropertyDescriptor) -> PropertyValue:
        return PropertyValue(self._text(descriptor), descriptor, self.surroundings)

    def visible_properties(self) -> Iterator[tuple[PropertyDescriptor, PropertyValue]]:
        for descriptor in self._descriptors.values():
            if self._is_shown(descriptor) or not self._version.hides_unmet_dependencies:
                yield descriptor, self.value(descriptor)

    def newPropertyValue(self, text: str) -> PropertyValue:
        return PropertyValue(text, None, self.surroundings)

    def getName(self) -> str:
        return self._name

    def getStateManager(self) -> State:
        return self.state

    def yield_resources(self) -> None:
        self.yields += 1

    def _text(self, descriptor: PropertyDescriptor) -> str | None:
        return self.values.get(descriptor.name, descriptor.defaultValue)

    def _is_shown(self, descriptor: PropertyDescriptor, dependants: tuple[str, ...] = ()) -> bool:
        for dependency in descriptor.dependencies or ():
            other = self._descriptors.get(dependency.property_descriptor.name)
            if other is None or other.name in dependants:
                return False
            value, wanted = self._text(other), dependency.dependent_values
            if value is None or (wanted and value not in wanted):
                return False
            if not self._is_shown(other, (*dependants, descriptor.name)):
                return False
        return True

    def _unknown(self, name: str) -> str:
        by_lower = {known.lower(): known for known in self._descriptors}
        close = difflib.get_close_matches(name.lower(), by_lower, 1)
        hint = f". Did you mean '{by_lower[close[0]]}'?" if close else ""
        return _message(name, None, f"it is not a supported property{hint}")

    def _reasons(self, descriptor: PropertyDescriptor) -> Iterator[str | None]:
        text = self._text(descriptor)
        if text is None:
            yield f"{descriptor.displayName or descriptor.name} is required" if descriptor.required else None
            return
        if descriptor.controllerServiceDefinition:
            yield self._service_reason(text, descriptor.controllerServiceDefinition)
            return
        supported = descriptor.expressionLanguageScope is not ExpressionLanguageScope.NONE
        is_expression = supported and expression.is_written(text)
        if descriptor.allowableValues and text not in descriptor.allowableValues:
            yield f"Given value not found in allowed set '{', '.join(descriptor.allowableValues)}'"
        if descriptor.resourceDefinition and not is_expression:
            yield from _resource_reasons(text, descriptor)
        for validator in descriptor.validators:
            yield validators.check(validator, text, is_expression=is_expression)
        if not (descriptor.validators or descriptor.allowableValues or descriptor.resourceDefinition):
            yield "its descriptor has an empty list of validators"

    def _service_reason(self, identifier: str, interface: str) -> str | None:
        service = self.surroundings.services.get(identifier)
        if service is None:
            known = [
                name
                for name, other in self.surroundings.services.items()
                if interface in getattr(other, "implements", ())
            ]
            return "there is no such Controller Service" + (f". Try {' or '.join(known)}" if known else "")
        if interface not in getattr(service, "implements", [interface]):
            return f"the Controller Service is not a {interface.rpartition('.')[2]}"
        return None


def _resource_reasons(text: str, descriptor: PropertyDescriptor) -> Iterator[str]:
    definition = descriptor.resourceDefinition
    assert definition is not None
    found = resources(text, definition).items
    if not found:
        yield "no resources were specified"
    for resource in found:
        if not resource.isAccessible():
            yield "the specified resource does not exist or cannot be accessed"
        if not getattr(definition, f"allow_{resource.type.lower()}"):
            yield f"a {resource.type.lower()} is not allowed here"


def _check_descriptor(descriptor: PropertyDescriptor) -> None:
    allowed, default = descriptor.allowableValues, descriptor.defaultValue
    if allowed and not all(isinstance(value, str) for value in allowed):
        raise DiscoveryError(f"The allowable values of {descriptor.name} must be strings.")
    if allowed and default is not None and default not in allowed:
        raise DiscoveryError(f"The default of {descriptor.name}, {default!r}, is not an allowable value.")


def _message(subject: str, value: str | None, reason: str) -> str:
    against = "" if value is None else f" validated against '{value}'"
    return f"'{subject}'{against} is invalid because {reason}"


def as_text(value: object) -> str | None:
    """A Python value as it would be typed on the canvas, or None for an object that has no such form."""
    if isinstance(value, bool):
        return str(value).lower()
    return str(value) if isinstance(value, str | int | float | os.PathLike) else None
