"""Run NiFi's Python processors, ours or anyone's, without NiFi. Importing this makes `nifiapi` importable."""

import sys
from pathlib import Path

# First on the path: PyPI has an unrelated package of that name.
sys.path.insert(0, str(Path(__file__).with_name("api")))

from docenrich.testing.errors import (
    BridgeError,
    DiscoveryError,
    HarnessError,
    InvalidProcessor,
    RolledBack,
    UnsupportedExpression,
)
from docenrich.testing.flowfile import FlowFile, ProvenanceEvent
from docenrich.testing.log import LogLine
from docenrich.testing.records import CsvReader, CsvWriter, JsonReader, JsonWriter
from docenrich.testing.runner import Outcome, Runner

__all__ = [
    "BridgeError",
    "CsvReader",
    "CsvWriter",
    "DiscoveryError",
    "FlowFile",
    "HarnessError",
    "InvalidProcessor",
    "JsonReader",
    "JsonWriter",
    "LogLine",
    "Outcome",
    "ProvenanceEvent",
    "RolledBack",
    "Runner",
    "UnsupportedExpression",
]
