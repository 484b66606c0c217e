import time
from contextlib import ExitStack, closing

import pytest

from docenrich.common import calls, codes
from docenrich.common.errors import DocenrichError, OutageError, RetryableError
from docenrich.common.http import HttpClient, HttpSettings, check_url
from docenrich.common.outage import OutageGate
from docenrich.testing.servers.base import FakeServer, Response


class Echo(FakeServer):
    def handle(self, request):
        return Response(200, request.body or b"empty", {"Set-Cookie": "session=1"})


@pytest.fixture
def server():
    with Echo() as server:
        yield server


@pytest.fixture
def client():
    with ExitStack() as stack:
        yield lambda **changes: stack.enter_context(
            closing(HttpClient("Echo", HttpSettings(**{"retry_interval": 0, **changes})))
        )


def code_of(client, url):
    with pytest.raises(DocenrichError) as caught:
        client.request("POST", url, content=b"document")
    assert "secret" not in caught.value.message
    return caught.value.code


def test_calls_are_recorded_without_secrets(server, client):
    with calls.collecting() as made:
        reply = client().request(
            "POST", server.url.replace("//", "//me:secret@") + "/a?key=secret", content=b"x"
        )
    assert (reply.status, reply.content) == (200, b"x")
    assert [call.uri for call in made] == [f"{server.url}/a"]


def test_one_documents_cookies_do_not_reach_the_next(server, client):
    http = client()
    http.request("GET", server.url)
    http.request("GET", server.url)
    assert "Cookie" not in server.requests[1].headers


@pytest.mark.parametrize(("fault", "code"), [("error", "server.busy"), ("cut_off", "server.connection_lost")])
def test_retries_are_bounded(server, client, fault, code):
    getattr(server, fault)(times=2)
    assert client().request("POST", server.url, content=b"document").content == b"document"
    getattr(server, fault)()
    assert code_of(client(), f"{server.url}?secret") == code
    assert len(server.requests) == 6


@pytest.mark.parametrize(("header", "waits"), [("7", [7, 7]), ("soon", [1, 2]), ("3600", [])])
def test_retry_after_is_honoured_unless_it_is_long(server, client, monkeypatch, header, waits):
    slept = []
    monkeypatch.setattr(time, "sleep", slept.append)
    server.error(429, headers={"Retry-After": header})
    assert code_of(client(retry_interval=1), server.url) == "server.busy"
    assert slept == waits


def test_a_timeout_is_not_repeated(server, client):
    server.slow()
    assert code_of(client(read_timeout=0.3), server.url) == "server.timeout"
    assert len(server.requests) <= 1


def test_a_server_that_is_down(server, client):
    server.down()
    assert code_of(client(), server.url) == "server.unreachable"


def test_no_redirect_takes_a_document_elsewhere_or_drops_it(server, client):
    with Echo() as other:
        for status, target in ((307, other.url), (302, "/moved")):
            server.error(status, headers={"Location": target}, times=1)
            assert code_of(client(), server.url) == "server.redirected"
        assert other.requests == []
    server.error(308, headers={"Location": "/moved"}, times=1)
    assert client().request("POST", server.url, content=b"document").content == b"document"


def test_only_the_configured_proxy_is_used(server, client, monkeypatch):
    with Echo() as proxy:
        monkeypatch.setenv("HTTP_PROXY", proxy.url)
        client().request("GET", f"{server.url}/direct")
        client(proxy=proxy.url).request("GET", f"{server.url}/through")
        assert [request.target for request in proxy.requests] == [f"{server.url}/through"]


def test_a_header_cannot_be_split(server, client):
    with pytest.raises(DocenrichError, match="does not allow"):
        client().request("GET", server.url, headers={"X-Id": "a\r\nX-Other: b"})
    assert server.requests == []


def test_urls_as_typed():
    assert check_url(" localhost:5058 ", "URL") == "http://localhost:5058"
    assert check_url("HTTPS://[::1]/a", "URL") == "HTTPS://[::1]/a"
    for value in ("ftp://localhost", "http://", "localhost:port", "local host", "http://[::1"):
        with pytest.raises(DocenrichError, match="URL must be"):
            check_url(value, "URL")


@pytest.mark.parametrize(("code", "paid"), [(codes.UNREACHABLE, 1), (codes.TIMED_OUT, 3)])
def test_queued_documents_do_not_each_pay_for_an_outage(monkeypatch, code, paid):
    now = [0.0]
    monkeypatch.setattr(time, "monotonic", lambda: now[0])
    gate = OutageGate()

    def wait_in_vain():
        with gate.attempt():
            now[0] += 10
            raise code("down")

    for _ in range(100):
        with pytest.raises(RetryableError) as caught:
            wait_in_vain()
    assert (now[0], type(caught.value)) == (10 * paid, OutageError)
    now[0] += 41
    for _ in range(2):
        with gate.attempt():
            pass
