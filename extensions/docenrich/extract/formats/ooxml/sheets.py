"""Excel workbooks: cells as they are displayed, headers, footers, comments, drawings and embedded documents."""

from __future__ import annotations

import io
import zipfile

from docenrich.extract.formats.ooxml.parts import Parts
from docenrich.extract.formats.oxide import office_text
from docenrich.extract.formats.package import Package
from docenrich.extract.reading import lines

# Drawings are read here, as for Word and PowerPoint. The rest repeat the cells or hold no text.
_NOT_CELLS = frozenset(
    (
        "drawings",
        "charts",
        "diagrams",
        "embeddings",
        "media",
        "pivotcache",
        "pivottables",
        "theme",
        "docprops",
    )
)


def workbook_text(parts: Parts, main: str) -> str:
    package = parts.package
    texts = [office_text(_cells_only(package), "xlsx", package.reading)]
    for sheet in parts.links(main):
        if sheet.kind in ("worksheet", "chartsheet", "dialogsheet") and package.has(sheet.part):
            texts += parts.texts(parts.links(sheet.part), {})
    return lines(*texts)


def _cells_only(package: Package) -> bytes:
    """A copy of the package for the library that reads cells, which also bounds what that can expand."""
    copy = io.BytesIO()
    with zipfile.ZipFile(copy, "w") as archive:
        for name in dict.fromkeys(package.names):
            if _NOT_CELLS.isdisjoint(name.lower().split("/")) and not name.endswith(("/", "calcChain.xml")):
                archive.writestr(zipfile.ZipInfo(name), package.read(name))
    return copy.getvalue()
