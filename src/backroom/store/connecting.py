"""From a database URL to connections that keep what they commit."""

from pathlib import Path

import platformdirs
from sqlalchemy import URL, Connection, Engine, make_url
from sqlalchemy.exc import ArgumentError

from backroom.core.errors import BadInput
from backroom.store import locks, migrating, postgresql, sqlite

_NO_TIME_LIMITS = (
    "SET LOCAL lock_timeout = 0; SET LOCAL idle_in_transaction_session_timeout = 0;"
    " SET LOCAL application_name = 'backroom, at length'"  # which the watchdog leaves alone
)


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
    """Its errors quote no parameters, since those hold secrets and hidden cards, and errors are logged."""
    return sqlite.make_engine(url) if url.get_backend_name() == "sqlite" else postgresql.make_engine(url)


def adopt(connection: Connection) -> None:
    """Before a room is kept in a database. Raises `BadInput`, and alters nothing, if it cannot be."""
    is_empty = migrating.revision_of(connection) is None
    if connection.dialect.name == "sqlite":
        sqlite.make_private(connection.engine.url)
    elif is_empty:
        postgresql.check_encoding(connection)


def begin_long_write(connection: Connection) -> None:
    """For a transaction that may be long, or may wait on one that is: a migration or a copy."""
    locks.begin_writing(connection, first=f"{_NO_TIME_LIMITS}; {locks.TAKE_TURN}")


def begin_snapshot(connection: Connection) -> None:
    """Every read from now on sees one moment, and holds up no writer."""
    if connection.dialect.name == "sqlite":
        connection.exec_driver_sql("BEGIN")
    else:
        connection.exec_driver_sql(f"BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY; {_NO_TIME_LIMITS}")
