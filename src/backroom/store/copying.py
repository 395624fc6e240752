"""Copies a whole room from one database to another, of either kind. A backup is such a copy in an SQLite file.

The tables are found by looking, at the schema that the source has. So the source is never migrated, a room can be
backed up before an upgrade, and an old backup is brought up to date as it is restored.
"""

import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from sqlalchemy import URL, Connection, MetaData, Table, delete, func, insert, select
from sqlalchemy.exc import DBAPIError

from backroom.core.errors import BadInput
from backroom.store import connecting, leases, migrating, sqlite
from backroom.store.errors import cause_of

Report = Callable[[float, str], None]
"""Takes the fraction that is done, and the table in hand."""

_LEFT_BEHIND = {"alembic_version", "nodes", "bulletins", "snapshots"}  # they belong to a database, not to its room
_ROWS_AT_ONCE = 2000


def back_up(source: URL, file: Path, report: Report) -> int:
    """The room as it stood at one moment. The file appears only when it is whole. Gives the number of rows."""
    if file.exists():
        raise BadInput(f"{file} is there already; give the backup a new name.")
    if not file.parent.is_dir():
        raise BadInput(f"There is no folder {file.parent}.")
    try:
        with _reading(source) as reader, tempfile.TemporaryDirectory(".unfinished", ".", file.parent) as folder:
            _protect(source)
            unfinished = Path(folder, file.name)
            with _writing(connecting.file_url(unfinished)) as writer:
                rows = _copy(reader, writer, report)
                set_mark(writer, True)  # in case it is ever served as it is
            unfinished.replace(file)
    except OSError as error:
        raise BadInput(f"Cannot write {file}: {error.strerror}.") from None
    return rows


def copy(
    source: URL,
    target: URL,
    report: Report,
    *,
    replace: bool = False,
    moving: bool = False,
    finish: Callable[[Connection], None] = lambda target: None,
) -> int:
    """All of it or none, with `finish` last. A room that is `moving` must be closed, or later games would be lost."""
    if _is_same(source, target):
        raise BadInput("A room cannot be copied onto itself.")
    with _reading(source) as reader:
        if moving:
            _protect(source)
            _check_closed(reader, _reflect(reader), "Stop it first, or its next moves would be left behind")
        with _writing(target) as writer:
            _clear(writer, replace)
            rows = _copy(reader, writer, report)
            migrating.migrate(writer)
            finish(writer)
    if moving:
        _mark_as_copied(source)
    return rows


@contextmanager
def _reading(url: URL) -> Iterator[Connection]:
    if url.get_backend_name() == "sqlite" and not Path(url.database or "").is_file():
        raise BadInput(f"There is no file {url.database}.")
    with _connected(url) as connection:
        connecting.begin_snapshot(connection)
        if migrating.revision_of(connection) is None:
            raise BadInput(f"There is no room in {connecting.name_of(url)}.")
        yield connection


@contextmanager
def _writing(url: URL) -> Iterator[Connection]:
    with _connected(url) as connection:
        connecting.begin_long_write(connection)
        yield connection
        connection.commit()


@contextmanager
def _connected(url: URL) -> Iterator[Connection]:
    engine = connecting.make_engine(url)
    try:
        with engine.connect() as connection:
            yield connection
    except DBAPIError as error:
        raise BadInput(f"Nothing was copied: {cause_of(error).rstrip('.')}.") from None
    finally:
        engine.dispose()


def _mark_as_copied(room: URL) -> None:
    with suppress(BadInput), _writing(room) as connection:  # one that cannot be written cannot be played in
        set_mark(connection, True)


def _protect(room: URL) -> None:
    """A room of an earlier version may be open to all. One that we may only read can still be saved."""
    if room.get_backend_name() == "sqlite":
        with suppress(BadInput):
            sqlite.make_private(room)


def _clear(writer: Connection, replace: bool) -> None:
    connecting.adopt(writer)
    schema = _reflect(writer)
    _check_closed(writer, schema, "Stop it first")
    players = schema.tables.get("players")
    if not replace and players is not None and writer.execute(select(players).limit(1)).first():
        raise BadInput(f"{connecting.name_of(writer.engine.url)} holds a room already; --replace would erase it.")
    schema.drop_all(writer)


def _check_closed(connection: Connection, schema: MetaData, advice: str) -> None:
    if "nodes" in schema.tables and (running := leases.others(connection, "", time.time_ns() // 1_000_000)):
        raise BadInput(f"A server is running on that database, at {running[0].name}. {advice}.")


def _copy(reader: Connection, writer: Connection, report: Report) -> int:
    migrating.migrate(writer, migrating.revision_of(reader))
    originals = _reflect(reader).tables
    copies = [table for table in _reflect(writer).sorted_tables if table.name not in _LEFT_BEHIND]
    if missing := [table.name for table in copies if table.name not in originals]:
        raise BadInput(f"Nothing was copied: the room has lost its table {missing[0]}.")
    total = sum(reader.execute(select(func.count()).select_from(originals[each.name])).scalar_one() for each in copies)
    for table in reversed(copies):
        writer.execute(delete(table))  # what the migrations put there
    done = 0
    for table in copies:
        rows = reader.execute(select(originals[table.name]), execution_options={"yield_per": _ROWS_AT_ONCE})
        for some in rows.mappings().partitions():
            writer.execute(insert(table), [dict(row) for row in some])
            done += len(some)
            report(done / total, table.name)
        _resume_numbering(writer, table)
    return done


def _resume_numbering(writer: Connection, table: Table) -> None:
    """SQLite goes on from the highest number by itself."""
    if writer.dialect.name == "postgresql" and (column := table.autoincrement_column) is not None:
        writer.execute(select(func.setval(func.pg_get_serial_sequence(table.name, column.name), func.max(column))))


def _reflect(connection: Connection) -> MetaData:
    schema = MetaData()
    schema.reflect(connection)
    return schema


def _is_same(one: URL, other: URL) -> bool:
    if one.get_backend_name() == other.get_backend_name() == "sqlite":
        return Path(one.database or "").resolve() == Path(other.database or "").resolve()
    return (one.host, one.port, one.database, one.query) == (other.host, other.port, other.database, other.query)


def is_marked(connection: Connection) -> bool:
    """Whether the database's secrets are in another too: it is a backup, or a room that has been copied.

    Play in the other may show them, so a server renews them before it opens a marked room. The mark is in no table,
    since a room is copied at whatever schema it has.
    """
    if connection.dialect.name == "sqlite":
        return bool(connection.exec_driver_sql("PRAGMA user_version").scalar())
    return bool(connection.exec_driver_sql("SELECT obj_description('secrets'::regclass, 'pg_class')").scalar())


def set_mark(connection: Connection, marked: bool) -> None:
    if connection.dialect.name == "sqlite":
        connection.exec_driver_sql(f"PRAGMA user_version = {int(marked)}")
    else:
        connection.exec_driver_sql(f"COMMENT ON TABLE secrets IS '{'copied' if marked else ''}'")
