"""Solves the betting that remains after the flop, between two ranges.

The present round has several sizes and the table's own rules. The streets to come have one size and fewer classes.
They only add what their betting is worth: the value of a showdown comes from the boards themselves.
"""

from collections.abc import Hashable, Sequence
from functools import lru_cache

import numpy as np

from backroom.core.native.arrays import Floats
from backroom.engine.poker.holdings import HANDS
from backroom.engine.poker.solver.betting_tree import (
    CALL,
    FOLD,
    PAIRS,
    BettingTree,
    Move,
    RoundBuilder,
    Situation,
    Solution,
    allowed_raises,
)
from backroom.engine.poker.solver.board_classes import (
    CARD,
    EDGES,
    LATER_EDGES,
    LATER_PAIRS,
    LATER_WIDTH,
    UNMODELLED,
    WIDTH,
    BoardClasses,
)
from backroom.engine.poker.solver.cfr import solve
from backroom.engine.poker.solver.tree import Row, TreeBuilder
from backroom.games.cards import Card
from backroom.games.poker import betting
from backroom.games.poker.betting import cover
from backroom.games.poker.deal import Deal, Entrant
from backroom.games.poker.variants import BOARD_CARDS

_ITERATIONS = {"flop": 70, "turn": 90, "river": 120}

# Parts of the pot.
_BETS = {"flop": (0.33, 0.8), "turn": (0.5, 1.1), "river": (0.33, 0.75, 1.5)}
_RAISE, _LATER_BET = 0.8, 0.75
_ALL_IN_POTS = 2.5  # with no more than this left, moving all in is a size too
_COMMITTING = 0.6
_MOST_RAISES = 4  # that are looked ahead to in this round
_LATER_RAISES = (0, 2, 1)  # by the streets ahead


def board_classes(board: Sequence[Card], ranges: Floats) -> BoardClasses:
    return _classes(tuple(board), ranges.astype(np.float32).tobytes())


def solve_postflop(situation: Situation, classes: BoardClasses, ranges: Floats) -> Solution:
    """`ranges` are by way of playing, player and class."""
    return _solved(situation, classes, ranges.astype(np.float32).tobytes())


def warm_up_solver() -> None:
    """Runs each of its compiled functions once."""
    BoardClasses(("As", "Ks", "Qs"), np.ones((2, HANDS), np.float32))
    solve(TreeBuilder(2, WIDTH).finish(), {}, list(np.ones((2, WIDTH), np.float32)), iterations=1)


@lru_cache(maxsize=96)
def _classes(board: tuple[Card, ...], ranges: bytes) -> BoardClasses:
    return BoardClasses(board, np.frombuffer(ranges, np.float32).reshape(2, -1))


@lru_cache(maxsize=128)
def _solved(situation: Situation, classes: BoardClasses, ranges: bytes) -> Solution:
    roots, iterations = np.frombuffer(ranges, np.float32).reshape(-1, 2, WIDTH), _ITERATIONS[situation.deal.street]
    return Solution(_tree(situation), classes.matrices, classes.strengths, roots, iterations)


@lru_cache(maxsize=128)
def _tree(situation: Situation) -> BettingTree:
    return _PostflopBuilder(situation).build()


