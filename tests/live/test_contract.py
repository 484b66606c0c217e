"""NiFi's side of the contract: the tests of tests/contract, in real NiFi."""

# ruff: noqa: F403
import contextlib
import subprocess
import sys

import pytest

from tests.contract.test_discovery import *
from tests.contract.test_other_kinds import *
from tests.contract.test_session import *
from tests.contract.test_transform import *
from tests.contract.test_validation import *
from tests.contract.test_values import *
from tests.live.rig.runner import LiveRunner

SCAN = """
import sys, ProcessorInspection as inspection
node, = inspection.get_processor_class_nodes(sys.argv[1])
inspection.get_processor_details(node, sys.argv[1], ".", False)
"""


@pytest.fixture(scope="module")
def start(nifi):
    with contextlib.ExitStack() as stack:
        yield lambda probe, properties=None: stack.enter_context(LiveRunner(nifi, probe, properties))


@pytest.fixture(scope="module")
def set_properties():
    return lambda runner, properties: runner.processor.configure(properties)


@pytest.fixture(scope="module")
def release(nifi):
    major, minor, *_ = nifi.find_type("GetFile")["bundle"]["version"].split(".")
    return int(major), int(minor)


@pytest.fixture
def is_discovered(nifi, tmp_path):
    """Runs NiFi's own scanner, which needs no Java."""

    def check(source):
        (tmp_path / "Probe.py").write_text(source)
        path = {"PYTHONPATH": f"{nifi.home}/python/framework:{nifi.home}/python/api"}
        return not subprocess.run(
            [sys.executable, "-S", "-c", SCAN, tmp_path / "Probe.py"], env=path
        ).returncode

    return check
