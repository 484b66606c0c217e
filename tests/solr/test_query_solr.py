import pytest

ALL = {"amount_documents_to_return": "return_all_results", "return_type": "Records"}


@pytest.fixture
def query(nifi_runner, solr_server):
    solr_server.add([{"id": f"{number:02}", "parity": ["even", "odd"][number % 2]} for number in range(25)])
    return lambda properties: nifi_runner("QuerySolr", {"Solr Location": solr_server.core_url, **properties})


def test_defaults_and_attributes(query, solr_server):
    runner = query({})
    result = runner.process("timer")

    assert (result.relationship, result.text.count("<doc>")) == ("results", 10)
    assert {name: value for name, value in result.attributes.items() if name.startswith("solr.")} == {
        "solr.connect": solr_server.core_url,
        "solr.query": "q=*:*&start=0&rows=10",
        "solr.start": "0",
        "solr.rows": "10",
        "solr.number.results": "25",
        "solr.status.code": "0",
        "solr.query.time": "1",
        "solr.partial.results": "false",
    }
    assert {each.relationship for each in runner.output()} == {"results", "original"}


def test_all_results_use_a_cursor_and_count_facets_once(query, solr_server):
    paging = {"solr_param_rows": 4, "solr_param_start": 5, "solr_param_sort": "parity desc"}
    runner = query({**ALL, **paging, "facet": "true", "facet.field": "parity"})

    ids = [int(each["id"]) for each in runner.process().json_lines()]

    assert ids == [*range(1, 25, 2), *range(0, 25, 2)][5:]
    (facets,) = runner.output("facets")
    assert facets.json()["facet_fields"] == {
        "parity": [{"facet": "even", "count": 13}, {"facet": "odd", "count": 12}]
    }
    assert sum(each.form().get("facet") == ["true"] for each in solr_server.requests) == 1


def test_facets_come_without_documents(query):
    runner = query({"solr_param_rows": 0, "facet": "true", "facet.query": "parity:odd"})
    assert runner.process().text == "<docs></docs>"
    assert runner.output("facets")[0].json()["facet_queries"] == [{"facet": "parity:odd", "count": 12}]


def test_results_over_the_limit_fail_whole(query):
    runner = query({**ALL, "solr_param_rows": 5, "Maximum Result Size": "300 B"})
    result = runner.process("timer")
    assert (result.relationship, result.text) == ("failure", "timer")
    assert result.attributes["error.code"] == "solr.results_too_large"
    assert runner.output("results") == []


def test_an_outage_is_a_failure_that_says_it_may_be_retried(query, solr_server):
    solr_server.down()
    result = query({}).process("timer")
    assert (result.relationship, result.attributes["error.retryable"]) == ("failure", "true")
    assert result.attributes["querysolr.exeption.message"] == result.attributes["error.message"]


def test_partial_results_are_marked(query, solr_server):
    solr_server.error(
        200, '{"responseHeader": {"status": 0, "partialResults": true}, "response": {"docs": []}}'
    )
    assert query({}).process().attributes["solr.partial.results"] == "true"


def test_an_empty_query_does_not_become_everything(query):
    assert query({"solr_param_query": "${unset}"}).process().attributes["error.code"] == "settings.invalid"
