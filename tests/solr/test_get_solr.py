import hashlib

import pytest

from docenrich.solr import dates

DATE = "2024-05-01T12:00:00Z"


@pytest.fixture
def get(nifi_runner, solr_server):
    def make(properties=None):
        basic = {"Solr Location": solr_server.core_url, "Date Field": "at", "Return Type": "Records"}
        return nifi_runner("GetSolr", {**basic, **(properties or {})})

    return make


def ids(runner):
    return [record["id"] for flowfile in runner.output() for record in flowfile.json_lines()]


def add(server, names, date=DATE):
    server.add([{"id": name, "at": date} for name in names])


def test_a_backlog_comes_in_one_flowfile_and_only_once(get, solr_server):
    names = [f"{number:03}" for number in range(250)]
    add(solr_server, names)
    runner = get()
    runner.run(iterations=2)
    runner.stop()
    runner.run()

    (result,) = runner.output()
    assert (ids(runner), result.attributes["record.count"]) == (names, "250")
    assert "cursorMark" in result.attributes["solrQuery"]
    assert runner.yields == 2


def test_a_fresh_document_comes_at_once_and_a_late_one_after_it(get, solr_server):
    runner = get()
    add(solr_server, ["fresh"], dates.to_text(dates.now() - 1))
    runner.run()
    add(solr_server, ["late"], dates.to_text(dates.now() - 60_000))
    runner.run(iterations=2)
    assert ids(runner) == ["fresh", "late"]


def test_changed_settings_start_again_but_a_new_format_does_not(get, solr_server):
    add(solr_server, "a")
    runner = get()
    runner.run()
    runner.set_property("Batch Size", 5)
    runner.run()
    runner.set_property("Return Fields", "id")
    runner.run()
    assert [each.json_lines() for each in runner.output()] == [[{"id": "a", "at": DATE}], [{"id": "a"}]]


def test_a_start_of_now_stays_where_it_was(get, solr_server):
    add(solr_server, ["old"])
    runner = get({"Initial Date Filter": "NOW"})
    runner.run()
    add(solr_server, ["new"], runner.state.cluster["stateManager_filter"])
    runner.stop()
    runner.run()
    assert ids(runner) == ["new"]


@pytest.mark.parametrize("fault", ["down", "cut_off", "malformed"])
def test_a_fault_sends_nothing_and_loses_nothing(get, solr_server, fault):
    add(solr_server, "ab")
    runner = get()
    getattr(solr_server, fault)()
    runner.run()
    assert (runner.output(), len(runner.logs)) == ([], 1)
    solr_server.up()
    runner.stop()
    runner.run()
    assert ids(runner) == ["a", "b"]


def test_nothing_is_sent_while_the_state_cannot_be_saved(get, solr_server):
    runner = get()
    runner.run()
    add(solr_server, "a")
    runner.state.fail_writes = True
    runner.run()
    assert runner.output() == []
    assert "solr.state_unavailable" in runner.logs[0].message
    runner.state.fail_writes = False
    runner.run()
    assert ids(runner) == ["a"]


def test_a_field_that_is_no_date_is_named(get, solr_server):
    solr_server.error(
        200,
        '{"responseHeader":{"status":0},"uniqueKey":"id","nextCursorMark":"x","response":{"docs":[{"id":"1"}]}}',
    )
    runner = get()
    runner.run()
    assert "Date Field" in runner.logs[0].message


def test_the_state_of_nifi_1_is_taken_over(get, solr_server):
    add(solr_server, "a", "2020-01-01T00:00:00Z")
    add(solr_server, "b")
    runner = get()
    runner.state.cluster.update(stateManager_filter="2024-01-01T00:00:00.000Z", stateManager_cursorMark="*")
    runner.run()
    assert ids(runner) == ["b"]


def test_a_version_1_state_still_opens(get, solr_server):
    """This is stored data. Never change it: add a test for the next version."""
    add(solr_server, "a", "2020-01-01T00:00:00Z")
    add(solr_server, "bc")
    runner = get()
    settings = f"Standard\0{solr_server.core_url}\0\0\0at\0\0"
    runner.state.cluster.update(
        version="1",
        settings=hashlib.sha256(settings.encode()).hexdigest()[:16],
        stateManager_filter="2024-01-01T00:00:00.000Z",
        stateManager_cursorMark="*",
        sent="OhJGM3YAoSDQrVDx",
        reader="0123456789abcdef0123456789abcdef",
        lease_end="1714564830000",
        revision="fedcba9876543210fedcba9876543210",
    )
    runner.run()
    assert ids(runner) == ["c"]


@pytest.mark.parametrize("state", [{"version": "2"}, {"version": "1", "sent": "!"}])
def test_a_state_that_cannot_be_read_is_left_alone(get, solr_server, state):
    add(solr_server, "a")
    runner = get()
    runner.state.cluster.update(state)
    runner.run()
    runner.stop()
    assert (runner.output(), runner.state.cluster) == ([], state)
    assert "solr.state_unreadable" in runner.logs[0].message
