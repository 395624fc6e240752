"""Sets the throw that came beside the average one."""

from backroom.core.native.compiler import entry, kernel
from backroom.core.native.simd import lane, zeros
from backroom.engine.backgammon.search.choice import Choice, best_action
from backroom.engine.backgammon.search.context import DOUBLINGS, SearchContext, cube_lane_of
from backroom.engine.backgammon.search.leaves import Value
from backroom.engine.backgammon.search.tree import REPLIES, doubles_stake, is_first_throw
from backroom.games.backgammon.kernel.board import Board
from backroom.games.backgammon.kernel.stages import TURN, thrown


@kernel
def throw_among_all(context: SearchContext, board: Board, task: int, side: int, dice: int) -> tuple[Value, Choice]:
    """The mean over every throw, and the play for the one that came."""
    chances = equities = zeros()
    made = board, task, (chances, equities)
    for high in range(1, 7):
        for low in range(1, high + 1):
            stage, doubled = thrown(high, low, is_first_throw(board, task)), doubles_stake(context, high, low)
            context.terms[DOUBLINGS] -= doubled
            after, next_task, value = best_action(context, board, stage, side, REPLIES)
            context.terms[DOUBLINGS] += doubled
            value, odds = (value[0], value[1] * (1 + doubled)), (1 + (high > low)) / 36
            chances, equities = chances + value[0] * odds, equities + value[1] * odds
            if thrown(high, low, False) == dice:
                made = after, next_task, value
    return (chances, equities), made


@entry
def luck_of(context: SearchContext, board: Board, dice: int) -> float:
    mean, (_, _, value) = throw_among_all(context, board, TURN, 0, dice)
    return lane(value[1] - mean[1], cube_lane_of(context, 0))
