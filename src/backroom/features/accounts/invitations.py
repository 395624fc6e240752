"""Invitations: links that let so many people in, for so long. Their codes are stored only as hashes."""

import secrets
from collections.abc import Iterable
from typing import Any

from sqlalchemy import Connection, Row, delete, insert, select, update

from backroom.core.errors import BadInput
from backroom.core.records import Record
from backroom.features.accounts.credentials import digest, id_of
from backroom.features.accounts.names import read_line
from backroom.runtime.clock import wall_time
from backroom.runtime.errors import NotFound
from backroom.store.schema.players import invitations

MOST_USES = 1000
MOST_DAYS = 365
MOST_INVITATIONS = 200
LONGEST_NOTE = 80
MOST_ENDED_LISTED = 10
_DAY = 24 * 3_600_000
_KEPT_AFTER_EXPIRY = 30 * _DAY  # for its note, which may name somebody and so is not written in the audit log
_columns = invitations.c


class ClubInvitation(Record):
    id: str
    note: str
    uses_left: int
    expires: float  # Unix seconds


class NewInvitation(Record):
    id: str
    code: str
    path: str


def make(connection: Connection, note: str, uses: int, days: int) -> NewInvitation:
    if not (1 <= uses <= MOST_USES and 1 <= days <= MOST_DAYS):
        raise BadInput(f"An invitation is for 1 to {MOST_USES} people, and lasts 1 to {MOST_DAYS} days.")
    note = read_line(note, "note", LONGEST_NOTE) if note.strip() else ""
    connection.execute(delete(invitations).where(_columns.expires_at <= wall_time() - _KEPT_AFTER_EXPIRY))
    if len(listed(connection)) >= MOST_INVITATIONS:
        raise BadInput(f"{MOST_INVITATIONS} invitations are out already; withdraw one first.")
    code = secrets.token_hex(12)
    row = {"digest": digest(code), "note": note, "uses_left": uses, "expires_at": wall_time() + days * _DAY}
    connection.execute(insert(invitations), row)
    return NewInvitation(id_of(digest(code)), code, f"/sign-up?invitation={code}")


def listed(connection: Connection) -> list[ClubInvitation]:
    """Those that are still good."""
    query = select(invitations).where(_columns.uses_left > 0, _columns.expires_at > wall_time())
    return _shown(connection.execute(query.order_by(_columns.expires_at, _columns.digest)))


def ended(connection: Connection) -> list[ClubInvitation]:
    """Those that are used up, until their day, and those that have lately run out with uses left."""
    now = wall_time()
    used_up = (_columns.uses_left == 0) & (_columns.expires_at > now)
    run_out = (_columns.uses_left > 0) & _columns.expires_at.between(now - _KEPT_AFTER_EXPIRY, now)
    query = select(invitations).where(used_up | run_out).order_by(_columns.expires_at.desc(), _columns.digest)
    return _shown(connection.execute(query.limit(MOST_ENDED_LISTED)))


def notes(connection: Connection) -> dict[str, str]:
    """By id, of all that the room still keeps."""
    rows = connection.execute(select(_columns.digest, _columns.note).where(_columns.note != ""))
    return {id_of(row.digest): row.note for row in rows}


def _shown(rows: Iterable[Row[Any]]) -> list[ClubInvitation]:
    return [ClubInvitation(id_of(row.digest), row.note, row.uses_left, row.expires_at / 1000) for row in rows]


def is_good(connection: Connection, code: str) -> bool:
    return id_of(digest(code)) in [invitation.id for invitation in listed(connection)]


def spend(connection: Connection, code: str) -> bool:
    good = (_columns.digest == digest(code), _columns.uses_left > 0, _columns.expires_at > wall_time())
    return connection.execute(update(invitations).where(*good).values(uses_left=_columns.uses_left - 1)).rowcount > 0


def withdraw(connection: Connection, invitation_id: str) -> ClubInvitation:
    found = next((invitation for invitation in listed(connection) if invitation.id == invitation_id), None)
    if found is None:
        raise NotFound("There is no such invitation.")
    query = update(invitations).where(_columns.digest.startswith(invitation_id))
    connection.execute(query.values(uses_left=0, expires_at=wall_time()))
    return found
