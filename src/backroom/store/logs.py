"""Each table's events, the commands that caused them, and the snapshots that save replaying them."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from msgspec.structs import astuple
from sqlalchemy import Column, Connection, Integer, bindparam, select

from backroom.core.records import Record
from backroom.store.bulk import Bulk
from backroom.store.schema.tables import commands, events, snapshots, tables


class EventRow(Record):
    seq: int
    type: str
    version: int
    body: str
    at: int


class SnapshotRow(Record):
    seq: int
    code: str
    body: str


_EVENTS = select(*(events.c[name] for name in EventRow.__struct_fields__)).order_by(events.c.seq)
_AFTER = (
    _EVENTS.add_columns(tables.c.clocks)
    .join_from(events, tables)
    .where(events.c.table_id == bindparam("table_id"), events.c.seq > bindparam("after"))
    .limit(bindparam("most"))
)
_BETWEEN = Bulk(
    "SELECT events.table_id, seq, type, version, body, at FROM {given} CROSS JOIN events"
    " WHERE events.table_id = given.table_id AND seq > after_seq AND seq <= through_seq ORDER BY seq",
    (events.c.table_id, Column("after_seq", Integer), Column("through_seq", Integer)),
)
_APPEND, _REMEMBER = Bulk.insert(events), Bulk.insert(commands)
_KEEP = Bulk.insert(
    snapshots, "ON CONFLICT (table_id) DO UPDATE SET seq = excluded.seq, code = excluded.code, body = excluded.body"
)


def append(connection: Connection, rows: Iterable[tuple[str, EventRow]]) -> None:
    """Each with its table's id."""
    _APPEND.send(connection, [(table_id, *astuple(row)) for table_id, row in rows])


def last_of_type(connection: Connection, table_id: str, kind: str, through: int) -> EventRow | None:
    query = _EVENTS.where(events.c.table_id == table_id, events.c.type == kind, events.c.seq <= through)
    row = connection.execute(query.order_by(None).order_by(events.c.seq.desc()).limit(1)).first()
    return EventRow(*row) if row else None


def seq_of_nth(connection: Connection, table_id: str, kind: str, number: int) -> int | None:
    """Among the events of that type, from 1."""
    query = select(events.c.seq).filter_by(table_id=table_id, type=kind).order_by(events.c.seq)
    seq: int | None = connection.scalar(query.offset(number - 1).limit(1))
    return seq


def between(
    connection: Connection, table_id: str, after: int, through: int, most: int | None = None, types: Sequence[str] = ()
) -> list[EventRow]:
    query = _EVENTS.where(events.c.table_id == table_id, events.c.seq > after, events.c.seq <= through).limit(most)
    if types:
        query = query.where(events.c.type.in_(types))
    return [EventRow(*row) for row in connection.execute(query)]


def after_with_clocks(
    connection: Connection, table_id: str, after: int, most: int
) -> tuple[list[EventRow], str | None]:
    """The clocks are the table's at the same moment, and none if there are no such events."""
    rows = connection.execute(_AFTER, {"table_id": table_id, "after": after, "most": most}).all()
    return [EventRow(*row[:-1]) for row in rows], rows[0].clocks if rows else None


def between_at_each(connection: Connection, spans: Sequence[tuple[str, int, int]]) -> defaultdict[str, list[EventRow]]:
    """As `between`, for several tables."""
    found = defaultdict(list)
    for table_id, *row in _BETWEEN.fetch(connection, spans):
        found[table_id].append(EventRow(*row))
    return found


def of_types(connection: Connection, table_id: str, types: Sequence[str]) -> list[EventRow]:
    query = _EVENTS.where(events.c.table_id == table_id, events.c.type.in_(types))
    return [EventRow(*row) for row in connection.execute(query)]


def remember_commands(connection: Connection, rows: Sequence[tuple[str, str, str]]) -> None:
    """Each is a table, a player and his command."""
    _REMEMBER.send(connection, rows)


def knows_command(connection: Connection, table_id: str, player_id: str, command: str) -> bool:
    query = select(commands).filter_by(table_id=table_id, player_id=player_id, command=command)
    return connection.execute(query).first() is not None


def keep_snapshots(connection: Connection, rows: Iterable[tuple[str, SnapshotRow]]) -> None:
    """Each with its table's id."""
    _KEEP.send(connection, [(table_id, *astuple(row)) for table_id, row in rows])


def find_snapshots(connection: Connection, table_ids: Sequence[str], code: str) -> dict[str, SnapshotRow]:
    query = select(snapshots).where(snapshots.c.table_id.in_(table_ids), snapshots.c.code == code)
    return {table_id: SnapshotRow(*row) for table_id, *row in connection.execute(query)}
