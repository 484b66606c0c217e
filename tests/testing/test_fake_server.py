"""The fake servers' common modes."""

import threading

import httpx
import pytest

from docenrich.testing.servers.base import FakeServer, Response


class Echo(FakeServer):
    def handle(self, request):
        if request.path == "/broken":
            raise KeyError("broken")
        return Response.json({"path": request.path, "q": request.param("q"), "body": request.body.decode()})


@pytest.fixture
def server():
    with Echo() as running:
        yield running


@pytest.fixture
def client(server):
    with httpx.Client(base_url=server.url, trust_env=False, verify=False, timeout=60) as opened:
        yield opened


def test_it_records_requests_whole_or_chunked(server, client):
    assert client.post("/a b?q=é", content=iter([b"one ", b"two"])).json() == {
        "path": "/a b",
        "q": "é",
        "body": "one two",
    }
    client.put("/", content=b"three", headers={"X-Mine": "yes"})
    assert [(r.method, r.headers["x-mine"]) for r in server.requests] == [("POST", None), ("PUT", "yes")]


def test_down_drops_connections_and_up_returns_on_the_same_port(server, client):
    client.get("/")
    server.down()
    with pytest.raises(httpx.TransportError):
        client.get("/")
    with pytest.raises(httpx.ConnectError):
        client.get("/")
    server.up()
    assert client.get("/").status_code == 200


def test_an_error_lasts_for_its_count(server, client):
    server.error(429, "later", {"Retry-After": "1"}, times=2)
    answers = [client.get("/") for _ in range(3)]
    assert [answer.status_code for answer in answers] == [429, 429, 200]
    assert (answers[0].text, answers[0].headers["Retry-After"]) == ("later", "1")


def test_slow_holds_requests_until_up(server, client):
    server.slow(600)
    with pytest.raises(httpx.ReadTimeout):
        client.get("/", timeout=httpx.Timeout(60, read=0.05))
    threading.Timer(0.05, server.up).start()
    assert client.get("/").status_code == 200


def test_cut_off_and_malformed(server, client):
    server.cut_off()
    with pytest.raises(httpx.RemoteProtocolError):
        client.get("/")
    server.malformed()
    answer = client.get("/")
    assert answer.status_code == 200
    with pytest.raises(ValueError):  # noqa: PT011
        answer.json()


def test_an_exception_in_the_fake_is_kept(server, client):
    assert client.get("/broken").status_code == 500
    assert [type(error) for error in server.errors] == [KeyError]
