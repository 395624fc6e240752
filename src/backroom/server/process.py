"""The life of the server's process, from taking the port to the last commit."""

import asyncio
import gc
import signal
import socket
from contextlib import closing

import uvicorn

from backroom.games.registry import GAMES
from backroom.server import connection_limits
from backroom.server.app import RoomApp
from backroom.server.club import Club
from backroom.server.daily_backups import DailyBackups
from backroom.server.gc_schedule import collect_on_a_timer
from backroom.server.greeting import make_greeting
from backroom.server.log_format import LogFormat, open_log
from backroom.server.metrics import Traffic
from backroom.server.warm_up import is_compiled, warm_up
from backroom.store.database import Database
from backroom.web.addresses import RoomAddress
from backroom.web.limits import LARGEST_SOCKET_MESSAGE

_DRAIN_SECONDS = 5
_PING_SECONDS = 45  # often enough for a proxy, which may drop a socket after a quiet minute
_KEEP_ALIVE_SECONDS = 75  # longer than a proxy's, so that it never sends into a connection that is being closed


def run(
    host: str,
    port: int,
    database_url: str | None,
    *,
    rate_limits: bool,
    log_format: LogFormat | None = None,
    public_url: str | None = None,
    backups: DailyBackups | None = None,
) -> None:
    open_log(log_format)
    connection_limits.allow_many_sockets()
    # What can fail does so before the wait for compiling.
    with connection_limits.bind(host, port) as listener, closing(Database(database_url)) as database:
        if not (compiled := is_compiled()):
            warm_up()
        club = Club(database, GAMES)
        club.address, club.backups = RoomAddress(host, listener.getsockname()[1], public_url), backups
        club.table_cache.node.name = f"{socket.gethostname()} {host}:{listener.getsockname()[1]}"
        config = uvicorn.Config(
            Traffic(RoomApp(club, rate_limits=rate_limits)),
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
        gc.freeze()  # what has been imported is never garbage
        # Uvicorn raises the signal again once it has drained, which would end the process before the store closes.
        for stop in (signal.SIGINT, signal.SIGTERM):
            signal.signal(stop, lambda *_: None)
        _RoomServer(config, club, is_warm=not compiled).run([listener])


class _RoomServer(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, club: Club, *, is_warm: bool) -> None:
        super().__init__(config)
        self._club, self._is_warm = club, is_warm

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await self._club.open()
        greeting = await make_greeting(self._club)
        await super().startup(sockets)
        self._collecting = asyncio.create_task(collect_on_a_timer())
        print(greeting, flush=True)
        if not self._is_warm:
            asyncio.get_running_loop().run_in_executor(None, _load_compiled_code)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._collecting.cancel()
        self._club.table_cache.release_waiters()
        await super().shutdown(sockets)
        await self._club.close()


def _load_compiled_code() -> None:
    warm_up()
    gc.freeze()
