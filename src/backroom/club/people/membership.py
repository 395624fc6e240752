"""Becoming a member, and signing in. Each function is one transaction; the hashing is done before it."""

from sqlalchemy import Connection

from backroom.club.clock import wall_time
from backroom.club.errors import Anonymous, NotYours, Stale
from backroom.club.events import PlayerId
from backroom.club.guests import present
from backroom.club.opening import new_id
from backroom.club.people import credentials, door, names
from backroom.club.people.door import Visitor
from backroom.core.records import Record
from backroom.store import players, tokens
from backroom.store.players import Person

WRONG_NAME_OR_PASSWORD = "That name and password do not match."


class Application(Record):
    name: str
    password_hash: str
    invitation: str | None
    browser: str


def sign_up(connection: Connection, guest: PlayerId | None, application: Application) -> tuple[Person, str]:
    """A guest keeps his id, and with it all that is his. His old token ends, in case another has seen it."""
    if guest:
        _check_may_join(present(connection, guest))
    if not (guest and players.is_invited(connection, guest)):
        door.admit_newcomer(connection, application.invitation, as_guest=False)
    player = make_member(connection, guest, application.name, application.password_hash)
    return present(connection, player), credentials.sign_in(connection, player, application.browser)


def make_member(connection: Connection, player: PlayerId | None, name: str, password_hash: str) -> PlayerId:
    """Of a player, whose tokens all end, or of somebody new."""
    names.claim(connection, name, player)
    if player:
        players.rename(connection, player, name)
        players.change(connection, player, kind="member")
        tokens.remove_all(connection, player)
    else:
        player = new_id()
        players.enrol(connection, player, name, wall_time(), kind="member")
    tokens.set_password_hash(connection, player, password_hash)
    return player


def find_password(connection: Connection, name: str) -> tuple[PlayerId | None, str | None]:
    holder = players.holder_of(connection, name)
    return (holder.id, tokens.password_hash(connection, holder.id)) if holder else (None, None)


def sign_in(
    connection: Connection, player: PlayerId, checked_hash: str, browser: str, replaced: Visitor | None
) -> tuple[Person, str]:
    """`replaced` is the sign-in whose cookie the browser is about to lose."""
    check_unchanged(connection, player, checked_hash)
    if replaced and replaced.person.kind == "member":
        tokens.remove(connection, replaced.person.id, replaced.digest)
    return present(connection, player), credentials.sign_in(connection, player, browser)


def change_password(connection: Connection, visitor: Visitor, checked_hash: str, new_hash: str) -> None:
    check_unchanged(connection, visitor.person.id, checked_hash)
    tokens.set_password_hash(connection, visitor.person.id, new_hash)
    credentials.end_other_sign_ins(connection, visitor.person.id, visitor.digest)


def check_unchanged(connection: Connection, player: PlayerId, checked_hash: str | None) -> None:
    """A password may be changed or reset while the old one is being checked."""
    if tokens.password_hash(connection, player) != checked_hash:
        raise Anonymous(WRONG_NAME_OR_PASSWORD)


def _check_may_join(person: Person) -> None:
    if person.banned:
        raise NotYours(door.BANNED)
    if person.kind == "member":
        raise Stale("You are a member already; sign out first to make another account.")
