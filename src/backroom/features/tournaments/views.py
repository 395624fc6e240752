"""A tournament as it is shown. These are the HTTP API's shapes."""

from collections.abc import Callable, Sequence
from itertools import groupby
from typing import Literal

from sqlalchemy import Connection

from backroom.core.records import Record
from backroom.features.ratings.leaderboards import RatingView, ratings_of
from backroom.features.tournaments import entries, placings, progress, repository, standings
from backroom.features.tournaments.model import Bracket, EntrantNumber, How, Pairing, Stage, Tournament
from backroom.features.tournaments.plan import Format, TournamentPlan
from backroom.features.tournaments.repository import TournamentSummary
from backroom.features.tournaments.standings import StandingRow
from backroom.runtime.errors import NotFound
from backroom.runtime.model.events import PlayerId
from backroom.store import players
from backroom.store.players import Person

PairingStatus = Literal["later", "on-a-board", "waiting", "playing", "halted", "decided"]


class EntrantView(Record, omit_defaults=True):
    number: EntrantNumber
    players: list[Person]
    withdrawn: bool
    last_round: int = 0  # one that he plays out, although he has withdrawn
    place: int = 0  # once it is finished; those who went out of a bracket in the same round share one


class PairingView(Record, omit_defaults=True):
    id: str
    sides: tuple[EntrantNumber | None, EntrantNumber | None]  # none until it is known; 0 for nobody
    status: PairingStatus
    table: str | None
    missing: list[PlayerId]  # who have yet to sit down
    due: float | None  # Unix seconds, when they lose
    how: How | None
    winner: EntrantNumber | None
    loser_score: int | None
    corrected: bool
    closed_table: str | None  # one that the decision closed before it was played out
    stamp: str
    partners: tuple[EntrantNumber, EntrantNumber] | None = None  # by side, at a social
    scores: tuple[int, int] | None = None  # likewise


class TournamentRound(Record):
    bracket: Bracket
    number: int
    name: str
    length: int
    pairings: list[PairingView]


class TournamentView(Record):
    id: str
    version: int
    plan: TournamentPlan
    stage: Stage
    official: bool
    director: Person
    team_size: int
    takes_entries: bool
    fewest_entrants: int  # for a round to be drawn
    ended_early: bool  # for want of players, whom the director may still enter
    entrants: list[EntrantView]  # once it has started, the best seed first
    ratings: dict[PlayerId, RatingView]
    round_count: int  # of the main bracket, drawn or not
    rounds: list[TournamentRound]
    standings: list[StandingRow]  # unless it has brackets
    winners: list[EntrantNumber]
    consolation_winner: EntrantNumber | None
    last_chance_winner: EntrantNumber | None
    you: EntrantNumber | None  # these two come last, since `SharedView` adds them to the rest as text
    you_direct: bool


class TournamentListing(Record):
    id: str
    title: str
    game: str
    format: Format
    stage: Stage
    rated: bool
    on_boards: bool
    starts_at: int | None
    players: int
    winners: list[Person]
    updated: float  # Unix seconds
    started: float | None = None


class SeatTerms(Record):
    title: str
    format: Format
    due: float | None  # Unix seconds, when those who have yet to sit down lose


def seat_terms(view: TournamentView, table_id: str) -> SeatTerms:
    dues = [pairing.due for each in view.rounds for pairing in each.pairings if pairing.table == table_id]
    if not dues:
        raise NotFound("This tournament has no such table.")
    return SeatTerms(view.plan.title, view.plan.format, dues[0])


def may_direct(director: PlayerId, person: Person | None) -> bool:
    return person is not None and (person.operator or person.id == director)


def show(connection: Connection, tournament_id: str, unix_seconds: Callable[[int], float]) -> TournamentView:
    """As a stranger sees it."""
    tournament = repository.find(connection, tournament_id)
    entered = [player for entrant in tournament.entrants for player in entrant.players]
    persons = players.describe(connection, {*entered, tournament.director})
    places = placings.places_of(tournament) if tournament.stage == "finished" else {}
    return TournamentView(
        id=tournament.id,
        version=tournament.version,
        plan=tournament.plan,
        stage=tournament.stage,
        official=tournament.official,
        director=persons[tournament.director],
        team_size=tournament.team_size,
        takes_entries=entries.takes_entries(tournament),
        fewest_entrants=progress.fewest_entrants(tournament.plan),
        ended_early=entries.has_ended_early(tournament),
        entrants=[
            EntrantView(
                each.number,
                [persons[player] for player in each.players],
                each.withdrawn,
                each.last_round,
                places.get(each.number, 0),
            )
            for each in tournament.entrants
        ],
        ratings=ratings_of(connection, tournament.plan.game, entered),
        round_count=tournament.rounds,
        rounds=_rounds(tournament, repository.missing_from(connection, tournament.open_tables), unix_seconds),
        standings=standings.standings(tournament) if tournament.pairings else [],
        winners=standings.winners(tournament),
        consolation_winner=standings.bracket_winner(tournament, "consolation"),
        last_chance_winner=standings.bracket_winner(tournament, "last-chance"),
        you=None,
        you_direct=False,
    )


def listed(connection: Connection, summaries: Sequence[TournamentSummary]) -> list[TournamentListing]:
    persons = players.describe(connection, {player for summary in summaries for player in summary.winners})
    return [
        TournamentListing(
            *(each.id, each.title, each.game, each.format, each.stage, each.rated, each.on_boards, each.starts_at),
            players=each.players,
            winners=[persons[player] for player in each.winners],
            updated=each.updated_at / 1000,
            started=each.started_at / 1000 if each.started_at else None,
        )
        for each in summaries
    ]


def _rounds(
    tournament: Tournament, missing: dict[str, set[PlayerId]], unix_seconds: Callable[[int], float]
) -> list[TournamentRound]:
    called = {pairing.id for pairing in progress.called(tournament)}

    def shown(pairing: Pairing) -> PairingView:
        decision, absent = pairing.decision, sorted(missing.get(pairing.table or "", ()))
        return PairingView(
            id=pairing.id,
            sides=pairing.sides,
            status=_status(pairing, is_called=pairing.id in called, lacks_players=bool(absent)),
            table=pairing.table,
            missing=absent,
            due=unix_seconds(pairing.due) if absent and pairing.due is not None else None,
            how=decision.how if decision else None,
            winner=pairing.winner,
            loser_score=decision.loser_score if decision else None,
            corrected=decision is not None and decision.corrected,
            closed_table=decision.closed_table if decision else None,
            stamp=pairing.stamp,
            partners=pairing.partners,
            scores=decision.scores if decision else None,
        )

    return [
        TournamentRound(*which, tournament.name_of(*which), tournament.length_of(*which), list(map(shown, pairings)))
        for which, pairings in groupby(tournament.pairings, lambda pairing: (pairing.bracket, pairing.round))
    ]


def _status(pairing: Pairing, *, is_called: bool, lacks_players: bool) -> PairingStatus:
    if pairing.decision:
        return "decided"
    if pairing.halted:
        return "halted"
    if pairing.table:
        return "waiting" if lacks_players else "playing"
    return "on-a-board" if is_called else "later"
