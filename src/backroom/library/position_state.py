"""What lies behind a public `Position`, and the keywords of `Position(...)` that describe it."""

from functools import cache
from typing import Literal, TypedDict

import msgspec
from msgspec.structs import replace

from backroom.core.errors import BadInput
from backroom.core.records import Record
from backroom.engine.backgammon.stakes import LONGEST_MATCH, Owner, Stakes
from backroom.games.backgammon.kernel.after_play import NOTHING
from backroom.games.backgammon.kernel.board import MOST_MEN, WAIT
from backroom.games.backgammon.kernel.stages import BY_OPPONENT
from backroom.games.backgammon.options import ScoringOptions
from backroom.games.backgammon.plays import Stage, is_over, points_won, unpack_task
from backroom.games.backgammon.position import Position
from backroom.games.backgammon.terms import Terms
from backroom.games.backgammon.variants import VARIANTS, Rules, Variant, variant_named
from backroom.library import arguments
from backroom.study.backgammon.position_ids import read_situation
from backroom.study.backgammon.situation import Situation

Due = Literal["throw", "extra-throw", "play", "name", "nothing"]

_DUE: dict[str, Due] = {"turn": "throw", "extra_throw": "extra-throw", "name": "name"}
_OTHERS_VIEW: dict[Owner, Owner] = {"centre": "centre", "mover": "opponent", "opponent": "mover"}
_WORDS: dict[Due, str] = {"throw": "to throw", "extra-throw": "to throw again", "name": "to name a doublet"}
_INSTEAD: dict[Due, str] = {
    "play": "The mover has dice to play.",
    "name": "The mover has a doublet to name, as in position.name_doublet(6).",
    "nothing": "The game is already over in that position.",
}


class PositionState(Record):
    """The men, the stakes, the rules, and what the mover has to do."""

    rules: Rules
    situation: Situation  # without dice
    task: Stage | Due = "throw"
    cubeless: bool = False

    @property
    def due(self) -> Due:
        return "play" if isinstance(self.task, Stage) else self.task

    @property
    def stage(self) -> Stage:
        if not isinstance(self.task, Stage):
            raise self._refusal()
        return self.task

    @property
    def is_in_mid_turn(self) -> bool:
        return self.task.kind != "roll" if isinstance(self.task, Stage) else self.task == "name"

    @property
    def has_cube(self) -> bool:
        return self.rules.variant.cube and not self.cubeless and not self.situation.crawford

    @property
    def stakes(self) -> Stakes:
        return replace(self.situation.stakes, cubeless=self.cubeless)

    @property
    def points(self) -> int | None:
        """What the mover has won, before the cube, once the game is over."""
        if self.task != "nothing":
            return None
        men = self.situation.position
        lost = points_won(self.rules, men.flipped())
        return points_won(self.rules, men) if lost is None else -lost

    @property
    def task_text(self) -> str:
        if not isinstance(self.task, Stage):
            return _WORDS.get(self.task, "the game is over")
        stage = self.task
        later = "" if stage.kind == "roll" else f" ({stage.kind}, {stage.steps} step{'s' * (stage.steps > 1)})"
        return f"{stage.high}-{stage.low}{later} to play"

    def checked(self) -> "PositionState":
        """For one that a caller has put together."""
        situation, variant = self.situation, self.rules.variant
        if not 0 <= situation.length <= LONGEST_MATCH:
            raise BadInput(f"A match is to at most {LONGEST_MATCH} points, or 0 for money, not {situation.length}.")
        if min(situation.score) < 0 and situation.length:
            raise BadInput("A match's score cannot be below 0.")
        if self.stakes.cube > 1 and not variant.cube:
            raise BadInput(f"{variant.name} is played without a cube.")
        return self

    def thrown(self, one: int, other: int, first_throw: bool | None = None) -> "PositionState":
        """Dice that have just been thrown are picked up again."""
        if self.task != "throw" and (self.is_in_mid_turn or self.task == "nothing"):
            raise self._refusal()
        situation = replace(self.situation, doubled=False) if self.situation.doubled else self.situation
        if first_throw is None:
            first_throw = situation.position.men(WAIT) == MOST_MEN
        return PositionState(self.rules, situation, _thrown(one, other, first_throw), self.cubeless)

    def named(self, die: int) -> "PositionState":
        self.expect("name")
        return replace(self, task=Stage.doublet("named", die))

    def followed_by(self, men: Position, task: int) -> "PositionState":
        """After a play, given the compiled rules' task and the men as they stand for whoever has that task."""
        situation = self._turned(men) if task & BY_OPPONENT else replace(self.situation, position=men)
        return PositionState(self.rules, situation, _task_of(task), self.cubeless)

    def flipped(self) -> "PositionState":
        """With the opponent about to throw."""
        situation = self._turned(self.situation.position.flipped())
        return replace(self, situation=situation, task="nothing" if self.task == "nothing" else "throw")

    def expect(self, *due: Due) -> None:
        if self.due not in due:
            raise self._refusal()

    def _turned(self, men: Position) -> Situation:
        old = self.situation
        owner, score, on_top = _OTHERS_VIEW[old.owner], (old.score[1], old.score[0]), not old.mover_on_top
        return replace(old, position=men, owner=owner, score=score, doubled=False, mover_on_top=on_top)

    def _refusal(self) -> BadInput:
        return BadInput(_INSTEAD.get(self.due, "The mover has to roll first, as in position.roll(3, 1)."))


