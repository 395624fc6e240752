"""The operator's powers over the club: its settings, invitations, tables and rake. Each is noted in the audit log."""

from sqlalchemy import Connection, select

from backroom.core.records import Record
from backroom.core.stakes import Rake, RakeSchedule, chips_text
from backroom.features.accounts import access, invitations
from backroom.features.accounts.access import ClubSettings, Door
from backroom.features.accounts.invitations import NewInvitation
from backroom.features.accounts.names import LONGEST_NAME, read_line
from backroom.features.admin import audit_log
from backroom.features.chat import reports
from backroom.features.chips import service as chips_service
from backroom.runtime.errors import NotFound
from backroom.runtime.model.events import PlayerId
from backroom.runtime.requests import Request
from backroom.runtime.table_admin import TableAdmin
from backroom.store import players
from backroom.store.players import Person
from backroom.store.schema.tables import attendance, tables

MOST_TABLES_LISTED = 200
RAKE_KINDS = {
    "low_limit": "Limit poker, with bets up to 1/2",
    "high_limit": "Higher limit poker",
    "big_bet": "No-limit and pot-limit poker",
    "tables": "Backgammon and its family",
}


class ClubSettingsChange(Request):
    name: str | None = None
    door: Door | None = None


class UnfinishedTable(Record):
    id: str
    game: str
    status: str
    private: bool
    players: list[Person]
    updated: float  # Unix seconds


def change_settings(connection: Connection, actor: PlayerId | None, change: ClubSettingsChange) -> ClubSettings:
    before = access.read_settings(connection)
    name = before.name if change.name is None else read_line(change.name, "club's name", LONGEST_NAME)
    after = ClubSettings(name, change.door or before.door)
    if after.name != before.name:
        audit_log.note(connection, actor, "name-club", detail=after.name)
    if after.door != before.door:
        audit_log.note(connection, actor, "set-door", detail=after.door)
    access.write_settings(connection, after)
    return after


def invite(connection: Connection, actor: PlayerId | None, note: str, uses: int, days: int) -> NewInvitation:
    invitation = invitations.make(connection, note, uses, days)
    terms = f"for {_people(uses)}, within {days} day{'s' * (days != 1)}"
    audit_log.note(connection, actor, "invite", detail=f"{invitation.id}: {terms}")
    return invitation


def withdraw_invitation(connection: Connection, actor: PlayerId | None, invitation_id: str) -> None:
    left = _people(invitations.withdraw(connection, invitation_id).uses_left)
    audit_log.note(connection, actor, "withdraw-invitation", detail=f"{invitation_id}: it had been good for {left}")


def _people(count: int) -> str:
    return "1 person" if count == 1 else f"{count} people"


def settle_report(connection: Connection, actor: PlayerId | None, report_id: str) -> None:
    parties = reports.settle(connection, report_id)
    if parties is None:
        raise NotFound("There is no such report, or it has been settled.")
    reporter, reported = parties
    audit_log.note(connection, actor, "settle-report", reported, f"{report_id}: reported by /players/{reporter}")


def unfinished_tables(connection: Connection) -> list[UnfinishedTable]:
    """The last active first. Of a private table, the operator learns only the game and who sits there."""
    query = select(tables.c.id, tables.c.game, tables.c.status, tables.c.private, tables.c.updated_at)
    query = query.where(tables.c.status != "over").order_by(tables.c.updated_at.desc())
    rows = connection.execute(query.limit(MOST_TABLES_LISTED)).all()
    seated = select(attendance).where(attendance.c.table_id.in_([row.id for row in rows]), attendance.c.current)
    seats = connection.execute(seated.order_by(attendance.c.player_id)).all()
    people = players.describe(connection, {seat.player_id for seat in seats})
    company: dict[str, list[Person]] = {row.id: [] for row in rows}
    for seat in seats:
        company[seat.table_id].append(people[seat.player_id])
    return [
        UnfinishedTable(row.id, row.game, row.status, row.private, company[row.id], row.updated_at / 1000)
        for row in rows
    ]


def close_table(connection: Connection, actor: PlayerId | None, table_admin: TableAdmin, table_id: str) -> None:
    table_admin.close(connection, table_id)
    audit_log.note(connection, actor, "close-table", detail=table_id)


def set_rake(connection: Connection, actor: PlayerId | None, schedule: RakeSchedule) -> None:
    chips_service.set_rake_schedule(connection, schedule)
    audit_log.note(connection, actor, "set-rake", detail=rake_words(schedule))


def rake_words(schedule: RakeSchedule) -> str:
    return ". ".join(f"{name}: {_rake_text(getattr(schedule, kind))}" for kind, name in RAKE_KINDS.items())


def rake_lines(schedule: RakeSchedule) -> list[str]:
    """With each kind as the command line takes it."""
    return [f"{kind.replace('_', '-')} {_rake_text(getattr(schedule, kind))}" for kind in schedule.__struct_fields__]


def _rake_text(rake: Rake) -> str:
    if not (rake.basis_points and any(rake.caps)):
        return "none"
    return f"{rake.basis_points / 100:g}% up to {' / '.join(chips_text(cap) for cap in rake.caps)}"
