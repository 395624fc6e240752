"""A position's men as an array: a row for the mover and one for the opponent, each in its own numbers."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from backroom.core.native.arrays import Ints
from backroom.core.native.compiler import entry, kernel
from backroom.games.backgammon.kernel.after_play import after_play
from backroom.games.backgammon.kernel.board import BAR, MARKS, MAY_HIT, POINTS, WAIT, Board, flip, men

Counts = NDArray[np.int8]

HITS = BAR + 1  # after the places: 1 if the side has earned the right to hit
COLUMNS = HITS + 1
PINNED = -1  # in place of a point's count

_PLACE_NAMES = {WAIT: "wait", BAR: "bar"}


@kernel
def _write_row(board: Board, row: Counts) -> None:
    pinned = board[MARKS] & POINTS
    for place in range(HITS):
        row[place] = PINNED if pinned >> place & 1 else men(board, place)
    row[HITS] = board[MARKS] & MAY_HIT != 0


@entry
def write_rows(board: Board, rows: Counts) -> None:
    _write_row(board, rows[0])
    _write_row(flip(board), rows[1])


@entry
def write_rows_after(rules: int, stage: int, plays: Ints, found: Ints, arrays: Counts) -> None:
    """After each of the generator's plays, from the side of whoever acts next."""
    for play in range(len(plays)):
        write_rows(after_play(rules, stage, plays, play, found)[0], arrays[play])


def text_of_rows(rows: Sequence[Sequence[int]]) -> str:
    """Position text, which need not be legal."""
    return " | ".join(" ".join(_word(*each) for each in enumerate(row) if each[0] and each[1]) or "-" for row in rows)


def _word(column: int, count: int) -> str:
    if column == HITS:
        return "hits"
    return f"{_PLACE_NAMES.get(column, column)}{'p' if count == PINNED else f'x{count}'}"
