"""Everything that a player can ask about his own account."""

from collections.abc import AsyncIterator

from backroom.club.arranging import Arranger
from backroom.club.clock import RoomClock
from backroom.club.errors import Anonymous, NotYours
from backroom.club.events import PlayerId
from backroom.club.people import credentials, deletion, export, membership, passwords
from backroom.club.people.credentials import Credential, NewToken
from backroom.club.people.door import Visitor
from backroom.club.people.names import read_name
from backroom.store import tokens
from backroom.store.database import Database
from backroom.store.players import Person
from backroom.store.tokens import Purpose


class Accounts:
    def __init__(self, database: Database, arranger: Arranger) -> None:
        self._database, self._arranger = database, arranger

    async def sign_up(
        self, guest: PlayerId | None, name: str, password: str, invitation: str | None = None, browser: str = ""
    ) -> tuple[Person, str]:
        name = read_name(name)
        hashed = await passwords.hash_of(passwords.read_password(password, name))
        application = membership.Application(name, hashed, invitation, browser)
        return await self._database.write(membership.sign_up, guest, application)

    async def sign_in(
        self, name: str, password: str, browser: str = "", replaced: Visitor | None = None
    ) -> tuple[Person, str]:
        player, hashed = await self._database.read(membership.find_password, name)
        if not (await passwords.matches(password, hashed) and player and hashed):
            raise Anonymous(membership.WRONG_NAME_OR_PASSWORD)
        return await self._database.write(membership.sign_in, player, hashed, browser, replaced)

    async def change_password(self, visitor: Visitor, old: str, new: str) -> None:
        """Ends his other sign-ins. His API tokens stay."""
        passwords.read_password(new, visitor.person.name)
        checked = await self._check_password(visitor.person.id, old)
        await self._database.write(membership.change_password, visitor, checked, await passwords.hash_of(new))

    async def credentials(self, visitor: Visitor, purpose: Purpose) -> list[Credential]:
        return await self._database.read(credentials.listed, visitor.person.id, purpose, visitor.digest)

    async def make_api_token(self, player: PlayerId, label: str) -> NewToken:
        return await self._database.write(credentials.make_api_token, player, label)

    async def revoke(self, player: PlayerId, purpose: Purpose, token_id: str) -> None:
        await self._database.write(credentials.revoke, player, purpose, token_id)

    async def end_other_sign_ins(self, visitor: Visitor) -> None:
        await self._database.write(credentials.end_other_sign_ins, visitor.person.id, visitor.digest)

    def export(self, player: PlayerId, clock: RoomClock) -> AsyncIterator[bytes]:
        return export.as_json(self._database, self._arranger.games, clock, player)

    async def delete(self, person: Person, password: str) -> None:
        """A guest has no password to give."""
        checked = await self._check_password(person.id, password) if person.kind == "member" else None
        mentions = await self._database.read(deletion.mentions_in_reviews, self._arranger.games, person.id)
        await self._database.write(deletion.delete, self._arranger, person.id, checked, mentions)

    async def _check_password(self, player: PlayerId, password: str) -> str:
        hashed = await self._database.read(tokens.password_hash, player)
        if not (await passwords.matches(password, hashed) and hashed):
            raise NotYours("That is not your password.")
        return hashed
