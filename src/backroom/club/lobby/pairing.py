"""Which table, if any, suits a player who asks to be paired."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self

import msgspec
from sqlalchemy import Connection

from backroom.club.clock import wall_time
from backroom.club.errors import Stale
from backroom.club.events import PlayerId
from backroom.club.lobby.noticeboard import MINUTES_IN_PLAY, MOST_PLAYING_READ, MOST_WAITING_READ
from backroom.club.lobby.presence import who_is_here
from backroom.club.lobby.sightings import FORTNIGHT, MINUTE, Sighting, sight
from backroom.core.errors import BadInput
from backroom.core.game import Game
from backroom.store import chat, lobby

MINUTES_UNATTENDED = 1  # for which a table is offered though nobody who sits there is here
_SET_BY_THE_ROOM = ("rake",)


@dataclass(frozen=True)
class Wish:
    player: PlayerId
    game: Game[Any, Any]
    options: Mapping[str, Any]
    seats: int

    @classmethod
    def of(cls, player: PlayerId, game: Game[Any, Any], options: Mapping[str, Any], seats: int) -> Self:
        if options["private"]:
            raise BadInput("Quick pairing cannot find anybody for a private table.")
        as_stored = msgspec.json.decode(msgspec.json.encode(options))
        return cls(player, game, {name: as_stored[name] for name in options if name not in _SET_BY_THE_ROOM}, seats)

    def is_met_by(self, table: Sighting) -> bool:
        has_room = table.open_seats > 0 and len(table.summary.seats) == self.seats
        return has_room and bool(table.people) and self.options.items() <= table.options.items()


def find_table(connection: Connection, wish: Wish, apart_from: str = "") -> str | None:
    """One where he sits already, or else the fullest, and of those the oldest."""
    now, key = wall_time(), wish.game.key
    rows = lobby.public(connection, "waiting", now - FORTNIGHT, MOST_WAITING_READ, key)
    if wish.game.seats_change:
        rows += lobby.public(connection, "playing", now - MINUTES_IN_PLAY * MINUTE, MOST_PLAYING_READ, key)
    tables = [table for table in sight(rows) if table.row.id != apart_from and wish.is_met_by(table)]
    if not tables:
        return None
    here, estranged = {wish.player, *who_is_here(connection)}, chat.estranged_from(connection, wish.player)
    tables.sort(key=lambda table: (wish.player not in table.people, table.open_seats, table.row.created_at))
    for table in tables:
        if estranged.isdisjoint(table.people) and (table.is_attended(here) or table.is_fresh(now, MINUTES_UNATTENDED)):
            return table.row.id
    return None


def check_alone(connection: Connection, table_id: str, wish: Wish) -> None:
    """In the transaction that opens his table. Writers take turns, so of two who ask at once the second is stopped."""
    if find_table(connection, wish, apart_from=table_id):
        raise Stale("Somebody else has just opened such a table.")
