"""European Acey-Deucey for money, where each 2-1 doubles the stake: what the throws beyond the search will add.

The constants are fitted to the engine's own games, by `benchmarks/engine_fits.py`.
"""

import math

from backroom.core.native.bits import ones
from backroom.core.native.compiler import entry, kernel
from backroom.core.native.simd import Narrow, lane, total, with_lane
from backroom.engine.backgammon.outcomes import WIN, WIN_BACKGAMMON, WIN_GAMMON
from backroom.engine.backgammon.phases import is_race, men_on
from backroom.games.backgammon.kernel.board import HOME, OFF, SIDE, Board, flip, in_play, pips

TURNS_FOR_WORK = (0.22, 5.93, -0.39, 1.72)
CONTACT_DELAY, SPARE_THROWS = 0.32, -7.17
EVENING = 0.38


@entry
def work_left(board: Board) -> tuple[float, float, float, float]:
    """What the mover's turns depend on. At home a man waits for his own number, so pips matter only outside."""
    men_left, men_home = men_on(board, SIDE & ~(1 << OFF)), men_on(board, HOME)
    outside = (board[0] & ~HOME, board[1] & ~HOME, board[2] & ~HOME, board[3] & ~HOME, 0)
    to_come_home = pips(outside) - 6 * (men_left - men_home)
    return float(to_come_home), math.sqrt(men_left), float(men_left), men_left / max(ones(in_play(board)), 1)


@kernel
def _turns_left(board: Board) -> float:
    (a, b, c, d), (w, x, y, z) = work_left(board), TURNS_FOR_WORK
    return a * w + b * x + c * y + d * z


@entry
def expected_growth(rules: int, board: Board, doublings: int) -> float:
    """By how much the stake will have been multiplied when the game ends, with so many doublings still allowed."""
    mine, theirs = _turns_left(board), _turns_left(flip(board))
    throws = 2 * mine * theirs / math.hypot(mine, theirs) * (1 if is_race(rules, board) else 1 + CONTACT_DELAY)
    throws = max(throws + SPARE_THROWS, 1.0)
    # The number of 2-1s is taken as Poisson. Each doubling adds the stake so far, if the game has that many.
    growth, exactly, at_least = 1.0, math.exp(-throws / 18), 1.0
    for count in range(doublings):
        at_least = max(at_least - exactly, 0.0)
        growth, exactly = growth + at_least * (1 << count), exactly * throws / 18 / (count + 1)
    return growth


@kernel
def weighted_by_growth(chances: Narrow, growth: float) -> Narrow:
    """Upsets come in the long games and those with many 2-1s, which pay most, so the odds are evened a little."""
    won = lane(chances, WIN) + lane(chances, WIN_GAMMON) + lane(chances, WIN_BACKGAMMON)
    lost = total(chances) - won
    if min(won, lost) < 1e-6:
        return chances
    boost = (lost / won) ** (1 - growth**-EVENING)
    for outcome in (WIN, WIN_GAMMON, WIN_BACKGAMMON):
        chances = with_lane(chances, outcome, lane(chances, outcome) * boost)
    return chances * (1 / total(chances))
