"""Fills in the manual's generated tables, and writes its flow definitions: `python -m tests.manual`."""

import importlib
import re
from pathlib import Path

import docenrich
from docenrich.common.errors import Code, DocumentError, RetryableError
from docenrich.testing import Runner
from tests.corpora import ROOT
from tests.flows.definitions import FLOWS

PACKAGE = Path(docenrich.__file__).parent
PROCESSORS = sorted(path.stem for path in (PACKAGE / "processors").glob("[A-Z]*.py"))
BLOCK = re.compile(r"(<!-- (?:properties: (\w+)|error codes) -->\n).*?(<!-- end -->)", re.DOTALL)


def table(header, rows):
    def line(cells):
        return "| " + " | ".join(cell.replace("|", "\\|").replace("\n", " ") for cell in cells) + " |\n"

    return "".join(map(line, [header, ["---"] * len(header), *rows]))


def property_row(descriptor):
    notes = [descriptor.description.replace("<", "&lt;").replace("*", "\\*")]
    if descriptor.allowableValues and set(descriptor.allowableValues) != {"true", "false"}:
        notes.append(f"One of {', '.join(f'`{value}`' for value in descriptor.allowableValues)}.")
    for dependency in descriptor.dependencies or ():
        values = " or ".join(f"`{value}`" for value in dependency.dependent_values) or "set"
        notes.append(f"Shown when {dependency.property_descriptor.name} is {values}.")
    if descriptor.expressionLanguageScope.name != "NONE":
        per_flowfile = descriptor.expressionLanguageScope.name == "FLOWFILE_ATTRIBUTES"
        notes.append(f"Expression Language: {'attributes' if per_flowfile else 'environment'}.")
    if descriptor.sensitive:
        notes.append("Sensitive.")
    name = descriptor.name
    if descriptor.displayName not in (None, name):
        name = f"{descriptor.displayName} (`{name}`)"
    unset = "required" if descriptor.required else ""
    return [name, f"`{descriptor.defaultValue}`" if descriptor.defaultValue else unset, " ".join(notes)]


def property_table(processor):
    with Runner(processor) as runner:
        descriptors = runner.processor.getPropertyDescriptors()
    return table(["Property", "Default", "Meaning"], map(property_row, descriptors))


def error_codes():
    names = [
        ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts) for path in PACKAGE.rglob("codes.py")
    ]
    values = [value for name in names for value in vars(importlib.import_module(name)).values()]
    return sorted({value for value in values if isinstance(value, Code)}, key=lambda code: code.name)


def code_row(code):
    cause = "document" if issubclass(code.kind, DocumentError) else "settings"
    route = "`retry`" if issubclass(code.kind, RetryableError) else f"`failure` ({cause})"
    return [f"`{code.name}`", route, code.meaning]


def regenerated(text):
    def fill(match):
        if match[2]:
            return match[1] + property_table(match[2]) + match[3]
        return match[1] + table(["Code", "Route", "Meaning"], map(code_row, error_codes())) + match[3]

    return BLOCK.sub(fill, text)


def pages():
    return sorted((ROOT / "docs").rglob("*.md"))


if __name__ == "__main__":
    for page in pages():
        page.write_text(regenerated(page.read_text()))
    for path, build in FLOWS.items():
        path.write_text(build().json())
