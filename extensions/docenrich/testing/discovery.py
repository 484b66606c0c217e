"""Find a processor as NiFi does: first by reading its source, and only then by importing it."""

from __future__ import annotations

import ast
import difflib
import importlib
import importlib.util
import inspect
import os
import sys
import textwrap
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType

from docenrich.testing.errors import DiscoveryError
from docenrich.testing.scan import INTERFACES, processor_classes, scan_class
from docenrich.testing.versions import NifiVersion

Processor = str | os.PathLike[str] | type

_BUNDLED = Path(__file__).parents[1] / "processors"


@dataclass(frozen=True)
class ProcessorType:
    cls: type
    kind: str


def bundled_processors() -> list[str]:
    return sorted(path.stem for path in _BUNDLED.glob("[A-Z]*.py"))


def discover(processor: Processor, version: NifiVersion) -> ProcessorType:
    """Take the name of a bundled processor, the path of a module, or a class."""
    if isinstance(processor, type):
        return _from_class(processor, version)
    if not isinstance(processor, str) or processor.endswith(".py"):
        path = Path(processor).resolve()
        name, kind = _scan_file(path, version)
        return ProcessorType(_loaded_class(_import_file(path), name), kind)
    known = bundled_processors()
    if processor not in known:
        by_lower = {name.lower(): name for name in known}
        close = difflib.get_close_matches(processor.lower(), by_lower, 1)
        hint = f"Did you mean {by_lower[close[0]]}?" if close else f"There are: {', '.join(known)}."
        raise DiscoveryError(f"There is no processor named {processor!r}. {hint}")
    name, kind = _scan_file(_BUNDLED / f"{processor}.py", version)
    module = importlib.import_module(f"docenrich.processors.{processor}")
    return ProcessorType(_loaded_class(module, name), kind)


def _from_class(cls: type, version: NifiVersion) -> ProcessorType:
    try:
        tree = ast.parse(textwrap.dedent(inspect.getsource(cls)))
    except (OSError, TypeError, SyntaxError) as error:
        raise DiscoveryError(f"NiFi reads a processor's source, and {cls.__name__} has none.") from error
    return ProcessorType(cls, scan_class(processor_classes(tree, cls.__name__)[0], version))


def _scan_file(path: Path, version: NifiVersion) -> tuple[str, str]:
    try:
        tree = ast.parse(path.read_bytes(), path.name)
    except (OSError, SyntaxError, ValueError) as error:
        raise DiscoveryError(f"{path} cannot be read as Python: {error}") from error
    nodes = processor_classes(tree, path.name)
    if len(nodes) > 1:
        names = sorted(node.name for node in nodes)
        raise DiscoveryError(
            f"{path.name} holds {' and '.join(names)}. NiFi would run {names[0]} for each of them: "
            "keep one processor in a module."
        )
    return nodes[0].name, scan_class(nodes[0], version)


def _import_file(path: Path) -> ModuleType:
    # NiFi lets a processor import the modules beside it.
    if str(path.parent) not in sys.path:
        sys.path.append(str(path.parent))
    spec = importlib.util.spec_from_file_location(path.stem, path)
    if spec is None or spec.loader is None:
        raise DiscoveryError(f"{path} is not a Python module.")
    module = importlib.util.module_from_spec(spec)
    shadowed = sys.modules.get(path.stem)
    sys.modules[path.stem] = module
    try:
        spec.loader.exec_module(module)
    except Exception as error:
        raise DiscoveryError(f"{path.name} cannot be imported: {type(error).__name__}: {error}") from error
    finally:
        if shadowed and getattr(shadowed, "__file__", None) != str(path):
            sys.modules[path.stem] = shadowed
    return module


def _loaded_class(module: ModuleType, expected: str) -> type:
    for name, cls in inspect.getmembers(module, inspect.isclass):
        if set(getattr(getattr(cls, "Java", None), "implements", ())) & INTERFACES.keys():
            if cls.__name__ != expected:
                raise DiscoveryError(
                    f"NiFi would run {name} in place of {expected}: it takes the alphabetically first class "
                    "that has `Java`, imported ones included. Keep `Java` off base classes."
                )
            return cls
    raise DiscoveryError(f"{expected} is gone once {module.__name__} has been imported.")
