"""A table in memory. It is only a cache of the store: it changes after a commit, and never before."""

import asyncio
import time
from collections import deque
from collections.abc import Callable
from itertools import islice

from sqlalchemy import Connection

from backroom.core.errors import BadInput
from backroom.core.game import Games
from backroom.runtime import repository as table_repository
from backroom.runtime.clock import RoomClock, wall_time
from backroom.runtime.encoding import Entry
from backroom.runtime.errors import Denial, Stale
from backroom.runtime.hooks import Hooks
from backroom.runtime.live.followers import Followers
from backroom.runtime.live.pubsub import PubSub
from backroom.runtime.live.shared_answers import SharedAnswers
from backroom.runtime.model.change import Change
from backroom.runtime.model.deadlines import Actor
from backroom.runtime.model.events import PlayerId
from backroom.runtime.repository import Commit, StoredTable
from backroom.store import logs
from backroom.store.database import Database
from backroom.store.errors import Conflict

_RECENT_EVENTS = 64
_ATTEMPTS = 10  # at a poker table spread over several nodes, many may go on at the same moment


class LiveTable:
    stored: StoredTable  # set by the first `refresh`

    def __init__(
        self,
        table_id: str,
        database: Database,
        games: Games,
        clock: RoomClock,
        pubsub: PubSub,
        hooks: Hooks,
    ) -> None:
        self.id, self._database, self._games, self._clock = table_id, database, games, clock
        self._pubsub, self._hooks = pubsub, hooks
        self.used_at = time.monotonic()
        self._lock = asyncio.Lock()
        self.is_loaded = False
        self._doubts, self._doubts_settled = 1, 0  # counted, since one may arise while the table is being read
        self._last_whole_doubt = 1  # which was of more than moves
        self._writing_through = 0  # the `seq` that its own write in flight would reach
        self._recent: deque[Entry] = deque(maxlen=_RECENT_EVENTS)
        self._followers, self.shared = Followers(), SharedAnswers[str]()

    @property
    def busy(self) -> bool:
        """Somebody is changing it, or following it."""
        return self._lock.locked() or bool(self._followers)

    @property
    def _in_doubt(self) -> bool:
        """Whether the store may hold more than memory does."""
        return self._doubts > self._doubts_settled

    def hear_of_move(self, seq: int, *, own: bool) -> None:
        """Its `own` write is heard of just before it returns."""
        if not (self.is_loaded and (seq <= self.stored.table.seq or (own and seq == self._writing_through))):
            self._doubts += 1
            self.announce()

    def holds_name_of(self, player: PlayerId) -> bool:
        return not self.is_loaded or player in self.stored.names

    def doubt(self) -> None:
        self._last_whole_doubt = self._doubts = self._doubts + 1
        self.announce()

    async def refresh(self) -> None:
        self.used_at = time.monotonic()
        if self._in_doubt:
            async with self._lock:
                await self._reload_if_in_doubt()

    async def change(
        self,
        make: Callable[[Change], None],
        actor: Actor,
        player: PlayerId | None = None,
        command: str | None = None,
        also: Callable[[Connection], None] | None = None,
    ) -> None:
        """Commits what `make` records, with `also` in the same transaction. A repeated command does nothing.

        A command is looked up only when the change fails, since the unique key makes a repeated one fail.
        """
        async with self._lock:
            for _ in range(_ATTEMPTS):
                await self._reload_if_in_doubt()
                try:
                    await self._attempt(make, actor, player, command, also)
                    return
                except Conflict:
                    if await self._is_repeat(player, command):
                        await self._reload_if_in_doubt()
                        return
                except (Denial, BadInput):
                    repeated = await self._is_repeat(player, command)
                    await self._pubsub.catch_up()  # the player may have had newer word from another node
                    if repeated:
                        await self._reload_if_in_doubt()
                        return
                    if not self._in_doubt:
                        raise
        raise Stale("The table changed while this was being saved.")

    def recent(self, after: int, through: int) -> list[Entry] | None:
        """Those of the log's entries, if memory has them all."""
        if after >= through:
            return []
        if self._recent and (first := self._recent[0].seq) <= after + 1:
            return list(islice(self._recent, after + 1 - first, through + 1 - first))
        return None

    async def wait_for_news(self, seconds: float, *, urgent: bool) -> None:
        """News that came while the table was being read has been announced already, so it is not waited for."""
        if not self._in_doubt:
            await self._followers.wait(seconds, urgent=urgent)

    def announce(self) -> None:
        self.shared.clear()
        self._followers.wake()

    async def _attempt(
        self,
        make: Callable[[Change], None],
        actor: Actor,
        player: PlayerId | None,
        command: str | None,
        also: Callable[[Connection], None] | None,
    ) -> None:
        before = self.stored
        change = Change(before.table, before.secret)
        make(change)
        if not change.events:
            return
        clocks = before.clocks.after(actor, change, self._clock.now())
        commit = Commit(change, clocks, wall_time(), player, command)
        self._writing_through = change.table.seq
        try:
            names = await table_repository.write(self._database, commit, self._hooks, also)
        except (Denial, BadInput):
            raise  # nothing was kept
        except BaseException:
            self.doubt()  # another process wrote first, or the commit was made and its answer lost
            raise
        finally:
            self._writing_through = 0
        self.stored = StoredTable(change.table, change.secret, clocks, names or before.names)
        self._recent.extend(commit.entries)
        self.announce()

    async def _reload_if_in_doubt(self) -> None:
        if not self._in_doubt:
            return
        doubts, only_moved = self._doubts, self._last_whole_doubt <= self._doubts_settled
        if only_moved and (moved := await self._database.read(table_repository.load_moves, self.stored)):
            self.stored = moved[0]
            self._recent.extend(moved[1])
        else:
            known = self.stored.table if self.is_loaded else None
            self.stored = await self._database.read(table_repository.load, self._games, self.id, known)
            self._recent.clear()
        self.is_loaded, self._doubts_settled = True, doubts
        self.announce()

    async def _is_repeat(self, player: PlayerId | None, command: str | None) -> bool:
        if player is None or command is None:
            return False
        return await self._database.read(logs.knows_command, self.id, player, command)
