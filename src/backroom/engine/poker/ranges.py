"""A sample of the hands that opponents could hold, how each stands at each street, and equity against them."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from backroom.core.native.arrays import Ints, ints
from backroom.core.native.bits import highest, lowest, ones
from backroom.core.native.chance import below, seeded
from backroom.core.native.compiler import entry, inlined, kernel
from backroom.engine.poker.holdings import HANDS, MASKS
from backroom.games.cards import Card
from backroom.games.poker.odds.run_outs import HI_LO, filled, hole_size, kind_of, rank_high, rank_low, share_of
from backroom.games.poker.odds.strength import (
    ONE_SUIT,
    RANK_COUNT,
    SUIT_BITS,
    Unsuited,
    low_ranks_of,
    mask_of,
    unsuited_table,
)
from backroom.games.poker.variants import BOARD_CARDS, HOLDEM, Variant

_ACE = RANK_COUNT - 1

Weights = NDArray[np.float64]
"""A number for each hand of the sample, the player's own first. A range is how likely each is."""

SAMPLE = 400
_YARDSTICKS = 40  # the hands of the sample that every hand is measured against
_RUN_OUTS = 20
_PICKS = 256  # equally likely hands that stand for a range, at least
_TRIES, _STRIDE = 6, 101  # to pick a hand whose cards are all free


@inlined
def _two_cards(one: int, other: int) -> float:
    """From about 0 for three-two to 46 for aces. Each card is the number of its bit."""
    top, bottom = max(one % SUIT_BITS, other % SUIT_BITS), min(one % SUIT_BITS, other % SUIT_BITS)
    if top == bottom:
        return 19.5 + 2.2 * top
    suited = 3.5 if one // SUIT_BITS == other // SUIT_BITS else 0.0
    return 1.2 * top + 0.8 * bottom + suited + max(0.0, 2.4 - 0.6 * (top - bottom)) + (3.0 if top == _ACE else 0.0)


@inlined
def _low_chances(hole: int) -> float:
    """Most for ace-two, and something more for a third low card to fall back on."""
    lows = low_ranks_of(hole)
    if ones(lows) < 2:
        return 0.0
    first, second = lowest(lows), lowest(lows & lows - 1)
    return max(0.0, 9.0 - 1.5 * first - second) + (lows & 1) * 2.0 + (1.5 if ones(lows & 0b11111) > 2 else 0.0)


@kernel
def starting_score(kind: int, hole: int) -> float:
    """In Omaha it is made of the six pairs of cards, with the best counting most."""
    best, total, ones_left = 0.0, 0.0, hole
    while ones_left:
        one = highest(ones_left)
        ones_left ^= 1 << one
        others = ones_left
        while others:
            score = _two_cards(one, lowest(others))
            best, total = max(best, score), total + score
            others &= others - 1
    c, d, h, s = hole & ONE_SUIT, hole >> 16 & ONE_SUIT, hole >> 32 & ONE_SUIT, hole >> 48
    wasted = 22.0 if (c & d) & (h | s) | (h & s) & (c | d) else 0.0  # a third of a kind only blocks the other two
    return best / 3 + total / 9 - wasted + (1.5 * _low_chances(hole) if kind == HI_LO else 0.0)


