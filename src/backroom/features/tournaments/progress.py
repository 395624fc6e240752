"""What follows by itself in a tournament: byes, the next round, and the end. It is all pure."""

from collections.abc import Collection, Mapping

from msgspec.structs import replace

from backroom.features.tournaments import double_elimination, knockout, league, social, swiss
from backroom.features.tournaments.model import NOBODY, Bracket, Decision, Entrant, How, Pairing, Tournament
from backroom.features.tournaments.plan import TournamentPlan
from backroom.runtime.errors import Stale


def fewest_entrants(plan: TournamentPlan) -> int:
    return social.AT_A_TABLE if plan.format == "social" else 2


def rounds_for(plan: TournamentPlan, entrants: int) -> int:
    """Of the main bracket. Unless it asks for a number, a Swiss has enough to leave one unbeaten."""
    if plan.is_drawn_by_round and plan.rounds:
        return plan.rounds
    if plan.format == "league":
        return league.rounds_for(entrants)
    return social.rounds_for(entrants) if plan.format == "social" else knockout.rounds_for(entrants)


def start(tournament: Tournament, strength: Mapping[str, float]) -> Tournament:
    """`strength` is each player's, for the seeding. Among equals, the first to sign up is seeded higher."""
    if tournament.stage != "signing-up":
        raise Stale("Only a tournament that is taking entries can be started.")
    field, plan = _partnered(tournament), tournament.plan
    if len(field) < (fewest := fewest_entrants(plan)):
        raise Stale(f"This tournament needs at least {fewest} {'pairs' if tournament.team_size > 1 else 'players'}.")
    field.sort(key=lambda entrant: -sum(strength[player] for player in entrant.players))
    rounds = rounds_for(plan, len(field))
    pairings = league.draw([entrant.number for entrant in field]) if plan.format == "league" else []
    return advance(replace(tournament, stage="playing", entrants=tuple(field), pairings=tuple(pairings), rounds=rounds))


def advance(tournament: Tournament) -> Tournament:
    """Brings the draw up to date with the results. A match whose sides change begins afresh."""
    if tournament.stage not in ("playing", "finished"):
        return tournament
    plan, withdrawn = tournament.plan, [entrant for entrant in tournament.entrants if entrant.withdrawn]
    if plan.has_brackets:
        pairings = _brackets(tournament, withdrawn)
    elif plan.format == "social":
        pairings = social.refill(tournament)
    else:
        pairings = [_unopposed(pairing, withdrawn) for pairing in tournament.pairings]
    tournament = replace(tournament, pairings=tuple(pairings))
    has_more = plan.is_drawn_by_round and tournament.drawn < tournament.rounds
    if has_more and _all_decided(tournament) and len(tournament.staying) >= fewest_entrants(plan):
        tournament = social.draw_round(tournament) if plan.format == "social" else _with_swiss_round(tournament)
    return replace(tournament, stage="finished" if _all_decided(tournament) else "playing")


def called(tournament: Tournament) -> list[Pairing]:
    """The matches that should begin now: they have no table, and neither side has another to play first."""
    if tournament.stage != "playing":
        return []
    busy = {side for pairing in tournament.pairings if pairing.open_table for side in pairing.entrants}
    ready = []
    for pairing in tournament.pairings:
        if pairing.decision is None and pairing.is_match:
            if busy.isdisjoint(pairing.entrants) and not pairing.halted:
                ready.append(pairing)
            busy.update(pairing.entrants)
    return ready


def _partnered(tournament: Tournament) -> list[Entrant]:
    """Those who came alone are paired in the order that they signed up, and an odd one is left out."""
    field = tournament.field
    singles = [entrant for entrant in tournament.entrants if entrant not in field]
    pairs = zip(singles[::2], singles[1::2], strict=False)
    return field + [replace(one, players=one.players + other.players) for one, other in pairs]


def _brackets(tournament: Tournament, withdrawn: Collection[Entrant]) -> list[Pairing]:
    known = {pairing.line_up: pairing for pairing in tournament.pairings}

    def pair_off(bracket: Bracket, number: int, places: knockout.Places) -> knockout.Round:
        places = list(places)
        for one, other in (swap.places for swap in tournament.swaps if (swap.bracket, swap.round) == (bracket, number)):
            places[one], places[other] = places[other], places[one]
        neighbours = enumerate(zip(places[::2], places[1::2], strict=True), 1)
        drawn = (Pairing(bracket, number, board, sides) for board, sides in neighbours)
        return [_unopposed(known.get(pairing.line_up, pairing), withdrawn) for pairing in drawn]

    seeds, plan = [entrant.number for entrant in tournament.field], tournament.plan
    is_knockout = plan.format == "knockout"
    rounds = knockout.draw(seeds, pair_off, plan) if is_knockout else double_elimination.draw(seeds, pair_off)
    return [pairing for pairings in rounds for pairing in pairings]


def _with_swiss_round(tournament: Tournament) -> Tournament:
    drawn = swiss.draw_round(tournament.staying, tournament.pairings, tournament.drawn + 1)
    return replace(tournament, pairings=(*tournament.pairings, *(_unopposed(pairing, ()) for pairing in drawn)))


def _unopposed(pairing: Pairing, withdrawn: Collection[Entrant]) -> Pairing:
    if pairing.decision or None in pairing.sides:
        return pairing
    gone = [entrant.number for entrant in withdrawn if entrant.is_out_of(pairing.round)]
    present = [side for side in pairing.entrants if side not in gone]
    if len(present) == 2:
        return pairing
    how: How = "bye" if NOBODY in pairing.sides else "withdrawal"
    decision = Decision(how, present[0] if present else NOBODY, closed_table=pairing.table)
    return replace(pairing.afresh(), decision=decision)


def _all_decided(tournament: Tournament) -> bool:
    return all(pairing.decision for pairing in tournament.pairings)
