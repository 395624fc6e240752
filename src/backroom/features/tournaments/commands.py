"""What players and directors do to a tournament. Each runs in a transaction, and gives the tournament as changed."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace
from sqlalchemy import Connection

from backroom.core.errors import BadInput
from backroom.features.accounts import membership, names
from backroom.features.ratings import hooks as ratings_hooks
from backroom.features.ratings.result import GameResult, Side
from backroom.features.tournaments import entries, progress, redrawing, repository, rulings
from backroom.features.tournaments.model import Decision, EntrantNumber, Pairing, Tournament
from backroom.features.tournaments.plan import FORTNIGHT_MINUTES, TournamentPlan, read_plan, read_title, team_size
from backroom.features.tournaments.redrawing import PairingChange
from backroom.features.tournaments.rulings import MatchRuling
from backroom.features.tournaments.scheduler import is_on_a_board
from backroom.runtime.clock import wall_time
from backroom.runtime.errors import NotYours, Stale
from backroom.runtime.model.events import PlayerId
from backroom.runtime.requests import Request, Word
from backroom.runtime.table_admin import TableAdmin
from backroom.store import players


class TournamentEntry(Request):
    partner: (
        Annotated[EntrantNumber, Meta(description="In a game for pairs, the number of one who came alone.")] | None
    ) = None


class NewEntrant(Request):
    names: Annotated[tuple[Word, ...], Meta(min_length=1, max_length=2, description="A player, or a pair.")]


class ExtraTime(Request):
    seconds: Annotated[int, Meta(ge=1, le=FORTNIGHT_MINUTES * 60)]


class NewDirector(Request):
    name: Annotated[Word, Meta(description="A member's.")]


def sign_up(connection: Connection, tournament: Tournament, player: PlayerId, asked: TournamentEntry) -> Tournament:
    """Signing up again is harmless, and brings him back as a latecomer. One who is alone may choose a partner."""
    entrant = tournament.entrant_of(player)
    if entrant is None:
        if not entries.takes_entries(tournament):
            raise Stale(entries.NO_MORE_ENTRIES)
        return entries.enter(tournament, [player], asked.partner)
    if asked.partner not in (None, entrant.number) and entrant not in tournament.field:
        return entries.enter(entries.withdraw(tournament, entrant.number), [player], asked.partner)
    if entrant.withdrawn and not entries.takes_entries(tournament):
        raise Stale("You have withdrawn, and only the director can bring you back.")
    return entries.reinstate(tournament, entrant.number) if entrant.withdrawn else tournament


def leave(connection: Connection, tournament: Tournament, player: PlayerId, *, after_round: bool = False) -> Tournament:
    entrant = tournament.entrant_of(player)
    return withdraw(connection, tournament, entrant.number, player, after_round=after_round) if entrant else tournament


def add_entrant(connection: Connection, tournament: Tournament, asked: NewEntrant) -> Tournament:
    """A guest from an earlier tournament keeps his name. A name that nobody has becomes a player with no account."""
    team = []
    for name in map(names.read_name, asked.names):
        for guest in players.namesakes(connection, name, "guest"):
            if tournament.entrant_of(guest.id):
                raise BadInput(f"{guest.name} is entered already, as a guest; for somebody else, use another name.")
        returning = next(iter(repository.past_entrants(connection, players.guests_called(connection, name))), None)
        person = players.holder_of(connection, name) or returning or membership.find_or_add_entrant(connection, name)
        if person.banned:
            raise BadInput(f"{person.name} is banned.")
        if person.kind != "entrant" and not tournament.official and person.id != tournament.director:
            kind = person.kind
            raise NotYours(f"{person.name} is a {kind}, and {kind}s sign themselves up unless an operator opened this.")
        if tournament.entrant_of(person.id):
            raise BadInput(f"{person.name} is entered already.")
        team.append(person.id)
    return entries.enter(tournament, team)


def withdraw(
    connection: Connection,
    tournament: Tournament,
    number: EntrantNumber,
    player: PlayerId | None = None,
    *,
    after_round: bool = False,
) -> Tournament:
    """A social's table that has begun is left to end, so that the other three lose nothing."""
    if tournament.plan.format == "social" and not after_round:
        after_round = bool(repository.in_play_for(connection, tournament, tournament.entrant(number).players[0]))
    return entries.withdraw(tournament, number, player, after_round=after_round)


def reinstate(connection: Connection, tournament: Tournament, number: EntrantNumber) -> Tournament:
    for person in players.describe(connection, tournament.entrant(number).players).values():
        if person.is_gone:
            raise Stale(f"{person.name} is {'banned' if person.banned else 'no longer in the club'}.")
    return entries.reinstate(tournament, number)


