"""Loads a processor, or else a stand-in that says on the canvas why it cannot be loaded."""

from __future__ import annotations

import importlib
import json
import logging
import platform
import sys
import sysconfig
from pathlib import Path
from typing import Any

BUILD = Path(__file__).parent / "META-INF" / "docenrich" / "build.json"


def mismatch(build: dict[str, Any]) -> str | None:
    """Why this Python cannot load the NAR's native packages, and the fix. None if it can."""
    python = f"{sys.version_info[0]}.{sys.version_info[1]}"
    wanted, machine = build["python"], platform.machine()
    if sys.platform != "linux":
        return f"This docenrich NAR is for Linux, but NiFi runs on {platform.system()}. Run NiFi on Linux."
    rebuild = f"`make nar PYTHON={python} PLATFORM=linux_{machine}`"
    if machine != build["machine"]:
        return (
            f"This docenrich NAR was built for {build['machine']} processors, but NiFi runs on {machine}. "
            f"Install the NAR that {rebuild} builds."
        )
    standard = sys.implementation.name == "cpython" and not sysconfig.get_config_var("Py_GIL_DISABLED")
    if python != wanted or not standard:
        running = f"Python {python}" if standard else f"a Python {python} that is not standard CPython"
        can_rebuild = standard and python in build["buildable_pythons"]
        return (
            f"This docenrich NAR was built for Python {wanted}, but NiFi runs {running} ({sys.executable}). "
            f"Set nifi.python.command in nifi.properties to a Python {wanted}"
            + (f", or install the NAR that {rebuild} builds." if can_rebuild else ".")
        )
    library, version = platform.libc_ver()
    if library != "glibc" or _numbers(version) < _numbers(build["glibc"]):
        found = f"glibc {version}" if library == "glibc" else "another C library, such as Alpine's musl"
        return (
            f"This docenrich NAR needs glibc {build['glibc']} or later, but this system has {found}. "
            "Run NiFi on a newer Linux, such as Debian 12, or in its Docker image."
        )
    return None


def implementation(name: str, interface: str) -> Any:
    """The class that the generated processor `name` inherits from."""
    problem = mismatch(json.loads(BUILD.read_text()))
    if problem is None:
        try:
            return getattr(importlib.import_module(f"docenrich.processors.{name}"), name)
        except Exception as error:
            # NiFi would show "has not yet completed initialization" for ever.
            logging.getLogger(name).exception("Loading failed")
            problem = f"{name} could not be loaded ({error!r}). Run `python3 THE.nar NIFI_HOME` for the fix."
    logging.getLogger(name).error(problem)
    return _stand_in(interface.rpartition(".")[2], problem)


def _numbers(version: str) -> list[int]:
    return [int(part) for part in version.split(".")[:2]]


def _stand_in(interface: str, problem: str) -> type:
    """It has the real properties and relationships, so a saved flow keeps its values and connections."""
    from nifiapi.properties import ValidationResult

    def properties(self: Any) -> Any:
        descriptors = self.documented_properties()
        for descriptor in descriptors:
            # NiFi calls customValidate only once every required property is set.
            descriptor.required = False
        return descriptors

    def refuse(*_: object) -> None:
        raise RuntimeError(problem)

    def dynamic_property(self: Any, name: str) -> Any:
        return importlib.import_module("nifiapi.properties").PropertyDescriptor(name, "", dynamic=True)

    members = {
        "__init__": lambda self, **_: None,
        "getPropertyDescriptors": properties,
        "getDynamicPropertyDescriptor": dynamic_property,
        "getRelationships": lambda self: self.documented_relationships(),
        "customValidate": lambda self, context: [ValidationResult("Python environment", problem)],
        "transform": refuse,
        "create": refuse,
    }
    base = getattr(importlib.import_module(f"nifiapi.{interface.lower()}"), interface)
    return type("Unavailable", (base,), members)
