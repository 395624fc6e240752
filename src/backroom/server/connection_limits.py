"""The limits that lie below the routes: on a request's head, on a client that does not read, and on open files."""

import asyncio
import os
import socket
import sys
from contextlib import suppress
from typing import cast

import msgspec
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol

from backroom.core.errors import BadInput
from backroom.web import limits
from backroom.web.bodies import ARRIVED, Problem

_OPEN_FILES = (65_536, 10_240)  # the second is all that macOS allows


class BoundedProtocol(HttpToolsProtocol):
    """Uvicorn would wait for ever for a request's head, and keep all of it."""

    _head_bytes: int | None = 0  # so far; None while a body is arriving
    _patience: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._await_head()

    def connection_lost(self, exc: Exception | None) -> None:
        self._stop_waiting()
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        self._amid_head = self._head_bytes is not None
        super().data_received(data)
        if self._amid_head and self._head_bytes is not None and not self.transport.is_closing():
            self._head_bytes += len(data)
            self._await_head()
            if self._head_bytes > limits.LARGEST_HEAD:
                self.send_400_response("")

    def on_headers_complete(self) -> None:
        self._stop_waiting()
        self._head_bytes = len(self.url) + sum(len(name) + len(value) for name, value in self.headers)
        if self._head_bytes > limits.LARGEST_HEAD:
            raise ValueError  # which stops the parser
        self._head_bytes, self._amid_head = None, False
        super().on_headers_complete()

    def on_message_complete(self) -> None:
        self._head_bytes = 0
        cast(dict[str, object], self.scope)[ARRIVED] = True
        super().on_message_complete()

    def send_400_response(self, msg: str) -> None:
        status, problem = "400 Bad Request", Problem("not-http", "That is not an HTTP request.")
        if (self._head_bytes or 0) > limits.LARGEST_HEAD:
            status = "431 Request Header Fields Too Large"
            problem = Problem("too-large", f"An address and its headers are at most {limits.LARGEST_HEAD >> 10} KB.")
        body = msgspec.json.encode(problem)
        head = f"HTTP/1.1 {status}\r\ncontent-type: application/json\r\ncontent-length: {len(body)}\r\n"
        self.transport.write(f"{head}connection: close\r\n\r\n".encode() + body)
        self.transport.close()

    def _await_head(self) -> None:
        self._patience = self._patience or self.loop.call_later(limits.BODY_SECONDS, self.transport.close)

    def _stop_waiting(self) -> None:
        if self._patience:
            self._patience.cancel()
            self._patience = None


class _GatheredWrites:
    """Stands for a transport. The reply to an action and the news of it then share one system call and one packet."""

    def __init__(self, transport: asyncio.Transport, loop: asyncio.AbstractEventLoop) -> None:
        self._transport, self._loop = transport, loop
        self._unsent: list[bytes] = []

    def __getattr__(self, name: str) -> object:
        return getattr(self._transport, name)

    def write(self, data: bytes) -> None:
        if not self._unsent:
            self._loop.call_soon(self._send)
        self._unsent.append(data)

    def close(self) -> None:
        self._send()
        self._transport.close()

    def _send(self) -> None:
        data, self._unsent = b"".join(self._unsent), []
        if data and not self._transport.is_closing():
            self._transport.write(data)


class BoundedSocketProtocol(WebSocketsSansIOProtocol):
    """Cuts off a client that has stopped reading. One that keeps up costs no timer."""

    _patience: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self.transport = cast(asyncio.Transport, _GatheredWrites(self.transport, self.loop))

    def send_receive_event_to_app(self) -> None:
        """Uvicorn stops reading after every message, at two system calls each. It need only do so for a backlog."""
        if self.read_paused or not self.queue.empty():
            super().send_receive_event_to_app()
        else:
            self.read_paused = True
            super().send_receive_event_to_app()
            self.read_paused = False

    def pause_writing(self) -> None:
        super().pause_writing()
        self._patience = self.loop.call_later(limits.SLOW_READER_SECONDS, self.transport.abort)

    def resume_writing(self) -> None:
        super().resume_writing()
        if self._patience:
            self._patience.cancel()


def bind(host: str, port: int) -> socket.socket:
    """It does not listen yet, so nobody is kept waiting by a room that is not ready."""
    listener = socket.socket(socket.AF_INET6 if ":" in host else socket.AF_INET, proto=socket.IPPROTO_TCP)
    if os.name == "posix":  # on Windows this would let two rooms share a port
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    if sys.platform == "linux":  # closing a connection waits for its last bytes to be read, which may be never
        with suppress(OSError):
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, limits.SLOW_READER_SECONDS * 1000)
    try:
        listener.bind((host, port))
    except OSError as error:
        listener.close()
        raise BadInput(
            f"Cannot listen on {host} port {port}: {error.strerror}. Try another --port or --host."
        ) from None
    return listener


def allow_many_sockets() -> None:
    """The usual allowance of 1,024 open files, or 256 on macOS, is less than a busy evening's sockets."""
    if sys.platform != "win32":
        import resource

        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        for wanted in _OPEN_FILES:
            with suppress(ValueError, OSError):
                wanted = wanted if most == resource.RLIM_INFINITY else min(wanted, most)
                resource.setrlimit(resource.RLIMIT_NOFILE, (max(allowed, wanted), most))
                return