def replan(connection: Connection, tournament: Tournament, plan: TournamentPlan, table_admin: TableAdmin) -> Tournament:
    if tournament.stage == "cancelled":
        raise Stale("This tournament was cancelled.")
    if tournament.stage != "signing-up":
        rounds = plan.rounds if plan.is_drawn_by_round else tournament.plan.rounds
        if plan != replace(tournament.plan, title=plan.title, rounds=rounds):
            raise Stale("After the start, only the title and the rounds of a Swiss or a social can be changed.")
        renamed = replace(tournament, plan=replace(tournament.plan, title=read_title(plan)))
        if rounds == tournament.plan.rounds:
            return renamed
        return _sparing_play(connection, tournament, redrawing.change_rounds(renamed, rounds))
    if (plan.game, plan.rated) != (tournament.plan.game, tournament.plan.rated):
        raise BadInput("The game, and whether it is rated, are what players signed up for, and cannot be changed.")
    replanned = replace(tournament, plan=read_plan(plan, table_admin, official=tournament.official), overdue=False)
    game = table_admin.games[plan.game]
    replanned = entries.with_team_size(replace(replanned, most_in_a_deal=game.most_in_a_deal), team_size(game, plan))
    entries.check_room(replanned, 0)
    return replanned


def change_pairing(connection: Connection, tournament: Tournament, pairing_id: str, asked: PairingChange) -> Tournament:
    changed = redrawing.change_pairing(tournament, tournament.pairing(pairing_id), asked)
    return _sparing_play(connection, tournament, changed)


def cancel(connection: Connection, tournament: Tournament) -> Tournament:
    """The matches that were played stand."""
    if tournament.stage == "finished":
        raise Stale("This tournament is over.")
    pairings = tuple(pairing if pairing.decision else pairing.afresh() for pairing in tournament.pairings)
    return replace(tournament, stage="cancelled", pairings=pairings)


def hand_over(connection: Connection, tournament: Tournament, asked: NewDirector) -> Tournament:
    person = players.holder_of(connection, names.read_name(asked.name))
    if person is None or person.kind != "member" or person.banned:
        raise BadInput(f"No member is called {asked.name}.")
    return replace(tournament, director=person.id)


def add_time(
    connection: Connection, tournament: Tournament, pairing_id: str, asked: ExtraTime, table_admin: TableAdmin
) -> Tournament:
    """To the wait for the players, or once they have begun, to their clocks."""
    pairing = tournament.pairing(pairing_id)
    if pairing.open_table is None:
        raise Stale("That match has no table open.")
    if pairing.due is not None and repository.missing_from(connection, [pairing.open_table]):
        return tournament.with_pairing(replace(pairing, due=pairing.due + asked.seconds * 1000))
    table_admin.add_time(connection, pairing.open_table, asked.seconds)
    return tournament


def rule(connection: Connection, tournament: Tournament, pairing_id: str, ruling: MatchRuling) -> Tournament:
    """Enters a result, or corrects one."""
    pairing = tournament.pairing(pairing_id)
    decision, old = rulings.read_ruling(tournament, pairing, ruling), pairing.decision
    if old and old.agrees_with(decision):
        return tournament
    earlier = old or pairing.cleared
    corrected = earlier is not None and (earlier.corrected or not earlier.agrees_with(decision))
    result_id = _publish(connection, tournament, pairing, decision) if tournament.official else None
    return rulings.decide(tournament, pairing, replace(decision, result_id=result_id, corrected=corrected))


def clear(connection: Connection, tournament: Tournament, pairing_id: str, stamp: str | None = None) -> Tournament:
    """The match is to be played again, from its beginning."""
    pairing = tournament.pairing(pairing_id)
    rulings.check_open_to_ruling(tournament, pairing, stamp)
    is_short = any(tournament.entrant(number).withdrawn for number in pairing.entrants)
    if pairing.partners and pairing.decision and is_short:
        raise Stale("One of this table has withdrawn, so it cannot be played again; correct its score instead.")
    if pairing.decision and pairing.decision.how == "withdrawal":
        if is_short:
            raise Stale("One side has withdrawn; bring it back first.")
    elif tournament.official:
        _publish(connection, tournament, pairing, None)
    return rulings.decide(tournament, pairing, None)


def _sparing_play(connection: Connection, before: Tournament, redrawn: Tournament) -> Tournament:
    closing = before.open_tables - progress.advance(redrawn).open_tables
    if begun := closing - repository.missing_from(connection, closing).keys():
        match = next(pairing for pairing in before.pairings if pairing.table in begun)
        raise Stale(f"That would stop a match that is being played ({before.place_of(match)}).")
    return redrawn


def _publish(connection: Connection, tournament: Tournament, pairing: Pairing, new: Decision | None) -> int | None:
    """Makes profiles and ratings agree with the director, and gives the id of the club's result."""
    result_id = pairing.decision.result_id if pairing.decision else None
    if new is None or new.how != "played":
        if result_id is not None:
            ratings_hooks.annul(connection, result_id)
        return None
    length, scores = tournament.length_of(pairing.bracket, pairing.round), new.scores
    winner = pairing.sides.index(new.winner) if new.winner else None
    if new.loser_score is not None:
        scores = (length, new.loser_score) if winner == 0 else (new.loser_score, length)
    if result_id is not None:
        ratings_hooks.correct(connection, result_id, winner, scores)
        return result_id
    sides = tuple(
        Side(team, score=scores[side] if scores else None, rank=int(winner not in (None, side)))
        for side, team in enumerate(tournament.players_at(pairing))
    )
    plan, length = tournament.plan, length if len(sides[0].players) == 1 else 0
    result = GameResult(plan.game, wall_time(), sides, tournament=tournament.id, length=length, rated=plan.rated)
    return ratings_hooks.enter(connection, replace(result, ruled=not is_on_a_board(connection, tournament, pairing)))
