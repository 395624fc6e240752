"""Ranks the plays of one stage. Each depth looks only at those that were close at the depth before."""

from collections.abc import Collection

import numpy as np

from backroom.core.errors import BadInput
from backroom.core.native.arrays import Floats, Ints
from backroom.engine.backgammon.endings import is_solvable, solve
from backroom.engine.backgammon.outcomes import OUTCOMES
from backroom.engine.backgammon.questions import new_answers
from backroom.engine.backgammon.search.context import CUBE_LANE, SearchContext
from backroom.engine.backgammon.search.cube import CUBELESS
from backroom.engine.backgammon.search.root import CHANCES, EQUITIES, value_plays
from backroom.games.backgammon.kernel.board import PLANES
from backroom.games.backgammon.kernel.generator import generate
from backroom.games.backgammon.plays import Plays, Stage
from backroom.games.backgammon.position import Position
from backroom.games.backgammon.variants import Rules

FILTERS = {1: (12, 0.16), 2: (6, 0.04), 3: (4, 0.06), 4: (3, 0.03)}
"""By depth: the most plays that go on to it, and how far behind the best each may be."""

_FOR_MONEY = np.array([1, -1, 2, -2, 3, -3, 0], np.float32)
_AS_GOOD_AS_CASHED = 5e-4


class Ranking:
    """The answers are by a play's number in `plays`. `scale` is what a usual game's equity of 1 has grown to."""

    def __init__(self, context: SearchContext, rules: Rules, position: Position, stage: Stage, scale: float) -> None:
        first, end = generate(rules.code, position.board, stage.code, context.found)
        self._rows, self._pays, self._cube_lane = (
            context.found[first:end].copy(),
            context.payoffs[0, 0].copy(),
            context.terms[CUBE_LANE],
        )
        self._context, self._rules, self._question, self.scale = context, rules, (position.board, stage.code), scale
        self._answers, self.depths = new_answers(end - first), np.zeros(end - first, np.int64)
        self.chances, self.equities = self._answers[:, CHANCES], self._answers[:, EQUITIES, self._cube_lane]
        self.plays, self.is_solvable = Plays(rules, position, self._rows), is_solvable(rules.code, position.board)

    def numbers_of(self, results: Collection[Position]) -> list[int]:
        """Of the plays that lead to them."""
        found = (np.flatnonzero((self._rows[:, :PLANES] == after.board).all(1)) for after in results)
        return list(dict.fromkeys(int(number) for numbers in found for number in numbers))

    def search(self, plies: int, wanted: list[int]) -> Ints:
        """The plays' numbers, best first. The best and the wanted ones are searched in full."""
        order = self._deepen(np.arange(len(self._rows)), 0)
        for depth in range(plies if self.is_solvable and plies else 1, plies + 1):
            close = self.close_to_best(order, *FILTERS[1 if self.is_solvable else depth])
            order = self._deepen(
                np.union1d(close, wanted).astype(np.int64) if wanted and depth == plies else close, depth
            )
        while self.depths[order[0]] < plies:  # a play that was left behind now looks best, so it too must be searched
            order = self._deepen(order[:1], plies)
        return order

    def search_only(self, plies: int, wanted: list[int]) -> Ints:
        if not wanted:
            raise BadInput("Choose at least one legal play to be judged.")
        self._answers[:] = 0
        order = self._deepen(np.array(wanted), plies)
        return order[np.isin(order, wanted)]

    def close_to_best(self, order: Ints, most: int, margin: float) -> Ints:
        close: Ints = order[:most][self.equities[order[:most]] >= self.equities[order[0]] - margin * self.scale]
        return close

    def best_first(self) -> Ints:
        """Plays that all end in a dropped double go by their worth if the game went on.

        Where the score makes even that equal, the one that is better for money looks like play and not indifference.
        """
        if self._cube_lane != CUBELESS and not self.is_solvable:
            is_cashed = np.abs(np.abs(self.equities) - 1) < _AS_GOOD_AS_CASHED
            np.rint(self.equities, out=self.equities, where=is_cashed)
        chances: Floats = self.chances[:, :OUTCOMES]
        return np.lexsort((-chances @ _FOR_MONEY, (-chances @ self._pays[:OUTCOMES]).round(5), -self.equities.round(5)))

    def _deepen(self, rows: Ints, depth: int) -> Ints:
        value_plays(self._context, *self._question, self._rows, rows, 0 if self.is_solvable else depth, self._answers)
        if depth and self.is_solvable:
            answers, boards = self._answers[rows], list(map(tuple, self._rows[rows, :PLANES].tolist()))
            solve(self._context.payoffs, self._rules.variant.men, boards, True, answers)
            self._answers[rows] = answers
        self.depths[rows] = depth
        return self.best_first()
