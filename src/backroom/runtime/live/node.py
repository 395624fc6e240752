"""This server among the room's others: its lease, and its share of the work that nobody asked for.

A table's bots and clocks are seen to by the node that last wrote it. Once that node has lost its lease they fall to
the senior, the one that has been running longest. Leases only save work: if two nodes both act, the store takes one.
"""

from contextlib import suppress

from sqlalchemy import Connection

from backroom.runtime.clock import LONGEST_GAP, RoomClock
from backroom.store import heartbeat, leases, notifications, tables
from backroom.store.database import Database
from backroom.store.errors import Unavailable

_BEATS_BETWEEN_TIDYING = 5  # often, so that there is never much to delete


class Node:
    def __init__(self, database: Database, clock: RoomClock) -> None:
        self._database, self._clock = database, clock
        self.name = "local"  # a server gives its machine and address
        self.leases: list[leases.Lease] = []
        self.has_company = False  # it stays true, since one that has lost its lease may still be writing
        self._beats = 0

    @property
    def is_senior(self) -> bool:
        return bool(self.leases) and self.leases[0].origin == self._database.origin

    def expect_company(self, _: str | None) -> None:
        self.has_company = True

    async def beat(self) -> None:
        self._database.check_not_stalled()  # or the clocks would run while nobody could move
        beat, self.leases = await self._database.write_alongside(self._beat, self._clock.shared_time())
        self._clock.hear(beat)
        self.has_company |= len(self.leases) > 1
        self._beats += 1

    async def tables_due(self) -> list[str]:
        own = self._database.origin
        if self.is_senior:
            others = [lease.origin for lease in self.leases if lease.origin != own]
            return await self._database.read(tables.due, self._clock.last_beat(), not_kept_by=others)
        return await self._database.read(tables.due, self._clock.last_beat(), kept_by=own)

    async def leave(self) -> None:
        """So that the others need not wait for the lease to run out."""
        self.leases = []
        with suppress(Unavailable):
            await self._database.write_alongside(leases.give_up, self._database.origin)

    def _beat(self, connection: Connection, now: int) -> tuple[heartbeat.Heartbeat, list[leases.Lease]]:
        heartbeat.lock(connection)
        # The gap before the first beat in an empty room is an outage however short it was.
        reopening = not self._beats and not leases.others(connection, self.name, now)
        beat = heartbeat.beat(connection, now, 0 if reopening else LONGEST_GAP)
        if self._beats % _BEATS_BETWEEN_TIDYING == 0 and (self.is_senior or not self._beats):
            notifications.forget_old(connection)
        return beat, leases.renew(connection, self.name, self._database.origin, beat.beat_at)