class Field:
    """What one player faces. It knows only his cards and the board."""

    def __init__(
        self, variant: Variant, hole: Sequence[Card], board: Sequence[Card], seed: int, others: Ints | None = None
    ) -> None:
        """`others` are the hands to consider, in no order, if not a sample."""
        self._kind, self._board, self._chance = kind_of(variant), board, seeded(seed)
        self._hands = np.r_[mask_of(hole), ints(SAMPLE - 1) if others is None else others]
        if others is None:
            _sample(self._kind, mask_of(board), self._chance, self._hands)
        self._is_possible = self._hands & (self._hands[0] | mask_of(board)) == 0
        self._is_possible[0] = False
        self._orders: dict[int, Ints] = {}

    def any_hand(self) -> Weights:
        return self.possible(np.ones(len(self._hands)))

    def possible(self, weights: Weights) -> Weights:
        """The range without the hands that the player's own cards or the board rule out."""
        left: Weights = weights * self._is_possible
        return np.asarray(left / left.sum())

    def standings(self, within: Weights, board_cards: int) -> Weights:
        """The part of a range that each hand was ahead of, draws counted, when the board had so many cards."""
        if board_cards not in self._orders:
            scores, board = np.zeros((2, len(self._hands))), mask_of(self._board[:board_cards])
            _score(self._kind, self._hands, board, self._chance, unsuited_table(), ints(*scores.shape), scores)
            self._orders[board_cards] = np.argsort(scores[0] / np.maximum(scores[1], 1))
        order, standings = self._orders[board_cards], np.empty(len(within))
        standings[order] = np.cumsum(within[order]) / within.sum()
        return standings

    def equity(self, ranges: Sequence[Weights], boards: int) -> float:
        """The player's share of the pot at a showdown against one hand from each range."""
        count = max(_PICKS, boards // 4)
        steps = (np.arange(count) + 0.5) / count
        picks = np.array([self._hands[np.searchsorted(np.cumsum(each), steps * each.sum())] for each in ranges])
        hole, board, scratch = int(self._hands[0]), mask_of(self._board), ints(2, len(ranges) + 1)
        return _equity(self._kind, hole, board, picks, boards, self._chance, unsuited_table(), scratch)


class WholeField(Field):
    """Every hand of hold'em. It converts ranges from and to the order of `holdings`."""

    _MIXED = np.arange(HANDS) * 577 % HANDS  # so that any few in a row are a fair sample

    def __init__(self, hole: Sequence[Card], board: Sequence[Card], seed: int) -> None:
        super().__init__(HOLDEM, hole, board, seed, MASKS[self._MIXED])

    def weights_of(self, by_holding: NDArray[np.floating]) -> Weights:
        return self.possible(np.r_[0, by_holding[self._MIXED]])

    def by_holding(self, weights: Weights) -> Weights:
        ordered = np.empty(HANDS)
        ordered[self._MIXED] = weights[1:]
        return ordered


@entry
def _sample(kind: int, board: int, chance: Ints, hands: Ints) -> None:
    for place in range(1, len(hands)):
        hands[place] = filled(0, hole_size(kind), hands[0] | board, chance)


@entry
def _score(kind: int, hands: Ints, known: int, chance: Ints, unsuited: Unsuited, ranks: Ints, scores: Weights) -> None:
    """Adds to each hand's total and count. Shares are cubed, which favours a draw to the best hand over a weak pair."""
    if not known:
        for hand in range(len(hands)):
            scores[0, hand] = starting_score(kind, hands[hand])
        return
    highs, lows = ranks[0], ranks[1]
    for _ in range(_RUN_OUTS):
        board = filled(known, BOARD_CARDS, hands[0], chance)
        for hand in range(len(hands)):
            free = not hands[hand] & board
            highs[hand] = rank_high(kind, hands[hand], board, unsuited) if free else 0
            lows[hand] = rank_low(kind, hands[hand], board) if free else 0
        for hand in range(len(hands)):
            points = most = 0
            for other in range(1, _YARDSTICKS + 1):
                high = (highs[hand] > highs[other]) + (highs[hand] >= highs[other])
                low = (lows[hand] > lows[other]) + (lows[hand] >= lows[other]) if lows[hand] | lows[other] else high
                points += high + low if highs[other] else 0
                most += 4 if highs[other] else 0
            if highs[hand] and most:
                scores[0, hand] += (points / most) ** 3 + highs[hand] * 1e-12  # which orders the very best
                scores[1, hand] += 1
        if board == known:
            return


@entry
def _equity(
    kind: int, hole: int, known: int, picks: Ints, boards: int, chance: Ints, unsuited: Unsuited, ranks: Ints
) -> float:
    highs, lows, total = ranks[0], ranks[1], 0.0
    for _ in range(boards):
        gone, highs[0] = hole | known, hole  # `highs` holds the hands until they are ranked
        for opponent in range(len(picks)):
            first, hand = below(chance, picks.shape[1]), gone
            for step in range(_TRIES):
                if hand & gone:
                    hand = picks[opponent, (first + step * _STRIDE) % picks.shape[1]]
            highs[opponent + 1] = filled(hand & ~gone, hole_size(kind), gone, chance)
            gone |= highs[opponent + 1]
        board = filled(known, BOARD_CARDS, gone, chance)
        for place in range(len(highs)):
            lows[place] = rank_low(kind, highs[place], board)
            highs[place] = rank_high(kind, highs[place], board, unsuited)
        total += share_of(0, highs, lows)
    return total / boards
