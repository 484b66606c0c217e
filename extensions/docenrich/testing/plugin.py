"""The pytest plug-in: the `nifi_runner` fixture, and one fixture for each fake server."""

from __future__ import annotations

import contextlib
import importlib
import os
from collections.abc import Callable, Iterator
from typing import Any

import pytest

from docenrich.testing import HarnessError, Runner, versions


def pytest_addoption(parser: pytest.Parser) -> None:
    text = f"the NiFi release that the harness models, {versions.OLDEST} (default) to {versions.NEWEST}"
    parser.getgroup("nifi").addoption("--nifi-version", metavar="VERSION", help=text)
    parser.addini("nifi_version", text)


def pytest_configure(config: pytest.Config) -> None:
    chosen = config.getoption("nifi_version") or os.environ.get(versions.VARIABLE)
    try:
        version = versions.parse_version(chosen or config.getini("nifi_version"))
    except HarnessError as error:
        raise pytest.UsageError(str(error)) from error
    # Through the environment it also reaches runners made without the fixture, and subprocesses.
    patch = pytest.MonkeyPatch()
    patch.setenv(versions.VARIABLE, str(version))
    config.add_cleanup(patch.undo)


@pytest.fixture
def nifi_runner() -> Iterator[Callable[..., Runner]]:
    """Makes a `Runner`, and stops it after the test. Meanwhile requests-mock also sees httpx calls."""
    from docenrich.testing.httpx_bridge import route_httpx

    with route_httpx(), contextlib.ExitStack() as stack:
        yield lambda *args, **options: stack.enter_context(Runner(*args, **options))


def _server_fixture(name: str) -> Any:
    def serve() -> Iterator[Any]:
        module = importlib.import_module(f"docenrich.testing.servers.{name}")
        with getattr(module, f"Fake{name.title()}")() as server:
            yield server
        if server.errors:
            raise server.errors[0]

    serve.__doc__ = f"A fake {name.title()} server, listening on a loopback socket."
    return pytest.fixture(serve, name=f"{name}_server")


semaphore_server = _server_fixture("semaphore")
tika_server = _server_fixture("tika")
philter_server = _server_fixture("philter")
textract_server = _server_fixture("textract")
solr_server = _server_fixture("solr")
