"""Where the evaluation corpora are. They may not be redistributed, so they live outside the project."""

import os
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
CORPORA = Path(os.environ.get("DOCENRICH_CORPORA", ROOT.parent / "shared" / "data"))


def corpus(name):
    """The path of a corpus folder or file. Skips the calling test where it is absent."""
    path = CORPORA / name
    if not path.exists():
        pytest.skip(f"corpus {name} is absent; set DOCENRICH_CORPORA", allow_module_level=True)
    return path
