"""The database as the newest migration leaves it. Times are Unix milliseconds, and JSON is kept as text."""

from backroom.store.schema import (
    alerts,
    chat,
    chips,
    drill,
    nodes,
    players,
    ratings,
    reviews,
    seasons,
    set_up,
    tables,
    tournaments,
)
from backroom.store.schema.base import metadata

__all__ = [
    "alerts",
    "chat",
    "chips",
    "drill",
    "metadata",
    "nodes",
    "players",
    "ratings",
    "reviews",
    "seasons",
    "set_up",
    "tables",
    "tournaments",
]
