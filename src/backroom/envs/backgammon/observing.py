"""What a side sees of a table, and what it may do. docs/environments.md lists the numbers."""

from itertools import accumulate

import numpy as np

from backroom.core.native.arrays import Floats
from backroom.core.native.bits import lowest
from backroom.core.native.compiler import entry, inlined, kernel
from backroom.envs.arrays import Mask
from backroom.envs.backgammon.playing import is_legal, seat_to_act
from backroom.envs.backgammon.record import (
    ACTIONS,
    BEAVERED,
    BEFORE,
    DOUBLED,
    ENDED,
    FACES,
    FIRST_NAMING,
    NOW,
    Table,
    Tables,
)
from backroom.games.backgammon.kernel.board import BAR, MARKS, MOST_MEN, SIDE, WAIT, Board, board_at, flip, held, men
from backroom.games.backgammon.kernel.stages import DOUBLET_STEPS, FIRST_ROLL, INHERITED, NAME, unpack_stage

_UNITS = np.array([(n > 0, n > 1, n > 2, max(n - 3, 0) / (MOST_MEN - 3)) for n in range(MOST_MEN + 1)], np.float32)
_LONGEST_MATCH = 25

# Where each part begins, within a side's numbers and then within all.
_MARKS, _SIDE_SIZE = accumulate((4 * (BAR + 1), WAIT))
_DICE_LEFT, _KIND, _TURN, _CUBE, _MATCH, _DICE, SIZE = accumulate(
    (2 * _SIDE_SIZE, FACES, INHERITED - FIRST_ROLL + 1, 4, 7, 3, FACES)
)


@inlined
def _write_side(numbers: Floats, first: int, board: Board) -> None:
    places, marks = held(board) & SIDE, board[MARKS] & SIDE
    while places:
        place = lowest(places)
        places &= places - 1
        count, at = np.uint64(men(board, place)), np.uint64(first + 4 * place)  # unsigned, so not checked for a sign
        for unit in range(np.uint64(4)):
            numbers[at + unit] = _UNITS[count, unit]
    while marks:  # the pinned men, and after them the right to hit
        numbers[first + _MARKS + lowest(marks) - 1] = 1
        marks &= marks - 1


@inlined
def _write_stage(numbers: Floats, table: Table, steps_made: int) -> None:
    kind, high, low, steps = unpack_stage(table.task)
    if high == low:
        numbers[_DICE_LEFT + high - 1] = (steps - steps_made) / DOUBLET_STEPS
    elif steps_made:
        numbers[_DICE_LEFT + table.dice[0] - 1] = 1 / DOUBLET_STEPS
    else:
        numbers[_DICE_LEFT + high - 1] = numbers[_DICE_LEFT + low - 1] = 1 / DOUBLET_STEPS
    numbers[_KIND + max(kind - FIRST_ROLL, 0)] = numbers[_DICE + high - 1] = numbers[_DICE + low - 1] = 1
    numbers[_TURN + 2] = kind == FIRST_ROLL


@inlined
def _write_stakes(numbers: Floats, table: Table, me: int) -> None:
    numbers[_TURN + 3] = 1 / table.stake
    numbers[_CUBE], numbers[_CUBE + 1] = table.has_cube and not table.crawford, 1 / table.cube
    numbers[_CUBE + 2], numbers[_CUBE + 3] = table.owner == me, table.owner == 1 - me
    numbers[_CUBE + 4] = table.cube_is_turned
    numbers[_CUBE + 5], numbers[_CUBE + 6] = table.offer == DOUBLED, table.offer == BEAVERED
    if table.length:
        numbers[_MATCH] = max(table.length - table.scores[me], 0) / _LONGEST_MATCH
        numbers[_MATCH + 1] = max(table.length - table.scores[1 - me], 0) / _LONGEST_MATCH
        numbers[_MATCH + 2] = table.crawford


@kernel
def _write_mask(mask: Mask, table: Table) -> None:
    for which in range(2):
        places = table.places[which]
        while places:
            mask[(lowest(places) - 1) * FACES + table.dice[which] - 1] = 1
            places &= places - 1
    if table.task <= NAME:
        for action in range(FIRST_NAMING, ACTIONS):
            mask[action] = is_legal(table, action)


@entry
def observe(tables: Tables, row: int, me: int, numbers: Floats, mask: Mask) -> None:
    """Into arrays of zeros. The opponent sees nothing of a play until it is complete."""
    table = tables[row]
    is_mover = me == table.side
    board = board_at(table.boards, BEFORE if table.steps_made and not is_mover else NOW)
    _write_side(numbers, 0 if is_mover else _SIDE_SIZE, board)
    _write_side(numbers, _SIDE_SIZE if is_mover else 0, flip(board))
    numbers[_TURN], numbers[_TURN + 1] = is_mover and table.task != ENDED, table.task == NAME
    if table.task > NAME:
        _write_stage(numbers, table, table.steps_made if is_mover else 0)
    else:
        numbers[_TURN + 2] = not table.has_thrown >> table.side & 1
    _write_stakes(numbers, table, me)
    if me == seat_to_act(table):
        _write_mask(mask, table)
