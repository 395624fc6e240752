"""Remembers whose each token is, and the club's settings, until it is notified of a change."""

import random
import time
from contextlib import AbstractContextManager, suppress

from sqlalchemy import Connection

from backroom.features.accounts import access, credentials, repository
from backroom.features.accounts.access import ClubSettings, Visitor
from backroom.runtime.clock import wall_time
from backroom.runtime.live.pubsub import PubSub, Watch
from backroom.runtime.model.events import PlayerId
from backroom.store import players
from backroom.store.database import Database
from backroom.store.errors import Unavailable

# A token is looked up again so that its use is noted, and is dropped so that those who have gone take no room. Each
# has a time of its own, since a full room would stall if all were looked up at once.
_SHORTEST_SECONDS, _LONGEST_SECONDS = 300, 600
_USE_PRECISION = 3_600_000  # milliseconds; a token's last use is not worth a write for each request


class TokenCache:
    def __init__(self, database: Database, pubsub: PubSub) -> None:
        self._database, self._pubsub = database, pubsub
        self.changes = 0
        """Rises whenever an answer that it gave may have ceased to be true."""
        self._club_settings: ClubSettings | None = None
        self._visitors: dict[str, tuple[Visitor, float]] = {}  # by the token's digest, with when it goes stale
        self._digests: dict[PlayerId, set[str]] = {}
        self._swept_at = time.monotonic()
        pubsub.subscribe(access.TOPIC, self._forget_settings)
        pubsub.subscribe(players.TOPIC, self._forget)
        pubsub.subscribe(repository.TOPIC, self._forget)

    async def club_settings(self) -> ClubSettings:
        if self._club_settings:
            return self._club_settings
        changes = self.changes
        club_settings = await self._database.read(access.read_settings)
        if changes == self.changes:
            self._club_settings = club_settings
        return club_settings

    async def recognise(self, token: str) -> Visitor | None:
        now, digest = time.monotonic(), credentials.digest(token)
        if now - self._swept_at > _LONGEST_SECONDS:
            self._drop_stale(now)
        visitor, stale_at = self._visitors.get(digest, (None, now))
        return visitor if now < stale_at else await self._look_up(digest)

    def watch(self, visitor: Visitor | None) -> AbstractContextManager[Watch]:
        """For whatever could end this visitor's welcome."""
        own = [topic + visitor.person.id for topic in (players.TOPIC, repository.TOPIC)] if visitor else []
        return self._pubsub.watch(access.TOPIC, *own)

    async def _look_up(self, digest: str) -> Visitor | None:
        changes = self.changes
        found = await self._database.read(_find, digest)
        if found is None:
            return None
        visitor, last_used = found
        if changes == self.changes:  # or what was read may be older than the news
            self._visitors[digest] = visitor, time.monotonic() + random.uniform(_SHORTEST_SECONDS, _LONGEST_SECONDS)
            self._digests.setdefault(visitor.person.id, set()).add(digest)
        if wall_time() - last_used > _USE_PRECISION:
            with suppress(Unavailable):
                await self._database.write(repository.note_use, digest, wall_time())
        return visitor

    def _drop_stale(self, now: float) -> None:
        self._swept_at = now
        for digest, (visitor, stale_at) in list(self._visitors.items()):
            if stale_at <= now:
                del self._visitors[digest]
                self._digests[visitor.person.id].remove(digest)
                if not self._digests[visitor.person.id]:
                    del self._digests[visitor.person.id]

    def _forget_settings(self, _rest: str | None) -> None:
        self.changes += 1
        self._club_settings = None

    def _forget(self, player: PlayerId | None) -> None:
        self.changes += 1
        if player is None:
            self._visitors, self._digests = {}, {}
        else:
            for digest in self._digests.pop(player, ()):
                del self._visitors[digest]


def _find(connection: Connection, digest: str) -> tuple[Visitor, int] | None:
    token = repository.find(connection, digest)
    if token is None or (person := players.find(connection, token.player_id)) is None:
        return None
    last_used = token.used_at or (0 if token.purpose == "api" else token.created_at)
    return Visitor(person, players.is_invited(connection, person.id), digest, token.purpose), last_used
