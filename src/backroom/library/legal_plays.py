"""What lies behind the public `Play`s of one position. Each is a number, and all else is worked out when asked for."""

import numpy as np

from backroom.games.backgammon.kernel.after_play import after_play
from backroom.games.backgammon.kernel.board import Board
from backroom.games.backgammon.kernel.generator import generate
from backroom.games.backgammon.plays import Plays, scratch
from backroom.games.backgammon.position import Position
from backroom.library.columns import COLUMNS, Counts, write_rows_after
from backroom.library.position_state import PositionState


class LegalPlays:
    """With nothing to play, there is one play with no steps."""

    __slots__ = ("_arrays", "_numbers", "_rows", "_rules", "_stage", "before", "count")

    def __init__(self, before: PositionState) -> None:
        self.before, self._rules, self._stage = before, before.rules.code, before.stage.code
        found = scratch.rows
        first, end = generate(self._rules, before.situation.position.board, self._stage, found)
        self._rows, self.count = found[first:end].copy(), end - first
        self._arrays: dict[int, Counts] | None = None
        self._numbers: dict[Board, int] | None = None

    @property
    def spelt(self) -> Plays:
        return Plays(self.before.rules, self.before.situation.position, self._rows)

    def number_of(self, after: Position) -> int:
        """Of the play that leaves the men so, with the same side first."""
        if self._numbers is None:
            self._numbers = {board: number for number, board in enumerate(self.spelt.boards())}
        return self._numbers[after.board]

    def state_after(self, number: int) -> PositionState:
        board, task = after_play(self._rules, self._stage, self._rows, number, scratch.rows)
        return self.before.followed_by(Position(board), task)

    def arrays_after(self) -> Counts:
        arrays = np.empty((self.count, 2, COLUMNS), np.int8)
        write_rows_after(self._rules, self._stage, self._rows, scratch.rows, arrays)
        return arrays

    def array_after(self, number: int) -> Counts | None:
        """All are made at once, and each is given out only once, so that none need be copied."""
        if self._arrays is None:
            self._arrays = dict(enumerate(self.arrays_after()))
        return self._arrays.pop(number, None)

    def __reduce__(self) -> tuple[type, tuple[PositionState]]:
        return LegalPlays, (self.before,)
