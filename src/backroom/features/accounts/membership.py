"""Guests, members and entrants: who a player is, and how he becomes a member. Each function is one transaction."""

from sqlalchemy import Connection

from backroom.core.errors import BadInput
from backroom.core.records import Record
from backroom.features.accounts import access, credentials, names, repository
from backroom.features.accounts.access import Visitor
from backroom.runtime.clock import wall_time
from backroom.runtime.errors import Anonymous, NotFound, NotYours, Stale
from backroom.runtime.ids import new_id
from backroom.runtime.model.events import PlayerId
from backroom.store import players
from backroom.store.players import Person

WRONG_NAME_OR_PASSWORD = "That name and password do not match."


class SignUpDetails(Record):
    name: str
    password_hash: str
    invitation: str | None
    browser: str


def sign_up(connection: Connection, guest: PlayerId | None, asked: SignUpDetails) -> tuple[Person, str]:
    """A guest keeps his id, and with it all that is his. His old token ends, in case another has seen it."""
    if guest:
        _check_may_join(current_person(connection, guest))
    if not (guest and players.is_invited(connection, guest)):
        access.admit_newcomer(connection, asked.invitation, as_guest=False)
    player = make_member(connection, guest, asked.name, asked.password_hash)
    return current_person(connection, player), credentials.sign_in(connection, player, asked.browser)


def make_member(connection: Connection, player: PlayerId | None, name: str, password_hash: str) -> PlayerId:
    """Of a player, whose tokens all end, or of somebody new."""
    names.claim(connection, name, player)
    if player:
        players.rename(connection, player, name)
        players.change(connection, player, kind="member")
        repository.remove_all(connection, player)
    else:
        player = new_id()
        players.enrol(connection, player, name, wall_time(), kind="member")
    repository.set_password_hash(connection, player, password_hash)
    return player


def find_password(connection: Connection, name: str) -> tuple[PlayerId | None, str | None]:
    """One whose name has a lookalike letter in it may not know, and may type the plain one."""
    holder = players.holder_of(connection, name) or next(iter(players.namesakes(connection, name, "member")), None)
    return (holder.id, repository.password_hash(connection, holder.id)) if holder else (None, None)


def sign_in(
    connection: Connection, player: PlayerId, checked_hash: str, browser: str, replaced: Visitor | None
) -> tuple[Person, str]:
    """`replaced` is the sign-in whose cookie the browser is about to lose."""
    check_unchanged(connection, player, checked_hash)
    if replaced and replaced.person.kind == "member":
        repository.remove(connection, replaced.person.id, replaced.digest)
    return current_person(connection, player), credentials.sign_in(connection, player, browser)


def change_password(connection: Connection, visitor: Visitor, checked_hash: str, new_hash: str) -> None:
    check_unchanged(connection, visitor.person.id, checked_hash)
    repository.set_password_hash(connection, visitor.person.id, new_hash)
    credentials.end_other_sign_ins(connection, visitor.person.id, visitor.digest)


def check_unchanged(connection: Connection, player: PlayerId, checked_hash: str | None) -> None:
    """A password may be changed or reset while the old one is being checked."""
    if repository.password_hash(connection, player) != checked_hash:
        raise Anonymous(WRONG_NAME_OR_PASSWORD, "wrong-password")


def _check_may_join(person: Person) -> None:
    if person.banned:
        raise NotYours(access.BANNED, "banned")
    if person.kind == "member":
        raise Stale("You are a member already; sign out first to make another account.")


def current_person(connection: Connection, player: PlayerId) -> Person:
    """The player behind a request, who may have been deleted since it came in."""
    person = players.find(connection, player)
    if person is None or person.kind == "deleted":
        raise Anonymous("The room no longer knows you.", "unknown-token")
    return person


def rename(connection: Connection, player: PlayerId, name: str, *, by_himself: bool = True) -> Person:
    """Only a guest who renames himself may be a taken name's holder, who has not signed in."""
    if current_person(connection, player).kind == "guest":
        names.check_free(connection, name, may_be_his=by_himself)
    else:
        names.claim(connection, name, player, may_be_his=False)
    players.rename(connection, player, name)
    return current_person(connection, player)


def find_or_add_entrant(connection: Connection, name: str) -> Person:
    """The same name is the same entrant, so that his rating lasts from one night to the next."""
    name = names.read_name(name)
    if holder := players.holder_of(connection, name):
        if holder.kind != "entrant":
            raise BadInput(f"{holder.name} is a member; enter the member, or use another name.", "name-taken")
        return holder
    names.claim(connection, name, may_be_his=False)
    entrant = Person(new_id(), name, "entrant")
    players.enrol(connection, entrant.id, name, wall_time(), kind="entrant")
    return entrant


def find_player(connection: Connection, player_id: str) -> Person:
    person = players.find(connection, player_id)
    if person is None or person.kind == "deleted":
        raise NotFound("There is no such player.")
    return person
