import pytest

from tests.corpora import ROOT
from tests.nifi.base_contract import BaseContract


@pytest.fixture
def probe(nifi_runner):
    return lambda properties=None: nifi_runner(ROOT / "tests/live/probes/BaseProbe.py", properties or {})


class TestInTheHarness(BaseContract):
    pass


def test_a_failure_logs_one_error_and_retries_one_warning(probe):
    runner = probe()
    for do in ("outage", "outage", "outage", "bug"):
        runner.process("secret", {"do": do, "filename": "secret.txt"})
    assert [line.level.lower() for line in runner.logs] == ["warn", "error"]
    assert not any("secret" in line.message for line in runner.logs)
    assert runner.yields == 3


def test_a_restart_needs_no_on_scheduled(probe):
    runner = probe({"Target": "fixed"})
    runner.process("a")
    runner.restart()
    assert runner.process("a", {"do": "upper"}).attributes["target"] == "fixed"


def test_the_public_api_alone(probe, monkeypatch):
    monkeypatch.setenv("DOCENRICH_PUBLIC_API", "1")
    runner = probe()
    result = runner.process("text", {"do": "upper", "gone": "x", "error.code": "old"})
    assert (result.text, result.attributes["gone"], result.attributes["error.code"]) == ("TEXT", "", "")
    assert runner.process("text", {"do": "extra"}).attributes["error.code"] == "nifi.session_needed"
    assert runner.process("text", {"do": "fail"}).relationship == "failure"
    assert sum("public Python API" in line.message for line in runner.logs) == 1
