"""From a database URL to connections that keep what they commit."""

import sqlite3
from pathlib import Path

import platformdirs
from sqlalchemy import URL, Connection, Engine, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError

from backroom.core.errors import BadInput

_PATIENCE_SECONDS = 10  # for a lock that another process holds, or a server that does not answer
WRITERS_LOCK = 0x6261636B  # any number that all nodes agree on
_TAKE_TURN = f"SELECT set_config('synchronous_commit', 'on', true), pg_advisory_xact_lock({WRITERS_LOCK})"


def read_url(text: str | None) -> URL:
    if text is None:
        folder = platformdirs.user_data_path("backroom")
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        return URL.create("sqlite", database=str(folder / "room.db"))
    try:
        url = make_url(text)
    except (ArgumentError, ValueError):
        raise BadInput("A database URL looks like sqlite:///room.db or postgresql://user@host/name.") from None
    if url.get_backend_name() in ("postgres", "postgresql"):
        return url.set(drivername="postgresql+psycopg")
    if url.get_backend_name() != "sqlite":
        raise BadInput(f"The room runs on SQLite or PostgreSQL, not {url.get_backend_name()}.")
    if url.host or not url.database or url.database == ":memory:":
        raise BadInput("An SQLite URL must name a file, as in sqlite:///room.db, so that games outlive the process.")
    return url.set(drivername="sqlite", database=str(Path(url.database).expanduser()))


def make_engine(url: URL) -> Engine:
    # Parameters hold secrets and hidden cards, and errors are logged.
    if url.get_backend_name() == "sqlite":
        engine = create_engine(url, hide_parameters=True, connect_args={"timeout": _PATIENCE_SECONDS})
        event.listen(engine, "connect", _prepare_sqlite)
        return engine
    try:
        return create_engine(
            url, hide_parameters=True, pool_pre_ping=True, connect_args={"connect_timeout": _PATIENCE_SECONDS}
        )
    except ImportError:
        raise BadInput("PostgreSQL needs its driver: install Backroom with the extra [postgres].") from None


def use_write_ahead_log(connection: Connection) -> None:
    """Lets readers run beside the writer. It alters the file, so it waits until the file is known to be ours."""
    if connection.dialect.name == "sqlite":
        connection.exec_driver_sql("PRAGMA journal_mode = WAL")


def begin_writing(connection: Connection) -> None:
    """Writers take turns, across all nodes. So what a transaction has read stays true, and none can deadlock."""
    if connection.dialect.name == "sqlite":
        connection.exec_driver_sql("BEGIN IMMEDIATE")
    else:
        connection.exec_driver_sql(_TAKE_TURN)


def _prepare_sqlite(connection: sqlite3.Connection, _record: object) -> None:
    connection.isolation_level = None  # the driver's own BEGIN comes too late for savepoints and migrations
    connection.execute("PRAGMA synchronous = FULL")
    connection.execute("PRAGMA fullfsync = ON")  # on macOS a plain fsync stops at the drive's cache
    connection.execute("PRAGMA foreign_keys = ON")