_thrown = cache(Stage.thrown)


@cache
def _task_of(code: int) -> Stage | Due:
    if code & ~BY_OPPONENT == NOTHING:
        return "nothing"
    task = unpack_task(code)
    return task if isinstance(task, Stage) else _DUE[task]


class Setting(TypedDict, total=False):
    """Each is told from the mover's side."""

    dice: tuple[int, int] | None
    turn: int
    cube: int
    owner: Literal["centre", "mover", "opponent"]
    cube_limit: int | None
    length: int
    score: tuple[int, int]
    crawford: bool
    jacoby: bool
    beaver: bool
    cubeless: bool
    triple: Literal["home", "bar", "off"]
    bar_first: bool
    per_man: bool


_NUMBERS, _PAIRS = ("turn", "cube", "cube_limit", "length"), ("dice", "score")
_OF_SITUATION = ("cube", "owner", "cube_limit", "length", "score", "crawford", "jacoby", "beaver")
_OF_RULES = ("triple", "bar_first", "per_man")


def read_state(text: str | None, variant_key: str) -> PositionState:
    if isinstance(text, str) and text in VARIANTS:
        raise BadInput(f"A variant is given by its keyword, as in Position(variant={text!r}).")
    variant = variant_named(arguments.text(variant_key, "the variant"))
    text = variant.start if text is None else arguments.text(text, "a position")
    return state_from(variant, read_situation(text, variant))


def state_from(variant: Variant, situation: Situation) -> PositionState:
    state = PositionState(Terms(variant.key).rules, replace(situation, dice=None))
    if is_over(state.rules, situation.position):
        return replace(state, task="nothing")
    return state.thrown(*situation.dice) if situation.dice else state


def changed(state: PositionState, given: Setting) -> PositionState:
    if not given:
        return state.checked()
    setting = _checked(given)
    if (turn := setting.get("turn", state.situation.mover_on_top)) not in (0, 1):
        raise BadInput(f"The turn is 0 or 1, not {turn}.")
    rules = replace(state.rules, **_only(setting, _OF_RULES))
    ScoringOptions(triple=rules.triple, bar_first=rules.bar_first, per_man=rules.per_man).filled(rules.variant)
    situation = replace(state.situation, mover_on_top=bool(turn), **_only(setting, _OF_SITUATION))
    state = PositionState(rules, situation, state.task, setting.get("cubeless", state.cubeless)).checked()
    if dice := setting.get("dice"):
        return state.thrown(*dice)
    return replace(state, task="throw") if "dice" in setting and state.due == "play" else state


def setting_of(state: PositionState) -> dict[str, object]:
    """The keywords that differ from their defaults."""
    task, situation = state.task, state.situation
    setting: dict[str, object] = {
        "dice": (task.high, task.low) if isinstance(task, Stage) and task.kind == "roll" else None,
        "turn": int(situation.mover_on_top),
        **{name: getattr(situation, name) for name in _OF_SITUATION},
        "cubeless": state.cubeless,
        **{name: getattr(state.rules, name) for name in _OF_RULES},
    }
    usual = {"cube": 1, "owner": "centre", "score": (0, 0), "triple": "home"}
    return {name: value for name, value in setting.items() if value and value != usual.get(name)}


def _checked(given: Setting) -> Setting:
    plain: dict[str, object] = dict(given)
    for name, value in given.items():
        if name not in Setting.__annotations__:
            raise BadInput(f"A position has no {name[:40]!r}; choose from {', '.join(Setting.__annotations__)}.")
        if name in _NUMBERS and (value is not None or name != "cube_limit"):
            plain[name] = arguments.whole(value, f"the {name}")
        elif name in _PAIRS and value is not None:
            plain[name] = arguments.pair(value, f"the {name}")
    try:
        return msgspec.convert(plain, Setting)
    except msgspec.ValidationError as error:
        raise BadInput(f"That does not suit a position: {error}.") from None


def _only(setting: Setting, names: tuple[str, ...]) -> dict[str, object]:
    return {name: value for name, value in setting.items() if name in names}
