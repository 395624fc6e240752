"""The compiled rules as Python sees them: legal plays, single steps, what follows a stage, and who has won."""

import threading
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, cached_property
from typing import Literal, overload

from backroom.core.errors import BadInput
from backroom.core.native.arrays import Ints
from backroom.core.records import Record
from backroom.games.backgammon.kernel import ending, stages
from backroom.games.backgammon.kernel.after_play import result_of_play
from backroom.games.backgammon.kernel.board import OFF, OTHER, WAIT, Board
from backroom.games.backgammon.kernel.generator import SOURCE_BITS, SOURCE_MASK, STEP_BITS, generate, new_rows
from backroom.games.backgammon.position import Position, opposite_points
from backroom.games.backgammon.variants import Rules

StageKind = Literal["roll", "named", "complement", "rung", "inherited"]
Task = Literal["turn", "extra_throw", "name"]
Trail = tuple[int, int]  # a play's steps, a byte each, and the mask of the enemy men that it hits or pins

_POINTS_AND_TRAY = (1 << WAIT) - 1
_KINDS: dict[StageKind, int] = {
    "roll": stages.ROLL,
    "named": stages.NAMED,
    "complement": stages.COMPLEMENT,
    "rung": stages.RUNG,
    "inherited": stages.INHERITED,
}
_KINDS_BY_CODE: dict[int, StageKind] = {code: kind for kind, code in _KINDS.items()} | {stages.FIRST_ROLL: "roll"}
_TASKS: dict[int, Task] = {stages.TURN: "turn", stages.EXTRA_THROW: "extra_throw", stages.NAME: "name"}


class Stage(Record, dict=True, gc=True):
    """Dice to be played as one play: a throw, or a doublet that a throw leads to."""

    high: int
    low: int
    steps: int
    kind: StageKind = "roll"
    first_throw: bool = False  # of the mover's game, which matters in Russian

    def __post_init__(self) -> None:
        if not 1 <= self.low <= self.high <= 6:
            raise BadInput(f"A die shows 1 to 6, so {self.high}-{self.low} cannot be thrown.")
        if not 1 <= self.steps <= stages.DOUBLET_STEPS:
            raise BadInput(f"A stage has 1 to 4 steps, not {self.steps}.")

    @classmethod
    def thrown(cls, one: int, other: int, first_throw: bool = False) -> "Stage":
        return cls(max(one, other), min(one, other), 4 if one == other else 2, "roll", first_throw)

    @classmethod
    def doublet(cls, kind: StageKind, die: int, steps: int = 4) -> "Stage":
        return cls(die, die, steps, kind)

    @property
    def dice(self) -> tuple[int, ...]:
        """One for each step."""
        return (self.high,) * self.steps if self.high == self.low else (self.high, self.low)

    @cached_property
    def code(self) -> int:
        kind = stages.FIRST_ROLL if self.first_throw and self.kind == "roll" else _KINDS[self.kind]
        return stages.pack_stage(kind, self.high, self.low, self.steps)


class Next(Record):
    """What follows a stage. Only a `turn` may begin with a double."""

    by_opponent: bool
    do: Task | Stage


class Step(Record):
    source: int
    target: int
    die: int
    hit: bool = False  # it hit or pinned a lone man


class Play(Record):
    steps: tuple[Step, ...]  # in an order that can be played
    after: Position  # with the same side first


