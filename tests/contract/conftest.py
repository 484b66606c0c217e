"""The harness's side of the contract."""

import ast
import contextlib

import pytest

from docenrich.testing import DiscoveryError, Runner, scan
from docenrich.testing.versions import parse_version
from tests.contract import PROBES


@pytest.fixture(scope="module")
def start():
    with contextlib.ExitStack() as stack:
        yield lambda probe, properties=None: stack.enter_context(Runner(PROBES / f"{probe}.py", properties))


@pytest.fixture(scope="module")
def set_properties():
    return lambda runner, properties: [runner.set_property(*pair) for pair in properties.items()]


@pytest.fixture(scope="module")
def release():
    return parse_version(None)


@pytest.fixture
def is_discovered(release):
    def check(source):
        try:
            return bool(scan.scan_class(scan.processor_classes(ast.parse(source), "it")[0], release))
        except DiscoveryError:
            return False

    return check
