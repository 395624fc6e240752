"""Exact equity of one hold'em range against another: the counts for their hands' shapes, weighed by the ranges."""

import threading

import numpy as np

from backroom.core.native.arrays import Ints
from backroom.core.native.bits import highest, lowest, ones
from backroom.core.native.compiler import entry, kernel
from backroom.engine.poker.calculator.draws import FEWEST_FOR_A_FLUSH, NO_SUIT, ranks_in_suit
from backroom.engine.poker.calculator.shapes import (
    HAND_MASKS,
    ORDERS,
    SCRATCH_ROWS,
    SHAPE_OF,
    SHAPES,
    TIES,
    WINS,
    Small,
    before_the_flop,
    count_shapes,
)
from backroom.games.poker.odds.strength import DECK, SUIT_BITS
from backroom.games.poker.range_notation import Range
from backroom.games.poker.variants import BOARD_CARDS

MOST_PAIRS_WITH_DEAD_CARDS = 100_000  # of hands, before the flop, where the stored counts do not serve
ANY_HAND = np.ones(len(HAND_MASKS))

_NUMBERS, _PLACES, _SHAPES = range(3)  # parts of the lists, each with a row for each side
_ANY_CARD = 4 * SUIT_BITS


class _Room(threading.local):
    """To work in. Making it afresh would take longer than a small question does."""

    def __init__(self) -> None:
        self.lists = np.zeros((3, 2, len(HAND_MASKS)), np.int64)
        self.scratch = np.zeros((SCRATCH_ROWS, len(SHAPES)), np.int32)
        self.counts = np.zeros((1, 2, len(SHAPES), len(SHAPES)), np.int32)
        self.by_card = np.zeros((_ANY_CARD + 1, len(SHAPES)))


_room = _Room()


def count_heads_up(first: Range, second: Range, held: list[int], known: int, stock: int) -> tuple[float, float, float]:
    """The boards that the first wins and ties, summed by the weight of each deal of the two hands, and all that weight.

    A side has only those hands of its range that are made of the cards that it has `held` and others from the stock.
    The weight is 0 if the two cannot be dealt, and also if there is too much to count.
    """
    room, (one, other) = _room, held
    counts = before_the_flop() if stock | one | other == DECK else room.counts
    return _count(first, second, one, other, known, stock, room.lists, room.scratch, counts, room.by_card)


@kernel
def _list_hands(weights: Range, held: int, stock: int, numbers: Ints) -> int:
    count = 0
    for hand in range(len(weights)):
        if weights[hand] and HAND_MASKS[hand] & ~stock == held:
            numbers[count] = hand
            count += 1
    return count


@kernel
def _list_shapes(hands: Ints, suit: int, is_stored: bool, places: Ints, shapes: Ints) -> int:
    """Those that the hands have, in order, and each one's place among them. The stored counts are for every shape."""
    for number in range(len(SHAPES)):
        places[number] = is_stored
    for hand in hands:
        places[SHAPE_OF[suit + 1, hand]] = 1
    count = 0
    for number in range(len(SHAPES)):
        if places[number]:
            places[number], shapes[count] = count, SHAPES[number]
            count += 1
    return count


@kernel
def _sum_by_card(weights: Range, hands: Ints, suit: int, places: Ints, width: int, by_card: Range) -> None:
    """For each shape, the weight of its hands that hold each card."""
    for card in range(len(by_card)):
        for place in range(width):
            by_card[card, place] = 0
    for hand in hands:
        for card in (lowest(HAND_MASKS[hand]), highest(HAND_MASKS[hand]), _ANY_CARD):
            by_card[card, places[SHAPE_OF[suit + 1, hand]]] += weights[hand]


@kernel
def _meet(mask: int, won: Small, tied: Small, width: int, by_card: Range) -> tuple[float, float, float]:
    """A hand meets the whole of the other range, less the hands that hold either of its cards."""
    whole, one, other = by_card[_ANY_CARD], by_card[lowest(mask)], by_card[highest(mask)]
    wins = ties = deals = 0.0
    for place in range(width):
        met = whole[place] - one[place] - other[place]
        wins, ties, deals = wins + met * won[place], ties + met * tied[place], deals + met
    return wins, ties, deals


@entry
def _count(
    first: Range,
    second: Range,
    first_held: int,
    second_held: int,
    known: int,
    stock: int,
    lists: Ints,
    scratch: Small,
    stored: Small,
    by_card: Range,
) -> tuple[float, float, float]:
    numbers, places, shapes = lists[_NUMBERS], lists[_PLACES], lists[_SHAPES]
    firsts = numbers[0, : _list_hands(first, first_held, stock, numbers[0])]
    seconds = numbers[1, : _list_hands(second, second_held, stock, numbers[1])]
    unseen, is_stored, wins, ties, deals = stock | first_held | second_held, len(stored) > 1, 0.0, 0.0, 0.0
    if not known and not is_stored and len(firsts) * len(seconds) > MOST_PAIRS_WITH_DEAD_CARDS:
        return wins, ties, deals
    for suit in range(NO_SUIT, 4):
        if suit != NO_SUIT and ones(ranks_in_suit(known, suit)) + BOARD_CARDS - ones(known) < FEWEST_FOR_A_FLUSH:
            continue
        height = _list_shapes(firsts, suit, is_stored, places[0], shapes[0])
        width = _list_shapes(seconds, suit, is_stored, places[1], shapes[1])
        counts = stored[int(is_stored and suit != NO_SUIT)]
        if not is_stored:
            count_shapes(known, unseen, suit, shapes, scratch, counts, (height, width))
        _sum_by_card(second, seconds, suit, places[1], width, by_card)
        for hand in firsts:
            shape, mask = SHAPE_OF[suit + 1, hand], HAND_MASKS[hand]
            won, tied = counts[WINS, places[0, shape]], counts[TIES, places[0, shape]]
            its_wins, its_ties, its_deals = _meet(mask, won, tied, width, by_card)
            # The very same hand holds both cards, and so was taken away twice.
            same = second[hand] if mask & ~stock == second_held else 0.0
            wins += first[hand] * (its_wins + same * won[places[1, shape]])
            ties += first[hand] * (its_ties + same * tied[places[1, shape]])
            deals += first[hand] * (its_deals + same) if suit == NO_SUIT else 0.0
    return wins / ORDERS, ties / ORDERS, deals
