"""A club with no operator: the link that the server prints, with which somebody names it and becomes the first.

Each start prints a new link, since only hashes are stored. All of them end when the club has an operator.
"""

import secrets

from sqlalchemy import Connection, delete, insert, select

from backroom.core.errors import BadInput
from backroom.features.accounts import access, credentials, membership
from backroom.features.accounts.access import Door
from backroom.features.admin import audit_log
from backroom.features.admin.settings import ClubSettingsChange, change_settings
from backroom.runtime.clock import wall_time
from backroom.runtime.errors import NotYours
from backroom.runtime.model.events import PlayerId
from backroom.runtime.requests import Request, Word
from backroom.store import players
from backroom.store.players import Person
from backroom.store.schema.set_up import set_up_links

LINK_DAYS = 7
_DAY = 24 * 3_600_000


class ClubSetUp(Request):
    """A member who is signed in gives no name and no password."""

    code: Word
    club_name: str
    door: Door
    name: Word | None = None
    password: str | None = None


def new_link(connection: Connection) -> str | None:
    """Its path, unless the club has an operator."""
    if players.operators(connection):
        connection.execute(delete(set_up_links))
        return None
    code, now = secrets.token_hex(16), wall_time()
    connection.execute(delete(set_up_links).where(set_up_links.c.expires_at <= now))
    connection.execute(insert(set_up_links).values(digest=credentials.digest(code), expires_at=now + LINK_DAYS * _DAY))
    return f"/set-up?code={code}"


def check_link(connection: Connection, code: str) -> None:
    if players.operators(connection):
        raise NotYours("This club has been set up already, so the link has ended. Its operator can sign in.")
    good = (set_up_links.c.digest == credentials.digest(code), set_up_links.c.expires_at > wall_time())
    if connection.execute(select(set_up_links).where(*good)).first() is None:
        raise NotYours("That link is incomplete, or has run out. Restart the server, and it prints a new one.")


def set_up(
    connection: Connection, player: PlayerId | None, asked: ClubSetUp, account: membership.SignUpDetails | None
) -> tuple[Person, str | None]:
    """Gives the operator, with his token if he was no member before. A guest keeps all that is his."""
    check_link(connection, asked.code)
    person, token = membership.current_person(connection, player) if player else None, None
    if person and person.banned:
        raise NotYours(access.BANNED, "banned")
    if person and person.kind == "member":
        operator = person.id
    elif account:
        operator = membership.make_member(connection, player, account.name, account.password_hash)
        token = credentials.sign_in(connection, operator, account.browser)
    else:
        raise BadInput("Give a name and a password for the operator.")
    players.change(connection, operator, operator=True)
    audit_log.note(connection, operator, "set-up-club", operator)
    change_settings(connection, operator, ClubSettingsChange(asked.club_name, asked.door))
    connection.execute(delete(set_up_links))
    return membership.current_person(connection, operator), token
