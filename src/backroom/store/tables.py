"""A table's own row, and the ways to find it."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import astuple
from sqlalchemy import Connection, Executable, bindparam, or_, select

from backroom.core.records import Record
from backroom.store import notifications
from backroom.store.bulk import Bulk
from backroom.store.locks import locked
from backroom.store.pipeline import deferred
from backroom.store.schema.tables import attendance, commands, tables

MOVED = "moved:"  # the topic `moved:ID:SEQ` is posted with each change
# The options are compact JSON, in which a quotation mark within a string is escaped, so only the option can match.
IS_LISTED = ~tables.c.private & ~tables.c.options.contains('"listed":false')


class Heading(Record):
    """What is fixed when a table opens."""

    id: str
    game: str
    options: str
    private: bool
    opener_id: str
    command: str | None
    created_at: int


class Progress(Record):
    """What each action rewrites."""

    seq: int
    status: str
    summary: str
    clocks: str
    wake_at: int | None
    updated_at: int


class TableRow(Record):
    heading: Heading
    progress: Progress


class Claim(NamedTuple):
    """What a change supposes: that its table is still at `seq`, and that its command is new."""

    table_id: str
    seq: int
    player_id: str | None
    command: str | None


_FIELDS = Heading.__struct_fields__ + Progress.__struct_fields__
_ROWS = select(*(tables.c[name] for name in _FIELDS))
_IS_ASKED_FOR = tables.c.id.in_(bindparam("ids", expanding=True))
_FIND = _ROWS.where(_IS_ASKED_FOR)
_LOCK = deferred(locked(select(tables.c.id).where(_IS_ASKED_FOR).order_by(tables.c.id)))

_ADD = Bulk.insert(tables, names=(*_FIELDS, "keeper"))
_REWRITTEN = (*Progress.__struct_fields__, "keeper")
_ADVANCE = Bulk(
    f"UPDATE tables SET {', '.join(f'{each} = given.{each}' for each in _REWRITTEN)} FROM {{given}}"
    " WHERE tables.id = given.id",
    (tables.c[each] for each in ("id", *_REWRITTEN)),
)
_REFUSED = """
    SELECT table_id FROM {given}
    WHERE coalesce((SELECT seq FROM tables WHERE id = given.table_id {lock}), -1) <> given.seq
    OR 1 = (
        SELECT 1 FROM commands
        WHERE table_id = given.table_id AND player_id = given.player_id AND command = given.command
    )
"""
_CLAIMED = (commands.c.table_id, tables.c.seq, commands.c.player_id, commands.c.command)
_CLAIM = Bulk(_REFUSED, _CLAIMED, lock="FOR NO KEY UPDATE")
_CLAIM_IF_FREE = Bulk(_REFUSED, _CLAIMED, lock="FOR NO KEY UPDATE SKIP LOCKED")
_CLEAR_ATTENDANCE = Bulk("DELETE FROM attendance WHERE table_id IN (SELECT id FROM {given})", [tables.c.id])
_ATTEND = Bulk.insert(attendance)


def add(connection: Connection, rows: Sequence[TableRow]) -> None:
    keeper = notifications.origin_of(connection)
    _ADD.send(connection, [(*astuple(row.heading), *astuple(row.progress), keeper) for row in rows])
    for row in rows:
        _post(connection, row.heading.id, row.progress)


def lock(connection: Connection, table_ids: Collection[str]) -> None:
    """Until the transaction ends, nobody else can act at them."""
    connection.execute(_LOCK, {"ids": list(table_ids)}).close()


def claim(connection: Connection, claims: Sequence[Claim], *, wait: bool) -> set[str]:
    """Locks the tables, and gives those whose claims fail. Without `wait`, one that is locked already fails too."""
    return {table_id for (table_id,) in (_CLAIM if wait else _CLAIM_IF_FREE).fetch(connection, claims)}


def advance(connection: Connection, progress_of: Mapping[str, Progress]) -> None:
    """For tables that have been claimed."""
    keeper = notifications.origin_of(connection)
    _ADVANCE.send(connection, [(table_id, *astuple(progress), keeper) for table_id, progress in progress_of.items()])
    for table_id, progress in progress_of.items():
        _post(connection, table_id, progress)


def set_attendance(connection: Connection, is_current: Mapping[str, Mapping[str, bool]]) -> None:
    """By table, and then by player."""
    _CLEAR_ATTENDANCE.send(connection, [(table_id,) for table_id in is_current])
    _ATTEND.send(connection, [(table_id, *each) for table_id, here in is_current.items() for each in here.items()])


def find(connection: Connection, table_id: str) -> TableRow | None:
    return next(iter(find_all(connection, [table_id])), None)


def find_all(connection: Connection, table_ids: Collection[str]) -> list[TableRow]:
    return _fetch(connection, _FIND, ids=list(table_ids))


def opened_by_command(connection: Connection, opener_id: str, command: str) -> str | None:
    query = select(tables.c.id).where(tables.c.opener_id == opener_id, tables.c.command == command)
    table_id: str | None = connection.scalar(query)
    return table_id


def attended_by(connection: Connection, player_id: str, limit: int) -> list[TableRow]:
    query = _ROWS.join(attendance).where(attendance.c.player_id == player_id, attendance.c.current)
    return _fetch(connection, query.order_by(tables.c.updated_at.desc()).limit(limit))


def public(connection: Connection, status: str, active_since: int, limit: int) -> list[TableRow]:
    query = _ROWS.where(tables.c.status == status, tables.c.updated_at >= active_since, IS_LISTED)
    return _fetch(connection, query.order_by(tables.c.updated_at.desc()).limit(limit))


def unfinished(connection: Connection) -> list[str]:
    return list(connection.scalars(select(tables.c.id).where(tables.c.status.in_(("waiting", "playing")))))


def due(
    connection: Connection, room_time: int, *, kept_by: str | None = None, not_kept_by: Sequence[str] = ()
) -> list[str]:
    query = select(tables.c.id).where(tables.c.wake_at <= room_time)
    if kept_by:
        query = query.filter_by(keeper=kept_by)
    if not_kept_by:
        query = query.where(or_(tables.c.keeper.is_(None), tables.c.keeper.not_in(not_kept_by)))
    return list(connection.scalars(query))


def _post(connection: Connection, table_id: str, progress: Progress) -> None:
    notifications.post(connection, f"{MOVED}{table_id}:{progress.seq}")


def _fetch(connection: Connection, query: Executable, **values: object) -> list[TableRow]:
    split = len(Heading.__struct_fields__)
    return [TableRow(Heading(*row[:split]), Progress(*row[split:])) for row in connection.execute(query, values)]
