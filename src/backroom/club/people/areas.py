"""The parts of the club that hold something about a player. A new one needs a line here."""

from collections.abc import Mapping
from typing import Protocol

from sqlalchemy import Connection

from backroom.club.chips import personal as chips
from backroom.club.events import PlayerId
from backroom.club.lobby import personal as lobby
from backroom.club.people import own_study
from backroom.club.ratings import personal as ratings
from backroom.club.tournaments import personal as tournaments


class Area(Protocol):
    def export(self, connection: Connection, player: PlayerId, /) -> object:
        """All that it holds about him, as records."""

    def forget(self, connection: Connection, player: PlayerId, /) -> None:
        """Erases what is his alone, and keeps what is also other people's history."""


# Chips come last, since leaving anything else may give some back.
AREAS: Mapping[str, Area] = {
    "lobby": lobby,
    "ratings": ratings,
    "tournaments": tournaments,
    "study": own_study,
    "ledger": chips,
}
