"""GetSolr and QuerySolr in real NiFi, against real Solr."""

import json
from xml.etree import ElementTree

import pytest

from tests.live.rig.process import wait_for

RECORDS = {"Date Field": "seen_dt", "Return Type": "Records"}
DATE = "2024-05-01T12:00:00Z"


def ids(flowfiles):
    return [record["id"] for flowfile in flowfiles for record in flowfile.json_lines()]


@pytest.fixture(scope="module")
def catalogue(solr_cloud):
    """12,000 documents on two shards, all with one date."""
    collection = solr_cloud.create()
    documents = (
        {"id": f"{n:05}", "seen_dt": DATE, "number_i": n, "colour_s": ["red", "green", "blue"][n % 3]}
        for n in range(12_000)
    )
    solr_cloud.add(collection, documents)
    return solr_cloud.properties(collection)


def test_extraction_on_the_primary_node_drains_a_backlog_at_once(flow, catalogue):
    get = flow.add("GetSolr", {**catalogue, **RECORDS, "Batch Size": 500}, executionNode="PRIMARY")
    assert get.component()["config"]["schedulingPeriod"] == "1 min"
    fetched = flow.collect(get)
    get.start()

    assert ids(fetched.wait(1)) == [f"{n:05}" for n in range(12_000)]
    # The position is saved without waiting for the next call.
    wait_for(
        lambda: get.state()["stateManager_cursorMark"] != "*" and not get.state()["reader"], "the state", 50
    )


def test_concurrent_tasks_with_a_run_duration_send_nothing_twice(flow, catalogue):
    properties = {**catalogue, **RECORDS, "Batch Size": 500, "FlowFile Size": "100 KB"}
    get = flow.add("GetSolr", properties, tasks=2, schedulingPeriod="0 sec", runDurationMillis=2000)
    fetched = flow.collect(get)
    get.start()
    wait_for(lambda: len(ids(fetched.flowfiles())) >= 12_000, "every document")
    get.stop()
    get.run_once()

    wait_for(lambda: not flow.queued(), "the output")
    assert sorted(ids(fetched.flowfiles())) == [f"{n:05}" for n in range(12_000)]


def test_late_commits_and_changes(live_runner, solr):
    core = solr.create()
    # Schemaless mode makes `seen` multi-valued.
    runner = live_runner("GetSolr", {**solr.properties(core), **RECORDS, "Date Field": "seen"})
    steps = [
        [{"id": "m", "seen": "2024-05-01T12:00:00.5Z"}],
        [{"id": "a", "seen": "2024-05-01T12:00:00.5Z"}, {"id": "z", "seen": "2024-05-01T11:59:00Z"}],
        [{"id": "m", "seen": "2024-05-01T13:00:00Z"}, {"id": "future", "seen": "2999-01-01T00:00:00Z"}],
        [{"id": "n", "seen": "2024-05-01T14:00:00Z"}],
        [],
    ]
    for documents in steps:
        solr.add(core, documents)
        runner.run()

    assert [ids([each]) for each in runner.output()] == [["m"], ["z", "a"], ["m"], ["n"]]


def test_xml_with_a_query_fields_and_a_start(nifi_runner, solr):
    core = solr.create()
    text = 'a < b & "c" ]]> \x01 é'
    solr.add(
        core,
        [{"id": "old", "seen_dt": "2020-01-01T00:00:00Z", "kept_b": True}, {"id": "other", "seen_dt": DATE}],
    )
    solr.add(core, [{"id": "1", "seen_dt": DATE, "kept_b": True, "tags_ss": [text, "x"], "unasked_i": 1}])
    choice = {
        "Solr Query": "kept_b:true",
        "Return Fields": "tags_ss, kept_b",
        "Initial Date Filter": "2024-01-01",
    }
    runner = nifi_runner("GetSolr", {**solr.properties(core), "Date Field": "seen_dt", **choice})
    runner.run()

    (result,) = runner.output()
    fields = [
        (each.get("name"), each.text) for each in ElementTree.fromstring(result.content).iterfind("doc/field")
    ]
    assert fields == [("kept_b", "true"), ("tags_ss", text.replace("\x01", "#1;")), ("tags_ss", "x")]
    assert result.attributes["mime.type"] == "application/xml"


def test_query_results_facets_and_stats(live_runner, catalogue):
    parameters = {
        "facet": "true",
        "facet.field": "colour_s",
        "facet.query": "number_i:[0 TO 1]",
        "facet.range": "number_i",
        "facet.range.start": 0,
        "facet.range.end": 8,
        "facet.range.gap": 4,
        "facet.interval": "number_i",
        "facet.interval.set": "[0,3)",
        "stats": "on",
        "stats.field": "number_i",
        "fq.1": "number_i:[* TO 5]",
        "fq.2": "-id:00005",
        "solr_param_query": "${query}",
        "solr_param_field_list": "id",
        "solr_param_sort": "id desc",
        "solr_param_rows": "${rows}",
    }
    runner = live_runner("QuerySolr", {**catalogue, "Collection": "${collection}", **parameters})
    attributes = {"collection": catalogue["Collection"], "query": "*:*", "rows": "2"}
    assert runner.relationships == ["facets", "failure", "original", "results", "stats"]

    result = runner.process("the input", attributes)

    assert (
        result.text
        == '<docs><doc><field name="id">00004</field></doc><doc><field name="id">00003</field></doc></docs>'
    )
    assert (result.attributes["solr.number.results"], result.attributes["solr.rows"]) == ("5", "2")
    assert result.attributes["solr.collection"] == catalogue["Collection"]
    assert runner.output("original")[0].text == "the input"

    def buckets(*pairs):
        return [{"facet": name, "count": count} for name, count in pairs]

    assert runner.output("facets")[0].json() == {
        "facet_queries": buckets(("number_i:[0 TO 1]", 2)),
        "facet_fields": {"colour_s": buckets(("green", 2), ("red", 2), ("blue", 1))},
        "facet_ranges": {"number_i": buckets(("0", 4), ("4", 1))},
        "facet_intervals": {"number_i": buckets(("[0,3)", 3))},
    }
    stats = runner.output("stats")[0].json()["stats_fields"]["number_i"]
    assert (stats["min"], stats["mean"], stats["count"], stats["sumOfSquares"]) == ("0.0", "2.0", 5, 30)

    runner.clear()
    assert runner.process("", {**attributes, "query": "id:none"}).text == "<docs></docs>"
    assert (len(runner.output("facets")), len(runner.output("stats"))) == (1, 1)

    failed = runner.process("the input", {**attributes, "query": "(("})
    assert (failed.relationship, failed.text) == ("failure", "the input")
    assert failed.attributes["querysolr.exeption"] == "solr.rejected"


def test_all_results_pass_ten_thousand(live_runner, catalogue):
    everything = {"amount_documents_to_return": "return_all_results", "solr_param_sort": "colour_s asc"}
    runner = live_runner(
        "QuerySolr", {**catalogue, "return_type": "Records", "solr_param_start": 7, **everything}
    )
    by_colour = [f"{n:05}" for first in (2, 1, 0) for n in range(first, 12_000, 3)]
    assert ids([runner.process()]) == by_colour[7:]


def test_a_sensitive_parameter_stays_out_of_attributes(live_runner, catalogue):
    runner = live_runner("QuerySolr", catalogue)
    runner.processor.configure({"key": "open sesame"}, sensitiveDynamicPropertyNames=["key"])
    result = runner.process()
    assert result.relationship == "results"
    assert "sesame" not in json.dumps(result.attributes)
