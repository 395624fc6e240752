"""Sets the throw that came beside the average one."""

from backroom.core.native.compiler import entry, kernel
from backroom.engine.tables.lanes import lane, zeros
from backroom.engine.tables.search.choice import Choice, best_action
from backroom.engine.tables.search.desk import Desk, cube_lane_of
from backroom.engine.tables.search.leaves import Value
from backroom.engine.tables.search.tree import REPLIES, is_first_throw
from backroom.games.tables.kernel.board import Board
from backroom.games.tables.kernel.stages import TURN, thrown


@kernel
def throw_among_all(desk: Desk, board: Board, task: int, side: int, dice: int) -> tuple[Value, Choice]:
    """The mean over every throw, and the play for the one that came."""
    chances = equities = zeros()
    made = board, task, (chances, equities)
    for high in range(1, 7):
        for low in range(1, high + 1):
            choice = best_action(desk, board, thrown(high, low, is_first_throw(board, task)), side, REPLIES)
            odds = (1 + (high > low)) / 36
            chances, equities = chances + choice[2][0] * odds, equities + choice[2][1] * odds
            if thrown(high, low, False) == dice:
                made = choice
    return (chances, equities), made


@entry
def luck_of(desk: Desk, board: Board, dice: int) -> float:
    mean, (_, _, value) = throw_among_all(desk, board, TURN, 0, dice)
    return lane(value[1] - mean[1], cube_lane_of(desk, 0))
