"""Who is who. A guest is a player with a token and nothing more; `people/accounts.py` makes him a member."""

from sqlalchemy import Connection

from backroom.club.bulletin import Bulletin
from backroom.club.clock import wall_time
from backroom.club.errors import Anonymous
from backroom.club.events import PlayerId
from backroom.club.opening import new_id
from backroom.club.people import credentials, door, names
from backroom.club.people.doorman import Doorman
from backroom.store import players
from backroom.store.database import Database
from backroom.store.players import Person


class Guests:
    def __init__(self, database: Database, bulletin: Bulletin) -> None:
        self._database = database
        self.doorman = Doorman(database, bulletin)

    async def admit(self, name: str | None, invitation: str | None = None, browser: str = "") -> tuple[Person, str]:
        """A new player and his token, which is stored only as a digest."""
        guest = Person(new_id(), names.guest_name() if name is None else names.read_name(name))

        def write(connection: Connection) -> str:
            invited = door.admit_newcomer(connection, invitation, as_guest=True)
            names.check_free(connection, guest.name)
            players.enrol(connection, guest.id, guest.name, wall_time(), invited=invited)
            return credentials.sign_in(connection, guest.id, browser)

        return guest, await self._database.write(write)

    async def describe(self, player: PlayerId) -> Person:
        return await self._database.read(present, player)

    async def rename(self, player: PlayerId, name: str) -> Person:
        return await self._database.write(rename, player, names.read_name(name))

    async def label_as_program(self, player: PlayerId) -> None:
        await self._database.write(players.change, player, program=True)


def present(connection: Connection, player: PlayerId) -> Person:
    """The player behind a request, who may have been deleted since it came in."""
    person = players.find(connection, player)
    if person is None or person.kind == "deleted":
        raise Anonymous("The room no longer knows you.")
    return person


def rename(connection: Connection, player: PlayerId, name: str) -> Person:
    if present(connection, player).kind == "guest":
        names.check_free(connection, name)
    else:
        names.claim(connection, name, player)
    players.rename(connection, player, name)
    return present(connection, player)
