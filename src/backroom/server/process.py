"""The life of the server's process, from taking the port to the last commit."""

import asyncio
import gc
import signal
import socket
import sys
from collections.abc import Callable
from contextlib import closing, nullcontext
from functools import partial

import uvicorn
from starlette.types import ASGIApp

from backroom.bots.outside.seating import engines_seated
from backroom.games.registry import GAMES
from backroom.runtime.clock import wall_time
from backroom.server import connection_limits, worker_metrics
from backroom.server.app import RoomApp
from backroom.server.club import Club
from backroom.server.gc_schedule import collect_on_a_timer
from backroom.server.greeting import make_greeting
from backroom.server.log_format import open_log
from backroom.server.metrics import ProcessMetrics, Traffic
from backroom.server.settings import ServerSettings, Worker
from backroom.server.waiting_page import WaitingPage
from backroom.server.warm_up import compile_all, is_compiled, warm_up
from backroom.store import leases
from backroom.store.database import Database
from backroom.web.addresses import RoomAddress
from backroom.web.limits import LARGEST_SOCKET_MESSAGE

_DRAIN_SECONDS = 5
_PING_SECONDS = 45  # often enough for a proxy, which may drop a socket after a quiet minute
_KEEP_ALIVE_SECONDS = 75  # longer than a proxy's, so that it never sends into a connection that is being closed

Greet = Callable[[str], object]


def run(settings: ServerSettings) -> None:
    with connection_limits.bind(settings.host, settings.port) as listener:
        serve(listener, settings, partial(print, flush=True))


def serve(listener: socket.socket, settings: ServerSettings, greet: Greet, worker: Worker | None = None) -> None:
    """Until it is told to stop. It calls `greet` once games can be played."""
    open_log(settings.log_format)
    connection_limits.allow_many_sockets()
    # What can fail does so before the wait for compiling.
    with engines_seated(settings.engines), closing(Database(settings.database_url)) as database:
        if worker and worker.greets:
            database.check_connections(worker.count)
        address = RoomAddress(settings.host, listener.getsockname()[1], settings.public_url)
        name = f"{socket.gethostname()} {address.host}:{address.port}{f' #{worker.number}' if worker else ''}"
        if not (compiled := is_compiled()):
            # Where another server has the room open, a proxy must find this port shut, and send its players there.
            is_alone = not asyncio.run(database.read(leases.others, name, wall_time()))
            _compile(WaitingPage(listener, _configure) if is_alone else None, address)
        club = Club(database, GAMES)
        club.address, club.backups = address, settings.backups
        club.table_cache.node.name, club.table_cache.node.has_company = name, worker is not None
        app = RoomApp(club, rate_limits=settings.rate_limits, worker=worker)
        gc.freeze()  # what has been imported is never garbage
        # Uvicorn raises the signal again once it has drained, which would end the process before the store closes.
        for stop in (signal.SIGINT, signal.SIGTERM):
            signal.signal(stop, lambda *_: None)
        _RoomServer(app, club, greet, worker, is_warm=not compiled).run([listener])


def _compile(page: WaitingPage | None, address: RoomAddress) -> None:
    def announce(what: str) -> None:
        where = ""
        if page:
            page.show(what)
            where = f" Meanwhile, the front page is at {address.public or address.on_this_machine}"
        print(f"Compiling {what} for this machine. Only the first start does this.{where}", file=sys.stderr, flush=True)

    with closing(page) if page else nullcontext():
        compile_all(announce)


class _RoomServer(uvicorn.Server):
    def __init__(self, app: RoomApp, club: Club, greet: Greet, worker: Worker | None, *, is_warm: bool) -> None:
        traffic = Traffic(app)
        super().__init__(_configure(traffic))
        self._club, self._greet, self._worker, self._is_warm = club, greet, worker, is_warm
        self._metrics = ProcessMetrics(club.table_cache, app.state.limiter, traffic)

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await self._club.open()
        greeting = await make_greeting(self._club) if not self._worker or self._worker.greets else ""
        await super().startup(sockets)
        if self._worker:
            self.servers.append(await worker_metrics.offer(self._worker, self._metrics.collect))
        self._collecting = asyncio.create_task(collect_on_a_timer())
        self._greet(greeting)
        if not self._is_warm:
            asyncio.get_running_loop().run_in_executor(None, _load_compiled_code)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._collecting.cancel()
        self._club.table_cache.release_waiters()
        await super().shutdown(sockets)
        await self._club.close()


def _configure(app: ASGIApp) -> uvicorn.Config:
    return uvicorn.Config(
        app,
        http=connection_limits.BoundedProtocol,
        ws=connection_limits.BoundedSocketProtocol,
        log_config=None,
        access_log=False,
        server_header=False,
        lifespan="off",
        ws_max_size=LARGEST_SOCKET_MESSAGE,
        ws_per_message_deflate=False,  # its buffers cost far more memory than the socket itself
        ws_ping_interval=_PING_SECONDS,
        timeout_keep_alive=_KEEP_ALIVE_SECONDS,
        timeout_graceful_shutdown=_DRAIN_SECONDS,
    )


def _load_compiled_code() -> None:
    warm_up()
    gc.freeze()
