"""From a database URL to connections that keep what they commit."""

import sqlite3
import time
from pathlib import Path
from typing import Any

import platformdirs
from sqlalchemy import URL, Connection, Engine, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError, OperationalError

from backroom.core.errors import BadInput

_PATIENCE_SECONDS = 10  # for a lock that another process holds, or a server that does not answer
WRITERS_LOCK = 0x6261636B  # any number that all nodes agree on
_TAKE_TURN = f"SELECT pg_advisory_xact_lock({WRITERS_LOCK})"
_SESSION = {
    "synchronous_commit": "on",  # whatever the server's default
    "default_transaction_isolation": "read committed",  # a writer must see all that came before its turn
    "idle_in_transaction_session_timeout": f"{_PATIENCE_SECONDS}s",  # a node that freezes in its turn is put out
    "lock_timeout": f"{2 * _PATIENCE_SECONDS}s",
    "client_encoding": "UTF8",
}
_NETWORK = {"connect_timeout": _PATIENCE_SECONDS, "keepalives_idle": 5, "keepalives_interval": 2, "keepalives_count": 3}


def read_url(text: str | None) -> URL:
    if text is None:
        folder = platformdirs.user_data_path("backroom")
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        return file_url(folder / "room.db")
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


def file_url(file: Path) -> URL:
    return URL.create("sqlite", database=str(file))


def name_of(url: URL) -> str:
    """With no password in it."""
    return url.set(drivername=url.get_backend_name(), query={}).render_as_string(hide_password=True)


def make_engine(url: URL) -> Engine:
    # Parameters hold secrets and hidden cards, and errors are logged.
    if url.get_backend_name() == "sqlite":
        engine = create_engine(url, hide_parameters=True, connect_args={"timeout": _PATIENCE_SECONDS})
        event.listen(engine, "connect", _prepare_sqlite)
        return engine
    try:
        engine = create_engine(url, hide_parameters=True, pool_pre_ping=True, connect_args=_NETWORK)
    except ImportError:
        raise BadInput("PostgreSQL needs its driver: install Backroom with the extra [postgres].") from None
    event.listen(engine, "connect", _prepare_postgresql)
    return engine


def use_write_ahead_log(connection: Connection) -> None:
    """Lets readers run beside the writer. It alters the file, so it waits until the file is known to be ours."""
    give_up = time.monotonic() + _PATIENCE_SECONDS
    while connection.dialect.name == "sqlite":
        try:
            connection.exec_driver_sql("PRAGMA journal_mode = WAL")
            return
        except OperationalError as error:  # for this one statement, SQLite does not wait for another process
            if "locked" not in str(error.orig) or time.monotonic() > give_up:
                raise
            time.sleep(0.05)


def begin_writing(connection: Connection) -> None:
    """Writers take turns, across all nodes. So what a transaction has read stays true, and none can deadlock."""
    if connection.dialect.name == "sqlite":
        connection.exec_driver_sql("BEGIN IMMEDIATE")
    else:
        connection.exec_driver_sql(_TAKE_TURN)


def begin_snapshot(connection: Connection) -> None:
    """Every read from now on sees one moment, and holds up no writer."""
    if connection.dialect.name == "sqlite":
        connection.exec_driver_sql("BEGIN")
    else:
        connection.exec_driver_sql("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
        lift_time_limits(connection)


def lift_time_limits(connection: Connection) -> None:
    """For one transaction that may be long, or may wait on one that is: a migration or a copy."""
    if connection.dialect.name == "postgresql":
        connection.exec_driver_sql("SET LOCAL lock_timeout = 0")
        connection.exec_driver_sql("SET LOCAL idle_in_transaction_session_timeout = 0")


def _prepare_postgresql(connection: Any, _record: object) -> None:
    for name, value in _SESSION.items():
        connection.execute("SELECT set_config(%s, %s, false)", (name, value))
    connection.commit()


def _prepare_sqlite(connection: sqlite3.Connection, _record: object) -> None:
    connection.isolation_level = None  # the driver's own BEGIN comes too late for savepoints and migrations
    connection.execute("PRAGMA synchronous = FULL")
    connection.execute("PRAGMA fullfsync = ON")  # on macOS a plain fsync stops at the drive's cache
    connection.execute("PRAGMA foreign_keys = ON")
    connection.execute("PRAGMA temp_store = MEMORY")  # or a large group's savepoints spill into a file
    connection.execute("PRAGMA cache_size = -16000")  # KB, for the last pages of each live table's log
