"""What a seat sees. Seats are counted from the viewer's, to his left, and chips as shares of all that are dealt in.

It is made only from the public `Deal`, the board and his own cards, so it can leak nothing.
"""

from collections.abc import Sequence
from itertools import accumulate
from typing import Any

import numpy as np

from backroom.core.native.arrays import Floats
from backroom.core.native.compiler import entry
from backroom.games.cards import STANDARD_DECK
from backroom.games.poker import betting
from backroom.games.poker.deal import Deal, Entrant
from backroom.games.poker.odds.strength import (
    Unsuited,
    high_of,
    mask_of,
    omaha_high_of,
    omaha_low_of,
    place_among_ranks,
    unsuited_table,
)
from backroom.games.poker.ranking import HAND_RANKS
from backroom.games.poker.variants import FLOP_CARDS, STREETS, Seat, Variant

Cards = Sequence[int]  # by their numbers in the deck

_RAISES_COUNTED = 4  # by one player on one street
_STREETS = tuple(STREETS.values())
_MASKS = [mask_of([card]) for card in STANDARD_DECK.cards]

# Where each part of an observation begins.
_FLOP, _TURN, _RIVER, _STREET = accumulate([len(STANDARD_DECK)] * 4)
_RANK, _LOW, _CHIPS, _SEATS = accumulate((_STREET + len(_STREETS), len(HAND_RANKS), 1, 3))
_BOARD = (*[_FLOP] * FLOP_CARDS, _TURN, _RIVER)
_BY_STREET = 6  # within a seat's
_SEAT_SIZE = _BY_STREET + 2 * len(_STREETS)


def observation_size(players: int) -> int:
    return _SEATS + players * _SEAT_SIZE


def betting_seen(deal: Deal, me: Seat, players: int) -> Floats:
    """All but the cards."""
    numbers = np.zeros(observation_size(players), np.float32)
    cells: Any = numbers.data  # which is quicker than NumPy, one number at a time
    cells[_STREET + _STREETS.index(deal.street)] = 1
    chips, mine = sum(each.began for each in deal.entrants), deal.entrant(me)
    owed = betting.to_call(deal, mine) if mine and not mine.folded and not deal.outcome else 0
    for at, amount in enumerate((deal.pot, owed, deal.terms.big_blind), _CHIPS):
        cells[at] = min(amount / chips, 1)
    for him in deal.entrants:
        _write_seat(cells, _SEATS + (him.seat - me) % players * _SEAT_SIZE, deal, him, chips)
    return numbers


def write_cards(numbers: Floats, variant: Variant, hand: Cards, board: Cards) -> None:
    cells: Any = numbers.data
    for card in hand:
        cells[card] = 1
    for at, card in zip(_BOARD, board, strict=False):
        cells[at + card] = 1
    if hand and board:
        high, low = strengths(variant, hand, board)
        cells[_RANK + place_among_ranks(high)], cells[_LOW] = 1, low > 0


def strengths(variant: Variant, hand: Cards, board: Cards) -> tuple[int, int]:
    """High and low. The higher is the better, and no low is 0."""
    own, shared = sum(map(_MASKS.__getitem__, hand)), sum(map(_MASKS.__getitem__, board))
    if not variant.omaha:
        return high_of(own | shared), 0
    return _omaha_strengths(own, shared, unsuited_table(), variant.hi_lo)


@entry
def _omaha_strengths(hole: int, board: int, unsuited: Unsuited, has_low: bool) -> tuple[int, int]:
    return omaha_high_of(hole, board, unsuited), omaha_low_of(hole, board) if has_low else 0


def _write_seat(cells: Any, first: int, deal: Deal, him: Entrant, chips: int) -> None:
    seat = him.seat
    flags = not him.folded, seat == deal.positions.button, seat == deal.positions.big_blind
    for at, number in enumerate((*flags, him.stack / chips, him.bet / chips, (him.staked + him.ante) / chips), first):
        cells[at] = number
    for act in deal.actions:
        if act.seat == seat:
            at = first + _BY_STREET + 2 * _STREETS.index(act.street)
            cells[at] = min(cells[at] + (act.move in ("bet", "raise")) / _RAISES_COUNTED, 1)
            cells[at + 1] = min(cells[at + 1] + act.paid / chips, 1)
