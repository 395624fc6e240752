"""Servers on loopback, and clients for them that are cheap enough to share their machine."""

import asyncio
import os
import socket
import subprocess
import sys
import time
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection

import httptools
import msgspec
import psutil

PAYLOAD_FOLLOWS_IN = {126: 2, 127: 8}  # bytes of a WebSocket frame's length
TEXT, PING, PONG = 1, 9, 10


@contextmanager
def server(*command, source=None):
    """Runs `python COMMAND --port PORT`, and gives the port and the process once it is ready.

    `source` is the `src` of another checkout, to run in place of this one.
    """
    paths = [str(path) for path in (source, os.environ.get("PYTHONPATH")) if path]
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    process = psutil.Popen(
        [sys.executable, *map(str, command), "--port", str(port)],
        stdout=subprocess.DEVNULL,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(paths)},
    )
    try:
        while not _is_ready(port):
            if process.poll() is not None:
                sys.exit("The server did not start.")
            time.sleep(0.1)
        yield port, process
    finally:
        if process.poll() is None:
            process.terminate()
        process.wait()


def room(database_url, source=None):
    return server("-m", "backroom", "serve", "--no-rate-limits", "--db", database_url, source=source)


def _is_ready(port):
    """A room that is still compiling answers 503."""
    with suppress(OSError), closing(HTTPConnection("127.0.0.1", port)) as probe:
        probe.request("GET", "/healthz")
        return probe.getresponse().status != 503
    return False


def cpu_seconds(process):
    return sum(process.cpu_times()[:2])


class Caller(asyncio.Protocol):
    """One player's connection, which is opened again if the server has let it go."""

    def __init__(self, port):
        self.port, self.headers, self.transport = port, "host: 127.0.0.1\r\n", None

    async def become_guest(self, name):
        guest = msgspec.json.decode(await self.ask("POST", "/api/guests", {"name": name}))
        self.headers += f"authorization: Bearer {guest['token']}\r\n"
        return self

    async def ask(self, method, path, body=None):
        """The body of the answer, which must be 200."""
        loop = asyncio.get_running_loop()
        if self.transport is None or self.transport.is_closing():
            self.parser = httptools.HttpResponseParser(self)
            self.transport, _ = await loop.create_connection(lambda: self, "127.0.0.1", self.port)
        sent = b"" if body is None else msgspec.json.encode(body)
        head = f"{method} {path} HTTP/1.1\r\n{self.headers}content-length: {len(sent)}\r\n\r\n"
        self.body, self.answered = [], loop.create_future()
        self.transport.write(head.encode() + sent)
        if (status := await self.answered) != 200:
            raise RuntimeError(f"{method} {path} got {status}: {self.body[:1]}")
        return b"".join(self.body)

    async def listen(self, path, hear):
        """Opens a WebSocket, which calls `hear` with each message, and gives it."""
        stream = _Stream(hear)
        transport, _ = await asyncio.get_running_loop().create_connection(lambda: stream, "127.0.0.1", self.port)
        upgrade = "upgrade: websocket\r\nconnection: upgrade\r\nsec-websocket-version: 13\r\n"
        key = "sec-websocket-key: QSBnYW1lIG9mIHRhYmxlcw==\r\n"
        transport.write(f"GET {path} HTTP/1.1\r\n{self.headers}{upgrade}{key}\r\n".encode())
        await stream.greeted.wait()
        return stream

    def hang_up(self):
        if self.transport:
            self.transport.close()

    def data_received(self, data):
        self.parser.feed_data(data)

    def on_body(self, body):
        self.body.append(body)

    def on_message_complete(self):
        if not self.answered.done():
            self.answered.set_result(self.parser.get_status_code())


class _Stream(asyncio.Protocol):
    def __init__(self, hear):
        self.hear, self.unread, self.is_upgraded, self.greeted = hear, bytearray(), False, asyncio.Event()

    def connection_made(self, transport):
        self.transport = transport

    def send(self, payload, kind=TEXT):
        size = bytes([0x80 | len(payload)]) if len(payload) < 126 else b"\xfe" + len(payload).to_bytes(2)
        self.transport.write(bytes([0x80 | kind]) + size + bytes(4) + payload)  # with a mask that changes nothing

    def data_received(self, data):
        self.unread += data
        if not self.is_upgraded:
            head, _, self.unread = self.unread.partition(b"\r\n\r\n")
            assert b" 101 " in head, head
            self.is_upgraded = True
        while len(self.unread) >= 2:
            kind, size = self.unread[0] & 15, self.unread[1]
            start = 2 + PAYLOAD_FOLLOWS_IN.get(size, 0)
            end = start + (int.from_bytes(self.unread[2:start]) if start > 2 else size)
            if len(self.unread) < end:
                return
            payload, self.unread = self.unread[start:end], self.unread[end:]
            if kind == TEXT:
                self.hear(payload)
                self.greeted.set()
            elif kind == PING:
                self.send(bytes(payload), PONG)
