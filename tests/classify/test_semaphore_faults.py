"""SemaphoreClassifier: errors, outages and cloud tokens."""

import pytest

from docenrich.classify.semaphore.client import classifier_url
from docenrich.classify.semaphore.tokens import TokenSource
from docenrich.common.http import HttpClient, HttpSettings

ADVANCED = "Classifier Advanced Properties"
TEXT = "Confidential notes on irrigation."
KEY = "a+b/c&d=="


@pytest.fixture
def runner(nifi_runner, semaphore_server):
    return nifi_runner(
        "SemaphoreClassifier", {"Classifier URL": semaphore_server.url, "Default Language": "de"}
    )


@pytest.fixture
def cloud(runner, semaphore_server):
    semaphore_server.api_key = KEY
    runner.set_property(ADVANCED, f"token.request.url={semaphore_server.token_url}")
    runner.set_property("Cloud API Key", f"{KEY}\n")
    return runner


def failure(runner, code, *, retryable=False):
    """Checks what every failure has in common, and returns its message."""
    runner.clear()
    result = runner.process(TEXT, {"filename": "a.txt"})
    attributes = result.attributes
    assert (result.relationship, result.text, result.penalized) == ("failure", TEXT, retryable)
    assert (attributes["error.code"], attributes["error.retryable"]) == (code, str(retryable).lower())
    assert attributes["CS-ERROR"] == attributes["error.message"]
    assert "Language sent: de." in attributes["CS-ERROR"]
    [original] = runner.output("original")
    assert (original.text, set(original.attributes), original.penalized) == (
        TEXT,
        {"filename", "path", "uuid"},
        False,
    )
    said = f"{attributes} {runner.logs} {runner.provenance}"
    assert "Confidential" not in said
    assert KEY not in said
    return attributes["CS-ERROR"]


@pytest.mark.parametrize("status", [200, 400, 500])
def test_a_server_error_names_the_status_and_the_id(runner, semaphore_server, status):
    semaphore_server.reject("4017", f"Cannot read: {TEXT}", status)
    assert f"HTTP {status}, error id 4017." in failure(runner, "semaphore.rejected")
    assert [line.level for line in runner.logs] == ["error"]


@pytest.mark.parametrize(
    ("status", "body", "code"),
    [
        (200, f'<response><STRUCTUREDDOCUMENT/><error id="{TEXT}"/></response>', "semaphore.rejected"),
        (500, f"<html>{TEXT}", "semaphore.rejected"),
        (404, "", "semaphore.not_found"),
        (401, "", "semaphore.unauthorized"),
        (200, "<!DOCTYPE response><response><STRUCTUREDDOCUMENT/></response>", "server.bad_reply"),
        (200, "", "server.bad_reply"),
        (200, "<html><body>Sign in</body></html>", "server.bad_reply"),
        (
            200,
            '<response><STRUCTUREDDOCUMENT><META score="nan"/></STRUCTUREDDOCUMENT></response>',
            "server.bad_reply",
        ),
        (
            200,
            '<response><STRUCTUREDDOCUMENT><META score="48"/></STRUCTUREDDOCUMENT></response>',
            "server.bad_reply",
        ),
    ],
)
def test_other_answers_are_failures(runner, semaphore_server, status, body, code):
    semaphore_server.replay(body, status)
    assert f"HTTP {status}" in failure(runner, code)


def test_an_answer_with_a_doctype_is_refused_and_nothing_is_fetched(runner, semaphore_server, tmp_path):
    (tmp_path / "own.txt").write_text("Confidential")
    semaphore_server.replay(
        f'<!DOCTYPE response SYSTEM "{semaphore_server.url}/a.dtd" [<!ENTITY x SYSTEM "{tmp_path.as_uri()}/own.txt">]>'
        "<response><STRUCTUREDDOCUMENT><URL>&x;</URL></STRUCTUREDDOCUMENT></response>"
    )
    assert "DOCTYPE" in failure(runner, "server.bad_reply")
    assert len(semaphore_server.requests) == 1


def test_a_language_that_is_no_code_is_not_quoted(runner):
    runner.set_property("Source Language Attribute", "note")
    result = runner.process("x", {"note": TEXT})
    assert "LANGUAGE_PACK" in result.attributes["CS-ERROR"]
    assert "Confidential" not in result.attributes["CS-ERROR"]


def test_an_outage_is_a_retryable_failure_and_yields(runner, semaphore_server):
    semaphore_server.down()
    failure(runner, "server.unreachable", retryable=True)
    assert runner.yields == 1


