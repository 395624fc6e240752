"""The database as the newest migration leaves it. Times are Unix milliseconds, and JSON is kept as text."""

from backroom.store.schema import ledger, lobby, nodes, people, play, ratings, study, tournaments
from backroom.store.schema.naming import metadata

__all__ = ["ledger", "lobby", "metadata", "nodes", "people", "play", "ratings", "study", "tournaments"]
