"""The socket side of a fake server: HTTP/1.1 with keep-alive."""

from __future__ import annotations

import contextlib
import socket
import socketserver
import ssl
import threading
from collections.abc import Callable
from http.server import BaseHTTPRequestHandler
from typing import Any

from docenrich.testing.servers.messages import Request, Response


class Listener(socketserver.ThreadingTCPServer):
    allow_reuse_address = True
    daemon_threads = True
    request_queue_size = 128

    def __init__(
        self, address: tuple[str, int], answer: Callable[[Request], Response], tls: ssl.SSLContext | None
    ) -> None:
        super().__init__(address, _Handler)
        self.answer = answer
        self._tls = tls
        self._connections: set[Any] = set()
        threading.Thread(target=self.serve_forever, args=(1,), name="fake-server", daemon=True).start()

    def close(self) -> None:
        # On Linux this wakes the accepting thread at once. Elsewhere it notices within a second.
        with contextlib.suppress(OSError):
            self.socket.shutdown(socket.SHUT_RDWR)
        self.shutdown()
        self.server_close()
        for connection in list(self._connections):
            with contextlib.suppress(OSError):
                connection.shutdown(socket.SHUT_RDWR)

    def get_request(self) -> tuple[Any, Any]:
        connection, address = super().get_request()
        if self._tls:
            connection = self._tls.wrap_socket(connection, server_side=True, do_handshake_on_connect=False)
        self._connections.add(connection)
        return connection, address

    def finish_request(self, request: Any, client_address: Any) -> None:
        # A client that gives up or refuses the certificate is an everyday event here.
        with contextlib.suppress(OSError):
            super().finish_request(request, client_address)
        self._connections.discard(request)


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    server: Listener

    def _serve(self) -> None:
        response = self.server.answer(Request(self.command, self.path, self.headers, self._read_body()))
        content = response.content
        self.send_response_only(response.status)
        for name, value in response.headers.items():
            self.send_header(name, value)
        # An empty answer can only be cut off if it promises something.
        self.send_header("Content-Length", str(len(content) or int(response.cut_off)))
        self.end_headers()
        if response.cut_off:
            content, self.close_connection = content[: len(content) // 2], True
        if self.command != "HEAD":
            self.wfile.write(content)

    do_GET = do_HEAD = do_POST = do_PUT = do_PATCH = do_DELETE = do_OPTIONS = _serve

    def _read_body(self) -> bytes:
        if "chunked" not in self.headers.get("Transfer-Encoding", "").lower():
            return self.rfile.read(int(self.headers.get("Content-Length", 0)))
        chunks = []
        while size := int(self.rfile.readline().partition(b";")[0].strip() or b"0", 16):
            chunks.append(self.rfile.read(size))
            self.rfile.readline()
        self.rfile.readline()
        return b"".join(chunks)

    def log_message(self, format: str, *args: Any) -> None:
        pass
