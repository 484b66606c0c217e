"""The session: Java's in NiFi, and the one in memory in the harness."""

import pytest

from docenrich.testing import JsonReader
from tests.live.rig.process import wait_for


@pytest.fixture(scope="module")
def shared_session(start):
    return start("ContractSession", {"Record Reader": JsonReader()})


@pytest.fixture
def session(shared_session):
    shared_session.clear()
    return shared_session


@pytest.mark.parametrize("content", [b"", b"a\x00\xff" * 100_000], ids=["empty", "large"])
def test_changes_miss_the_original(session, content):
    result = session.process(content, {"do": "write", "secret": "x", "filename": "a.txt"})
    [original] = session.output("original")
    assert result.content == content.upper()
    assert set(result.attributes) == {"do", "filename", "mime.type", "path", "result", "uuid"}
    assert result.attributes["filename"] == "a.txt"
    assert (original.content, original.attributes["secret"]) == (content, "x")


def test_extra_outputs_inherit_the_results_attributes(session):
    session.process("in", {"do": "extras", "secret": "x"})
    outputs = {flowfile.attributes.get("kind"): flowfile for flowfile in session.output("success")}
    assert {kind: flowfile.text for kind, flowfile in outputs.items()} == {
        None: "IN",
        "new": "extra",
        "clone": "in",
    }
    assert {(f.attributes["result"], "secret" in f.attributes) for f in outputs.values()} == {("main", False)}
    assert len({flowfile.uuid for flowfile in outputs.values()}) == 3


def test_every_attribute_can_be_read(session):
    result = session.process("", {"do": "attributes", "a = b": " é\n😀\\ ", "empty": ""})
    assert {**result.json(), "mime.type": "application/json"} == result.attributes


def test_a_retry_is_penalized_and_its_original_is_not(session):
    result = session.process("in", {"do": "retry"})
    assert (result.relationship, result.text, result.penalized) == ("retry", "in", True)
    assert [(f.penalized, "error.code" in f.attributes) for f in session.output("original")] == [
        (False, False)
    ]


def test_the_original_can_be_sent_on_failure(session):
    result = session.process("in", {"do": "fail"})
    assert (result.relationship, result.attributes["error.code"]) == ("failure", "input.not_text")
    assert [(f.text, "error.code" in f.attributes) for f in session.output("original")] == [("in", False)]


@pytest.mark.parametrize("action", ["send", "fail"])
def test_a_send_is_in_the_provenance(session, action):
    result = session.process("in", {"do": action})
    [event] = wait_for(
        lambda: [event for event in session.provenance if event.uuid == result.uuid], "the event"
    )
    assert (event.type, event.uri) == ("SEND", f"http://localhost/{action}")
    assert event.millis >= 1500


def test_records_come_as_json_lines(session):
    content = '[{"id": "é", "n": 1, "tags": ["a"], "gone": null},\n {"id": "b", "inner": {"x": true}}]'
    assert session.process(content, {"do": "records"}).json_lines() == [
        {"id": "é", "n": 1, "tags": ["a"]},
        {"id": "b", "inner": {"x": True}},
    ]
    assert session.process("[{", {"do": "records"}).attributes["error.code"] == "input.bad_records"
