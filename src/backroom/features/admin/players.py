"""The operator's powers over players. Each function is one transaction, with its line in the audit log.

An `actor` of none is the command line, which may do what would lock an operator out of the pages.
"""

from sqlalchemy import Connection

from backroom.core.errors import BadInput
from backroom.core.stakes import chips_text
from backroom.features.accounts import membership
from backroom.features.accounts.membership import find_player
from backroom.features.accounts.names import read_line, read_name
from backroom.features.admin import audit_log
from backroom.features.chips import service as chips_service
from backroom.runtime.errors import NotFound, Stale
from backroom.runtime.model.events import PlayerId
from backroom.runtime.requests import Command, Request
from backroom.runtime.table_admin import TableAdmin
from backroom.store import players
from backroom.store.name_keys import name_key
from backroom.store.players import Person

LONGEST_REASON = 200


class PlayerChange(Request):
    """What to change about a player. The reason is for the audit log."""

    name: str | None = None
    operator: bool | None = None
    banned: bool | None = None
    program: bool | None = None
    reason: str = ""


class ChipGrant(Request):
    amount: int
    command: Command | None = None


def called(connection: Connection, name: str, besides: PlayerId | None = None) -> Person:
    """By id, by the name that he holds, or by a name that only one guest has, `besides` that one."""
    holder = players.find(connection, name_key(name)) or players.holder_of(connection, name)
    found = [holder] if holder else [each for each in players.guests_called(connection, name) if each.id != besides]
    if len(found) > 1:
        raise BadInput(f"{len(found)} guests are called {found[0].name}; give the id of one.")
    if not found:
        raise NotFound(f"There is no player called {name!r}.")
    return find_player(connection, found[0].id)


def add_member(connection: Connection, actor: PlayerId | None, name: str, password_hash: str, operator: bool) -> Person:
    if holder := players.holder_of(connection, name):
        advice = (
            "; to make that entrant a member, find the name under Players and give it a password"
            if holder.kind == "entrant"
            else ""
        )
        raise BadInput(f"The club has a player called {holder.name} already{advice}.", "name-taken")
    player = membership.make_member(connection, None, name, password_hash)
    players.change(connection, player, operator=operator)
    audit_log.note(connection, actor, "add-operator" if operator else "add-member", player)
    return find_player(connection, player)


def reset_password(connection: Connection, actor: PlayerId | None, player: PlayerId, password_hash: str) -> Person:
    """Ends his sign-ins and API tokens. An entrant becomes a member by it, and keeps his results."""
    person = find_player(connection, player)
    if person.kind == "guest":
        raise BadInput(f"{person.name} is a guest, and has no password.")
    if player == actor:
        raise BadInput("Change your own password in your settings.")
    membership.make_member(connection, player, person.name, password_hash)
    audit_log.note(connection, actor, "reset-password", player)
    return find_player(connection, player)


def change_player(
    connection: Connection, actor: PlayerId | None, table_admin: TableAdmin, player: PlayerId, change: PlayerChange
) -> Person:
    """Only what it changes is logged."""
    before, done = find_player(connection, player), []
    reason = read_line(change.reason, "reason", LONGEST_REASON) if change.reason.strip() else ""
    if change.name is not None:
        renamed = membership.rename(connection, player, read_name(change.name), by_himself=False)
        if renamed.name != before.name:
            done.append("rename")
    if change.program is not None and change.program != before.program:
        players.change(connection, player, program=change.program)
        done.append("label-as-bot" if change.program else "remove-bot-label")
    if change.operator is not None and change.operator != before.operator:
        players.change(connection, player, operator=change.operator)
        done.append("promote" if change.operator else "demote")
    if change.banned is not None and change.banned != before.banned:
        players.change(connection, player, banned=change.banned)
        done.append("ban" if change.banned else "lift-ban")
    after = find_player(connection, player)
    if after.operator and (after.kind != "member" or after.banned):
        raise BadInput("An operator must be a member who is not banned.")
    if actor and not players.operators(connection):
        raise Stale("The club needs an operator; make somebody else one first.")
    if "ban" in done:
        table_admin.remove_everywhere(connection, player)
    for deed in done:
        audit_log.note(connection, actor, deed, player, reason)
    return after


def grant_chips(connection: Connection, actor: PlayerId | None, player: PlayerId, grant: ChipGrant) -> int:
    """Gives his balance. A grant whose command has been carried out already adds nothing."""
    find_player(connection, player)
    earlier = audit_log.done_by_command(connection, actor, grant.command) if grant.command else None
    if earlier is None:
        chips_service.grant(connection, player, grant.amount)
        audit_log.note(connection, actor, "grant-chips", player, chips_text(grant.amount), grant.command)
    elif earlier != (player, chips_text(grant.amount)):
        raise Stale(f"That command has made another grant already, of {earlier[1]} chips.")
    return chips_service.balance(connection, player)
