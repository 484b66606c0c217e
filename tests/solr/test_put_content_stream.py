import json

import pytest

from docenrich.testing.servers.solr import FakeSolr

DOCUMENT = '{"id": "1"}'


@pytest.fixture
def put(nifi_runner, solr_server):
    def make(properties=None):
        return nifi_runner(
            "PutSolrContentStream", {"Solr Location": solr_server.core_url, **(properties or {})}
        )

    return make


def test_defaults_are_those_of_nifi_1(put, solr_server):
    runner = put()
    result = runner.process(DOCUMENT)

    (request,) = solr_server.requests
    assert (request.path, request.param("commitWithin")) == ("/solr/docs/update/json/docs", "5000")
    assert (request.headers["Content-Type"], request.body) == ("application/json", DOCUMENT.encode())
    assert (result.relationship, result.text) == ("success", DOCUMENT)
    assert set(runner.relationships) == {"success", "failure", "connection_failure", "original"}


def test_numbered_parameters_repeat_in_numeric_order(put, solr_server):
    dynamic = {
        "f.10": "j",
        "f.2": "b",
        "f": "first",
        "f.1": "${a}&x",
        "f.3": "${unset}",
        "separator": "${tab}",
    }
    put({**dynamic, "Commit Within": "0"}).process(DOCUMENT, {"a": "é", "tab": "\t"})

    query = solr_server.requests[0].query
    assert (query["f"], query["separator"]) == (["first", "é&x", "b", "j"], ["\t"])
    assert "commitWithin" not in query


@pytest.mark.parametrize("solr_type", ["Cloud", "Standard"])
def test_collection_is_evaluated_and_escaped(put, solr_server, solr_type):
    runner = put({"Solr Type": solr_type, "Solr Location": solr_server.url, "Collection": "${tenant}_docs"})
    runner.process(DOCUMENT, {"tenant": "a b?#"})
    assert solr_server.requests[0].target.startswith("/solr/a%20b%3F%23_docs/update/json/docs?")

    for tenant in ("../admin/", "a;", "a,b"):
        assert runner.process(DOCUMENT, {"tenant": tenant}).attributes["error.code"] == "settings.invalid"
    assert len(solr_server.requests) == 1


@pytest.mark.parametrize(
    ("properties", "header"),
    [
        ({"Username": "solr", "Password": "é :x"}, "Basic c29scjrDqSA6eA=="),
        ({"Bearer Token": "abc.def\n"}, "Bearer abc.def"),
        ({"Bearer Token": "Bearer abc.def"}, "Bearer abc.def"),
    ],
)
def test_credentials(put, solr_server, properties, header):
    put(properties).process(DOCUMENT)
    assert solr_server.requests[0].headers["Authorization"] == header


@pytest.mark.parametrize(
    ("properties", "problem"),
    [
        ({"Solr Type": "Cloud"}, "Collection"),
        ({"Solr Type": "Cloud", "Solr Location": "a:2181/solr,b:2181/solr", "Collection": "c"}, "chroot"),
        ({"Solr Location": "http://user:secret@localhost/solr/docs"}, "password"),
        ({"Solr Location": "ftp://localhost/solr/docs"}, "http or https"),
        ({"Collection": "${name}"}, "end Solr Location in /solr"),
        ({"Username": "solr"}, "both"),
        ({"Username": "solr", "Password": "x", "Bearer Token": "y"}, "not both"),
        ({"Commit Within": "5 sec"}, "whole number"),
        ({"Content Stream Path": "/../admin/cores"}, "below the collection"),
        ({"kerberos-password": "secret"}, "Kerberos"),
    ],
)
def test_bad_settings_show_on_the_canvas(put, properties, problem):
    (message,) = put(properties).validate()
    assert problem in message
    assert "secret" not in message


def error(message):
    return json.dumps({"responseHeader": {"status": 1}, "error": {"msg": message}})


@pytest.mark.parametrize(
    ("status", "body", "relationship", "code"),
    [
        (429, "", "connection_failure", "server.busy"),
        (503, error("no leader"), "connection_failure", "server.busy"),
        (500, error("java.net.ConnectException: Zebulon"), "connection_failure", "server.busy"),
        (500, error("NullPointerException Zebulon"), "failure", "solr.server_error"),
        (
            400,
            error("Error adding field 'a'='unknown field 'Zebulon' java.net.'"),
            "failure",
            "solr.rejected",
        ),
        (401, "<html>Zebulon</html>", "failure", "solr.denied"),
        (200, '{"responseHeader": {"status": 0, "errors": [{"id": "Zebulon"}]}}', "failure", "solr.rejected"),
        (200, '{"responseHeader": {"status": 400}}', "failure", "solr.rejected"),
        (
            200,
            '{"responseHeader": {"status": 0}, "error": {"msg": "Zebulon"}}',
            "failure",
            "solr.server_error",
        ),
        (200, "<html>Please log in, Zebulon</html>", "failure", "server.bad_reply"),
        (200, "{}", "failure", "server.bad_reply"),
        (204, "", "failure", "server.bad_reply"),
    ],
)
def test_routing_by_answer(put, solr_server, status, body, relationship, code):
    solr_server.error(status, body, {"Retry-After": "0"})
    runner = put()
    result = runner.process(DOCUMENT)

    assert (result.relationship, result.attributes["error.code"], result.text) == (
        relationship,
        code,
        DOCUMENT,
    )
    assert "Zebulon" not in f"{result.attributes} {runner.logs}"


def test_an_outage_penalizes_and_yields(put, solr_server):
    solr_server.down()
    runner = put()
    result = runner.process(DOCUMENT)
    assert (result.relationship, result.penalized, runner.yields) == ("connection_failure", True, 1)


@pytest.mark.parametrize("fault", ["down", "error", "cut_off", "slow"])
def test_fail_over_then_keeps_to_the_good_node(put, solr_server, fault):
    with FakeSolr() as bad:
        getattr(bad, fault)()
        nodes = {
            "Solr Type": "Cloud",
            "Solr Location": f"{bad.url}, {solr_server.url}/solr/",
            "Collection": "docs",
        }
        runner = put({**nodes, "Solr Socket Timeout": "1 sec" if fault == "slow" else "0 sec"})
        results = [runner.process(json.dumps({"id": number})) for number in range(4)]

        assert {each.relationship for each in results} == {"success"}
        assert len(solr_server.documents()) == 4
        assert len(bad.requests) < 4


def test_nodes_share_the_load_and_a_refusal_is_not_resent(put, solr_server):
    with FakeSolr() as other:
        runner = put(
            {"Solr Type": "Cloud", "Solr Location": f"{solr_server.url},{other.url}", "Collection": "docs"}
        )
        assert [runner.process("{broken").relationship for _ in range(4)] == ["failure"] * 4
        assert (len(solr_server.requests), len(other.requests)) == (2, 2)


def test_zookeeper_down_is_an_outage(put, solr_server):
    solr_server.down()
    location = {
        "Solr Type": "Cloud",
        "Solr Location": f"127.0.0.1:{solr_server.port}/solr",
        "Collection": "docs",
    }
    result = put({**location, "ZooKeeper Connection Timeout": "100 ms"}).process(DOCUMENT)
    assert (result.relationship, result.attributes["error.code"]) == ("connection_failure", "solr.no_nodes")
