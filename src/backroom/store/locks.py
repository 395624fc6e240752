"""What keeps true the things that a write has read. On SQLite it is the one lock of the whole file.

On PostgreSQL, ordinary writes take turns with each other, across all nodes. Actions at tables take no turn. They lock
the rows that they change, in this order: the table, its players (for their ratings), accounts, and a tournament. So
a write that reads one of those in order to change it must lock it first, as their repositories do. It may do so in
any order, since an action that is kept waiting lets go of all that it holds and begins again.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from sqlalchemy import Connection, Select

from backroom.store.pipeline import send

S = TypeVar("S", bound=Select[Any])

WRITERS_LOCK = 0x6261636B  # any number that all nodes agree on
TAKE_TURN = f"SELECT pg_advisory_xact_lock({WRITERS_LOCK})"
GIVE_WAY = "SET LOCAL lock_timeout = '100ms'"  # long before PostgreSQL would choose the victim of a deadlock
_GAVE_WAY = ("55P03", "40P01")  # the time ran out, or PostgreSQL found a deadlock first
_WRITING, _SLOT = "writing", "slot"
_FREE_SLOT = f"SELECT n FROM generate_series(0, 255) AS n WHERE pg_try_advisory_xact_lock({WRITERS_LOCK}, n) LIMIT 1"


def locked(query: S) -> S:
    """Its rows cannot be changed by others until the transaction ends, though they can still be referred to."""
    return query.with_for_update(key_share=True)


def locked_if_writing(connection: Connection, query: S) -> S:
    """For a query that both reads and writes use."""
    return locked(query) if _WRITING in connection.info else query


def own_slot(connection: Connection) -> int:
    """A small number that no other open write has, for choosing one of several rows that would do equally well."""
    if connection.dialect.name == "sqlite" or _WRITING not in connection.info:
        return 0
    if _SLOT not in connection.info:
        connection.info[_SLOT] = connection.exec_driver_sql(_FREE_SLOT).scalar() or 0
    return int(connection.info[_SLOT])


def begin_writing(connection: Connection, first: str | None = TAKE_TURN) -> None:
    if connection.dialect.name == "sqlite":
        send(connection, "BEGIN IMMEDIATE")
        return
    send(connection, "BEGIN")
    if first:
        send(connection, first)


@contextmanager
def writing(connection: Connection) -> Iterator[None]:
    info = connection.info
    info[_WRITING] = True
    try:
        yield
    finally:
        info.pop(_WRITING, None)
        info.pop(_SLOT, None)


def gave_way(error: Exception) -> bool:
    return getattr(getattr(error, "orig", None), "sqlstate", None) in _GAVE_WAY
