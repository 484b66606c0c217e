"""FlowFileTransform: routing, the life cycle, and the objects that a processor is handed."""

import pytest

from docenrich.testing import RolledBack

GIVEN = {"changed": "old", "kept": "old"}


@pytest.fixture(scope="module")
def shared_probe(start):
    return start("ContractTransform", {"Extra": "more"})


@pytest.fixture
def probe(shared_probe):
    shared_probe.clear()
    return shared_probe


def mine(flowfile):
    return {
        name: value for name, value in flowfile.attributes.items() if name in ("added", "changed", "kept")
    }


def test_original_and_failure_are_always_there(probe):
    assert probe.relationships == ["failure", "original", "other", "success"]


@pytest.mark.parametrize("relationship", ["success", "other"])
def test_a_result_goes_on_and_a_clone_goes_to_original(probe, relationship):
    result = probe.process("in", {"do": "route", "to": relationship, "write": "óut", **GIVEN})
    [original] = probe.output("original")
    assert (result.relationship, result.text) == (relationship, "óut")
    assert mine(result) == {"added": "new", "changed": "new", "kept": "old"}
    assert (original.text, mine(original)) == ("in", GIVEN)
    assert result.uuid == result.attributes["filename"] == original.attributes["filename"] != original.uuid
    assert result.attributes["path"] == "./"


@pytest.mark.parametrize(("write", "expected"), [({}, "in"), ({"write": ""}, "")])
def test_only_none_keeps_the_content(probe, write, expected):
    assert probe.process("in", {"do": "route", "to": "success", **write}).text == expected


def test_failure_takes_the_attributes_but_not_the_content(probe):
    result = probe.process("in", {"do": "route", "to": "failure", "write": "out", **GIVEN})
    assert (result.relationship, result.text, mine(result)["added"]) == ("failure", "in", "new")
    assert probe.output("original") == []


@pytest.mark.parametrize("action", ["raise", "return_text"])
def test_an_exception_is_a_failure_with_only_a_log_line(probe, action):
    result = probe.process("in", {"do": action})
    assert (result.relationship, result.text, result.penalized) == ("failure", "in", False)
    assert set(result.attributes) == {"do", "filename", "path", "uuid"}
    assert [(line.level, line.message[:19]) for line in probe.logs] == [("error", "Failed to transform")]


@pytest.mark.parametrize("how", ["none", "relationship", "number", "contents"])
def test_a_bad_result_rolls_the_flowfile_back(probe, how):
    with pytest.raises(RolledBack):
        probe.process("in", {"do": "misbehave_once", "how": how})
    probe.run()
    [result], [_] = probe.output("success"), probe.output("original")
    assert (result.text, set(result.attributes)) == ("in", {"do", "how", "filename", "path", "uuid"})


def test_the_flowfile_is_a_java_object(probe):
    assert probe.process("é\r\nb", {"do": "read"}).json() == {
        "type": "bytes",
        "size": 5,
        "missing": [None, None, False],
        "names": ["do", "filename", "path", "uuid"],
        "is a dict": False,
        "get with default": None,
        "change": "raises",
        "lines": ["é", "b", None],
    }


def test_the_logger_is_javas(probe):
    refused = probe.process("", {"do": "log"}).json()
    assert refused == ["warning", "exception", "arguments", "number", "python error"]
    assert [(line.level, line.message) for line in probe.logs] == [("warn", "careful"), ("error", "wrong")]


def test_property_values(probe, release):
    assert probe.process("", {"do": "properties", "tenant": "acme"}).json() == {
        "Mode": ["plain", True],
        "Hidden": None if release >= (2, 7) else ["7", True],
        "Unset": [None, False],
        "Unknown": None,
        "Extra": ["more", True],
        "cut": "acme",
        "whole": "acme_docs",
        "no attributes": "_docs",
        "no flowfile": "raises",
        "literal": "${tenant}",
        "dynamic": {"Extra": "more"},
        "own descriptor is a key": False,
    }


def test_state(probe):
    assert probe.process("", {"do": "state"}).json() == {
        "replace returns": None,
        "replaced": {"a": "3"},
        "after a stale replace": {"a": "3"},
        "snapshot": ["1", None, "str"],
        "cleared": {},
    }


def test_concurrent_tasks_share_one_object(probe):
    for _ in range(2):
        probe.enqueue("", {"do": "meet"})
    probe.run(threads=2)
    assert sorted(flowfile.json() for flowfile in probe.output("success")) == [0, 1]


def test_a_restart_makes_a_new_object_and_does_not_schedule_it(probe):
    def life():
        return probe.process("", {"do": "life"}).json()

    assert life()[-1] == "scheduled"
    probe.restart()
    assert life() == ["init(jvm) logger=None"]
    probe.set_property("Mode", "plain")
    assert life() == ["init(jvm) logger=None", "stopped", "scheduled"]
