"""How things stand once a play is complete: whether the game is over, and if not, who does what next."""

from backroom.core.native.arrays import Ints
from backroom.core.native.compiler import entry, kernel
from backroom.games.backgammon.kernel.board import Board, board_at, flip
from backroom.games.backgammon.kernel.ending import DRAWN, GOES_ON, is_deadlocked, verdict
from backroom.games.backgammon.kernel.generator import TRAIL, steps_in
from backroom.games.backgammon.kernel.midway import can_finish
from backroom.games.backgammon.kernel.stages import BY_OPPONENT, following
from backroom.games.backgammon.kernel.steps import men_kept_on_head

NOTHING = 9  # the task that follows the end of a game


@kernel
def _has_a_step(rules: int, board: Board) -> bool:
    kept, die = men_kept_on_head(rules, board, 2, 1), 1
    while die <= 6 and not can_finish(rules, board, kept, die, 1):
        die += 1
    return die <= 6


@entry
def result_of_play(rules: int, board: Board, found: Ints) -> int:
    """As `verdict`, but a deadlock is `DRAWN` too. One step that can be made spares the search for it."""
    points = verdict(rules, board)
    is_stuck = points == GOES_ON and not _has_a_step(rules, board) and not _has_a_step(rules, flip(board))
    return DRAWN if is_stuck and is_deadlocked(rules, board, found) else points


@entry
def after_play(rules: int, stage: int, plays: Ints, row: int, found: Ints) -> tuple[Board, int]:
    """For one of the generator's plays: the board from the side of whoever acts next, and the task that follows."""
    board, task = board_at(plays, row), NOTHING | BY_OPPONENT
    if result_of_play(rules, board, found) == GOES_ON:
        task = following(rules, stage, steps_in(plays[row, TRAIL]))
    return flip(board) if task & BY_OPPONENT else board, task
