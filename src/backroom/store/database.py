"""Reads and writes the database. Work is a function of a connection, run off the event loop."""

import asyncio
import secrets
from collections.abc import Callable, Collection, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext
from typing import Any, Concatenate, ParamSpec, TypeVar, cast

from sqlalchemy import Connection, Engine, select, update
from sqlalchemy.exc import DBAPIError
from sqlalchemy.exc import TimeoutError as PoolTimeout

from backroom.core.errors import BadInput
from backroom.store import connecting, migrating, notifications, postgresql, sqlite
from backroom.store.errors import UNFIT, Unavailable, cause_of, unfit_value
from backroom.store.postgresql import Listener
from backroom.store.schema.players import premises
from backroom.store.transactions import Manner
from backroom.store.writer import LONGEST_QUEUE, WriteCounts, Writer

P = ParamSpec("P")
T = TypeVar("T")
_READERS = 4


class Database:
    def __init__(self, url: str | None) -> None:
        """Opens a database, and makes or migrates its tables. With no URL it is SQLite in the user's data folder."""
        address = connecting.read_url(url)
        self.name = connecting.name_of(address)
        self._engine = connecting.make_engine(address)
        is_remote = self._engine.dialect.name == "postgresql"
        self._remote = postgresql.OpenConnections(self._engine) if is_remote else None
        self._watchdog = postgresql.Watchdog(self._engine) if is_remote else None
        try:
            _prepare(self._engine)
            with self._engine.connect() as connection:
                self.cookie_name: str = connection.execute(select(premises.c.cookie)).scalar_one()
        except DBAPIError as error:
            self._disconnect()
            hint = " Its folder must exist and be writable." if "unable to open" in cause_of(error) else ""
            raise BadInput(f"Cannot open {self.name}: {cause_of(error)}.{hint}") from None
        except BadInput:
            self._disconnect()
            raise
        self.origin = secrets.token_hex(8)  # tells this process's notifications from those of others
        self._writer = Writer(self._engine, self.origin)
        self._readers = ThreadPoolExecutor(_READERS, thread_name_prefix="store-reader")
        self._news_reader = ThreadPoolExecutor(1, thread_name_prefix="store-news")
        self._reads_waiting = 0

    async def write(self, work: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs) -> T:
        """All of `work` or none, durable on return. Raises `Conflict`, `Unavailable`, or what `work` raised.

        Such writes take turns, across all nodes, so it can read and then write. `locks.py` has the exceptions.
        `work` is run again if it loses a deadlock, so it must change nothing outside the database.
        """
        return cast(T, await self._write("in turn", lambda c: work(c, *args, **kwargs)))

    async def write_alongside(
        self, work: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """As `write`, but it takes no turn. So `work` must lock what it shares, and gives way if it must wait."""
        return cast(T, await self._write("alongside", lambda c: work(c, *args, **kwargs)))

    async def write_in_bulk(self, work: Callable[[Connection, list[T]], Sequence[bool]], item: T) -> bool:
        """`work` gets all the items that are waiting for it, and says of each whether it has written it.

        It takes no turn, and must wait for no lock. If it raises an error, none is written.
        """
        return cast(bool, await self._write("in bulk", work, item))

    async def read(self, work: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Each statement sees all that was committed before it, so two statements may see different moments."""
        if self._reads_waiting >= LONGEST_QUEUE:
            raise Unavailable("Too many reads are waiting.")
        self._reads_waiting += 1
        try:
            return await self._read(self._readers, lambda c: work(c, *args, **kwargs))
        finally:
            self._reads_waiting -= 1

    async def read_news(self, since: notifications.Position) -> notifications.Notifications:
        """What other processes have posted. Actions wait for this, so it does not queue behind other reads."""
        author = self._writer.transactions.author
        return await self._read(self._news_reader, lambda c: notifications.since(c, since, author))

    def write_at_start(self, work: Callable[[Connection], None]) -> None:
        """Blocks, for as long as it takes. For work that must be done before any request, as a migration is."""
        with _writing_alone(self._engine) as connection:
            work(connection)

    @property
    def writes(self) -> WriteCounts:
        return self._writer.tally

    @property
    def writes_waiting(self) -> int:
        return self._writer.queued

    def check_not_stalled(self) -> None:
        """On PostgreSQL moves have a queue of their own, which can be stuck while other writes get through."""
        if self._remote and self._writer.seconds_in_bulk_commit > postgresql.STALLED_SECONDS:
            raise Unavailable(f"A commit has been under way for over {postgresql.STALLED_SECONDS} seconds.")

    def check_connections(self, servers: int) -> None:
        """Raises `BadInput` unless PostgreSQL allows enough for so many."""
        with self._engine.connect() as connection:
            postgresql.check_connections(connection, servers)

    def on_posted(self, callback: Callable[[Collection[str]], None]) -> None:
        """Has the topics of this process's writes handed over on the event loop, before those writes return."""
        self._writer.on_posted = callback

    def listening(self, hint: Callable[[], object]) -> AbstractContextManager[object]:
        """Calls `hint`, from another thread, when another process may have posted a notification."""
        if self._remote is None:
            return nullcontext()
        return closing(Listener(self._engine, self.origin, hint))

    def close(self) -> None:
        self._writer.close()
        self._readers.shutdown(cancel_futures=True)
        self._news_reader.shutdown(cancel_futures=True)
        self._disconnect()

    def _disconnect(self) -> None:
        if self._watchdog:
            self._watchdog.close()
        self._engine.dispose()

    async def _write(self, manner: Manner, work: Callable[..., Any], item: object = None) -> Any:
        return await self._in_time(self._writer.submit(manner, work, item), is_write=True)

    async def _read(self, threads: ThreadPoolExecutor, work: Callable[[Connection], T]) -> T:
        def run() -> T:
            try:
                with self._engine.connect() as connection:
                    return work(connection)
            except UNFIT:
                raise unfit_value() from None
            except (DBAPIError, PoolTimeout) as error:
                raise Unavailable.because_of(error) from None

        return await self._in_time(asyncio.wrap_future(threads.submit(run)), is_write=False)

    async def _in_time(self, answer: asyncio.Future[T], *, is_write: bool) -> T:
        if self._remote is None:
            return await answer
        try:
            async with asyncio.timeout(postgresql.ANSWER_SECONDS):
                return await answer
        except TimeoutError:
            if is_write:  # a read may only be long, and the heartbeat is always writing
                self._remote.cut()
            raise Unavailable(f"It has not answered for {postgresql.ANSWER_SECONDS} seconds.") from None


def _prepare(engine: Engine) -> None:
    with engine.connect() as connection:
        connecting.adopt(connection)
        current = migrating.is_current(connection)
        if engine.dialect.name == "sqlite":
            sqlite.use_write_ahead_log(connection)
    if not current:
        with _writing_alone(engine) as connection:
            is_new = migrating.revision_of(connection) is None
            migrating.migrate(connection)
            if is_new:  # a browser shares its cookies among all the ports of a host
                connection.execute(update(premises).values(cookie=f"backroom-{secrets.token_hex(4)}"))


@contextmanager
def _writing_alone(engine: Engine) -> Iterator[Connection]:
    with engine.begin() as connection:
        connecting.begin_long_write(connection)
        yield connection
