"""What tournaments hold about one player, for his export and for the deletion of his account."""

from sqlalchemy import Connection

from backroom.club.events import PlayerId
from backroom.club.tournaments import entries, shelf, views


def export(connection: Connection, player: PlayerId) -> list[views.TournamentListing]:
    return views.listed(connection, shelf.entered_by(connection, player, None))


def forget(connection: Connection, player: PlayerId) -> None:
    """Withdraws him from all that are unfinished. One that he directs goes on, and any operator can direct it."""
    for summary in shelf.entered_by(connection, player, None):
        if summary.stage in ("signing-up", "playing"):
            tournament = shelf.find(connection, summary.id)
            if entrant := tournament.entrant_of(player):
                shelf.save(connection, entries.withdraw(tournament, entrant.number, player), unsettled=True)
