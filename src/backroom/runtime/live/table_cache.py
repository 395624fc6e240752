"""The tables that are in memory, and the heartbeat that wakes those with something due and drops the idle."""

import asyncio
import logging
import time
from functools import partial

from backroom.core.game import Games
from backroom.runtime.clock import BEAT_SECONDS, RoomClock
from backroom.runtime.errors import NotFound
from backroom.runtime.hooks import Hooks
from backroom.runtime.ids import could_be_id
from backroom.runtime.live.auto_player import AutoPlayer
from backroom.runtime.live.live_table import LiveTable
from backroom.runtime.live.node import Node
from backroom.runtime.live.pubsub import PubSub
from backroom.runtime.slow_reads import SlowReads
from backroom.runtime.table_admin import ALTERED
from backroom.store import leases, players, tables
from backroom.store.database import Database
from backroom.store.errors import Unavailable

log = logging.getLogger(__name__)

IDLE_SECONDS = 120.0
LONGEST_SILENCE_SECONDS = 5.0
_UNREADABLE_REST_SECONDS = 60


class TableCache:
    def __init__(self, database: Database, games: Games, hooks: Hooks) -> None:
        self.database, self.games, self.hooks = database, games, hooks
        self.pubsub, self.slow_reads = PubSub(database), SlowReads(database)
        self.clock = RoomClock()
        self.node = Node(database, self.clock)
        self.auto_player = AutoPlayer(self.clock)
        self.live: dict[str, LiveTable] = {}
        self.closing = False
        self._beaten_at: float | None = None  # when the last beat reached the store, unless one has failed since
        self._waking: dict[str, asyncio.Task[None]] = {}

    @property
    def healthy(self) -> bool:
        """A silent database fails no beat for a long time, so it is judged by the last one's age too."""
        return self._beaten_at is not None and time.monotonic() - self._beaten_at < LONGEST_SILENCE_SECONDS

    async def open(self) -> None:
        for own in (True, False):
            self.pubsub.subscribe(tables.MOVED, partial(self._hear_of_move, own=own), own=own)
        self.pubsub.subscribe(ALTERED, self._hear_of_alteration, own=True)
        self.pubsub.subscribe(players.TOPIC, self._hear_of_name)
        self.pubsub.subscribe(leases.TOPIC, self.node.expect_company, own=False)
        await self.pubsub.open()
        await self.beat()
        self._pulse = asyncio.create_task(self._keep_beating())

    def release_waiters(self) -> None:
        """The first step of closing, which lets long polls and sockets end."""
        self.closing = True
        self.pubsub.release_waiters()
        for live in self.live.values():
            live.announce()

    async def close(self) -> None:
        self.release_waiters()
        tasks = [self._pulse, *self._waking.values()]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        await self.auto_player.close()
        await self.pubsub.close()
        await self.node.leave()

    async def table(self, table_id: str) -> LiveTable:
        """With every action that any node has answered."""
        if self.node.has_company:
            await self.pubsub.catch_up()
        return await self.find(table_id)

    async def find(self, table_id: str) -> LiveTable:
        """As far as this node has heard. That will do for an action, since the store refuses one that is stale."""
        live = self.live.get(table_id)
        if live is None:
            if not could_be_id(table_id):
                raise NotFound("There is no such table.")
            live = self.live[table_id] = LiveTable(
                table_id, self.database, self.games, self.clock, self.pubsub, self.hooks
            )
        try:
            await live.refresh()
        except NotFound:
            self.live.pop(table_id, None)
            raise
        return live

    async def table_after(
        self, table_id: str, seq: int, seconds: float, *, or_renamed: bool = False, urgent: bool = True
    ) -> LiveTable:
        """Waits until the table has gone past `seq`, the time is up, or the room is closing. Players are `urgent`."""
        give_up, names = time.monotonic() + seconds, None
        find = self.find if seconds else self.table
        while True:
            live = await find(table_id)
            remaining = give_up - time.monotonic()
            is_renamed = or_renamed and names not in (None, live.stored.names)
            if live.stored.table.seq > seq or is_renamed or remaining <= 0 or self.closing:
                return live
            names = live.stored.names
            await live.wait_for_news(remaining, urgent=urgent)

    async def _keep_beating(self) -> None:
        while True:
            await asyncio.sleep(BEAT_SECONDS)
            try:
                await self.beat()
            except Unavailable as error:
                if self._beaten_at is not None:
                    log.error("The database failed, and the clocks stand still until it is back: %s", error)
                self._beaten_at = None
            except Exception:
                log.exception("A beat failed.")

    async def beat(self) -> None:
        """Moves the room's clock on, and wakes each table that has something due."""
        await self.node.beat()
        self._beaten_at = time.monotonic()
        for table_id in await self.node.tables_due():
            self._wake_soon(table_id)
        self._drop_idle_tables()

    def _hear_of_move(self, move: str | None, *, own: bool) -> None:
        if move is None:
            self._hear_of_name(None)
            return
        table_id, _, seq = move.partition(":")
        if live := self.live.get(table_id):
            live.hear_of_move(int(seq), own=own)

    def _hear_of_alteration(self, table_id: str | None) -> None:
        if table_id:
            self._wake_soon(table_id)

    def _hear_of_name(self, player: str | None) -> None:
        for live in self.live.values():
            if player is None or live.holds_name_of(player):
                live.doubt()

    def _wake_soon(self, table_id: str) -> None:
        if table_id not in self._waking and not self.closing:
            self._waking[table_id] = asyncio.create_task(self._wake(table_id))

    async def _wake(self, table_id: str) -> None:
        try:
            self.auto_player.run_due(await self.find(table_id))
        except Unavailable:
            pass  # the next beat finds it still due
        except NotFound:
            pass  # the write that spoke of it was refused after all
        except Exception:
            log.exception("Table %s could not be loaded.", table_id)
            await asyncio.sleep(_UNREADABLE_REST_SECONDS)
        finally:
            del self._waking[table_id]

    def _drop_idle_tables(self) -> None:
        idle_since = time.monotonic() - IDLE_SECONDS
        for live in list(self.live.values()):
            if live.used_at < idle_since and not live.busy and not self.auto_player.is_at(live):
                del self.live[live.id]
