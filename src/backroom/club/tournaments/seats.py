"""Who has yet to sit down at a tournament's tables."""

from collections.abc import Collection

import msgspec
from sqlalchemy import Connection, select

from backroom.club.events import PlayerId
from backroom.club.listings import Summary
from backroom.club.tournaments.tournament import Tournament
from backroom.store.schema.play import tables


def missing_from(connection: Connection, table_ids: Collection[str]) -> dict[str, set[PlayerId]]:
    """Leaves out the tables that have started."""
    query = select(tables.c.id, tables.c.summary).where(tables.c.id.in_(table_ids), tables.c.status == "waiting")
    return {
        row.id: {
            seat.reserved_for for seat in msgspec.json.decode(row.summary, type=Summary).seats if seat.reserved_for
        }
        for row in connection.execute(query)
    }


def in_play_for(connection: Connection, tournament: Tournament, player: PlayerId) -> set[str]:
    """His tables that have started."""
    entrant = tournament.entrant_of(player)
    pairings = (pairing for pairing in tournament.pairings if entrant and entrant.number in pairing.sides)
    own = {table for pairing in pairings if (table := pairing.open_table)}
    return own - missing_from(connection, own).keys()