def test_a_busy_server_is_a_retryable_failure(runner, semaphore_server):
    semaphore_server.error(503, '<response><error id="77">Busy</error></response>', {"Retry-After": "0"})
    message = failure(runner, "server.busy", retryable=True)
    assert "HTTP 503" in message
    assert "id 77" in message


def test_a_slow_server_meets_the_socket_timeout(runner, semaphore_server):
    runner.set_property(ADVANCED, "socket.timeout=50")
    semaphore_server.slow()
    assert "0.05 s" in failure(runner, "server.timeout", retryable=True)


def test_a_cut_off_answer_is_tried_again(runner, semaphore_server):
    semaphore_server.cut_off(times=1)
    assert runner.process(TEXT).relationship == "success"
    assert semaphore_server.forms[0] == semaphore_server.forms[1]
    semaphore_server.cut_off()
    failure(runner, "server.connection_lost", retryable=True)


def test_a_later_success_removes_the_error(runner, semaphore_server):
    semaphore_server.malformed(times=1)
    failed = runner.process(TEXT)
    assert failed.attributes["error.code"] == "server.bad_reply"
    attributes = runner.process(failed.content, failed.attributes).attributes
    assert not [name for name in attributes if "error" in name.lower()]


def test_an_input_over_the_limit_still_reaches_original(runner):
    runner.set_property("Maximum Input Size", "1 B")
    assert runner.process(TEXT).attributes["error.code"] == "input.too_large"
    assert runner.output("original")[0].text == TEXT


def test_threads_share_one_token_and_one_renewal(cloud, semaphore_server):
    for issued in (1, 2):
        for _ in range(12):
            cloud.enqueue(TEXT)
        cloud.run(threads=4)
        assert (len(cloud.output("success")), semaphore_server.tokens_issued) == (12 * issued, issued)
        semaphore_server.expire_tokens()


@pytest.mark.parametrize(
    ("typed", "cloud", "url"),
    [
        ("example.org/cls/", True, "https://example.org/cls/"),
        ("example.org:5058", False, "http://example.org:5058"),
        ("http://example.org", True, "http://example.org"),
        ("localhost:5058", True, "http://localhost:5058"),
    ],
)
def test_a_token_crosses_a_network_in_the_clear_only_if_asked(typed, cloud, url):
    assert classifier_url(typed, cloud=cloud) == url


def test_a_timeout_of_zero_is_no_limit(runner, semaphore_server):
    runner.set_property(ADVANCED, "socket.timeout=0;connection.timeout=0")
    semaphore_server.slow(0.02)
    assert runner.process(TEXT).relationship == "success"


def test_a_second_401_is_a_failure(cloud, semaphore_server):
    semaphore_server.replay("", 401)
    failure(cloud, "semaphore.unauthorized")
    assert [request.path for request in semaphore_server.requests] == ["/token", "/", "/token", "/"]


def test_a_refused_key_sends_no_document(cloud, semaphore_server):
    semaphore_server.api_key = "another"
    assert "HTTP 400" in failure(cloud, "semaphore.unauthorized")
    assert [request.path for request in semaphore_server.requests] == ["/token"]


@pytest.mark.parametrize("body", ["[]", "{}", '{"access_token": "a\\nb"}', "<html>"])
def test_a_token_answer_without_a_token_is_a_failure(cloud, semaphore_server, body):
    semaphore_server.error(200, body)
    assert "HTTP 200" in failure(cloud, "server.bad_reply")


def test_a_broken_token_service_is_retryable(cloud, semaphore_server):
    semaphore_server.error(500, headers={"Retry-After": "0"})
    assert "/token" in failure(cloud, "server.busy", retryable=True)


def test_it_goes_on_after_a_restart(cloud, semaphore_server):
    cloud.process(TEXT)
    cloud.restart()
    assert (cloud.process(TEXT).relationship, semaphore_server.tokens_issued) == ("success", 2)


@pytest.mark.parametrize(("lifetime", "kept_until"), [(100, 89), (86400, 86000)])
def test_a_token_is_renewed_shortly_before_it_expires(semaphore_server, lifetime, kept_until):
    semaphore_server.api_key, semaphore_server.token_lifetime = KEY, lifetime
    http, now = HttpClient("Semaphore", HttpSettings()), [0]
    tokens = TokenSource(http, semaphore_server.token_url, KEY, clock=lambda: now[0])
    first = tokens.authorization()
    now[0] = kept_until
    assert tokens.authorization() == first
    now[0] = lifetime - 1
    assert tokens.authorization()[0] != first[0]
    http.close()
