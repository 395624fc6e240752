"""Mends a misspelt entry, or a guest's new browser, which made a second player of somebody whom the club knew."""

from msgspec.structs import replace
from sqlalchemy import Connection

from backroom.core.errors import BadInput
from backroom.features.accounts import names
from backroom.features.accounts.membership import find_player
from backroom.features.admin import audit_log
from backroom.features.admin.players import called
from backroom.features.tournaments import repository
from backroom.runtime.errors import Stale
from backroom.runtime.model.events import PlayerId
from backroom.runtime.requests import Request
from backroom.store.players import Person


class RightPlayer(Request):
    name: str


def give_places(connection: Connection, operator: PlayerId, player: PlayerId, name: str) -> Person:
    """Puts the player of that name in his stead in each finished tournament, and so in the seasons.

    The results stay as they were rated, since the opponents' ratings have been built on them.
    """
    wrong, right = find_player(connection, player), called(connection, names.read_name(name), besides=player)
    if wrong.kind not in ("entrant", "guest"):
        raise BadInput(f"{wrong.name} has an account, so nobody else can be given their places.")
    if right.id == wrong.id:
        raise BadInput("Give the name of the other player.")
    entered = [repository.find(connection, each.id) for each in repository.entered_by(connection, wrong.id, None)]
    finished = [tournament for tournament in entered if tournament.stage == "finished"]
    if not finished:
        raise Stale(f"{wrong.name} is in no finished tournament.")
    for tournament in finished:
        if tournament.entrant_of(right.id):
            raise BadInput(f"Both were entered in {tournament.plan.title}, so nothing was changed.")
        if entrant := tournament.entrant_of(wrong.id):
            team = tuple(right.id if each == wrong.id else each for each in entrant.players)
            repository.save(connection, tournament.with_entrant(replace(entrant, players=team)))
    audit_log.note(connection, operator, "give-places", wrong.id, f"to /players/{right.id}")
    return right
