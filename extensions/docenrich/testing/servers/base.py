"""An HTTP server on a loopback socket that misbehaves on demand."""

from __future__ import annotations

import contextlib
import socket
import ssl
import threading
from dataclasses import dataclass, replace
from typing import TypeVar

from docenrich.testing.servers.messages import Request, Response
from docenrich.testing.servers.wire import Listener

__all__ = ["FakeServer", "Request", "Response"]

_Server = TypeVar("_Server", bound="FakeServer")


@dataclass
class _Fault:
    times: int | None
    delay: float = 0
    response: Response | None = None
    cut_off: bool = False
    malformed: bool = False


class FakeServer:
    """Subclass it and write `handle`. It listens from `start` to `stop`, or within a `with` block.

    `down`, `slow`, `error`, `cut_off` and `malformed` each last until `up`, or for `times` requests.
    `requests` holds what it received, and `errors` what `handle` raised.
    """

    host = "127.0.0.1"

    def __init__(self, *, tls: ssl.SSLContext | None = None) -> None:
        self.port = 0
        self.tls = tls
        self.requests: list[Request] = []
        self.errors: list[Exception] = []
        self.lock = threading.RLock()
        self._fault: _Fault | None = None
        self._recovered = threading.Event()
        self._listener: Listener | None = None
        self._reservation: socket.socket | None = None

    def handle(self, request: Request) -> Response:
        """Answer as the healthy server would. Called on several threads at once: `lock` is free for use."""
        return Response(404)

    @property
    def url(self) -> str:
        return f"{'https' if self.tls else 'http'}://{self.host}:{self.port}"

    def start(self: _Server) -> _Server:
        if self._listener is None:
            self._release_port()
            self._listener = Listener((self.host, self.port), self._answer, self.tls)
            self.port = self._listener.server_address[1]
        return self

    def stop(self) -> None:
        self._recovered.set()
        self._release_port()
        if self._listener is not None:
            self._listener.close()
            self._listener = None

    def __enter__(self: _Server) -> _Server:
        return self.start()

    def __exit__(self, *exception: object) -> None:
        self.stop()

    def up(self) -> None:
        """End any fault, and answer the requests that `slow` is holding."""
        self._set_fault(None)
        self.start()

    def down(self) -> None:
        """Drop open connections and refuse new ones."""
        self.stop()
        # Bound but not listening: connections are refused, and nobody else is given the port.
        self._reservation = socket.socket()
        self._reservation.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        with contextlib.suppress(OSError):
            self._reservation.bind((self.host, self.port))

    def slow(self, seconds: float = 60, *, times: int | None = None) -> None:
        """Wait before answering."""
        self._set_fault(_Fault(times, delay=seconds))

    def error(
        self,
        status: int = 503,
        body: bytes | str = b"",
        headers: dict[str, str] | None = None,
        *,
        times: int | None = None,
    ) -> None:
        """Give this answer, without calling `handle`."""
        self._set_fault(_Fault(times, response=Response(status, body, headers or {})))

    def cut_off(self, *, times: int | None = None) -> None:
        """Close the connection half way through the answer."""
        self._set_fault(_Fault(times, cut_off=True))

    def malformed(self, *, times: int | None = None) -> None:
        """Send a whole answer whose body is half of the right one, and then junk."""
        self._set_fault(_Fault(times, malformed=True))

    def _set_fault(self, fault: _Fault | None) -> None:
        with self.lock:
            self._recovered.set()
            self._fault, self._recovered = fault, threading.Event()

    def _release_port(self) -> None:
        if self._reservation is not None:
            self._reservation.close()
            self._reservation = None

    def _answer(self, request: Request) -> Response:
        with self.lock:
            self.requests.append(request)
            fault, recovered = self._fault or _Fault(None), self._recovered
            if fault.times is not None:
                fault.times -= 1
                if fault.times < 0:
                    fault = _Fault(None)
        if fault.delay:
            recovered.wait(fault.delay)
        try:
            response = fault.response or self.handle(request)
        except Exception as error:
            self.errors.append(error)
            return Response(500, f"The fake server failed: {error!r}")
        if fault.malformed:
            return replace(response, body=response.content[: len(response.content) // 2] + b"\x00\xff<{[")
        return replace(response, cut_off=True) if fault.cut_off else response
