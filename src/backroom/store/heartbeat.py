"""The stored pulse from which outages are known."""

from sqlalchemy import Connection, select, update

from backroom.store.schema.nodes import heartbeat

_LAST = select(heartbeat.c.beat_at, heartbeat.c.stopped).with_for_update()
_BEAT = update(heartbeat)


def beat(connection: Connection, now: int, longest_gap: int) -> int:
    """Counts a longer silence than `longest_gap` as an outage, and gives the sum of all outages."""
    beat_at, stopped = connection.execute(_LAST).one()
    if beat_at and now - beat_at > longest_gap:
        stopped += now - beat_at
    connection.execute(_BEAT, {"beat_at": now, "stopped": stopped})
    return int(stopped)


def room_time(connection: Connection) -> int:
    """The room's clock at its last beat."""
    return int(connection.scalar(select(heartbeat.c.beat_at - heartbeat.c.stopped)) or 0)
