"""The in-process engine. Native parsers can crash or hang, so call it inside a worker process."""

from __future__ import annotations

import contextlib
import re
from collections.abc import Callable
from functools import cache
from importlib import import_module

from docenrich.common.codes import MISSING_LIBRARY
from docenrich.common.errors import DocenrichError
from docenrich.extract import codes, types
from docenrich.extract.archive_rule import is_archive, skipped_archive
from docenrich.extract.detect import detect, media_type
from docenrich.extract.options import ExtractOptions, ScanReading
from docenrich.extract.output import OutputOptions, Rendered, render
from docenrich.extract.reading import Reading
from docenrich.extract.result import CONTENT_TYPE, EMBEDDED_NAMES, Extraction, page_count
from docenrich.extract.source import Source

# Modules load on first use, so a library that cannot load here costs only its own formats.
_READERS = {
    "pdf:read": (types.PDF,),
    "rtf:read": (types.RTF,),
    "plain:read": (types.TEXT, types.CSV, types.TSV),
    "html:read": (types.HTML, types.XHTML),
    "xml:read": (types.XML, *types.XML_ROOTS.values()),
    "xml:read_workbook": (types.EXCEL_XML,),
    "epub:read": types.EBOOKS,
    "mail:read": (types.MAIL, types.MHTML),
    "mail:read_mailbox": (types.MBOX,),
    "archives:read_zip": (types.ZIP, types.JAR),
    "archives:read_tar": (types.TAR, types.GNU_TAR),
    "archives:read_compressed": (types.GZIP, types.BZIP2, types.XZ),
    "seven_zip:read": (types.SEVEN_ZIP,),
    "opendocument:read_flat": tuple(types.FLAT_OPENDOCUMENT.values()),
    "ooxml.document:read": tuple(types.OOXML.values()),
    "ooxml.document:read_flat": (types.FLAT_OOXML,),
    "ooxml.word:read_2003": (types.WORD_XML,),
    "ole.encrypted:read_package": (types.PROTECTED_OOXML,),
    "ole.word:read": (types.DOC,),
    "ole.excel:read": (types.XLS,),
    "ole.excel:read_bare": types.OLD_XLS,
    "ole.powerpoint:read": (types.PPT,),
    "ole.outlook:read": (types.MSG,),
    "ole.objects:read": (types.OLE,),
}
_READER_OF = {kind: reader for reader, kinds in _READERS.items() for kind in kinds}

# Control characters, with a terminal's colour codes, and halves of surrogate pairs, which UTF-8 cannot carry.
_UNPRINTABLE = re.compile("[\0-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff](?:(?<=\x1b)\\[[0-9;]{0,20}m)?")
_CONTROL_BYTES = bytes(set(range(32)) - set(b"\t\n"))
_LINE_ENDS = "\r\x0b\x0c"


def extract(
    content: bytes, options: ExtractOptions, filename: str = "", scans: ScanReading | None = None
) -> Extraction:
    """All the text and metadata of a document, uncut. Without `scans`, images are reported, not read."""
    if not content:
        raise codes.EMPTY("The content is empty. Check the step that fetches it.")
    source = Source(content)
    reading = Reading(options, scans, _read)
    if not options.extract_archives and is_archive(kind := detect(content), filename):
        return skipped_archive(kind)

    text = _clean(_read(source, reading))
    totals = reading.totals
    if reading.paged and not text.strip():
        raise _no_text(reading)

    found = {**reading.metadata, CONTENT_TYPE: [source.media_type], EMBEDDED_NAMES: totals.names}
    metadata = {_clean(name): [_clean(value) for value in values] for name, values in found.items() if values}
    return Extraction(
        text,
        source.media_type,
        metadata,
        pages=page_count(metadata),
        truncated=totals.truncated,
        unreadable=tuple(totals.unreadable),
        image_only_pages=tuple(reading.image_only_pages),
        scans_read=totals.scans_read,
        scans_unread=totals.scans_unread,
    )


def extract_and_render(
    content: bytes,
    options: ExtractOptions,
    filename: str,
    scans: ScanReading | None,
    output: OutputOptions,
    output_format: str,
) -> Rendered:
    """Both steps as one call, so that only the finished output leaves the worker."""
    return render(extract(content, options, filename, scans), output, output_format)


def _read(source: Source, reading: Reading) -> str:
    """Libraries fail in many ways on a damaged file, and their messages can quote it, so none is passed on."""
    source.assumed_charset = reading.options.charset
    try:
        source.media_type = media_type(source)
        return _reader(source.media_type)(source, reading)
    except (DocenrichError, MemoryError, KeyboardInterrupt, SystemExit):
        raise
    except ImportError as error:
        raise MISSING_LIBRARY(
            f"A library that this type of file needs does not load here ({error.name}). Run `docenrich doctor`."
        ) from error
    except RecursionError:
        raise codes.LIMIT(
            "The file's parts are nested hundreds deep, which is more than can be read."
        ) from None
    except BaseException as error:  # A panic in a Rust library is not an Exception.
        raise codes.CORRUPT(
            f"The {source.media_type or 'container'} file is damaged or cut off ({type(error).__name__}). "
            "Check that it opens in its own program."
        ) from error


@cache
def _reader(kind: str) -> Callable[[Source, Reading], str]:
    name = _READER_OF.get(kind)
    if name is None and kind.startswith(types.OPENDOCUMENT_PREFIXES):
        name = "opendocument:read"
    elif name is None and kind.startswith("image/"):
        name = "image:read"
    elif kind == types.UNKNOWN:
        raise codes.UNSUPPORTED(
            "The content is of no known type. If it is text, set Character Set. If not, route it elsewhere."
        )
    elif name is None:
        raise codes.UNSUPPORTED(
            f"{kind} is not supported. Convert it to a supported format, or route it elsewhere."
        )
    module, function = name.split(":")
    try:
        loaded = import_module(f"docenrich.extract.formats.{module}")
    except OSError as error:  # As from a library that loads its native code through ctypes.
        raise ImportError(name=module) from error
    reader: Callable[[Source, Reading], str] = getattr(loaded, function)
    return reader


def _no_text(reading: Reading) -> DocenrichError:
    if not reading.totals.scans_unread:
        return codes.NO_TEXT("No text was found: the pages are blank, or their words are drawn as shapes.")
    pages = [str(page) for page in reading.image_only_pages]
    listed = ", ".join(pages[:20]) + (f" and {len(pages) - 20} more" if len(pages) > 20 else "")
    what = f"The PDF has only images (pages {listed})" if pages else "The file is an image"
    return codes.NEEDS_OCR(f"{what} and needs OCR. Turn on Read Scans, which needs the full NAR.")


def _clean(text: str) -> str:
    if "\r" in text:
        text = text.replace("\r\n", "\n")
    # Most long texts are clean, and this finds that out several times faster than the expression would.
    with contextlib.suppress(UnicodeEncodeError):
        if len(text) > 1_000 and "\ufffe" not in text and "\uffff" not in text:
            data = text.encode()
            if len(data.translate(None, _CONTROL_BYTES)) == len(data):
                return text
    return _UNPRINTABLE.sub(lambda found: "\n" if found[0] in _LINE_ENDS else "", text)
