"""Carries a table's result to its tournament. What follows is left to the steward, so that closing stays cheap."""

from msgspec.structs import replace
from sqlalchemy import Connection

from backroom.club.ratings import results
from backroom.club.ratings.result import tournament_of
from backroom.club.table import Table
from backroom.club.tournaments import shelf
from backroom.club.tournaments.tournament import Decision


def report_table(connection: Connection, table: Table, at: int) -> None:
    """Runs in the transaction that closes any table, after `rate_table`."""
    tournament_id = tournament_of(table)
    if tournament_id is None:
        return
    tournament = shelf.find(connection, tournament_id)
    pairing = next((pairing for pairing in tournament.pairings if pairing.open_table == table.id), None)
    if pairing is None:
        return  # the tournament itself closed it
    match results.of_table(connection, table.id):
        case (result_id, result) if result.decided:
            winner = 0 if result.sides[0].rank == 0 else 1
            decision = Decision("played", pairing.entrants[winner], result.sides[1 - winner].score, result_id)
            pairing = replace(pairing, decision=decision, due=None)
        case _:
            pairing = replace(pairing, halted=True, due=None)
    shelf.save(connection, tournament.with_pairing(pairing), unsettled=True)
