"""The stored heartbeat from which outages are known."""

from sqlalchemy import Connection, select, update

from backroom.core.records import Record
from backroom.store.locks import locked
from backroom.store.pipeline import deferred
from backroom.store.schema.nodes import heartbeat

_LAST = select(heartbeat.c.beat_at, heartbeat.c.stopped)
_LOCK, _BEAT = deferred(locked(_LAST)), deferred(update(heartbeat))


class Heartbeat(Record):
    beat_at: int
    stopped: int  # the sum of all outages


def lock(connection: Connection) -> None:
    """Nodes beat one at a time. The lock covers their leases too."""
    connection.execute(_LOCK)


def beat(connection: Connection, now: int, longest_gap: int) -> Heartbeat:
    """Counts a longer silence than `longest_gap` as an outage. A node whose clock is behind turns nothing back."""
    beat_at, stopped = connection.execute(_LAST).one()
    if beat_at and now - beat_at > longest_gap:
        stopped += now - beat_at
    latest = Heartbeat(max(now, beat_at), stopped)
    connection.execute(_BEAT, {"beat_at": latest.beat_at, "stopped": latest.stopped})
    return latest


def room_time(connection: Connection) -> int:
    """The room's clock at its last beat."""
    return int(connection.scalar(select(heartbeat.c.beat_at - heartbeat.c.stopped)) or 0)
