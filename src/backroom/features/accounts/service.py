"""Everything that a player can ask about his own account."""

from sqlalchemy import Connection

from backroom.features.accounts import access, credentials, invitations, membership, names, passwords, repository
from backroom.features.accounts.access import Visitor
from backroom.features.accounts.credentials import Credential, NewToken
from backroom.features.accounts.names import read_name
from backroom.features.accounts.repository import Purpose
from backroom.features.accounts.token_cache import TokenCache
from backroom.runtime.clock import wall_time
from backroom.runtime.errors import Anonymous, NotYours
from backroom.runtime.ids import new_id
from backroom.runtime.live.pubsub import PubSub
from backroom.runtime.model.events import PlayerId
from backroom.runtime.service import TableService
from backroom.store import players
from backroom.store.database import Database
from backroom.store.players import Person


class AccountService:
    def __init__(self, database: Database, pubsub: PubSub, tables: TableService) -> None:
        self._database, self._tables = database, tables
        self.token_cache = TokenCache(database, pubsub)
        self.cookie_name = database.cookie_name

    async def add_guest(self, name: str | None, invitation: str | None = None, browser: str = "") -> tuple[Person, str]:
        """A new player and his token, which is stored only as a digest."""
        guest = Person(new_id(), names.guest_name() if name is None else read_name(name))

        def write(connection: Connection) -> str:
            invited = access.admit_newcomer(connection, invitation, as_guest=True)
            names.check_free(connection, guest.name)
            players.enrol(connection, guest.id, guest.name, wall_time(), invited=invited)
            return credentials.sign_in(connection, guest.id, browser)

        return guest, await self._database.write(write)

    async def rename(self, player: PlayerId, name: str) -> Person:
        renamed = await self._database.write(membership.rename, player, read_name(name))
        await self._tables.announce_rename(player)
        return renamed

    async def label_as_program(self, player: PlayerId) -> None:
        await self._database.write(players.change, player, program=True)

    async def is_only_operator(self, player: PlayerId) -> bool:
        return await self._database.read(players.operators) == [player]

    async def is_good_invitation(self, code: str) -> bool:
        return await self._database.read(invitations.is_good, code)

    async def password_mark(self, name: str) -> str:
        """It changes whenever that member's password does, and tells nothing of it."""
        _, hashed = await self._database.read(membership.find_password, name)
        return credentials.digest(hashed or "")

    async def sign_up(
        self, guest: PlayerId | None, name: str, password: str, invitation: str | None = None, browser: str = ""
    ) -> tuple[Person, str]:
        name = read_name(name)
        hashed = await passwords.hash_of(passwords.read_password(password, name))
        asked = membership.SignUpDetails(name, hashed, invitation, browser)
        return await self._database.write(membership.sign_up, guest, asked)

    async def sign_in(
        self, name: str, password: str, browser: str = "", replaced: Visitor | None = None
    ) -> tuple[Person, str]:
        player, hashed = await self._database.read(membership.find_password, name)
        if not (await passwords.matches(password, hashed) and player and hashed):
            raise Anonymous(membership.WRONG_NAME_OR_PASSWORD, "wrong-password")
        return await self._database.write(membership.sign_in, player, hashed, browser, replaced)

    async def change_password(self, visitor: Visitor, old: str, new: str) -> None:
        """Ends his other sign-ins. His API tokens stay."""
        passwords.read_password(new, visitor.person.name)
        checked = await self.check_password(visitor.person.id, old)
        await self._database.write(membership.change_password, visitor, checked, await passwords.hash_of(new))

    async def credentials(self, visitor: Visitor, purpose: Purpose) -> list[Credential]:
        return await self._database.read(credentials.listed, visitor.person.id, purpose, visitor.digest)

    async def make_api_token(self, player: PlayerId, label: str) -> NewToken:
        return await self._database.write(credentials.make_api_token, player, label)

    async def revoke(self, player: PlayerId, purpose: Purpose, token_id: str) -> None:
        await self._database.write(credentials.revoke, player, purpose, token_id)

    async def end_other_sign_ins(self, visitor: Visitor) -> None:
        await self._database.write(credentials.end_other_sign_ins, visitor.person.id, visitor.digest)

    async def check_password(self, player: PlayerId, password: str) -> str:
        hashed = await self._database.read(repository.password_hash, player)
        if not (await passwords.matches(password, hashed) and hashed):
            raise NotYours("That is not your password.", "wrong-password")
        return hashed
