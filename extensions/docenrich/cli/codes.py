"""Error codes that only the command line gives."""

from docenrich.common.errors import Code, DocumentError

UNREADABLE = Code("input.unreadable", DocumentError, "On the command line: the file could not be opened.")
