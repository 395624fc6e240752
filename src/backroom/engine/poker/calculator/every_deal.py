"""Exact equity for any number of hands: every board, for every way to deal the hands that are not known."""

import numpy as np
from numpy.typing import NDArray

from backroom.core.native.arrays import Ints
from backroom.core.native.bits import ones
from backroom.core.native.compiler import entry, inlined
from backroom.engine.poker.calculator.draws import (
    FEWEST_FOR_A_FLUSH,
    NO_SUIT,
    cards_of_suit,
    draw,
    is_past_the_last,
    next_ranks,
    ranks_in_suit,
)
from backroom.games.poker.odds.run_outs import HOLDEM, chosen, next_choice, rank_low
from backroom.games.poker.odds.strength import Unsuited, flush_of, omaha_flush_of, omaha_unsuited_of, unsuited_of
from backroom.games.poker.variants import BOARD_CARDS

Sums = NDArray[np.float64]

SHARE, WHOLE, PART, HOLE, HIGH, LOW, PLACE = range(7)
COLUMNS = 7
"""A sheet has a row for each player: his shares of the pots, how many he took whole or in part, and room to work."""

POT = 5040  # either half of it splits evenly among any number up to nine, so that the sums are exact


@inlined
def credit(sheet: Ints, boards: int) -> None:
    """Awards the pot so many times by the strengths on the sheet."""
    best_high = best_low = high_ties = low_ties = winner = 0
    for row in range(len(sheet)):
        winner = row if sheet[row, HIGH] > best_high else winner
        best_high, best_low = max(best_high, sheet[row, HIGH]), max(best_low, sheet[row, LOW])
    for row in range(len(sheet)):
        high_ties += sheet[row, HIGH] == best_high
    if high_ties == 1 and not best_low:
        sheet[winner, SHARE] += boards * POT
        sheet[winner, WHOLE] += boards
        return
    for row in range(len(sheet)):
        low_ties += sheet[row, LOW] == best_low
    for_low = POT // 2 // low_ties if best_low else 0
    for_high = (POT - for_low * low_ties) // high_ties
    for row in range(len(sheet)):
        share = for_high * (sheet[row, HIGH] == best_high) + for_low * (sheet[row, LOW] == best_low)
        sheet[row, SHARE] += boards * share
        sheet[row, WHOLE] += boards * (share == POT)
        sheet[row, PART] += boards * ((share > 0) & (share < POT))


@inlined
def _suited_needed(kind: int, sheet: Ints, known: int, suit: int) -> int:
    """The fewest cards of the suit that must come for somebody to have a flush."""
    most = 0
    for row in range(len(sheet)):
        most = max(most, ones(ranks_in_suit(sheet[row, HOLE], suit)))
    on_board = BOARD_CARDS - most if kind == HOLDEM else FEWEST_FOR_A_FLUSH if most >= 2 else BOARD_CARDS + 1
    return max(on_board - ones(ranks_in_suit(known, suit)), 0)


@inlined
def _rank_without_flushes(kind: int, sheet: Ints, board: int, unsuited: Unsuited) -> None:
    for row in range(len(sheet)):
        hole = sheet[row, HOLE]
        sheet[row, HIGH] = unsuited_of(hole | board) if kind == HOLDEM else omaha_unsuited_of(hole, board, unsuited)
        sheet[row, LOW] = rank_low(kind, hole, board)


@inlined
def _add_flushes(kind: int, sheet: Ints, board: int, suit: int) -> None:
    for row in range(len(sheet)):
        own, common = ranks_in_suit(sheet[row, HOLE], suit), ranks_in_suit(board, suit)
        if kind == HOLDEM:
            sheet[row, HIGH] = max(sheet[row, HIGH], flush_of(own | common))
        elif ones(own) >= 2:
            sheet[row, HIGH] = max(sheet[row, HIGH], omaha_flush_of(own, common))


@entry
def count_boards(kind: int, known: int, stock: int, unsuited: Unsuited, sheet: Ints) -> None:
    """Adds every board that the stock can make, for the hands on the sheet."""
    to_come, certain = BOARD_CARDS - ones(known), NO_SUIT
    for suit in range(4):
        if _suited_needed(kind, sheet, known, suit) == 0:
            certain = suit  # every board would be corrected, so it is counted rightly at once
    for suit in range(NO_SUIT, 4):
        if certain not in (NO_SUIT, suit):
            continue
        fewest, most = (0, 0) if suit == NO_SUIT else (_suited_needed(kind, sheet, known, suit), to_come)
        for count in range(fewest, most + 1):
            suited_ranks = 0
            while not is_past_the_last(suited_ranks, count):
                suited, is_possible = draw(suited_ranks, count, stock & cards_of_suit(suit))
                ranks, suited_ranks = 0, next_ranks(suited_ranks)
                while is_possible and not is_past_the_last(ranks, to_come - count):
                    others, boards = draw(ranks, to_come - count, stock & ~cards_of_suit(suit))
                    ranks = next_ranks(ranks)
                    if boards:
                        _rank_without_flushes(kind, sheet, known | suited | others, unsuited)
                        if suit != certain:
                            credit(sheet, -boards)
                        if suit != NO_SUIT:
                            _add_flushes(kind, sheet, known | suited, suit)
                        credit(sheet, boards)


@entry
def count_deals(
    kind: int,
    known: int,
    stock: int,
    unsuited: Unsuited,
    sheet: Ints,
    hands: Ints,
    weights: Sums,
    ends: Ints,
    sums: Sums,
) -> float:
    """Player n may hold any of `hands` from `ends[n]` up to `ends[n + 1]`. Gives the weight of all the deals."""
    total, row, last = 0.0, 0, len(sheet) - 1
    held, sheet[0, PLACE] = 0, -1  # by the players before `row`
    while row >= 0:
        place = sheet[row, PLACE] = sheet[row, PLACE] + 1
        if place == ends[row + 1]:
            row -= 1
            held ^= sheet[max(row, 0), HOLE]
        elif not hands[place] & held:
            sheet[row, HOLE] = hands[place]
            if row < last:
                held, row = held | hands[place], row + 1
                sheet[row, PLACE] = ends[row] - 1
                continue
            count_boards(kind, known, stock & ~(held | hands[place]), unsuited, sheet)
            weight = 1.0
            for player in range(len(sheet)):
                weight *= weights[sheet[player, PLACE]]
            total += weight
            for player in range(len(sheet)):
                for column in (SHARE, WHOLE, PART):
                    sums[player, column] += weight * sheet[player, column]
                    sheet[player, column] = 0
    return total


@entry
def complete(cards: int, missing: int, stock: Ints, hands: Ints) -> None:
    """Fills `hands` with every way to add so many of the stock's cards."""
    places = (1 << missing) - 1
    for number in range(len(hands)):
        hands[number], places = cards | chosen(places, stock), next_choice(places)
