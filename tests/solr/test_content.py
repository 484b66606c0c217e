import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from docenrich.common.errors import DocenrichError
from docenrich.solr.content import prepare

DOCS = "/update/json/docs"
values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["delete", "add", "x"]), inner)
    ),
    max_leaves=6,
)
documents = st.lists(
    st.builds(lambda key, value: {"id": key, "delete": value}, st.text(), values), min_size=1, max_size=4
)


def code(content, path=DOCS, content_type="application/json", parameters=()):
    with pytest.raises(DocenrichError) as caught:
        prepare(content.encode(), content_type, path, list(parameters))
    return caught.value.code


@pytest.mark.parametrize(
    "command",
    [
        '{"delete": {"query": "*:*"}}',
        '\ufeff \r\n{ "delete" : ["1", "2"], "commitWithin": 5 }',
        '{"delete": "1", "commit": {}}',
        '{"commit": {"softCommit": true}}',
        '{"optimize": {}}',
        '{"add": {"doc": {"id": "1"}}}',
        "{delete: {query: '*:*'}}",
        '[{"delete": {"id": "1"}}]',
        '{"id": "é"}\n{"delete": {"id": "1"}}\n',
        '<?xml version="1.0"?>\n<delete><query>*:*</query></delete>',
        "<commit/>",
    ],
)
@pytest.mark.parametrize("path", [DOCS, "/update/csv", "/update/extract"])
def test_a_command_is_kept_from_paths_that_would_index_it(command, path):
    assert code(command, path) == "solr.misplaced_command"


def test_commands_pass_on_a_path_that_executes_them():
    command = b'{"delete": {"query": "*:*"}}\n{"commit": {}}'
    assert prepare(command, "application/json", "/update", []) == (command, "application/json")
    assert (
        code(command.decode(), "/update", parameters=[("json.command", "false")]) == "solr.misplaced_command"
    )
    assert code('[{"commit": {}}]', "/update") == "solr.misplaced_command"


@pytest.mark.parametrize(
    "document",
    [
        '{"delete": true}',
        '{"commit": "9fceb02", "id": "1"}',
        '{"commit": {"sha": "9fceb02"}}',
        '{"delete": {"id": "1"}, "id": "2"}',
        '{"id": "1", "text": "{\\"delete\\": \\"1\\"}"}',
        '// a comment\n{"id": "1"}',
        "",
    ],
)
def test_a_document_that_resembles_a_command_passes(document):
    assert prepare(document.encode(), "application/json", DOCS, [])[0] == document.encode()


@pytest.mark.parametrize(
    "content",
    ["plain text", '"text"', "[1, 2]", "id,name\n1,a", '{"id": 1}\nWARN oops\n', '{"id": 1}\n[INFO] hi'],
)
def test_what_solr_would_pass_over_is_refused(content):
    assert code(content) == "solr.not_documents"


@given(documents, st.sampled_from([None, 0, 2]), st.sampled_from(["\n", "\r", "\r\n", " \n\n"]))
def test_a_stream_of_documents_keeps_its_meaning(records, indent, separator):
    stream = "".join(json.dumps(each, indent=indent) + separator for each in records).encode()
    assert prepare(stream, "application/x-ndjson", DOCS, []) == (stream, "application/json")
    assert json.loads(prepare(stream, "application/x-ndjson", "/update", [])[0]) == records


@pytest.mark.parametrize(
    ("encoding", "content_type"),
    [
        ("utf-8-sig", "text/csv"),
        ("utf-16", "Text/CSV"),
        ("cp1252", "text/csv"),
        ("cp850", "text/csv; charset=IBM850"),
    ],
)
def test_csv_reaches_solr_as_utf8(encoding, content_type):
    text = "id,name_s\r\n1,Le café est très bon à côté de la forêt\r\n"
    assert prepare(text.encode(encoding), content_type, "/update", []) == (
        text.encode(),
        "text/csv; charset=UTF-8",
    )


@pytest.mark.parametrize("typo", [b'{"delet": {"query": "*:*"}}', b'{"Delete": "1"}'])
def test_a_misspelt_command_is_not_turned_into_a_document(typo):
    assert prepare(typo, "application/json", "/update", [])[0] == typo


@pytest.mark.parametrize("table", ["id;name\n1;a, b\n", "id\tname\n1\ta\n", "sep=;\nid;name\n"])
def test_another_separator_must_be_named(table):
    assert code(table, "/update", "text/csv") == "solr.not_documents"
    assert prepare(table.encode(), "text/csv", "/update", [("separator", ";")])[0] == table.encode()


def test_other_types_go_as_they_are():
    xml = '<?xml version="1.0" encoding="ISO-8859-1"?><add>é</add>'.encode("latin-1")
    assert prepare(xml, "application/xml", "/update", []) == (xml, "application/xml")
