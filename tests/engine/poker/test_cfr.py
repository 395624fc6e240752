"""The solver on two small games whose values are known."""

import numpy as np
import pytest

from backroom.core.native.simd import MEDIUM
from backroom.engine.poker.solver.cfr import solve
from backroom.engine.poker.solver.tree import TreeBuilder


class SmallPoker:
    """Each player antes one chip and gets one card. Between two rounds a card is turned up, and a pair wins."""

    def __init__(self, ranks, bets, cap):
        self.ranks, self.bets, self.cap = np.array(ranks), bets, cap
        self.builder, self.matrices = TreeBuilder(2, MEDIUM), {"same": np.eye(MEDIUM, dtype=np.float32)}
        cards = len(ranks)
        self.note(None, np.ones(cards), 1 / (cards - 1), self.ranks)
        for board in range(cards) if len(bets) > 1 else ():
            strengths = self.ranks + 10 * (self.ranks == ranks[board])
            self.note(board, np.arange(cards) != board, 1 / (cards - 1) / (cards - 2), strengths)
        self.bet(self.builder.roots, None, 0, [1, 1], 0)
        self.tree, self.range = self.builder.finish(), (np.arange(MEDIUM) < cards).astype(np.float32)

    def note(self, board, is_free, chance, strengths):
        pairs = np.outer(is_free, is_free) * (1 - np.eye(len(is_free))) * chance
        for name, matrix in (("fold", pairs), ("show", pairs * np.sign(strengths - strengths[:, None]))):
            self.matrices[name, board] = np.pad(matrix, (0, MEDIUM - len(matrix))).astype(np.float32)

    def pay(self, rows, matrix, amounts):
        for player, amount in enumerate(amounts):
            self.builder.pay(rows[player], amount, [self.builder.image(rows[1 - player], matrix)])

    def bet(self, rows, board, player, staked, raises, is_first=True):
        moves = ["fold"] * (raises > 0) + ["call"] + ["raise"] * (raises < self.cap)
        for move, row in zip(moves, self.builder.choose(rows[player], len(moves)), strict=True):
            after, now = [row if each.player == player else each for each in rows], list(staked)
            now[player] = max(staked) + (move == "raise") * self.bets[board is not None]
            if move == "fold":
                self.pay(after, ("fold", board), [min(staked) * (-1 if each == player else 1) for each in (0, 1)])
            elif move == "raise" or is_first:
                self.bet(after, board, 1 - player, now, raises + (move == "raise"), is_first=False)
            elif board is None and len(self.bets) > 1:
                for card in range(len(self.ranks)):
                    self.bet([self.builder.reveal(each, "same", MEDIUM) for each in after], card, 0, now, 0)
            else:
                self.pay(after, ("show", board), now)

    def values(self, iterations, share=1, fixed=()):
        outcome = solve(self.tree, self.matrices, [self.range, self.range * share], iterations, fixed)
        return [outcome.values[root.cells] @ self.range / self.range.sum() for root in self.tree.roots]


def test_it_reaches_the_value_of_kuhn_poker():
    assert SmallPoker([0, 1, 2], [1], cap=1).values(1000) == pytest.approx([-1 / 18, 1 / 18], abs=1e-4)


def test_it_reaches_the_value_of_leduc_poker():
    assert SmallPoker([0, 0, 1, 1, 2, 2], [2, 4], cap=2).values(2000) == pytest.approx([-0.0856, 0.0856], abs=2e-4)


def test_the_more_of_a_range_plays_at_random_the_more_is_taken_from_it():
    kuhn = SmallPoker([0, 1, 2], [1], cap=1)
    at_random = np.ones(kuhn.tree.row_cells, np.float32)
    half, whole = (kuhn.values(500, 1 - part, [([0 * kuhn.range, part * kuhn.range], at_random)]) for part in (0.5, 1))
    assert whole[0] == pytest.approx(1 / 2, abs=1e-3)  # the best response to random play
    assert -1 / 18 < half[0] < (whole[0] - 1 / 18) / 2
