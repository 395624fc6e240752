"""The audit log: who used a power, on whom, and when. Nothing changes or removes a line."""

import re
import secrets
import time

from sqlalchemy import Connection, insert, select

from backroom.core.records import Record
from backroom.features.accounts import invitations
from backroom.runtime.clock import wall_time
from backroom.runtime.model.events import PlayerId
from backroom.store import players
from backroom.store.players import Person
from backroom.store.schema.players import audit_log
from backroom.store.schema.tables import attendance
from backroom.store.schema.tournaments import tournaments

PAGE = 100
_ADDRESS = re.compile(r"/(?:players|tournaments)/([a-z0-9]+)")
_OPENS_WITH_AN_ID = ("invite", "withdraw-invitation", "settle-report")


class AuditLine(Record):
    id: str
    at: float  # Unix seconds
    actor: Person | None  # none for the command line
    deed: str
    subject: Person | None
    detail: str  # as it is stored, with ids
    words: str  # the same with names, as they are now


def note(
    connection: Connection,
    actor: PlayerId | None,
    deed: str,
    subject: PlayerId | None = None,
    detail: str = "",
    command: str | None = None,
) -> None:
    """Call it in the deed's own transaction.

    A deletion could not erase a name from `detail`, so write a player there as /players/ID.
    """
    line_id = f"{time.time_ns():020}{secrets.token_hex(2)}"
    line = {"id": line_id, "at": wall_time(), "actor_id": actor, "deed": deed, "subject_id": subject, "detail": detail}
    connection.execute(insert(audit_log), line | {"command": command})


def done_by_command(connection: Connection, actor: PlayerId | None, command: str) -> tuple[PlayerId | None, str] | None:
    """The subject and the detail of the deed that he has done under that name, if there is one."""
    query = select(audit_log.c.subject_id, audit_log.c.detail).filter_by(command=command, actor_id=actor)
    row = connection.execute(query).first()
    return (row.subject_id, row.detail) if row else None


def lines(connection: Connection, before: str | None = None, limit: int | None = PAGE) -> list[AuditLine]:
    """The latest first. `before` is the id of a line."""
    query = select(audit_log).order_by(audit_log.c.id.desc()).limit(limit)
    rows = connection.execute(query.where(audit_log.c.id < before) if before else query).all()
    mentioned = {found for row in rows for found in _ADDRESS.findall(row.detail)}
    people = players.describe(connection, {each for row in rows for each in (row.actor_id, row.subject_id) if each})
    titles = connection.execute(select(tournaments.c.id, tournaments.c.title).where(tournaments.c.id.in_(mentioned)))
    names = players.names(connection, mentioned) | {row.id: row.title for row in titles}
    notes = invitations.notes(connection) if any(row.deed in _OPENS_WITH_AN_ID for row in rows) else {}

    def words(deed: str, detail: str) -> str:
        if deed == "close-table":
            company = connection.scalars(select(attendance.c.player_id).filter_by(table_id=detail)).all()
            return ", ".join(sorted(players.names(connection, company).values()))
        if deed in _OPENS_WITH_AN_ID:
            subject, _, detail = detail.partition(": ")
            if subject in notes:
                return f"{notes[subject]}: {detail}"
        return _ADDRESS.sub(lambda address: names.get(address[1], address[0]), detail)

    return [
        AuditLine(
            id=row.id,
            at=row.at / 1000,
            actor=people.get(row.actor_id),
            deed=row.deed,
            subject=people.get(row.subject_id),
            detail=row.detail,
            words=words(row.deed, row.detail),
        )
        for row in rows
    ]
