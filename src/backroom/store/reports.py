"""Complaints about players, which wait for the operator."""

from msgspec.structs import asdict
from sqlalchemy import Connection, Executable, delete, func, insert, or_, select, update

from backroom.core.records import Record
from backroom.store.schema.lobby import reports


class ReportRow(Record):
    id: str
    table_id: str
    reporter_id: str
    reported_id: str
    reason: str
    excerpt: str
    created_at: int


_ROWS = select(*(reports.c[name] for name in ReportRow.__struct_fields__)).order_by(reports.c.created_at)


def add(connection: Connection, row: ReportRow) -> None:
    connection.execute(insert(reports), asdict(row) | {"settled": False})


def unsettled(connection: Connection, limit: int) -> list[ReportRow]:
    return _fetch(connection, _ROWS.where(~reports.c.settled).limit(limit))


def count_unsettled(connection: Connection) -> int:
    return connection.scalar(select(func.count()).where(~reports.c.settled)) or 0


def made_by(connection: Connection, player_id: str) -> list[ReportRow]:
    return _fetch(connection, _ROWS.where(reports.c.reporter_id == player_id))


def settle(connection: Connection, report_id: str) -> bool:
    """The excerpt has then served its purpose, and is dropped."""
    change = update(reports).where(reports.c.id == report_id, ~reports.c.settled).values(settled=True, excerpt="[]")
    return connection.execute(change).rowcount > 0


def quoting(connection: Connection, player_id: str) -> list[ReportRow]:
    return _fetch(connection, _ROWS.where(reports.c.excerpt.contains(player_id, autoescape=True)))


def set_excerpt(connection: Connection, report_id: str, excerpt: str) -> None:
    connection.execute(update(reports).where(reports.c.id == report_id).values(excerpt=excerpt))


def forget(connection: Connection, player_id: str) -> None:
    connection.execute(
        delete(reports).where(or_(reports.c.reporter_id == player_id, reports.c.reported_id == player_id))
    )


def _fetch(connection: Connection, query: Executable) -> list[ReportRow]:
    return [ReportRow(*row) for row in connection.execute(query)]
