"""Lets requests-mock answer httpx's calls, which it cannot see by itself."""

from __future__ import annotations

import contextlib
import sys
from collections.abc import Iterator
from unittest import mock

import httpx


@contextlib.contextmanager
def route_httpx() -> Iterator[None]:
    """Within this block, httpx sends through requests whenever a requests-mock `Mocker` is active."""
    send, send_async = httpx.HTTPTransport.handle_request, httpx.AsyncHTTPTransport.handle_async_request

    def handle(transport: httpx.HTTPTransport, request: httpx.Request) -> httpx.Response:
        return _through_requests(request, request.read()) if _is_mocked() else send(transport, request)

    async def handle_async(transport: httpx.AsyncHTTPTransport, request: httpx.Request) -> httpx.Response:
        if _is_mocked():
            return _through_requests(request, await request.aread())
        return await send_async(transport, request)

    with (
        mock.patch.object(httpx.HTTPTransport, "handle_request", handle),
        mock.patch.object(httpx.AsyncHTTPTransport, "handle_async_request", handle_async),
    ):
        yield


def _is_mocked() -> bool:
    requests = sys.modules.get("requests")
    return requests is not None and requests.Session.send.__module__.startswith("requests_mock")


def _through_requests(request: httpx.Request, body: bytes) -> httpx.Response:
    import requests
    from requests import exceptions
    from requests_mock import NoMockAddress

    headers = {name: value for name, value in request.headers.items() if name != "transfer-encoding"}
    prepared = requests.Request(request.method, str(request.url), headers, data=body).prepare()
    timeout = request.extensions.get("timeout", {})
    translations: dict[type[Exception], type[httpx.TransportError]] = {
        exceptions.ConnectTimeout: httpx.ConnectTimeout,
        exceptions.Timeout: httpx.ReadTimeout,
        exceptions.ProxyError: httpx.ProxyError,
        exceptions.ChunkedEncodingError: httpx.RemoteProtocolError,
        exceptions.ConnectionError: httpx.ConnectError,
        NoMockAddress: httpx.ConnectError,
    }
    try:
        with requests.Session() as session:
            session.trust_env = False
            response = session.send(
                prepared, allow_redirects=False, timeout=(timeout.get("connect"), timeout.get("read"))
            )
    except tuple(translations) as error:
        translated = next(to for kind, to in translations.items() if isinstance(error, kind))
        raise translated(str(error), request=request) from error
    # requests has already undone any compression.
    response.headers.pop("Content-Encoding", None)
    stream = httpx.ByteStream(response.content)
    return httpx.Response(response.status_code, headers=dict(response.headers), stream=stream)
