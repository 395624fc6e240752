"""Who leads, and who has won."""

from collections import Counter
from collections.abc import Mapping
from typing import Any, TypeVar

from backroom.core.records import Record
from backroom.features.tournaments.model import NOBODY, Bracket, EntrantNumber, Tournament

T = TypeVar("T")


class StandingRow(Record):
    entrant: EntrantNumber
    place: int  # those who are level on everything share one
    points: float  # whole, except where a social credits a round that he sat out
    won: int
    lost: int
    tie_break: int  # in a Swiss his opponents' points; in a league his wins over those level with him
    difference: int  # in the scores of his matches
    drawn: int = 0  # of a social's rounds
    sat_out: int = 0


def standings(tournament: Tournament) -> list[StandingRow]:
    """The best first. A draw in brackets has none."""
    if tournament.plan.has_brackets:
        return []
    rows = _by_scores(tournament) if tournament.plan.format == "social" else _by_wins(tournament)
    return sorted(rows, key=lambda row: row.place)


def winners(tournament: Tournament) -> list[EntrantNumber]:
    if tournament.plan.has_brackets:
        winner = bracket_winner(tournament, "main" if tournament.plan.format == "knockout" else "final")
        return [winner] if winner else []
    if tournament.stage != "finished":
        return []
    return [row.entrant for row in standings(tournament) if row.place == 1 and (row.points or row.drawn)]


def bracket_winner(tournament: Tournament, bracket: Bracket) -> EntrantNumber | None:
    pairings = [pairing for pairing in tournament.pairings if pairing.bracket == bracket]
    return (pairings[-1].winner or None) if pairings else None


def places_by(merits: Mapping[T, Any]) -> dict[T, int]:
    """The greatest is first, and equals share a place."""
    places: dict[Any, int] = {}
    for place, merit in enumerate(sorted(merits.values(), reverse=True), 1):
        places.setdefault(merit, place)
    return {who: places[merit] for who, merit in merits.items()}


def _by_wins(tournament: Tournament) -> list[StandingRow]:
    """A win is a point, and so is a bye in a Swiss."""
    is_swiss = tournament.plan.format == "swiss"
    decided = [pairing for pairing in tournament.pairings if pairing.decision]
    matches = [pairing for pairing in decided if pairing.is_match]
    points = Counter(pairing.winner for pairing in (decided if is_swiss else matches))
    won = Counter(match.winner for match in matches)
    lost = Counter(side for match in matches for side in match.entrants if side != match.winner)
    tie_break: Counter[EntrantNumber] = Counter()
    difference: Counter[EntrantNumber] = Counter()
    for match in matches:
        assert match.decision
        loser_score, winner, sides = match.decision.loser_score, match.winner, match.entrants
        margin = 0 if loser_score is None else tournament.length_of(match.bracket, match.round) - loser_score
        for one, other in (sides, sides[::-1]):
            tie_break[one] += points[other] if is_swiss else one == winner and points[one] == points[other]
            difference[one] += margin if one == winner else -margin
    field = [entrant.number for entrant in tournament.field]
    places = places_by({each: (points[each], tie_break[each], difference[each]) for each in field})
    return [
        StandingRow(each, places[each], points[each], won[each], lost[each], tie_break[each], difference[each])
        for each in field
    ]


def _by_scores(tournament: Tournament) -> list[StandingRow]:
    """Each has what his sides scored. A round that he sat out is worth his own average, once it is over."""
    tallies = {entrant.number: Counter[str]() for entrant in tournament.field}
    unfinished = {pairing.round for pairing in tournament.pairings if not pairing.decision}
    for pairing in tournament.pairings:
        deals = tournament.length_of(pairing.bracket, pairing.round)
        if pairing.decision and (scores := pairing.decision.scores):
            for team, ours, theirs in zip(pairing.teams, scores, scores[::-1], strict=True):
                verdict = "won" if ours > theirs else "lost" if ours < theirs else "drawn"
                for entrant in team:
                    tallies[entrant].update({"scored": ours, "difference": ours - theirs, "deals": deals, verdict: 1})
        elif NOBODY in pairing.sides and pairing.round not in unfinished:
            tallies[pairing.entrants[0]].update(sat_out=1, deals_out=deals)
    merits = {
        each: (_made_up(tally["scored"], tally["deals"] or 1, tally["deals_out"]), tally["difference"])
        for each, tally in tallies.items()
    }
    places = places_by(merits)
    return [
        StandingRow(
            each,
            places[each],
            points=merits[each][0],
            tie_break=0,
            **{name: tally[name] for name in ("won", "lost", "drawn", "sat_out", "difference")},
        )
        for each, tally in tallies.items()
    ]


def _made_up(scored: int, deals: int, deals_out: int) -> float:
    """With his average for each deal that he sat out, to a tenth. A half goes up, where `round` would go to even."""
    return (20 * scored * (deals + deals_out) + deals) // (2 * deals) / 10
