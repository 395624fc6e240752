"""Players with no account, whom a director enters for a night on real boards."""

from sqlalchemy import Connection

from backroom.club.clock import wall_time
from backroom.club.opening import new_id
from backroom.club.people import names
from backroom.core.errors import BadInput
from backroom.store import players
from backroom.store.players import Person


def enter(connection: Connection, name: str) -> Person:
    """The same name is the same entrant, so that his rating lasts from one night to the next."""
    name = names.read_name(name)
    if holder := players.holder_of(connection, name):
        if holder.kind != "entrant":
            raise BadInput(f"{holder.name} is a member; enter the member, or use another name.")
        return holder
    names.claim(connection, name)
    entrant = Person(new_id(), name, "entrant")
    players.enrol(connection, entrant.id, name, wall_time(), kind="entrant")
    return entrant
