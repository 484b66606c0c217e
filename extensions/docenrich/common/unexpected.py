"""Turns any exception into an error that is safe to show."""

from __future__ import annotations

import traceback
from pathlib import Path

from docenrich.common import codes
from docenrich.common.errors import DocenrichError


def explain(error: BaseException) -> DocenrichError:
    """A foreign exception's text may quote the document, so only its type and place are kept."""
    if isinstance(error, DocenrichError):
        return error
    if isinstance(error, ImportError):
        return codes.MISSING_LIBRARY(f"A library does not load: {error}. Run `docenrich doctor`.")
    frames = traceback.extract_tb(error.__traceback__)[-4:]
    trail = " < ".join(f"{Path(frame.filename).name}:{frame.lineno}" for frame in reversed(frames))
    return codes.INTERNAL(
        f"Unexpected {type(error).__name__} at {trail}. Please report it, with this message."
    )
