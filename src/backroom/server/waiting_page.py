"""What is served while a first start compiles: the front page, which says what it waits for, and 503 for all else."""

import asyncio
import socket
import threading
from collections.abc import Callable

import uvicorn
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Mount, Route
from starlette.types import ASGIApp

from backroom.server.problems import is_for_a_page
from backroom.server.security import SECURITY_HEADERS
from backroom.web.assets import ASSETS
from backroom.web.bodies import Problem, answer
from backroom.web.templates import render

_METHODS = ["GET", "POST", "PUT", "PATCH", "DELETE"]
_RETRY = {"retry-after": "5"}
_LAST_REQUESTS_SECONDS = 2


class _YieldingServer(uvicorn.Server):
    """As it stops, Uvicorn would reset a connection that it has accepted and whose request is still on its way."""

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        for server in self.servers:
            server.close()
        for _ in range(10 * _LAST_REQUESTS_SECONDS):
            await asyncio.sleep(0.1)
            if all(getattr(connection, "cycle", True) for connection in self.server_state.connections):
                break
        await super().shutdown(sockets)


class WaitingPage:
    """It answers from a thread, on a copy of the listener, so the room takes over with no connection refused."""

    def __init__(self, listener: socket.socket, configure: Callable[[ASGIApp], uvicorn.Config]) -> None:
        app = Starlette(routes=[Mount("/static", ASSETS), Route("/{path:path}", self._answer, methods=_METHODS)])
        self._server, self._listener, self._sentence = _YieldingServer(configure(app)), listener, ""
        self._thread: threading.Thread | None = None

    def show(self, awaited: str) -> None:
        """The first call opens it."""
        self._sentence = f"The room is compiling {awaited} for this machine."
        if self._thread is None:
            self._listener.listen()
            self._thread = threading.Thread(target=self._server.run, args=([self._listener.dup()],), daemon=True)
            self._thread.start()

    def close(self) -> None:
        self._server.should_exit = True
        if self._thread:
            self._thread.join()

    async def _answer(self, request: Request) -> Response:
        is_front_page = request.url.path == "/" and request.method in ("GET", "HEAD")
        if is_front_page or (is_for_a_page(request) and request.url.path != "/healthz"):
            response: Response = render(request, "waiting.html", 200 if is_front_page else 503, sentence=self._sentence)
        else:
            response = answer(Problem("unavailable", self._sentence), 503)
        response.headers.update(
            {"cache-control": "no-store", "connection": "close"} | ({} if is_front_page else _RETRY)
        )
        response.raw_headers += SECURITY_HEADERS
        return response
