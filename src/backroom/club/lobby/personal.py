"""All that the lobby holds about one player, for him to take away or have erased."""

from sqlalchemy import Connection

from backroom.club.events import PlayerId
from backroom.club.lobby import reports
from backroom.core.records import Record
from backroom.store import chat
from backroom.store.reports import made_by


class OwnLine(Record):
    table: str
    text: str
    at: float  # Unix seconds


class OwnReport(Record):
    table: str
    reported: PlayerId
    reason: str
    at: float


class LobbyExport(Record):
    chat: list[OwnLine]
    muted: list[PlayerId]
    reports: list[OwnReport]


def export(connection: Connection, player: PlayerId) -> LobbyExport:
    return LobbyExport(
        chat=[OwnLine(line.table_id, line.text, line.at / 1000) for line in chat.said_by(connection, player)],
        muted=chat.muted_by(connection, player),
        reports=[
            OwnReport(report.table_id, report.reported_id, report.reason, report.created_at / 1000)
            for report in made_by(connection, player)
        ],
    )


def forget(connection: Connection, player: PlayerId) -> None:
    chat.forget(connection, player)
    reports.forget(connection, player)
