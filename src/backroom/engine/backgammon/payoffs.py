"""Turns what is being played for into the payoffs that the search reads."""

from collections.abc import Callable
from functools import cache

import numpy as np

from backroom.core.native.arrays import Floats, floats
from backroom.core.native.simd import NARROW
from backroom.engine.backgammon.outcomes import DRAW, LOSS, MEN_LEFT, WIN
from backroom.engine.backgammon.search.cube import (
    BEAVERS,
    CENTRED_ROW,
    LEVELS,
    LIVE_LEVELS,
    PAYOFF_ROWS,
    TERMS_ROW,
    UNLIMITED,
)
from backroom.games.backgammon.kernel.flags import PER_MAN
from backroom.games.backgammon.variants import Rules

_FROM_THE_OTHER_SIDE = [1, 0, 3, 2, 5, 4, 6, 7]


def sizes_of_win(rules: Rules) -> tuple[int, ...]:
    """The points for each of the network's three kinds of win."""
    return MEN_LEFT if rules.code & PER_MAN else tuple(min(size, rules.largest_result) for size in (1, 2, 3))


@cache
def money_payoffs(rules: Rules, turns: int, jacoby: bool = False, beaver: bool = False) -> Floats:
    """In units of the cube as it stands, which may be turned so many more times."""
    results = np.array([sign * size for size in sizes_of_win(rules) for sign in (1, -1)])
    payoffs = floats(2, PAYOFF_ROWS, NARROW)
    payoffs[:, :LEVELS, :DRAW] = np.outer(2 ** np.arange(LEVELS), results)
    payoffs[:, CENTRED_ROW, :DRAW] = np.sign(results) if jacoby else results
    payoffs[:, TERMS_ROW, [LIVE_LEVELS, UNLIMITED, BEAVERS]] = min(turns, LEVELS), not 0 < turns < LEVELS, beaver
    return payoffs


def match_payoffs(
    rules: Rules, away: tuple[int, int], cube: int, turns: int, chance_at: Callable[[int, int], float]
) -> Floats:
    """Scaled like money: winning the cube's value pays 1 and losing it -1.

    `chance_at` gives side 0's chance of the match from the points that each will need after this game.
    """
    mine, theirs = away
    chances = np.zeros((LEVELS, NARROW))
    for level in range(LEVELS):
        points = [size * cube << level for size in sizes_of_win(rules)]
        ends = [end for won in points for end in ((mine - won, theirs), (mine, theirs - won))]
        chances[level, : DRAW + 1] = [chance_at(*end) for end in (*ends, away)]
    won, lost = chances[0, WIN], chances[0, LOSS]

    payoffs = floats(2, PAYOFF_ROWS, NARROW)
    payoffs[0, :LEVELS, : DRAW + 1] = (2 * chances[:, : DRAW + 1] - won - lost) / (won - lost)
    payoffs[0, CENTRED_ROW] = payoffs[0, 0]
    payoffs[1] = -payoffs[0][:, _FROM_THE_OTHER_SIDE]
    payoffs[:, TERMS_ROW, LIVE_LEVELS] = [min(sum(cube << level < n for level in range(LEVELS)), turns) for n in away]
    return payoffs
