"""The ways that a game can end, as the lanes of a row of chances.

A win and the loss of the same size are neighbours, so `swap_pairs` shows the chances from the other side.
"""

from backroom.core.native.compiler import kernel
from backroom.core.native.simd import Narrow, with_lane, zeros
from backroom.games.backgammon.kernel.board import MOST_MEN, OFF, OTHER, Board, men
from backroom.games.backgammon.kernel.ending import DRAWN
from backroom.games.backgammon.kernel.flags import NO_GAMMONS

WIN, LOSS, WIN_GAMMON, LOSS_GAMMON, WIN_BACKGAMMON, LOSS_BACKGAMMON, DRAW = range(7)
OUTCOMES = 7

# Where men left are scored in place of gammons, the three sizes stand for these counts. Any other count is a blend of
# its two neighbours, which keeps its mean exact, so one network plays for the game or for the men.
MEN_LEFT = (1, 8, 15)


@kernel
def final_chances(rules: int, board: Board, points: int) -> Narrow:
    """For a finished game, with `points` from `verdict`."""
    if points == DRAWN:
        return with_lane(zeros(), DRAW, 1.0)
    if not rules & NO_GAMMONS:
        return with_lane(zeros(), 2 * (points - 1), 1.0)
    size = (MOST_MEN - men(board, OTHER + OFF) - MEN_LEFT[0]) / (MEN_LEFT[1] - MEN_LEFT[0])
    smaller, share = (WIN, size) if size < 1 else (WIN_GAMMON, size - 1)
    return with_lane(with_lane(zeros(), smaller, 1 - share), smaller + 2, share)
