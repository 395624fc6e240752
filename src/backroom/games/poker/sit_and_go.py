"""A sit-and-go's rebuys and late entry, its prizes, and the places of those who go out."""

from collections.abc import Iterator, Mapping
from itertools import groupby

from backroom.core.events import Event, Participant
from backroom.core.stakes import CashedOut
from backroom.games.poker import events
from backroom.games.poker.levels import level_of
from backroom.games.poker.options import PokerOptions
from backroom.games.poker.pots import split
from backroom.games.poker.state import Player, PokerState
from backroom.games.poker.variants import MOST_PLAYERS

_PER_CENTS = {1: (100,), 2: (65, 35), 3: (50, 30, 20)}  # by the places that are paid
_PLACES_PAID = {"winner-takes-all": 1, "top-two": 2, "top-three": 3}


def takes_late_entries(state: PokerState) -> bool:
    return state.options.late_entry and len(state.gains) < MOST_PLAYERS and _is_open(state, level_of(state) + 1)


def rebuys_left(state: PokerState, him: Player) -> int:
    """For one who has lost his chips, the level of the hand that took them is what counts."""
    level = state.deal.level if state.deal and not him.chips else None
    is_out = him.leaving or him.declined or state.place_of(him.participant) is not None
    return state.options.rebuys - him.rebuys if not is_out and _is_open(state, level or level_of(state) + 1) else 0


def _is_open(state: PokerState, level: int) -> bool:
    """The first prize to be paid closes it, since that fixes the pool."""
    options = state.options
    is_over = state.ending or (options.rounds and state.hands_counted >= options.rounds)
    return level <= options.open_levels and not is_over and not any(each.prize for each in state.places)


def prizes_of(state: PokerState) -> tuple[int, ...]:
    return prize_table(state.options, len(state.gains), state.rebuys)


def prize_table(options: PokerOptions, entrants: int, rebuys: int = 0) -> tuple[int, ...]:
    """By place. It pays out every entry and rebuy, and never pays the last place."""
    usual = 1 + (entrants >= 5) + (entrants >= 7)
    per_cents = _PER_CENTS[min(_PLACES_PAID.get(options.prizes, usual), entrants - 1)]
    pool = options.entry * (entrants + rebuys)
    lesser = [pool * per_cent // 100 for per_cent in per_cents[1:]]
    return pool - sum(lesser), *lesser


def survivors(state: PokerState) -> list[Player]:
    return [each for each in state.players if state.place_of(each.participant) is None]


def knock_out(state: PokerState, stacks: Mapping[Participant, int]) -> Iterator[Event]:
    """They take the last places that are open, by these stacks. Equal stacks share their places' prizes."""
    prizes, lowest = prizes_of(state), len(survivors(state))
    for _, equals in groupby(sorted(stacks, key=stacks.__getitem__), key=stacks.__getitem__):
        tied = list(equals)
        above = lowest - len(tied)
        for participant, prize in zip(tied, split(sum(prizes[above:lowest]), len(tied)), strict=True):
            yield from _place(participant, above + 1, prize)
        lowest = above


def share_out(state: PokerState) -> Iterator[Event]:
    """Ends it early. Each survivor gets the next prize to be paid, and the rest of the pool goes by their stacks."""
    left = sorted(survivors(state), key=lambda each: -each.chips)
    if not left:
        return
    prizes = (*prizes_of(state), *[0] * len(left))[: len(left)]
    spare = sum(prizes) - prizes[-1] * len(left)
    stacks = [each.chips for each in left] if left[0].chips else [1] * len(left)  # all may be waiting to rebuy
    amounts = [prizes[-1] + spare * stack // sum(stacks) for stack in stacks]
    amounts[0] += sum(prizes) - sum(amounts)
    for him, amount in zip(left, amounts, strict=True):
        yield from _place(him.participant, 1 + sum(each.chips > him.chips for each in left), amount)


def _place(participant: Participant, place: int, prize: int) -> Iterator[Event]:
    yield events.Placed(participant, place, prize)
    if prize:
        yield CashedOut(participant, prize)
