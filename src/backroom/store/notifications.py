"""The topics that each commit touched. They are stored with it, so another process misses none.

On PostgreSQL a commit's row is numbered with its transaction's id, and commits land in any order. So a reader
remembers which transactions were still open when it last looked, and asks for their rows again.
"""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from functools import cache

from sqlalchemy import BigInteger, Connection, Executable, bindparam, delete, func, literal_column, select, update

from backroom.core.records import Record
from backroom.store.pipeline import deferred, send
from backroom.store.schema.nodes import bulletins

KEPT = 10_000
_GATHERED, _ORIGIN = "topics", "origin"
_FORGOTTEN = ""  # the topics of the oldest row, which stands for itself and for all that have been deleted

_number = bulletins.c.number
_NEXT = {
    "sqlite": "(SELECT coalesce(max(number), 0) + 1 FROM bulletins)",
    "postgresql": "pg_snapshot_xmax(pg_current_snapshot())::text::bigint",
}
_SNAPSHOT = {"sqlite": f"'0:' || {_NEXT['sqlite']} || ':'", "postgresql": "pg_current_snapshot()::text"}
_PUBLISH = {
    "sqlite": f"INSERT INTO bulletins VALUES ({_NEXT['sqlite']}, ?, ?)",
    "postgresql": "INSERT INTO bulletins VALUES (pg_current_xact_id()::text::bigint, %s, %s) ON CONFLICT (number)"
    " DO UPDATE SET origin = excluded.origin, topics = bulletins.topics || chr(10) || excluded.topics",
}


class Position(Record):
    """How far a reader has come: it has seen every number below `next`, but for those that were `open`."""

    next: int = 1
    open: tuple[int, ...] = ()

    @property
    def awaited(self) -> tuple[int, ...]:
        return (*self.open, self.next)


class Notifications(Record):
    position: Position
    topics: frozenset[str] | None  # None if some were forgotten before they were read


def post(connection: Connection, *topics: str) -> None:
    """Wakes whoever watches these topics, on any node, once this transaction is committed. A topic is one line."""
    gathered: set[str] | None = connection.info.get(_GATHERED)
    if gathered is None:
        publish(connection, topics, author="")
    else:
        gathered.update(topics)


@contextmanager
def gathering(connection: Connection, origin: str) -> Iterator[set[str]]:
    """Holds back what is posted, so that a whole group of writes can `publish` one row."""
    info = connection.info
    info[_ORIGIN] = origin
    info[_GATHERED] = topics = set[str]()
    try:
        yield topics
    finally:
        info.pop(_GATHERED, None)


def origin_of(connection: Connection) -> str:
    """The process that is writing."""
    return str(connection.info.get(_ORIGIN, ""))


def publish(connection: Connection, topics: Collection[str], author: str) -> None:
    if topics:
        send(connection, _PUBLISH[connection.dialect.name], (author, "\n".join(topics)))


def position(connection: Connection) -> Position:
    return _read_snapshot(connection.exec_driver_sql(f"SELECT {_SNAPSHOT[connection.dialect.name]}").scalar_one())


def since(connection: Connection, last: Position, reader: str) -> Notifications:
    """What others than `reader` have committed since then."""
    asked = {"next": last.next, "awaited": last.awaited, "reader": reader}
    snapshot, forgotten, lines = connection.execute(_news(connection.dialect.name), asked).one()
    now = _read_snapshot(snapshot)
    if now.next < last.next or (forgotten or 0) >= min(last.awaited):  # the first if the database has been replaced
        return Notifications(now, None)
    return Notifications(now, frozenset(lines.split("\n") if lines else ()))


def forget_old(connection: Connection) -> None:
    """Stops short of any open transaction, so that no row can arrive below the oldest."""
    settled = select(_number).where(_number < min(position(connection).awaited))
    oldest = connection.scalar(settled.order_by(_number.desc()).offset(KEPT).limit(1))
    if oldest is not None:
        connection.execute(deferred(delete(bulletins).where(_number < oldest)))
        connection.execute(deferred(update(bulletins).where(_number == oldest).values(topics=_FORGOTTEN)))
    from_another_cluster = _number >= literal_column(_NEXT[connection.dialect.name])  # as after pg_restore
    connection.execute(deferred(delete(bulletins).where(from_another_cluster)))


@cache
def _news(dialect: str) -> Executable:
    """One statement, so that the rows and the snapshot are of one moment."""
    oldest = select(bulletins).order_by(_number).limit(1).subquery()
    is_later = (_number >= bindparam("next")) & (_number < literal_column(_NEXT[dialect], BigInteger))
    is_new = is_later | _number.in_(bindparam("awaited", expanding=True))
    lines = select(func.aggregate_strings(bulletins.c.topics, "\n"))
    return select(
        literal_column(_SNAPSHOT[dialect]),
        select(oldest.c.number).where(oldest.c.topics == _FORGOTTEN).scalar_subquery(),
        lines.where(is_new, bulletins.c.origin != bindparam("reader")).scalar_subquery(),
    )


def _read_snapshot(snapshot: str) -> Position:
    """PostgreSQL writes it as `lowest:next:open,open`."""
    _, following, unfinished = snapshot.split(":")
    return Position(int(following), tuple(int(number) for number in unfinished.split(",") if number))