class Plays(Sequence[Play]):
    """One play for each distinct result. A doublet can have thousands, so each is spelt out only when asked for."""

    def __init__(self, rules: Rules, before: Position, rows: Ints) -> None:
        self._code, self._before, self.rows = rules.code, before.board, rows

    def __len__(self) -> int:
        return len(self.rows)

    def __iter__(self) -> Iterator[Play]:
        return map(self._play, self.rows.tolist())

    @overload
    def __getitem__(self, index: int) -> Play: ...
    @overload
    def __getitem__(self, index: slice) -> list[Play]: ...
    def __getitem__(self, index: int | slice) -> Play | list[Play]:
        rows = self.rows[index].tolist()
        return list(map(self._play, rows)) if isinstance(index, slice) else self._play(rows)

    def after(self, index: int) -> Position:
        """The result of one play, without the work of listing its steps."""
        return Position(_board_of(self.rows[index].tolist()))

    def boards(self) -> list[Board]:
        """The result of each play."""
        return list(map(_board_of, self.rows.tolist()))

    def shifting(self, change: Mapping[int, int]) -> list[Play]:
        """Those that might give each place so many more men. It looks only at whether the numbers are odd."""
        odd = (self._before[0] ^ sum([men % 2 << place for place, men in change.items()])) & _POINTS_AND_TRAY
        return [self[at] for at, ones in enumerate(self.rows[:, 0].tolist()) if ones & _POINTS_AND_TRAY == odd]

    def trails(self) -> list[Trail]:
        """Each play's steps, still packed."""
        enemies = _free_men(self._before)
        return [
            (trail, (enemies & ~((ones | twos | fours | eights) & ~marks)) >> OTHER)
            for ones, twos, fours, eights, marks, trail in self.rows.tolist()
        ]

    def _play(self, row: list[int]) -> Play:
        after = _board_of(row)
        victims = (_free_men(self._before) & ~_free_men(after)) >> OTHER
        return Play(unpack_steps(self._code, (row[-1], victims)), Position(after))


def unpack_steps(rules_code: int, trail: Trail) -> tuple[Step, ...]:
    packed, victims = trail
    steps = [PLAIN_STEPS[byte] for byte in packed.to_bytes(_steps_in(packed))]
    for index, step in enumerate(steps if victims else ()):
        if step.target != OFF and (victim := victims & 1 << opposite_points(rules_code)[step.target]):
            victims &= ~victim
            steps[index] = HITTING_STEPS[step.die << SOURCE_BITS | step.source]
    return tuple(steps)


def _steps_in(packed: int) -> int:
    return (packed.bit_length() + STEP_BITS - 1) // STEP_BITS


def _step(byte: int, hit: bool) -> Step:
    source, die = byte & SOURCE_MASK, byte >> SOURCE_BITS
    return Step(source, max(min(source, WAIT) - die, OFF), die, hit)


# By a step's packed byte.
PLAIN_STEPS, HITTING_STEPS = ([_step(byte, hit) for byte in range(1 << STEP_BITS)] for hit in (False, True))


def _board_of(row: list[int]) -> Board:
    return row[0], row[1], row[2], row[3], row[4]


def _free_men(board: Board) -> int:
    return (board[0] | board[1] | board[2] | board[3]) & ~board[4]


class _Scratch(threading.local):
    """Each thread's room for the generator to work in."""

    def __init__(self) -> None:
        self.rows = new_rows()


scratch = _Scratch()


def legal_plays(rules: Rules, position: Position, stage: Stage) -> Plays:
    """Empty if nothing can be played."""
    rows = scratch.rows
    first, end = generate(rules.code, position.board, stage.code, rows)
    return Plays(rules, position, rows[first : end if first else 0].copy())


def following(rules: Rules, stage: Stage, steps_played: int) -> Next:
    task = stages.following(rules.code, stage.code, steps_played)
    return Next(bool(task & stages.BY_OPPONENT), unpack_task(task))


@cache
def unpack_task(code: int) -> Task | Stage:
    kind, high, low, steps = stages.unpack_stage(code)
    return _TASKS[kind] if kind in _TASKS else Stage(high, low, steps, _KINDS_BY_CODE[kind], kind == stages.FIRST_ROLL)


def points_won(rules: Rules, position: Position) -> int | None:
    """By the mover, who has just played, before the cube. 0 is a draw, and `None` means that the game goes on."""
    points = result_of_play(rules.code, position.board, scratch.rows)
    return None if points == ending.GOES_ON else max(points, 0)


def is_over(rules: Rules, position: Position) -> bool:
    """Whichever side played last."""
    return any(points_won(rules, side) is not None for side in (position, position.flipped()))
