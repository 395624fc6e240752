"""Deciding a match, and deciding it again. It is all pure."""

from collections.abc import Collection
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from backroom.core.errors import BadInput
from backroom.features.ratings.result import GameResult
from backroom.features.tournaments import entries
from backroom.features.tournaments.model import NOBODY, Decision, EntrantNumber, Pairing, Tournament
from backroom.runtime.errors import Stale
from backroom.runtime.model.events import PlayerId
from backroom.runtime.requests import Request

STAMP = "The match's `stamp` as you saw it. If the match has changed since, nothing is done."
Stamp = Annotated[str, Meta(max_length=200, description=STAMP)] | None
_Score = Annotated[int, Meta(ge=0)]


class MatchRuling(Request):
    winner: Annotated[EntrantNumber, Meta(description="An entrant's number. With none, neither came.")] | None = None
    loser_score: _Score | None = None
    walkover: Annotated[bool, Meta(description="The loser did not come, so nothing is rated.")] = False
    stamp: Stamp = None
    scores: Annotated[tuple[_Score, _Score], Meta(description="By side. A social needs these alone.")] | None = None


def read_ruling(tournament: Tournament, pairing: Pairing, ruling: MatchRuling) -> Decision:
    check_open_to_ruling(tournament, pairing, ruling.stamp)
    length = tournament.length_of(pairing.bracket, pairing.round)
    if pairing.partners:
        return _read_scores(pairing, ruling, length * tournament.most_in_a_deal)
    if ruling.scores:
        raise BadInput("Only a social takes `scores`; give the `winner`, and the `loser_score` if you have it.")
    if ruling.winner not in pairing.entrants and not (ruling.walkover and ruling.winner is None):
        raise BadInput("The winner must be one of the two entrants in this match.")
    if ruling.loser_score is not None and ruling.walkover:
        raise BadInput("A walkover has no score.")
    if (ruling.loser_score or 0) >= length:
        raise BadInput(f"The loser of a match to {length} has at most {length - 1}.")
    return Decision("walkover" if ruling.walkover else "played", ruling.winner or NOBODY, ruling.loser_score)


def as_played(pairing: Pairing, result: GameResult, result_id: int) -> Decision:
    """What its table decided."""
    one, other = result.sides
    if pairing.partners:
        return replace(_by_scores(pairing, (one.score or 0, other.score or 0)), result_id=result_id)
    winner = 0 if one.rank == 0 else 1
    return Decision("played", pairing.entrants[winner], result.sides[1 - winner].score, result_id)


def without(tournament: Tournament, pairing: Pairing, absent: Collection[PlayerId]) -> Tournament:
    """When the time to sit down is up. At a social they are only withdrawn, and others take their chairs."""
    came = [number for number in pairing.entrants if {*absent}.isdisjoint(tournament.entrant(number).players)]
    if not pairing.partners:
        return decide(tournament, pairing, Decision("walkover", came[0] if came else NOBODY))
    for number in {*pairing.entrants} - {*came}:
        tournament = entries.withdraw(tournament, number)
    return tournament


def check_unchanged(tournament: Tournament, pairing: Pairing, stamp: str | None) -> None:
    if stamp not in (None, pairing.stamp):
        raise Stale("This match has changed since you opened it, so nothing was done.", "terms-changed")
    if tournament.stage == "cancelled":
        raise Stale("This tournament was cancelled.")


def check_open_to_ruling(tournament: Tournament, pairing: Pairing, stamp: str | None) -> None:
    check_unchanged(tournament, pairing, stamp)
    if not pairing.is_match:
        raise Stale("A bye has no result." if NOBODY in pairing.sides else "It is not yet known who plays this match.")


def decide(tournament: Tournament, pairing: Pairing, decision: Decision | None) -> Tournament:
    """With no decision the match is to be played again. Only a match that was played out keeps its table."""
    for number in _absentees(tournament, pairing):
        tournament = entries.reinstate(tournament, number)
    old = pairing.decision
    if decision is None:
        decided = replace(pairing.afresh(), cleared=old if old and not old.automatic else pairing.cleared)
    elif old and decision.how == old.how == "played":
        decided = replace(pairing, decision=replace(decision, closed_table=old.closed_table))
    else:
        closed_table = old.closed_table if old else pairing.table
        decided = replace(pairing.afresh(), decision=replace(decision, closed_table=closed_table))
    for number in _absentees(tournament, decided):
        tournament = tournament.with_entrant(replace(tournament.entrant(number), withdrawn=True))
    return tournament.with_pairing(decided)


def check_nothing_lost(before: Tournament, advanced: Tournament) -> None:
    """A correction may redraw the matches that depend on it, but not one that has been decided."""
    standing = {pairing.line_up for pairing in advanced.pairings}
    lost = [pairing for pairing in reversed(before.pairings) if pairing.is_settled and pairing.line_up not in standing]
    places = "; ".join(map(before.place_of, lost))
    if len(lost) > 1:
        raise Stale(f"{len(lost)} later results depend on this; first clear them, in this order ({places}).")
    if lost:
        raise Stale(f"A later result depends on this; first clear it ({places}).")


def _read_scores(pairing: Pairing, ruling: MatchRuling, most: int) -> Decision:
    if ruling.scores is None or ruling != MatchRuling(stamp=ruling.stamp, scores=ruling.scores):
        raise BadInput("A social's result is both sides' `scores`, and nothing else. Withdraw whoever is missing.")
    if sum(ruling.scores) > most:
        raise BadInput(f"The two sides together can score at most {most} in this round.")
    return _by_scores(pairing, ruling.scores)


def _by_scores(pairing: Pairing, scores: tuple[int, int]) -> Decision:
    winner = NOBODY if scores[0] == scores[1] else pairing.entrants[scores[1] > scores[0]]
    return Decision("played", winner, scores=scores)


def _absentees(tournament: Tournament, pairing: Pairing) -> list[EntrantNumber]:
    """Whoever does not come is withdrawn, so that he keeps nobody else waiting. In a league he only loses the match."""
    if pairing.decision is None or pairing.decision.how != "walkover" or tournament.plan.format == "league":
        return []
    return [side for side in pairing.entrants if side != pairing.winner]
