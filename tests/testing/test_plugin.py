"""The pytest plug-in, and httpx through requests-mock."""

import asyncio
import os
import re
import subprocess
import sys
from pathlib import Path

import httpx
import pytest
import requests

from docenrich.testing.servers.base import FakeServer
from docenrich.testing.versions import VARIABLE

MANUAL = Path(__file__).parents[2] / "docs" / "testing.md"


@pytest.fixture
def url(nifi_runner):
    """A server of our own, which answers 404 if a call gets past the mock."""
    with FakeServer() as server:
        yield server.url


def test_requests_mock_answers_httpx(url, requests_mock):
    requests_mock.post(f"{url}/a?q=1", json={"ok": True}, status_code=201, request_headers={"X-Key": "k"})
    answer = httpx.post(
        f"{url}/a", params={"q": 1}, content=iter([b"a", b"b"]), headers={"X-Key": "k"}, timeout=7
    )
    assert (answer.status_code, answer.json()) == (201, {"ok": True})
    assert (requests_mock.last_request.body, requests_mock.last_request.timeout) == (b"ab", (7, 7))


def test_requests_mock_answers_the_async_client(url, requests_mock):
    async def get():
        async with httpx.AsyncClient() as client:
            return await client.get(url)

    requests_mock.get(url, text="mocked")
    assert asyncio.run(get()).text == "mocked"


@pytest.mark.parametrize(
    ("raised", "seen"),
    [
        (requests.exceptions.ConnectTimeout, httpx.ConnectTimeout),
        (requests.exceptions.ReadTimeout, httpx.ReadTimeout),
        (requests.exceptions.ConnectionError, httpx.ConnectError),
        (None, httpx.ConnectError),
    ],
)
def test_errors_become_httpxs(url, requests_mock, raised, seen):
    if raised:
        requests_mock.get(url, exc=raised)
    with pytest.raises(seen):
        httpx.get(url)


def test_without_a_mock_calls_reach_the_socket(url):
    assert httpx.get(url, trust_env=False).status_code == 404


def test_the_manuals_example_passes_in_another_project(tmp_path):
    processor, tests = re.findall(r"```python\n(.*?)```", MANUAL.read_text(), re.DOTALL)[:2]
    (tmp_path / "Translate.py").write_text(processor)
    version_test = (
        "\ndef test_version(nifi_runner):\n    assert str(nifi_runner('Translate.py').nifi_version) == '2.9'"
    )
    (tmp_path / "test_translate.py").write_text(tests + version_test)
    (tmp_path / "pytest.ini").write_text("[pytest]\nnifi_version = 2.9")
    environment = {name: value for name, value in os.environ.items() if name != VARIABLE}
    done = subprocess.run(
        [sys.executable, "-m", "pytest"], cwd=tmp_path, env=environment, capture_output=True, text=True
    )
    assert "3 passed" in done.stdout, done.stdout


def test_the_harness_does_not_import_pytest():
    code = "import sys, docenrich.testing, nifiapi.properties; print({'pytest', 'httpx'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"
