"""The live side of the lobby. It looks at the store a few times a second at most, however many play or watch."""

import asyncio
import logging
import time
from collections.abc import AsyncGenerator
from contextlib import suppress
from dataclasses import dataclass

from backroom.club.bulletin import Bulletin, Watch
from backroom.club.encoding import to_text
from backroom.club.events import PlayerId
from backroom.club.floor import Floor
from backroom.club.lobby.chat import Chat
from backroom.club.lobby.inbox import Summons, inbox_topic, read_inbox, read_summons
from backroom.club.lobby.meetings import Meetings, Tables
from backroom.club.lobby.noticeboard import read_noticeboard
from backroom.club.lobby.presence import Presence
from backroom.club.lobby.views import Inbox
from backroom.store.database import Database
from backroom.store.errors import Unavailable

log = logging.getLogger(__name__)

SHORTEST_REST, LONGEST_REST = 0.4, 3.0  # seconds between two looks
_REST_PER_LOOK = 60  # times as long as the look took, so that a crowded room slows the lobby and not the play
_RECHECK_SECONDS = 300


@dataclass(eq=False)
class _Listener:
    player: PlayerId
    ignoring: str | None
    watch: Watch
    summons: Summons = frozenset()  # as when his inbox was last read


class Lobby:
    def __init__(self, database: Database, floor: Floor, bulletin: Bulletin, tables: Tables) -> None:
        self._database, self._bulletin, self._games = database, bulletin, tables.games
        self.chat = Chat(database, floor, bulletin)
        self.meetings = Meetings(database, floor, tables)
        self._presence = Presence(database)
        self._listeners: set[_Listener] = set()
        self._noticeboard, self._noticeboard_until = "", 0.0
        self._reading = asyncio.Lock()

    def open(self) -> None:
        self._looking = asyncio.create_task(self._keep_looking())

    async def close(self) -> None:
        self._looking.cancel()
        await asyncio.gather(self._looking, return_exceptions=True)

    async def noticeboard(self) -> str:
        """A `Noticeboard` in JSON, read and encoded once for all who ask."""
        async with self._reading:
            if (began := time.monotonic()) >= self._noticeboard_until:
                self._noticeboard = to_text(await self._database.read(read_noticeboard, self._games))
                self._noticeboard_until = time.monotonic() + _rest_after(began)
        return self._noticeboard

    async def noticeboards(self) -> AsyncGenerator[str]:
        """The noticeboard, and again whenever it changes."""
        last = None
        while not self._bulletin.closing:
            if (noticeboard := await self.noticeboard()) != last:
                yield (last := noticeboard)
            await asyncio.sleep(SHORTEST_REST)

    async def inbox(self, player: PlayerId) -> Inbox:
        self._presence.see([player])
        inbox, _ = await self._database.read(read_inbox, self._games, player, None)
        return inbox

    async def inboxes(self, player: PlayerId, ignoring: str | None) -> AsyncGenerator[str]:
        """His inbox in JSON, and again whenever it changes. He is here for as long as he listens."""
        with self._bulletin.watch(inbox_topic(player)) as watch:
            self._listeners.add(listener := _Listener(player, ignoring, watch))
            try:
                last = None
                while not self._bulletin.closing:
                    inbox, listener.summons = await self._database.read(read_inbox, self._games, player, ignoring)
                    if inbox != last:
                        yield to_text(last := inbox)
                    await watch.wait(_RECHECK_SECONDS)
            finally:
                self._listeners.remove(listener)

    async def look(self) -> None:
        """Says who is here, and wakes those whose inboxes have changed."""
        listeners = list(self._listeners)
        players = list({listener.player for listener in listeners})
        everybodys = await self._database.read(read_summons, players) if players else {}
        for listener in listeners:
            summons = frozenset(each for each in everybodys.get(listener.player, ()) if each[0] != listener.ignoring)
            if summons != listener.summons:
                listener.watch.stirred.set()
        self._presence.see(players)
        await self._presence.publish()

    async def _keep_looking(self) -> None:
        while True:
            began = time.monotonic()
            try:
                with suppress(Unavailable):  # the heartbeat reports it
                    await self.look()
            except Exception:
                log.exception("The lobby could not be brought up to date.")
            await asyncio.sleep(_rest_after(began))


def _rest_after(began: float) -> float:
    return min(max(SHORTEST_REST, _REST_PER_LOOK * (time.monotonic() - began)), LONGEST_REST)
