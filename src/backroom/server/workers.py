"""`serve --workers`: several processes on one port, and the one that starts, replaces and stops them.

To the database each worker is a server like any other.
"""

import asyncio
import gc
import logging
import os
import signal
import socket
import tempfile
from contextlib import suppress
from multiprocessing import get_context
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from pathlib import Path

from backroom.core.errors import BadInput
from backroom.server import connection_limits
from backroom.server.log_format import open_log
from backroom.server.settings import ServerSettings, Worker
from backroom.store.connecting import read_url
from backroom.study.child_process import end_with_parent

log = logging.getLogger(__name__)

_RETRY_SECONDS = 5  # after a replacement could not start, as when the database is down
_STOPPING_SECONDS = 30


def run_workers(settings: ServerSettings, count: int) -> None:
    if not settings.database_url or read_url(settings.database_url).get_backend_name() != "postgresql":
        raise BadInput("Several workers need PostgreSQL, as in --db postgresql://user@host/name. SQLite takes one.")
    if os.name != "posix":
        raise BadInput("Several workers need Linux or macOS. Here, start several servers, each on a port of its own.")
    open_log(settings.log_format)
    with (
        connection_limits.bind(settings.host, settings.port) as listener,
        tempfile.TemporaryDirectory(prefix="backroom-workers-") as folder,
    ):
        asyncio.run(_Supervisor(settings, listener, count, Path(folder)).run())


class _Supervisor:
    def __init__(self, settings: ServerSettings, listener: socket.socket, count: int, folder: Path) -> None:
        self._settings, self._listener, self._count, self._folder = settings, listener, count, folder
        self._processes: dict[int, BaseProcess] = {}

    async def run(self) -> None:
        serving = asyncio.create_task(self._serve())
        for stop in (signal.SIGINT, signal.SIGTERM):
            asyncio.get_running_loop().add_signal_handler(stop, serving.cancel)
        try:
            with suppress(asyncio.CancelledError):
                await serving
        finally:
            self._stop()

    async def _serve(self) -> None:
        greeting = await self._start(1, greets=True)  # alone, since it may have to migrate and to compile
        await asyncio.gather(*(self._start(number) for number in range(2, self._count + 1)))
        print(greeting, flush=True)
        await asyncio.gather(*map(self._keep_running, self._processes))

    async def _start(self, number: int, *, greets: bool = False) -> str:
        """Gives its greeting once it is serving."""
        context, worker = get_context("spawn"), Worker(number, self._count, self._folder, greets)
        ours, theirs = context.Pipe(duplex=False)
        process = context.Process(target=_work, args=(self._settings, self._listener, worker, theirs))
        with ours:
            with theirs:
                process.start()
            self._processes[number] = process
            await _until_readable(ours.fileno())
            try:
                said: str | BadInput = ours.recv()
            except EOFError:
                said = BadInput(f"Worker {number} ended before it could serve.")
        if isinstance(said, BadInput):
            raise said
        return said

    async def _keep_running(self, number: int) -> None:
        while True:
            process = self._processes[number]
            await _until_readable(process.sentinel)
            process.join()
            log.error("Worker %d has ended with %s, and another takes its place.", number, process.exitcode)
            try:
                await self._start(number)
            except (BadInput, OSError) as error:
                log.error("Worker %d could not start: %s", number, error)
                await asyncio.sleep(_RETRY_SECONDS)

    def _stop(self) -> None:
        self._listener.close()
        for process in self._processes.values():
            process.terminate()
        for process in self._processes.values():
            process.join(_STOPPING_SECONDS)
            process.kill()


async def _until_readable(descriptor: int) -> None:
    loop, readable = asyncio.get_running_loop(), asyncio.Event()
    loop.add_reader(descriptor, readable.set)
    try:
        await readable.wait()
    finally:
        loop.remove_reader(descriptor)


def _work(settings: ServerSettings, listener: socket.socket, worker: Worker, supervisor: Connection) -> None:
    end_with_parent()
    gc.disable()  # until the room runs it on a timer
    from backroom.server.process import serve

    try:
        serve(listener, settings, supervisor.send, worker)
    except BadInput as error:
        supervisor.send(error)
