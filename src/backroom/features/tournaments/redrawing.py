"""What a director may change by hand in a draw that has been made: a pairing, a bye, or the number of rounds."""

from collections.abc import Iterable
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from backroom.core.errors import BadInput
from backroom.features.tournaments import progress, rulings
from backroom.features.tournaments.model import NOBODY, EntrantNumber, Pairing, Swap, Tournament, with_byes
from backroom.runtime.errors import Stale
from backroom.runtime.requests import Request

MOST_SWAPS = 500  # in the brackets of one tournament, which keeps them all


class PairingChange(Request):
    entrant: Annotated[EntrantNumber, Meta(description="Who comes into this match.")]
    replaces: Annotated[EntrantNumber, Meta(description="Who changes places with him; 0 for the empty side of a bye.")]
    stamp: rulings.Stamp = None


def change_pairing(tournament: Tournament, match: Pairing, change: PairingChange) -> Tournament:
    rulings.check_unchanged(tournament, match, change.stamp)
    comes, goes = change.entrant, change.replaces
    if tournament.stage != "playing":
        raise Stale("This tournament is over.")
    if goes not in (*match.sides, *match.entrants):
        raise BadInput("Whoever is replaced must be in this match.")
    if tournament.entrant(comes).is_out_of(match.round) or comes not in (each.number for each in tournament.field):
        raise Stale("That entrant has withdrawn, or lacks a partner.")
    if comes == goes or (comes in match.sides and not match.partners):
        raise BadInput("That entrant is in this match already.")
    _check_unplayed(tournament, [match])
    if tournament.plan.format == "league":
        return _change_league(tournament, match, comes, goes)
    in_the_round = [each for each in tournament.pairings if (each.bracket, each.round) == (match.bracket, match.round)]
    left = next((pairing for pairing in in_the_round if comes in pairing.entrants), None)
    _check_unplayed(tournament, [left] if left else [])
    carry_out = _change_round if tournament.plan.is_drawn_by_round else _change_bracket
    return carry_out(tournament, match, left, comes, goes)


def change_rounds(tournament: Tournament, wanted: int) -> Tournament:
    """A round that is drawn may still be dropped until it has a result, and a night that is over may have another."""
    plan = replace(tournament.plan, rounds=wanted)
    rounds = progress.rounds_for(plan, len(tournament.field))
    if (played := max((each.round for each in tournament.pairings if each.is_settled), default=0)) > rounds:
        raise Stale(f"Round {played} has a result, so there must be at least {played} rounds.")
    pairings = tuple(pairing for pairing in tournament.pairings if pairing.round <= rounds)
    return replace(tournament, plan=plan, rounds=rounds, pairings=pairings)


def _change_bracket(
    tournament: Tournament, match: Pairing, left: Pairing | None, comes: EntrantNumber, goes: EntrantNumber
) -> Tournament:
    """It is their places that are swapped, so the change outlasts a correction of who holds them."""
    if left is None:
        raise BadInput("That entrant is not in this round.")
    if goes == NOBODY and NOBODY in left.sides:
        raise BadInput("That entrant has a bye already.")
    if len(tournament.swaps) >= MOST_SWAPS:
        raise Stale(f"A draw can be changed by hand only {MOST_SWAPS} times.")
    here, there = (2 * (each.board - 1) + each.sides.index(who) for each, who in ((match, goes), (left, comes)))
    return replace(tournament, swaps=(*tournament.swaps, Swap(match.bracket, match.round, (here, there))))


def _change_round(
    tournament: Tournament, match: Pairing, left: Pairing | None, comes: EntrantNumber, goes: EntrantNumber
) -> Tournament:
    """A latecomer has no place to give up, so whoever makes way for him gets a bye."""
    if match.round != tournament.drawn:
        raise Stale("Only the latest round can be changed.")
    if goes == NOBODY and tournament.plan.format == "social":
        raise BadInput("A table needs four, so he must take somebody's chair.")
    if goes != NOBODY and not match.is_match and not (left and left.is_match):
        raise BadInput("A bye can be moved only to an entrant who has a match.")
    earlier = [pairing for pairing in tournament.pairings if pairing.round < match.round]
    new = [
        _swapped(each, comes, goes) if each in (match, left) else each for each in tournament.pairings[len(earlier) :]
    ]
    idle = [number for each in new if not each.is_match for number in each.entrants if number != goes]
    if goes and not tournament.entrant(goes).is_out_of(match.round):
        idle.append(goes)
    return replace(tournament, pairings=(*earlier, *with_byes([each for each in new if each.is_match], idle)))


def _swapped(pairing: Pairing, one: EntrantNumber, other: EntrantNumber) -> Pairing:
    def swap(sides: Iterable[EntrantNumber | None]) -> tuple[EntrantNumber, EntrantNumber]:
        first, second = (other if side == one else one if side == other else side or NOBODY for side in sides)
        return first, second

    return replace(pairing.afresh(), sides=swap(pairing.sides), partners=pairing.partners and swap(pairing.partners))


def _change_league(tournament: Tournament, match: Pairing, comes: EntrantNumber, goes: EntrantNumber) -> Tournament:
    """All must still meet once, so the match that is wanted comes from its own round, with as few others as it can."""
    wanted = {comes, *match.sides} - {goes}
    its_round = next(pairing.round for pairing in tournament.pairings if set(pairing.sides) == wanted)
    both_rounds = [pairing for pairing in tournament.pairings if pairing.round in (match.round, its_round)]
    involved = wanted
    while (wider := {side for each in both_rounds if involved & {*each.sides} for side in each.sides}) != involved:
        involved = wider
    moving = [pairing for pairing in both_rounds if involved & {*pairing.sides}]
    _check_unplayed(tournament, moving)
    half = len(moving) // 2
    for here, there in zip(moving, moving[half:] + moving[:half], strict=True):
        tournament = tournament.with_pairing(replace(here.afresh(), sides=there.sides))
    return tournament


def _check_unplayed(tournament: Tournament, pairings: Iterable[Pairing]) -> None:
    for pairing in pairings:
        if pairing.is_settled:
            raise Stale(f"That would change a match that has a result ({tournament.place_of(pairing)}).")
