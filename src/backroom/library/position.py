"""A position of any backgammon variant, and its plays."""

from itertools import repeat
from typing import Any, Literal, Unpack

import numpy as np
from msgspec.structs import replace
from numpy.typing import DTypeLike, NDArray

from backroom.core.errors import BadInput
from backroom.core.records import Record
from backroom.games.backgammon.notation import read_play, write_play
from backroom.library import arguments
from backroom.library.columns import COLUMNS, write_rows
from backroom.library.diagram import svg_of, text_of
from backroom.library.legal_plays import LegalPlays
from backroom.library.position_state import Due, PositionState, Setting, changed, read_state, setting_of
from backroom.study.backgammon.gnu_id import write_gnu_id
from backroom.study.backgammon.position_ids import has_ids
from backroom.study.backgammon.situation import Situation
from backroom.study.backgammon.xgid import write_xgid

_new = object.__new__


class Position:
    """The men, dice, cube and score, all told from the side of the mover, who is the next to act. It never changes.

    `source` is position text, an XGID, a GNU ID or another position, and by default the variant's start. Keywords
    override what it says: dice, turn, cube, owner, cube_limit, length, score, crawford, jacoby, beaver, cubeless,
    triple, bar_first and per_man.
    """

    __slots__ = ("_source",)

    def __init__(
        self, source: "str | Position | None" = None, variant: str | None = None, **setting: Unpack[Setting]
    ) -> None:
        if not isinstance(source, Position):
            state = read_state(source, "standard" if variant is None else variant)
        elif variant in (None, source.variant):
            state = source._state
        else:
            raise BadInput(f"That position is of {source.variant}; give its text to read it as another variant.")
        self._source: PositionState | Play = changed(state, setting)

    @property
    def _state(self) -> PositionState:
        """A play's result is not worked out until it is needed, since most go only into an array."""
        source = self._source
        if isinstance(source, Play):
            source = self._source = source._among.state_after(source._number)
        return source

    @property
    def variant(self) -> str:
        return self._state.rules.key

    @property
    def text(self) -> str:
        """The men alone, the mover's first."""
        return str(self._state.situation.position)

    @property
    def xgid(self) -> str:
        return write_xgid(self._for_an_id())

    @property
    def gnu_id(self) -> str:
        return write_gnu_id(self._for_an_id())

    @property
    def turn(self) -> int:
        """Which side the mover is: 0 is drawn white, and 1 black."""
        return int(self._state.situation.mover_on_top)

    @property
    def due(self) -> Due:
        """What the mover must do next. Once the game is over, it is "nothing"."""
        return self._state.due

    @property
    def dice(self) -> tuple[int, ...]:
        """One for each step that is due, so a doublet gives four."""
        return self._state.stage.dice if self.due == "play" else ()

    @property
    def cube(self) -> int:
        return self._state.situation.cube

    @property
    def owner(self) -> Literal["centre", "mover", "opponent"]:
        return self._state.situation.owner

    @property
    def length(self) -> int:
        """Of the match; 0 is money play."""
        return self._state.situation.length

    @property
    def score(self) -> tuple[int, int]:
        return self._state.situation.score

    @property
    def crawford(self) -> bool:
        return self._state.situation.crawford

    @property
    def pips(self) -> tuple[int, int]:
        men = self._state.situation.position
        return men.pips, men.flipped().pips

    @property
    def result(self) -> int | None:
        """What the mover has won, before the cube: -2 is a lost gammon and 0 a draw. `None` while the game goes on."""
        return self._state.points

    def roll(self, one: int, other: int, *, first_throw: bool | None = None) -> "Position":
        """With these dice to play. By default it is a first throw, as Russian has, if all the mover's men wait."""
        one, other = arguments.whole(one, "a die"), arguments.whole(other, "a die")
        return position_at(self._state.thrown(one, other, None if first_throw is None else bool(first_throw)))

    def name_doublet(self, die: int) -> "Position":
        """With the doublet to play that the mover names after a 2-1."""
        return position_at(self._state.named(arguments.whole(die, "a die")))

    def plays(self) -> "list[Play]":
        """One for each distinct result of the dice. If no man can move, the one play has no steps."""
        legal = LegalPlays(self._state)
        return list(map(Play, repeat(legal), range(legal.count)))

    def array_after_plays(self) -> NDArray[np.int8]:
        """What `numpy.array([play.after for play in position.plays()])` gives, but far sooner."""
        return LegalPlays(self._state).arrays_after()

    def play(self, play: "Play | str") -> "Position":
        """The position after a play, such as "8/5 6/5", from the side of whoever acts next."""
        if isinstance(play, Play) and play._among.before == self._state:
            return play.after
        notation = arguments.text(str(play) if isinstance(play, Play) else play, "a play", "text or a Play")
        legal = LegalPlays(self._state)
        return position_at(legal.state_after(legal.number_of(read_play(notation, legal.spelt).after)))

    def flipped(self) -> "Position":
        """The same men, cube and score, with the opponent about to throw."""
        return position_at(self._state.flipped())

    def svg(self) -> str:
        return svg_of(self._state)

    _repr_svg_ = svg

    def _for_an_id(self) -> Situation:
        variant = self._state.rules.variant
        if not has_ids(variant):
            raise BadInput(f"An ID cannot hold a position of {variant.name}; use its text.")
        return replace(self._state.situation, dice=self.dice[:2] or None)

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        source = self._source
        rows = source._among.array_after(source._number) if type(source) is Play else None
        if rows is None:
            write_rows(self._state.situation.position.board, rows := np.empty((2, COLUMNS), np.int8))
        return rows if dtype is None else rows.astype(dtype)

    def __reduce__(self) -> tuple[Any, ...]:
        return position_at, (self._state,)

    def __eq__(self, other: object) -> bool:
        return self._state == other._state if isinstance(other, Position) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._state)

    def __str__(self) -> str:
        return text_of(self._state)

    def __repr__(self) -> str:
        setting = setting_of(self._state)
        words = [repr(self.text), *([] if self.variant == "standard" else [repr(self.variant)])]
        call = f"Position({', '.join([*words, *(f'{name}={value!r}' for name, value in setting.items())])})"
        return call if self.due in ("throw", "nothing") or "dice" in setting else f"<{call}, {self._state.task_text}>"


class Play(Record):  # which is made several times as fast as a plain object
    """One of a position's legal plays. Its `str` is the usual notation."""

    _among: LegalPlays
    _number: int

    @property
    def steps(self) -> tuple[tuple[int, int], ...]:
        """Each from and to, in an order that can be played. 0 is off, 25 is waiting, and 26 is the bar."""
        return tuple([(step.source, step.target) for step in self._among.spelt[self._number].steps])

    @property
    def after(self) -> Position:
        """From the side of whoever acts next."""
        position = _new(Position)
        position._source = self
        return position

    def _repr_svg_(self) -> str:
        return svg_of(self._among.before, self._among.spelt[self._number].steps)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Play):
            return NotImplemented
        return self._number == other._number and self._among.before == other._among.before

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return hash((self._among.before, self._number))

    def __str__(self) -> str:
        return write_play(self._among.spelt[self._number].steps)

    def __repr__(self) -> str:
        return f"<Play {str(self) or 'with no steps'}>"


def position_at(state: PositionState) -> Position:
    position = _new(Position)
    position._source = state
    return position


def state_of(position: Position | str) -> PositionState:
    """Text is taken for backgammon."""
    if not isinstance(position, Position):
        position = Position(arguments.text(position, "a position", "text or a Position"))
    return position._state
