"""Reports to the operator about a player at a table. Each keeps the end of the chat as it then stood."""

import msgspec
from sqlalchemy import Connection

from backroom.club.clock import wall_time
from backroom.club.encoding import to_text
from backroom.club.events import PlayerId
from backroom.club.lobby.requests import Complaint
from backroom.club.opening import new_id
from backroom.club.people.names import read_line
from backroom.club.table import Table
from backroom.core.errors import BadInput
from backroom.core.records import Record
from backroom.store import chat, players, reports
from backroom.store.players import Person
from backroom.store.reports import count_unsettled as count_open
from backroom.store.reports import settle

__all__ = ["Report", "count_open", "forget", "listed", "lodge", "settle"]

LONGEST_REASON = 500
_LINES_QUOTED = 20  # of the whole chat, and as many of the reported player's own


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


def lodge(connection: Connection, table: Table, reporter: PlayerId, complaint: Complaint) -> str:
    reason = read_line(complaint.reason, "reason", LONGEST_REASON)
    lines = chat.latest(connection, table.id, chat.LINES_KEPT)
    his = [line for line in lines if line.player_id == complaint.player]
    if complaint.player == reporter:
        raise BadInput("You cannot report yourself.")
    if not his and complaint.player not in table.seating.attendance:
        raise BadInput("That player has neither sat nor spoken at this table.")
    excerpt = sorted({*lines[-_LINES_QUOTED:], *his[-_LINES_QUOTED:]}, key=lambda line: line.seq)
    row = reports.ReportRow(new_id(), table.id, reporter, complaint.player, reason, to_text(excerpt), wall_time())
    reports.add(connection, row)
    return row.id


def listed(connection: Connection, limit: int = 100) -> list[Report]:
    """Those not yet settled, the oldest first."""
    return [_show(connection, row) for row in reports.unsettled(connection, limit)]


def forget(connection: Connection, player: PlayerId) -> None:
    """Drops the reports by him and about him, and his lines from the others."""
    reports.forget(connection, player)
    for row in reports.quoting(connection, player):
        reports.set_excerpt(connection, row.id, to_text([line for line in _excerpt(row) if line.player_id != player]))


def _excerpt(row: reports.ReportRow) -> list[chat.LineRow]:
    return msgspec.json.decode(row.excerpt, type=list[chat.LineRow])


def _show(connection: Connection, row: reports.ReportRow) -> Report:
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
