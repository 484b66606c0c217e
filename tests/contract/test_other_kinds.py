"""FlowFileSource and RecordTransform."""

import json

import pytest

from docenrich.testing import CsvReader, JsonReader, JsonWriter


def test_a_source(start):
    source = start("ContractSource")
    source.run(iterations=4)
    assert source.relationships == ["success"]
    made = source.output("success")
    assert [(flowfile.text, flowfile.attributes["call"]) for flowfile in made] == [
        ("call 1", "1"),
        ("call 4", "4"),
    ]
    assert set(made[0].attributes) == {"call", "filename", "path", "uuid"}
    assert source.state.cluster == {"calls": "4"}
    assert [line.message[:25] for line in source.logs if line.level == "error"] == [
        "Failed to create FlowFile"
    ]

    source.set_property("Unknown", "x")
    [problem] = source.validate()
    assert "not a supported property" in problem


@pytest.fixture(scope="module")
def shared_records(start):
    return start("ContractRecords", {"Record Reader": JsonReader(), "Record Writer": JsonWriter()})


@pytest.fixture
def records(shared_records):
    shared_records.clear()
    return shared_records


def test_records_are_grouped_by_relationship_and_partition(records):
    rows = [{"n": 1, "group": "a"}, {"n": 2, "group": "b"}, {"n": 3, "group": "a"}, {"n": 4, "to": "other"}]
    records.process(json.dumps(rows), {"kept": "yes"})
    groups = {flowfile.attributes["group"]: flowfile for flowfile in records.output("success")}
    assert {name: flowfile.json() for name, flowfile in groups.items()} == {
        "a": [{"n": 2}, {"n": 6}],
        "b": [{"n": 4}],
    }
    expected = {"record.count": "2", "mime.type": "application/json", "kept": "yes"}
    assert groups["a"].attributes.items() >= expected.items()
    assert [flowfile.json() for flowfile in records.output("other")] == [[{"n": 8}]]
    assert [flowfile.json() for flowfile in records.output("original")] == [rows]


@pytest.mark.parametrize(
    ("content", "action"), [('[{"n": 1}, {}]', ""), ('{"n": 1', ""), ('{"n": 1}', "drop")]
)
def test_one_bad_record_fails_the_flowfile(records, content, action):
    records.process(content, {"do": action})
    assert [(flowfile.relationship, flowfile.text) for flowfile in records.output()] == [("failure", content)]


def test_no_records_give_only_the_original(records):
    assert records.process("[]").relationship == "original"


def test_csv_columns_are_typed(records):
    records.set_property("Record Reader", CsvReader())
    rows = records.process('n,x,ok,text\r\n1,1.5,true,"a, b"\r\n2,,false, c \r\n', {"do": "echo"}).json()
    records.set_property("Record Reader", JsonReader())
    assert rows == [
        {"seen": "{'n': 1, 'x': 1.5, 'ok': True, 'text': 'a, b'}", "fields": "n x ok text"},
        {"seen": "{'n': 2, 'x': None, 'ok': False, 'text': 'c'}", "fields": "n x ok text"},
    ]
