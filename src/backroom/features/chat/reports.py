"""Reports to the operator about a player at a table. Each keeps the end of the chat as it then stood."""

import msgspec
from msgspec.structs import asdict
from sqlalchemy import Connection, delete, func, insert, or_, select, update

from backroom.core.errors import BadInput
from backroom.core.records import Record
from backroom.features.accounts.names import read_line
from backroom.features.chat import repository
from backroom.features.chat.views import NewReport
from backroom.runtime.clock import wall_time
from backroom.runtime.encoding import to_text
from backroom.runtime.ids import new_id
from backroom.runtime.model.events import PlayerId
from backroom.runtime.model.table import Table
from backroom.store import players
from backroom.store.players import Person
from backroom.store.schema.chat import reports

LONGEST_REASON = 500
_LINES_QUOTED = 20  # of the whole chat, and as many of the reported player's own


class ReportRow(Record):
    id: str
    table_id: str
    reporter_id: str
    reported_id: str
    reason: str
    excerpt: str
    created_at: int


_ROWS = select(*(reports.c[name] for name in ReportRow.__struct_fields__)).order_by(reports.c.created_at)


class ReportedLine(Record):
    player: Person
    text: str
    at: float  # Unix seconds


class Report(Record):
    id: str
    table: str
    reporter: Person
    reported: Person
    reason: str
    lines: list[ReportedLine]
    at: float  # Unix seconds


def create(connection: Connection, table: Table, reporter: PlayerId, report: NewReport) -> str:
    reason = read_line(report.reason, "reason", LONGEST_REASON)
    lines = repository.latest(connection, table.id, gallery=True)
    his = [line for line in lines if line.player_id == report.player]
    if report.player == reporter:
        raise BadInput("You cannot report yourself.")
    if not his and report.player not in table.seating.attendance:
        raise BadInput("That player has neither sat nor spoken at this table.")
    excerpt = sorted({*lines[-_LINES_QUOTED:], *his[-_LINES_QUOTED:]}, key=lambda line: line.seq)
    row = ReportRow(new_id(), table.id, reporter, report.player, reason, to_text(excerpt), wall_time())
    connection.execute(insert(reports), asdict(row) | {"settled": False})
    return row.id


def listed(connection: Connection, limit: int = 100) -> list[Report]:
    """Those not yet settled, the oldest first."""
    rows = connection.execute(_ROWS.where(~reports.c.settled).limit(limit)).all()
    return [_show(connection, ReportRow(*row)) for row in rows]


def count_unsettled(connection: Connection) -> int:
    return connection.scalar(select(func.count()).where(~reports.c.settled)) or 0


def made_by(connection: Connection, player_id: str) -> list[ReportRow]:
    return [ReportRow(*row) for row in connection.execute(_ROWS.where(reports.c.reporter_id == player_id))]


def settle(connection: Connection, report_id: str) -> tuple[PlayerId, PlayerId] | None:
    """Gives who reported whom, if it was open. The excerpt has then served its purpose, and is dropped."""
    change = update(reports).where(reports.c.id == report_id, ~reports.c.settled).values(settled=True, excerpt="[]")
    parties = connection.execute(select(reports.c.reporter_id, reports.c.reported_id).filter_by(id=report_id)).first()
    return (parties[0], parties[1]) if parties and connection.execute(change).rowcount else None


def forget(connection: Connection, player: PlayerId) -> None:
    """Drops the reports by him and about him, and his lines from the others."""
    connection.execute(delete(reports).where(or_(reports.c.reporter_id == player, reports.c.reported_id == player)))
    for row in connection.execute(_ROWS.where(reports.c.excerpt.contains(player, autoescape=True))).all():
        kept = [line for line in _excerpt(ReportRow(*row)) if line.player_id != player]
        connection.execute(update(reports).filter_by(id=row.id).values(excerpt=to_text(kept)))


def _excerpt(row: ReportRow) -> list[repository.LineRow]:
    return msgspec.json.decode(row.excerpt, type=list[repository.LineRow])


def _show(connection: Connection, row: ReportRow) -> Report:
    lines = _excerpt(row)
    persons = players.describe(connection, {row.reporter_id, row.reported_id, *(line.player_id for line in lines)})
    return Report(
        id=row.id,
        table=row.table_id,
        reporter=persons[row.reporter_id],
        reported=persons[row.reported_id],
        reason=row.reason,
        lines=[ReportedLine(persons[line.player_id], line.text, line.at / 1000) for line in lines],
        at=row.created_at / 1000,
    )
