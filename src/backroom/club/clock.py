"""The room's clock. It is the wall clock less all outages, so that no deadline draws nearer while nobody can play."""

import time

from backroom.store import heartbeat
from backroom.store.database import Database

BEAT_SECONDS = 1.0
_LONGEST_GAP = 3000  # milliseconds of silence that are lateness and not yet an outage


def wall_time() -> int:
    return time.time_ns() // 1_000_000


class RoomClock:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._beat_at = 0
        self._stopped = 0

    async def beat(self) -> None:
        # The gap before a process's first beat is an outage however short it was.
        longest_gap = _LONGEST_GAP if self._beat_at else 0
        now = wall_time()
        self._stopped = await self._database.write(heartbeat.beat, now, longest_gap)
        self._beat_at = now

    def now(self) -> int:
        """For setting deadlines. It waits for a late beat, which may show the time since to have been an outage."""
        return min(wall_time(), self._beat_at + _LONGEST_GAP) - self._stopped

    def last_beat(self) -> int:
        """For judging deadlines: the latest moment at which the room is known to have been open."""
        return self._beat_at - self._stopped

    def unix_seconds(self, room_time: int) -> float:
        return (room_time + self._stopped) / 1000
