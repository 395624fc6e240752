"""Equity by random deals, where there are too many to count."""

from backroom.core.native.arrays import Ints
from backroom.core.native.chance import below, fraction
from backroom.core.native.compiler import entry, inlined
from backroom.engine.poker.calculator.every_deal import HIGH, HOLE, LOW, SHARE, Sums, credit
from backroom.games.poker.odds.run_outs import filled, hole_size, rank_high, rank_low
from backroom.games.poker.odds.strength import Unsuited
from backroom.games.poker.variants import BOARD_CARDS


@inlined
def _pick(weights: Sums, first: int, end: int, chance: Ints) -> int:
    """By bisection, since `weights` is a running total within each player's part."""
    wanted, last = fraction(chance) * weights[end - 1], end - 1
    while first < last:
        middle = (first + last) // 2
        first, last = (middle + 1, last) if weights[middle] <= wanted else (first, middle)
    return first


@entry
def sample_deals(
    kind: int,
    known: int,
    stock: int,
    unsuited: Unsuited,
    sheet: Ints,
    hands: Ints,
    weights: Sums,
    ends: Ints,
    work: int,
    chance: Ints,
    squares: Sums,
) -> int:
    """Gives the number of deals. Each player takes one of his `hands`, and any cards that it lacks come after.

    A deal in which two hands clash is begun again, since drawing only the second again would favour the first.
    """
    deals = 0
    while work > 0:
        held = 0
        for row in range(len(sheet)):
            first, end, work = ends[row], ends[row + 1], work - 1
            is_even = weights[end - 1] == end - first
            hand = hands[first + below(chance, end - first) if is_even else _pick(weights, first, end, chance)]
            if hand & held:
                break
            sheet[row, HOLE], held = hand, held | hand
        else:
            board = filled(known, BOARD_CARDS, ~stock | held, chance)
            for row in range(len(sheet)):
                hole = filled(sheet[row, HOLE], hole_size(kind), ~stock | held | board, chance)
                held, sheet[row, HOLE] = held | hole, sheet[row, SHARE]  # which keeps his shares before this deal
                sheet[row, HIGH], sheet[row, LOW] = rank_high(kind, hole, board, unsuited), rank_low(kind, hole, board)
            credit(sheet, 1)
            for row in range(len(sheet)):
                squares[row] += (sheet[row, SHARE] - sheet[row, HOLE]) ** 2
            deals += 1
    return deals
