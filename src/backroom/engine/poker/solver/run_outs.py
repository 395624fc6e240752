"""Where every hand stands among the hands in play, on each of some boards, and the counts that follow from that."""

import numpy as np
from numpy.typing import NDArray

from backroom.core.native.arrays import Floats, Ints, floats
from backroom.core.native.bits import highest, ones
from backroom.core.native.compiler import entry, inlined
from backroom.core.native.simd import MEDIUM, medium, store
from backroom.engine.poker.holdings import CARDS, HANDS, MASKS
from backroom.engine.poker.solver.cfr import add_product
from backroom.games.poker.odds.strength import ONE_SUIT, RANK_COUNT, SUIT_BITS, high_of, ranks_of

Grades = NDArray[np.uint8]
"""For each board and hand, a number that rises with its strength; `BLOCKED` where the board has one of its cards."""

GRADES = BLOCKED = 32
DRAWS = 2  # the lowest labels on the turn: four to a straight, and four to a flush
_WEAK = 6  # the labels below which a draw matters more than what the hand has made
COUNT, STANDING, SQUARE, AMONG_ALL = range(4)  # what is summed over the boards for each hand

_HIGH, _LOW = (CARDS // 4).T
_RANK_PAIRS, _RANK_PAIR_COUNT = _HIGH * (_HIGH + 1) // 2 + _LOW, RANK_COUNT * (RANK_COUNT + 1) // 2
_GROUPS = 225  # more than there are, so that the loops over them are whole vectors; the last is for blocked hands


def graded(boards: Ints, weights: Floats) -> tuple[Grades, Floats]:
    """A hand's standing is the part of the weights that it beats. Grades are finer at the top, where pots are won."""
    grades, sums = np.empty((len(boards), HANDS), np.uint8), floats(4, HANDS)
    scratch = np.empty(HANDS, np.uint8), np.empty(_GROUPS, np.int32), floats(5, _GROUPS)
    _grade(boards, MASKS, _RANK_PAIRS, weights, *scratch, grades, sums)
    return grades, sums


def turn_labels(boards: Ints, weights: Floats) -> Grades:
    """Half of each grade, except that weak hands with a draw have labels of their own."""
    labels = graded(boards, weights)[0] // 2
    _mark_draws(boards, MASKS, labels)
    return labels


def edges(grades: Grades, classes: Grades, weights: Floats, width: int) -> Floats:
    """Wins less losses of the first player's classes against the second's, summed over the boards and their weights."""
    found = floats(width, width)
    _add_edges(grades, classes, weights, floats(width, GRADES + 1), floats(GRADES + 1, width), found)
    return found


def changes(before: Grades, after: Grades, weights: Floats, size: int) -> Floats:
    """The weight that goes from each label to each later one. The rows of `before` repeat as often as needed."""
    found = floats(size + 1, GRADES + 1)
    _add_changes(before, after, weights, found)
    return found


@inlined
def _group_of(hand: int, rank_pair: int, board: int, suit: int) -> int:
    """Hands of one group are equal. Without a flush only their ranks count, and with one only their cards in `suit`."""
    if hand & board:
        return _GROUPS - 1
    if ones((hand | board) & suit) < 5:
        return rank_pair
    if hand & suit == hand:
        return _RANK_PAIR_COUNT + rank_pair
    return 2 * _RANK_PAIR_COUNT + (highest(hand & suit) % SUIT_BITS if hand & suit else RANK_COUNT)


@entry
def _grade(
    boards: Ints,
    masks: Ints,
    rank_pairs: Ints,
    weights: Floats,
    groups: Grades,
    strengths: NDArray[np.int32],
    figures: Floats,
    grades: Grades,
    sums: Floats,
) -> None:
    masses, sizes, standings, among_all, grade_of = figures[0], figures[1], figures[2], figures[3], figures[4]
    for place in range(len(boards)):
        board, suit = boards[place], 0
        for shift in range(0, 4 * SUIT_BITS, SUIT_BITS):
            suit |= (ONE_SUIT << shift) * (ones(board >> shift & ONE_SUIT) >= 3)
        for group in range(_GROUPS):
            masses[group] = sizes[group] = strengths[group] = 0
        for hand in range(len(masks)):
            group = groups[hand] = np.uint8(_group_of(masks[hand], rank_pairs[hand], board, suit))  # type: ignore[assignment]
            if not strengths[group]:
                strengths[group] = high_of(masks[hand] | board)
            masses[group] += weights[hand]
            sizes[group] += 1
        for group in range(_GROUPS - 1):
            mass = size = lead = hands_lead = np.float32(0)
            for other in range(_GROUPS - 1 if sizes[group] else 0):
                sign = np.float32(strengths[group] > strengths[other]) - np.float32(strengths[group] < strengths[other])
                mass, lead = mass + masses[other], lead + sign * masses[other]
                size, hands_lead = size + sizes[other], hands_lead + sign * sizes[other]
            if sizes[group]:
                standings[group], among_all[group] = (1 + lead / mass) / 2, (1 + hands_lead / size) / 2
                grade_of[group] = GRADES * (1 - np.sqrt(1.00001 - standings[group]))
        grade_of[_GROUPS - 1] = BLOCKED
        for hand in range(len(masks)):
            group = groups[hand]
            grades[place, hand] = int(grade_of[group])
            sums[COUNT, hand] += group < _GROUPS - 1
            sums[STANDING, hand] += standings[group]
            sums[SQUARE, hand] += standings[group] * standings[group]
            sums[AMONG_ALL, hand] += among_all[group]


@inlined
def _runs_of_four(cards: int) -> int:
    ranks = ranks_of(cards)
    return ranks & ranks >> 1 & ranks >> 2 & ranks >> 3 & 0x1FF  # from the two up to the king, so open at both ends


@entry
def _mark_draws(boards: Ints, masks: Ints, labels: Grades) -> None:
    for place in range(len(boards)):
        board = boards[place]
        for hand in range(len(masks)):
            cards, label = masks[hand] | board, labels[place, hand]
            drawn = 0 if _runs_of_four(cards) & ~_runs_of_four(board) else max(label, DRAWS)
            for shift in range(0, 4 * SUIT_BITS, SUIT_BITS):
                if (ones(cards >> shift & ONE_SUIT) == 4) & (masks[hand] >> shift & ONE_SUIT > 0):
                    drawn = 1
            labels[place, hand] = drawn if label < _WEAK else label


@entry
def _add_edges(grades: Grades, classes: Grades, weights: Floats, first: Floats, second: Floats, found: Floats) -> None:
    width = len(found)
    for board in range(len(grades)):
        for cell in range(0, second.size, MEDIUM):
            store(first, cell, medium(first, cell) * 0.0)
            store(second, cell, medium(second, cell) * 0.0)
        for hand in range(len(classes)):
            own, grade = classes[hand], grades[board, hand]
            first[own, grade] += weights[0, hand]
            second[grade, own] += weights[1, hand]
        for column in range(0, width, MEDIUM):  # each grade's weight becomes that below it, less that above it
            lead = medium(second, column) * 0.0
            for cell in range(column, GRADES * width, width):
                lead = lead - medium(second, cell)
            for cell in range(column, GRADES * width, width):
                here = medium(second, cell)
                store(second, cell, lead + here)
                lead = lead + here * 2.0
        for kind in range(width):
            add_product(first[kind], 0, GRADES, second, 0, found, kind * width, width)


@entry
def _add_changes(before: Grades, after: Grades, weights: Floats, found: Floats) -> None:
    for board in range(len(after)):
        earlier = before[board % len(before)]
        for hand in range(len(weights)):
            found[earlier[hand], after[board, hand]] += weights[hand]
