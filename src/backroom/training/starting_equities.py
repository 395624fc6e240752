"""Counts, over every board, the equity of each kind of hold'em hand against each other kind."""

from math import comb

import numpy as np
from numpy.typing import NDArray

from backroom.core.native.arrays import Floats, Ints, floats, ints
from backroom.core.native.compiler import entry
from backroom.engine.poker.holdings import CARD_MASKS, CARDS, KIND_COUNT, KINDS, MASKS
from backroom.games.poker.odds.run_outs import chosen, next_choice
from backroom.games.poker.odds.strength import ONE_SUIT, SUIT_BITS, high_of
from backroom.games.poker.variants import BOARD_CARDS

_BOARDS_AT_ONCE = 256
_HAND_BITS = 11


def distinct_boards() -> tuple[Ints, Ints]:
    """The boards that differ by more than the names of their suits, and how many each stands for."""
    boards, shifts = ints(comb(len(CARD_MASKS), BOARD_CARDS)), SUIT_BITS * np.arange(4)
    _list_boards(CARD_MASKS, boards)
    return np.unique((np.sort(boards[:, None] >> shifts & ONE_SUIT) << shifts).sum(axis=1), return_counts=True)


def equities(boards: Ints, counts: Ints) -> NDArray[np.float64]:
    """The share of the pot that the row's kind takes from the column's, on those boards."""
    points, below = np.zeros((KIND_COUNT, KIND_COUNT)), floats(len(CARD_MASKS) + 1, KIND_COUNT)
    for at in range(0, len(boards), _BOARDS_AT_ONCE):
        some, theirs = slice(at, at + _BOARDS_AT_ONCE), floats(KIND_COUNT, KIND_COUNT)
        _add_points(_ranked(boards[some]), counts[some], CARDS, KINDS, below, theirs)
        points += theirs
    return points / (points + points.T)


def _ranked(boards: Ints) -> Ints:
    """For each board the hands, weakest first, each as its strength above its number. One that is blocked has none."""
    orders = ints(len(boards), len(MASKS))
    _rank(boards, MASKS, orders)
    return np.sort(orders)


@entry
def _rank(boards: Ints, masks: Ints, orders: Ints) -> None:
    for board in range(len(boards)):
        for hand in range(len(masks)):
            strength = 0 if masks[hand] & boards[board] else high_of(masks[hand] | boards[board])
            orders[board, hand] = strength << _HAND_BITS | hand


@entry
def _list_boards(deck: Ints, boards: Ints) -> None:
    places = (1 << BOARD_CARDS) - 1
    for board in range(len(boards)):
        boards[board], places = chosen(places, deck), next_choice(places)


@entry
def _add_points(orders: Ints, counts: Ints, cards: Ints, kinds: Ints, below: Floats, points: Floats) -> None:
    """Two for a win and one for a tie. `below` counts the weaker hands of each kind: by card, and then in all."""
    for board in range(len(orders)):
        order, first, count = orders[board], 0, np.float32(counts[board])
        below[:] = 0
        while first < len(order):
            strength, end = order[first] >> _HAND_BITS, first
            while end < len(order) and order[end] >> _HAND_BITS == strength:
                end += 1
            for stage in range(3 if strength else 0):  # half of the equals are added before they score, and half after
                for place in range(first, end):
                    hand = order[place] & (1 << _HAND_BITS) - 1
                    kind, one, other, every = kinds[hand], below[cards[hand, 0]], below[cards[hand, 1]], below[-1]
                    if stage == 1:
                        row = points[kind]
                        for rival in range(len(row)):
                            row[rival] += count * (every[rival] - one[rival] - other[rival])
                        row[kind] += count  # the hand itself was taken away twice
                    else:
                        one[kind], other[kind], every[kind] = one[kind] + 1, other[kind] + 1, every[kind] + 1
            first = end
