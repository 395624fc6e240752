"""Counts the boards on which each hold'em hand beats each other, for all the hands of one shape at once.

To the boards that could make a flush in one suit, a hand is only its two ranks and which of them are of that suit. That
is its shape. There are 338 of them, or 91 where no suit matters.
"""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from backroom.core.native.arrays import Ints
from backroom.core.native.bits import highest, lowest, ones
from backroom.core.native.compiler import cached_array, entry, inlined, kernel
from backroom.engine.poker.calculator.draws import (
    FEWEST_FOR_A_FLUSH,
    NO_SUIT,
    TWOS,
    cards_of_suit,
    draw,
    is_past_the_last,
    next_ranks,
    ranks_in_suit,
)
from backroom.games.poker.odds.strength import (
    DECK,
    ONE_SUIT,
    RANK_COUNT,
    SUIT_BITS,
    flush_of,
    mask_of,
    ranks_of,
    unsuited_of,
)
from backroom.games.poker.starting_hands import HANDS
from backroom.games.poker.variants import BOARD_CARDS

Small = NDArray[np.int32]

HAND_MASKS = np.array([mask_of(hand) for hand in HANDS], np.int64)
WINS, TIES = range(2)
ORDERS = 120  # of five cards: boards are counted so many times, which keeps the counts whole

_PLAIN, _BEST, _USUAL, _WAYS, _HELD = 0, 2, 4, 5, 6  # rows of the scratch; the first two are one for each side
SCRATCH_ROWS = _HELD + RANK_COUNT


def _find_shapes() -> tuple[Ints, Ints]:
    """Each is written as a hand whose clubs are the suit in question. Those with the most of it come first."""
    shapes = np.zeros((5, len(HANDS)), np.int64)
    for suit in range(NO_SUIT, 4):
        for card in (HAND_MASKS & -HAND_MASKS, HAND_MASKS & HAND_MASKS - 1):
            own_suit, rank = np.divmod(np.log2(card).astype(np.int64), SUIT_BITS)
            offsuit = np.where(shapes[suit + 1] >> SUIT_BITS + rank & 1, 2, 1)
            shapes[suit + 1] |= 1 << rank + SUIT_BITS * np.where(own_suit == suit, 0, offsuit)
    distinct, numbers = np.unique(shapes, return_inverse=True)
    order = np.argsort(-np.bitwise_count(distinct & ONE_SUIT).astype(np.int64), kind="stable")
    return distinct[order], np.argsort(order)[numbers].reshape(shapes.shape)


SHAPES, SHAPE_OF = _find_shapes()  # the second by suit, from `NO_SUIT`, and by hand


@cache
def before_the_flop() -> Small:
    """With a whole deck the counts never change: those with no flushes, and the correction that serves for any suit."""
    return cached_array(_count_before_the_flop)


def _count_before_the_flop() -> Small:
    table, scratch = (
        np.zeros((2, 2, len(SHAPES), len(SHAPES)), np.int32),
        np.zeros((SCRATCH_ROWS, len(SHAPES)), np.int32),
    )
    for part, suit in zip(table, (NO_SUIT, 0), strict=True):
        first = int(SHAPE_OF[suit + 1].min())
        size, counts = len(SHAPES) - first, np.zeros_like(part)
        count_shapes(0, DECK, suit, np.array([SHAPES[first:]] * 2), scratch, counts, (size, size))
        part[:, first:, first:] = counts[:, :size, :size]
    return table


@inlined
def _with_rank(cards: int, card: int) -> int:
    """Adds a card of that one's rank, in whichever suit is free."""
    free = ~cards & TWOS << card % SUIT_BITS
    return cards | free & -free


@inlined
def _count_flushes(shapes: Ints, side: int, count: int, suited: int) -> int:
    """They are the first."""
    flushes = 0
    while flushes < count and ones(shapes[side, flushes] & ONE_SUIT) + ones(suited) >= BOARD_CARDS:
        flushes += 1
    return flushes


@kernel
def _rank_shapes(shapes: Ints, side: int, count: int, board: int, suited: int, corrects: bool, scratch: Small) -> None:
    """With nothing to correct, the strengths that are taken back are such that the first side loses."""
    for place in range(count):
        shape = shapes[side, place]
        plain = unsuited_of(_with_rank(_with_rank(board, lowest(shape)), highest(shape)))
        scratch[_PLAIN + side, place] = plain if corrects else side
        scratch[_BEST + side, place] = max(plain, flush_of(suited | shape & ONE_SUIT)) if corrects else plain