class _PostflopBuilder(RoundBuilder):
    """A swing is half of the pot: what its winner gains on an even split."""

    def __init__(self, situation: Situation) -> None:
        super().__init__(situation, WIDTH)
        self._streets_ahead = BOARD_CARDS - len(situation.deal.board)
        self._unfinished: list[tuple[Sequence[Row], float, float]] = []
        self._gains_by_swing: dict[float, list[float]] = {}

    def moves(self, deal: Deal, him: Entrant, raises: int) -> list[Move]:
        owed = betting.to_call(deal, him)
        moves = [FOLD, CALL] if owed else [CALL]
        if raises - self.situation.raises >= _MOST_RAISES:
            return moves
        totals = [betting.pot_raise(deal, him, part) for part in ((_RAISE,) if owed else _BETS[deal.street])]
        all_in = [him.stack + him.bet] * (cover(deal, him) - deal.price <= _ALL_IN_POTS * (deal.pot + owed))
        return moves + allowed_raises(deal, him, totals + all_in, _COMMITTING)

    def end_round(self, deal: Deal, rows: Sequence[Row]) -> None:
        first, second = deal.entrants
        swing, behind = (deal.pot - abs(first.bet - second.bet)) / 2, min(first.stack, second.stack)
        pairs = ((PAIRS, 0), (PAIRS, 1))
        if first.folded or second.folded:
            self._fold(rows, int(second.folded), swing, pairs)
        elif behind and self._streets_ahead:
            self._show_down(rows, swing, None, ((UNMODELLED, 0), (UNMODELLED, 1)))
            self._unfinished.append((rows, swing, behind))
        else:
            self._show_down(rows, swing, pairs, ((EDGES, 0), (EDGES, 1)))

    def add_later_streets(self) -> None:
        for rows, swing, behind in self._unfinished:
            self._next_street(rows, 0, swing, behind)

    def _next_street(self, rows: Sequence[Row], ahead: int, swing: float, behind: float) -> None:
        if not behind or ahead == self._streets_ahead:
            self._show_down(rows, swing, (LATER_PAIRS,) * 2, ((LATER_EDGES, ahead),) * 2)
        else:
            dealt = [self.builder.reveal(row, (CARD, ahead + 1), LATER_WIDTH) for row in rows]
            self._later_turn(dealt, ahead + 1, 0, swing, behind, owed=0, raises=0)

    def _later_turn(
        self, rows: Sequence[Row], ahead: int, player: int, swing: float, behind: float, owed: float, raises: int
    ) -> None:
        called, left = swing + owed, behind - owed
        rise = self._later_bet(2 * called, left) if raises < _LATER_RAISES[ahead] else 0
        moves = [FOLD] * (owed > 0) + [CALL] + [1] * (rise > 0)
        chosen = self.choose(rows[player], moves, owed / (2 * called), raises, WIDTH + (ahead - 1) * LATER_WIDTH)
        for move, row in zip(moves, chosen, strict=True):
            after = (rows[0], row) if player else (row, rows[1])
            if move == FOLD:
                self._fold(after, player, swing, (LATER_PAIRS,) * 2)
            elif move == CALL and (owed or player):
                self._next_street(after, ahead, called, left)
            else:
                self._later_turn(after, ahead, 1 - player, called, left, rise * move, raises + move)

    def _later_bet(self, pot: float, left: float) -> float:
        terms = self.situation.deal.terms
        if terms.betting == "limit":
            return min(left, terms.big_bet)
        most = min(left, pot) if terms.betting == "pot-limit" else left
        return most if _LATER_BET * pot >= _COMMITTING * left else _LATER_BET * pot

    def _gains(self, swing: float) -> list[float]:
        """When the first player gains so many chips."""
        if swing not in self._gains_by_swing:
            self._gains_by_swing[swing] = self.gains([self.start[0] + swing, self.start[1] - swing])
        return self._gains_by_swing[swing]

    def _fold(self, rows: Sequence[Row], player: int, swing: float, pairs: Sequence[Hashable]) -> None:
        self._pay(rows, self._gains(swing if player else -swing), pairs)

    def _show_down(
        self, rows: Sequence[Row], swing: float, pairs: Sequence[Hashable] | None, edges: Sequence[Hashable]
    ) -> None:
        (win, loss), (other_loss, other_win) = self._gains(swing), self._gains(-swing)
        self._pay(rows, ((win - other_loss) / 2, (other_win - loss) / 2), edges)
        if pairs and self.situation.prizes:  # where the risk itself costs something
            self._pay(rows, ((win + other_loss) / 2, (other_win + loss) / 2), pairs)

    def _pay(self, rows: Sequence[Row], amounts: Sequence[float], matrices: Sequence[Hashable]) -> None:
        for player, rival in ((0, 1), (1, 0)):
            self.builder.pay(rows[player], amounts[player], (self.builder.image(rows[rival], matrices[rival]),))
