"""Where to cut a text that is too large for one request."""

import re

from docenrich.common.limits import megabytes
from docenrich.redact.philter import codes

# Best first. Philter would miss an identifier cut in two, so a bare space will never do, nor a line
# that may go on in the next.
_BREAKS = [
    re.compile(rb".*" + pattern, re.DOTALL)
    for pattern in (
        rb"(?:\n[ \t\r]{0,80}\n|\r\r|\f|\xe2\x80\xa9)",
        rb"[.!?\"}>;]\r?\n",
        rb"[^-\r]\r?\n",
        rb"[a-z]{4}[.!?] (?=[A-Z])",
    )
]


def piece_end(data: bytes, start: int, limit: int) -> int:
    """The end of the longest piece of UTF-8 `data` from `start` that has at most `limit` bytes."""
    if len(data) - start <= limit:
        return len(data)
    for pattern in _BREAKS:
        if match := pattern.match(data, start, start + limit):
            return match.end()
    raise codes.TOO_LARGE(
        f"The text runs for over {megabytes(limit)} with no paragraph, line or sentence break to cut at. "
        "Raise Philter's size limit and Maximum Request Size, or use RedactText."
    )