@kernel
def _find_ways(
    ways: Small, seconds: Ints, width: int, suited: int, ranks: int, count: int, stock: int, first: int, held: Small
) -> None:
    """How many boards have these cards of the suit and these other ranks, for one first shape and each second."""
    scale, repeats = ORDERS, 0
    for place in range(count):
        repeats = repeats + 1 if place and (ranks ^ ranks << 4) >> 4 * place & 15 == 0 else 1
        scale //= repeats
    for second in range(width):
        ways[second] = 0 if seconds[second] & suited else scale
    for place in range(count):
        rank = ranks >> 4 * place & 15
        repeats = repeats + 1 if place and (ranks ^ ranks << 4) >> 4 * place & 15 == 0 else 0
        left, taken = ones(stock & TWOS << rank) - repeats - ones(first >> SUIT_BITS & TWOS << rank), held[_HELD + rank]
        for second in range(width):
            ways[second] *= left - taken[second]


@inlined
def _add_row(scratch: Small, first: int, ways: Small, width: int, wins: Small, ties: Small) -> None:
    plain, best, plains, bests = scratch[_PLAIN, first], scratch[_BEST, first], scratch[_PLAIN + 1], scratch[_BEST + 1]
    for second in range(width):
        boards, other_plain, other_best = ways[second], plains[second], bests[second]
        wins[second] += (boards if best > other_best else 0) - (boards if plain > other_plain else 0)
        ties[second] += (boards if best == other_best else 0) - (boards if plain == other_plain else 0)


@kernel
def _add_boards(
    known: int,
    suited: int,
    suit: int,
    ranks: int,
    count: int,
    stock: int,
    shapes: Ints,
    scratch: Small,
    counts: Small,
    sizes: tuple[int, int],
) -> None:
    """Those with the cards `suited` to come, and `count` more of these ranks from a stock without that suit."""
    others, is_possible = draw(ranks, count, stock)
    if not is_possible:
        return
    board, corrects = known | suited | others, suit != NO_SUIT
    on_board, drawn = ranks_in_suit(board, suit), ranks_in_suit(suited, suit)
    # A correction is only for pairs of which one has a flush.
    first_flushes = _count_flushes(shapes, 0, sizes[0], on_board) if corrects else sizes[0]
    second_flushes = _count_flushes(shapes, 1, sizes[1], on_board) if corrects else sizes[1]
    rows, columns = sizes[0] if second_flushes else first_flushes, sizes[1] if first_flushes else second_flushes
    _rank_shapes(shapes, 0, rows, board, on_board, corrects, scratch)
    _rank_shapes(shapes, 1, columns, board, on_board, corrects, scratch)
    _find_ways(scratch[_USUAL], shapes[1], columns, drawn, ranks, count, stock, 0, scratch)
    in_the_way = ranks_of(others)
    for first in range(rows):
        shape, width, ways = shapes[0, first], columns if first < first_flushes else second_flushes, scratch[_USUAL]
        if not shape & drawn:
            if shape >> SUIT_BITS & in_the_way:
                ways = scratch[_WAYS]
                _find_ways(ways, shapes[1], width, drawn, ranks, count, stock, shape, scratch)
            _add_row(scratch, first, ways, width, counts[WINS, first], counts[TIES, first])


@entry
def count_shapes(
    known: int, stock: int, suit: int, shapes: Ints, scratch: Small, counts: Small, sizes: tuple[int, int]
) -> None:
    """Sets the wins and ties of each of the first `shapes` against each of the second, of which there are `sizes`."""
    for first in range(sizes[0]):
        for second in range(sizes[1]):
            counts[WINS, first, second] = counts[TIES, first, second] = 0
    for rank in range(RANK_COUNT):
        for second in range(sizes[1]):
            scratch[_HELD + rank, second] = ones(shapes[1, second] >> SUIT_BITS & TWOS << rank)
    to_come, needed = BOARD_CARDS - ones(known), max(FEWEST_FOR_A_FLUSH - ones(ranks_in_suit(known, suit)), 0)
    fewest, most = (0, 0) if suit == NO_SUIT else (needed, to_come)
    for count in range(fewest, most + 1):
        suited_ranks = 0
        while not is_past_the_last(suited_ranks, count):
            suited, is_possible = draw(suited_ranks, count, stock & cards_of_suit(suit))
            ranks, suited_ranks = 0, next_ranks(suited_ranks)
            while is_possible and not is_past_the_last(ranks, to_come - count):
                rest = stock & ~cards_of_suit(suit)
                _add_boards(known, suited, suit, ranks, to_come - count, rest, shapes, scratch, counts, sizes)
                ranks = next_ranks(ranks)
