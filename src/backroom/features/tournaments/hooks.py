"""Carries a table's result to its tournament. What follows is left to the scheduler, so that closing stays cheap."""

from msgspec.structs import replace
from sqlalchemy import Connection

from backroom.features.ratings import repository as ratings_repository
from backroom.features.ratings.result import tournament_of
from backroom.features.tournaments import entries, repository, rulings
from backroom.runtime.model.events import PlayerId
from backroom.runtime.model.table import Table


def report_table(connection: Connection, table: Table, at: int) -> None:
    """Runs in the transaction that closes any table, after `rate_table`."""
    tournament_id = tournament_of(table)
    if tournament_id is None:
        return
    tournament = repository.find(connection, tournament_id)
    pairing = next((pairing for pairing in tournament.pairings if pairing.open_table == table.id), None)
    if pairing is None:
        return
    match ratings_repository.of_table(connection, table.id):
        case (result_id, result) if result.decided:
            pairing = replace(pairing, decision=rulings.as_played(pairing, result, result_id), due=None)
        case _:
            pairing = replace(pairing, halted=True, due=None)
    repository.save(connection, tournament.with_pairing(pairing), unsettled=True)


def withdraw_player(connection: Connection, player: PlayerId) -> None:
    """From all that are unfinished, as he is banned or deleted. Any operator can direct one that he directed."""
    for summary in repository.entered_by(connection, player, None):
        if summary.stage in ("signing-up", "playing"):
            tournament = repository.find(connection, summary.id)
            if entrant := tournament.entrant_of(player):
                repository.save(connection, entries.withdraw(tournament, entrant.number, player), unsettled=True)
