"""The one way into office-oxide, which reads cells and the binary Office formats."""

from __future__ import annotations

import re
from typing import Literal

from docenrich.extract import codes
from docenrich.extract.reading import Reading

Kind = Literal["xlsx", "doc", "xls", "ppt"]

# The library reports what it left out in the text itself.
_NOTICE = re.compile(
    r"\n\[(?:(?:output|workbook) truncated:|\d+ cells reference a shared string|unreadable sheet)[^\n]*\]"
)


def office_text(data: bytes, kind: Kind, reading: Reading) -> str:
    import office_oxide

    try:
        with office_oxide.Document.from_bytes(data, kind) as document:
            text, notices = _NOTICE.subn("", document.plain_text())
    except office_oxide.OfficeOxideError as error:
        if re.search("encrypt|password", str(error), re.IGNORECASE):
            raise codes.ENCRYPTED("The Office file is encrypted: set Password.") from None
        raise
    reading.totals.truncated |= notices > 0
    return text
