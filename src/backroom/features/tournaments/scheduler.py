"""Does what a tournament needs done: starts it, opens and closes its tables, and scores those who do not come.

Each step is one transaction that begins from the store, so any node may take it, and a kill loses nothing.
"""

import random
from collections import defaultdict

from msgspec.structs import replace
from sqlalchemy import Connection

from backroom.features.ratings import hooks as ratings_hooks
from backroom.features.ratings.formulas import FIRST_RATING
from backroom.features.ratings.leaderboards import ratings_of
from backroom.features.tournaments import entries, plan, progress, repository, rulings
from backroom.features.tournaments.hooks import report_table
from backroom.features.tournaments.model import Pairing, Tournament
from backroom.runtime.clock import wall_time
from backroom.runtime.errors import Stale
from backroom.runtime.model.seating import Seat
from backroom.runtime.table_admin import ArrangedTable, TableAdmin
from backroom.store import heartbeat, players


class Scheduler:
    def __init__(self, table_admin: TableAdmin) -> None:
        self._table_admin = table_admin.without_hook(report_table)

    def run_due(self, connection: Connection, tournament_id: str) -> None:
        """Does whatever is due, unless another node just has."""
        if tournament_id not in repository.due(connection):
            return
        before = tournament = repository.find(connection, tournament_id)
        starts_at = tournament.plan.starts_at
        if tournament.stage == "signing-up" and starts_at is not None and starts_at * 1000 <= wall_time():
            try:
                tournament = start(connection, tournament)
            except Stale:
                tournament = replace(tournament, overdue=True)
        self.carry_out(connection, before, _score_no_shows(connection, tournament))

    def carry_out(self, connection: Connection, before: Tournament, changed: Tournament) -> Tournament:
        """Saves a change with all that follows from it."""
        tournament = progress.advance(_without_the_gone(connection, changed))
        rulings.check_nothing_lost(changed, tournament)
        tournament = self._open_tables(connection, tournament)
        repository.save(connection, tournament)
        self._table_admin.close_all(connection, before.open_tables - tournament.open_tables)
        for table_id in sorted(_tables_ruled_on(tournament) - _tables_ruled_on(before)):
            ratings_hooks.supersede(connection, table_id)
        return tournament

    def _open_tables(self, connection: Connection, tournament: Tournament) -> Tournament:
        """For the matches that should begin now, all at once."""
        at_tables = _at_tables(connection, tournament, progress.called(tournament))
        if not at_tables:
            return tournament
        due = heartbeat.room_time(connection) + tournament.plan.no_show_minutes * 60_000
        ids = self._table_admin.open_all(connection, [self._arrange(tournament, each) for each in at_tables])
        opened = {each.id: replace(each, table=table, due=due) for each, table in zip(at_tables, ids, strict=True)}
        return replace(tournament, pairings=tuple(opened.get(each.id, each) for each in tournament.pairings))

    def _arrange(self, tournament: Tournament, pairing: Pairing) -> ArrangedTable:
        game = self._table_admin.games[tournament.plan.game]
        teams = tournament.players_at(pairing)
        round_the_table = [player for facing in zip(*teams, strict=True) for player in facing]
        return ArrangedTable(
            tournament.plan.game,
            plan.table_options(game, tournament.plan, tournament.length_of(pairing.bracket, pairing.round)),
            seats=tuple(Seat(reserved_for=player) for player in round_the_table),
            opener=round_the_table[0],
            occasion=f"tournament:{tournament.id}",
        )


def start(connection: Connection, tournament: Tournament) -> Tournament:
    tournament = _without_the_gone(connection, tournament)
    strength: defaultdict[str, float]
    if tournament.plan.seeding == "random":
        strength = defaultdict(random.SystemRandom().random)
    else:
        entered = [player for entrant in tournament.entrants for player in entrant.players]
        rated = ratings_of(connection, tournament.plan.game, entered)
        strength = defaultdict(lambda: FIRST_RATING, {player: shown.rating for player, shown in rated.items()})
    return progress.start(replace(tournament, started_at=wall_time()), strength)


def is_on_a_board(connection: Connection, tournament: Tournament, pairing: Pairing) -> bool:
    return not _at_tables(connection, tournament, [pairing])


def _at_tables(connection: Connection, tournament: Tournament, pairings: list[Pairing]) -> list[Pairing]:
    """Leaves out those on real boards. A player with no account cannot sit at one of the room's tables."""
    if tournament.plan.on_boards or not pairings:
        return []
    companies = [{player for team in tournament.players_at(pairing) for player in team} for pairing in pairings]
    people = players.describe(connection, set().union(*companies)).values()
    without_account = {person.id for person in people if person.kind == "entrant"}
    return [pairing for pairing, company in zip(pairings, companies, strict=True) if not company & without_account]


def _without_the_gone(connection: Connection, tournament: Tournament) -> Tournament:
    """A correction can bring back one who was absent, but never one who is banned or deleted."""
    if tournament.stage == "cancelled":
        return tournament
    entered = [player for entrant in tournament.entrants if not entrant.withdrawn for player in entrant.players]
    for person in players.describe(connection, entered).values():
        if person.is_gone and (entrant := tournament.entrant_of(person.id)):
            tournament = (
                entries.withdraw(tournament, entrant.number, person.id)
                if tournament.stage == "signing-up"
                else tournament.with_entrant(replace(entrant, withdrawn=True))
            )
    return tournament


def _tables_ruled_on(tournament: Tournament) -> set[str]:
    """Those whose match has a result from the director among the club's."""
    decisions = (pairing.decision for pairing in tournament.pairings if pairing.decision)
    return {decision.closed_table for decision in decisions if decision.closed_table and decision.result_id}


def _score_no_shows(connection: Connection, tournament: Tournament) -> Tournament:
    now = heartbeat.room_time(connection)
    late = [pairing for pairing in tournament.pairings if pairing.due is not None and pairing.due <= now]
    missing = repository.missing_from(connection, [pairing.table for pairing in late if pairing.table])
    for pairing in late:
        if absent := missing.get(pairing.table or ""):
            tournament = rulings.without(tournament, pairing, absent)
        else:
            tournament = tournament.with_pairing(replace(pairing, due=None))
    return tournament
