"""Knows who each token is, and how the door stands. He remembers until the bulletin tells of a change."""

import time
from contextlib import AbstractContextManager, suppress

from sqlalchemy import Connection

from backroom.club.bulletin import Bulletin, Watch
from backroom.club.clock import wall_time
from backroom.club.events import PlayerId
from backroom.club.people import credentials, door
from backroom.club.people.door import Premises, Visitor
from backroom.store import players, tokens
from backroom.store.database import Database
from backroom.store.errors import Unavailable

_MEMORY_SECONDS = 600  # only so that those who have gone take no room
_USE_PRECISION = 3_600_000  # milliseconds; a token's last use is not worth a write for each request


class Doorman:
    def __init__(self, database: Database, bulletin: Bulletin) -> None:
        self._database, self._bulletin = database, bulletin
        self.changes = 0
        """Rises whenever an answer that he gave may have ceased to be true."""
        self._premises: Premises | None = None
        self._visitors: dict[str, Visitor] = {}  # by the token's digest
        self._digests: dict[PlayerId, set[str]] = {}
        self._remembering_since = time.monotonic()
        bulletin.subscribe(door.TOPIC, self._forget_premises)
        bulletin.subscribe(players.TOPIC, self._forget)
        bulletin.subscribe(tokens.TOPIC, self._forget)

    async def premises(self) -> Premises:
        if self._premises:
            return self._premises
        changes = self.changes
        premises = await self._database.read(door.read)
        if changes == self.changes:
            self._premises = premises
        return premises

    async def recognise(self, token: str) -> Visitor | None:
        if time.monotonic() - self._remembering_since > _MEMORY_SECONDS:
            self._forget(None)
        digest = credentials.digest(token)
        return self._visitors.get(digest) or await self._look_up(digest)

    def watch(self, visitor: Visitor | None) -> AbstractContextManager[Watch]:
        """For whatever could end this visitor's welcome."""
        own = [topic + visitor.person.id for topic in (players.TOPIC, tokens.TOPIC)] if visitor else []
        return self._bulletin.watch(door.TOPIC, *own)

    async def _look_up(self, digest: str) -> Visitor | None:
        changes = self.changes
        found = await self._database.read(_find, digest)
        if found is None:
            return None
        visitor, last_used = found
        if changes == self.changes:  # or what was read may be older than the news
            self._visitors[digest] = visitor
            self._digests.setdefault(visitor.person.id, set()).add(digest)
        if wall_time() - last_used > _USE_PRECISION:
            with suppress(Unavailable):
                await self._database.write(tokens.note_use, digest, wall_time())
        return visitor

    def _forget_premises(self, _rest: str | None) -> None:
        self.changes += 1
        self._premises = None

    def _forget(self, player: PlayerId | None) -> None:
        self.changes += 1
        if player is None:
            self._visitors, self._digests, self._remembering_since = {}, {}, time.monotonic()
        else:
            for digest in self._digests.pop(player, ()):
                del self._visitors[digest]


def _find(connection: Connection, digest: str) -> tuple[Visitor, int] | None:
    token = tokens.find(connection, digest)
    if token is None or (person := players.find(connection, token.player_id)) is None:
        return None
    last_used = token.used_at or (0 if token.purpose == "api" else token.created_at)
    return Visitor(person, players.is_invited(connection, person.id), digest, token.purpose), last_used
