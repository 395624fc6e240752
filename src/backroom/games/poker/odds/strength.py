"""Compiled ranking of hands, for work that needs millions of them.

A set of cards is a mask with bit 16 × suit + rank. A strength is its category, then a mask of the ranks that make
it, then a mask of its kickers, so the better hand is the higher number.
"""

from collections.abc import Iterable
from functools import cache

import numpy as np
from numpy.typing import NDArray

from backroom.core.native.bits import highest, lowest, ones
from backroom.core.native.compiler import entry, inlined, kernel
from backroom.games.cards import RANKS, SUITS, Card, rank_of, suit_of

Unsuited = NDArray[np.int32]
"""The strength of five cards that are no flush, by their ranks as the digits of a number in base 13."""

HIGH_CARD, PAIR, TWO_PAIR, TRIPS, STRAIGHT, FLUSH, FULL_HOUSE, QUADS, STRAIGHT_FLUSH = range(9)
RANK_COUNT, SUIT_BITS = 13, 16
CATEGORY_SHIFT = 2 * RANK_COUNT
ONE_SUIT = (1 << RANK_COUNT) - 1
DECK = sum(ONE_SUIT << SUIT_BITS * suit for suit in range(4))

_ACE = RANK_COUNT - 1
_NO_LOW = 256  # above every mask of the eight low ranks


def mask_of(cards: Iterable[Card]) -> int:
    return sum(1 << SUIT_BITS * SUITS.index(suit_of(card)) + RANKS.index(rank_of(card)) for card in cards)


@inlined
def _strength(category: int, making: int, kickers: int) -> int:
    return category << CATEGORY_SHIFT | making << RANK_COUNT | kickers


@inlined
def _top(ranks: int, count: int) -> int:
    for _ in range(ones(ranks) - count):
        ranks &= ranks - 1
    return ranks


@inlined
def _straight_top(ranks: int) -> int:
    """The bit of the best straight's top card, or nothing."""
    run = ranks << 1 | ranks >> _ACE
    run &= run << 1 & run << 2 & run << 3 & run << 4
    return 1 << highest(run) - 1 if run else 0


@inlined
def _flush(ranks: int) -> int:
    top = _straight_top(ranks)
    return _strength(STRAIGHT_FLUSH, top, 0) if top else _strength(FLUSH, _top(ranks, 5), 0)


@inlined
def flush_of(ranks: int) -> int:
    """The best five of these ranks in one suit, and 0 if they are too few."""
    return _flush(ranks) if ones(ranks) >= 5 else 0


@inlined
def unsuited_of(cards: int) -> int:
    """The best five of five to seven cards, as if there were no flushes."""
    c, d, h, s = cards & ONE_SUIT, cards >> 16 & ONE_SUIT, cards >> 32 & ONE_SUIT, cards >> 48
    ranks, quads = c | d | h | s, c & d & h & s
    trips, pairs = (c & d) & (h | s) | (h & s) & (c | d), (c | d) & (h | s) | c & d | h & s
    if quads:
        return _strength(QUADS, quads, _top(ranks ^ quads, 1))
    if trips and ones(pairs) > 1:
        return _strength(FULL_HOUSE, _top(trips, 1), _top(pairs ^ _top(trips, 1), 1))
    straight = _straight_top(ranks)
    if straight:
        return _strength(STRAIGHT, straight, 0)
    if trips:
        return _strength(TRIPS, trips, _top(ranks ^ trips, 2))
    pairs = _top(pairs, 2)
    return _strength(ones(pairs), pairs, _top(ranks ^ pairs, 5 - 2 * ones(pairs)))


@entry
def high_of(cards: int) -> int:
    """The best five of five to seven cards."""
    for suit in (cards & ONE_SUIT, cards >> 16 & ONE_SUIT, cards >> 32 & ONE_SUIT, cards >> 48):
        if ones(suit) >= 5:  # which leaves too few cards for a full house
            return _flush(suit)
    return unsuited_of(cards)


@entry
def place_among_ranks(high: int) -> int:
    """In `HAND_RANKS`, where a royal flush has a place of its own."""
    return 0 if high == _strength(STRAIGHT_FLUSH, 1 << _ACE, 0) else 1 + STRAIGHT_FLUSH - (high >> CATEGORY_SHIFT)


@entry
def _fill_unsuited(table: Unsuited) -> None:
    for index in range(len(table)):
        cards, digits = 0, index
        for place in range(5):
            card = 1 << SUIT_BITS * (place % 4) + digits % RANK_COUNT
            for _ in range(3):
                if cards & card:
                    card = card >> 48 if card >> 48 else card << SUIT_BITS
            cards |= card
            digits //= RANK_COUNT
        table[index] = high_of(cards)


@cache
def unsuited_table() -> Unsuited:
    table = np.empty(RANK_COUNT**5, np.int32)
    _fill_unsuited(table)
    return table


@inlined
def _next_rank(cards: int) -> int:
    return lowest(cards) % SUIT_BITS


@kernel
def omaha_flush_of(hole: int, board: int) -> int:
    """Both are ranks of one suit, and it is 0 if they make no flush."""
    best, two = 0, hole
    while two:
        three = board if ones(two) == 2 else 0
        while three:
            if ones(three) == 3:
                best = max(best, _flush(two | three))
            three = three - 1 & board
        two = two - 1 & hole
    return best


@inlined
def omaha_unsuited_of(hole: int, board: int, unsuited: Unsuited) -> int:
    """As if there were no flushes."""
    rest = hole & hole - 1
    a, b, c, d = _next_rank(hole), _next_rank(rest), _next_rank(rest & rest - 1), highest(hole) % SUIT_BITS
    pairs = (a * 13 + b, a * 13 + c, a * 13 + d, b * 13 + c, b * 13 + d, c * 13 + d)
    best, first = 0, board
    while first:
        second = first & first - 1
        while second:
            third = second & second - 1
            while third:
                row = ((_next_rank(first) * 13 + _next_rank(second)) * 13 + _next_rank(third)) * 169
                for pair in pairs:
                    best = max(best, unsuited[np.uint64(row + pair)])
                third &= third - 1
            second &= second - 1
        first &= first - 1
    return best


@kernel
def omaha_high_of(hole: int, board: int, unsuited: Unsuited) -> int:
    """The best of two of the four hole cards with three of the board."""
    best = omaha_unsuited_of(hole, board, unsuited)
    for shift in range(0, 64, SUIT_BITS):
        if ones(board >> shift & ONE_SUIT) >= 3 and ones(hole >> shift & ONE_SUIT) >= 2:
            best = max(best, omaha_flush_of(hole >> shift & ONE_SUIT, board >> shift & ONE_SUIT))
    return best


@inlined
def ranks_of(cards: int) -> int:
    return (cards | cards >> 16 | cards >> 32 | cards >> 48) & ONE_SUIT


@inlined
def low_ranks_of(cards: int) -> int:
    """Ace to eight, as bits 0 to 7."""
    return (ranks_of(cards) << 1 | ranks_of(cards) >> _ACE) & _NO_LOW - 1


@kernel
def omaha_low_of(hole: int, board: int) -> int:
    """The higher the better, and 0 for no low."""
    hole, board = low_ranks_of(hole), low_ranks_of(board)
    best, two = _NO_LOW, hole if ones(board) >= 3 else 0
    while two:
        three = board & ~two
        if ones(two) == 2 and ones(three) >= 3:
            best = min(best, two | three ^ _top(three, ones(three) - 3))
        two = two - 1 & hole
    return _NO_LOW - best
