"""Reads tables' logs a slice at a time, so that no answer holds the event loop, however long it is."""

import asyncio
from collections.abc import Callable, Iterable, Sequence
from contextlib import nullcontext
from typing import TypeVar

import msgspec
from sqlalchemy import Connection

from backroom.core.events import Event
from backroom.core.proof import ChanceCommitted
from backroom.runtime.encoding import Entry, read_entry
from backroom.runtime.live.live_table import LiveTable
from backroom.runtime.turns import Places
from backroom.runtime.views import EventView
from backroom.store import logs
from backroom.store.database import Database

T = TypeVar("T")

MOST_EVENTS_AT_ONCE = 50_000
LATEST_EVENTS = 400  # at least, in the tail of a log
SLICE = 500  # events
_LONG = 2000  # events
_REST_SECONDS = 0.001  # after each slice, or the writer's thread would seldom get the GIL
_ENCODED_AT_ONCE = 1000


class LogReader:
    """Each `asker` has one place in the line, so that his many long requests delay nobody else's."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._places = Places()
        self._slice_turn = asyncio.Lock()
        self._long_turn = asyncio.Lock()  # so that only one long answer is half built at a time

    async def read(
        self,
        asker: str,
        live: LiveTable,
        show: Callable[[list[Entry]], Iterable[T]],
        after: int,
        through: int,
        types: Sequence[str] = (),
    ) -> list[T]:
        """What `show` makes of each slice. With `types`, only those events are read."""
        after = max(after, 0)
        if not types and (recent := live.recent(after, through)) is not None:
            return list(show(recent))
        if through - after <= SLICE:
            return list(show(await self._database.read(_read_slice, live, after, through, types)))
        shown: list[T] = []
        is_long = through - after > _LONG and not types
        async with self._places.of(asker), self._long_turn if is_long else nullcontext():
            while after < through and not (types and len(shown) >= MOST_EVENTS_AT_ONCE):
                async with self._slice_turn:
                    await asyncio.sleep(_REST_SECONDS)
                    entries = await self._database.read(_read_slice, live, after, through, types)
                shown += show(entries)
                after = entries[-1].seq if len(entries) == SLICE else through
        return shown

    async def start_of_tail(self, live: LiveTable, through: int) -> int:
        """The `seq` just before a round begins, since a page can follow a game or a hand only from its start."""
        if through <= LATEST_EVENTS:
            return 0
        tag = str(ChanceCommitted.__struct_config__.tag)
        row = await self._database.read(logs.last_of_type, live.id, tag, through - LATEST_EVENTS + 1)
        return row.seq - 1 if row and msgspec.json.decode(row.body, type=ChanceCommitted).round else 0

    async def seq_before_nth(self, asker: str, live: LiveTable, kind: type[Event], number: int, through: int) -> int:
        """Among the events of that class, from 1. If there are not so many, it is `through`."""
        tag, number = str(kind.__struct_config__.tag), min(max(number, 1), through + 1)
        async with self._places.of(asker), self._slice_turn:
            seq = await self._database.read(logs.seq_of_nth, live.id, tag, number)
        return through if seq is None else min(seq - 1, through)


def _read_slice(connection: Connection, live: LiveTable, after: int, through: int, types: Sequence[str]) -> list[Entry]:
    game = live.stored.table.game
    return [read_entry(game, row) for row in logs.between(connection, live.id, after, through, SLICE, types)]


async def encode_events(events: list[EventView]) -> msgspec.Raw:
    """As JSON, which can stand in a larger value."""
    if len(events) <= _ENCODED_AT_ONCE:
        return msgspec.Raw(msgspec.json.encode(events))
    text = bytearray(b"[")
    for first in range(0, len(events), _ENCODED_AT_ONCE):
        text += msgspec.json.encode(events[first : first + _ENCODED_AT_ONCE])[1:-1] + b","
        await asyncio.sleep(0)
    text[-1:] = b"]"
    return msgspec.Raw(text)
