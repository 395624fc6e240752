"""One question about one position, and its answer."""

from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from backroom.core.errors import BadInput
from backroom.core.records import Record
from backroom.engine.backgammon.depth import DEEPEST, LONGEST_TRIAL, Depth, Level, Rollout, depth_of
from backroom.engine.backgammon.endings import is_solvable
from backroom.engine.backgammon.engine import Engine
from backroom.engine.backgammon.rollout import TrialRunner
from backroom.engine.backgammon.stakes import Stakes
from backroom.games.backgammon.plays import Stage
from backroom.games.backgammon.position import Position
from backroom.games.backgammon.variants import Rules, Triple
from backroom.study.backgammon.advice import Analysis, Candidate, CubeAtScore, Rolled, RollValue, candidate, cube_advice
from backroom.study.backgammon.analysis.rollouts import merged

LISTED = 20
MOST_TRIALS = (72, 18, 2)  # in one question, by their plies; a longer rollout is several, with different seeds
MOST_CHOSEN = 6
MOVER_AWAY, OPPONENT_AWAY = (2, 3, 4, 5, 7), (1, 2, 3, 4, 5, 7)
_MOST_ROLLED = MOST_CHOSEN + 2  # a review adds the best play and the one that was made
_DEEPEST_FOR_MANY = 2  # where a question is 21 searches, or 31


class Effort(Record, kw_only=True, forbid_unknown_fields=True):
    """How hard to look."""

    plies: Annotated[int, Meta(ge=0, le=DEEPEST)] = 2
    level: Level | None = None  # in place of `plies`
    only: Annotated[tuple[str, ...], Meta(min_length=1, max_length=MOST_CHOSEN)] | None = None  # the results to judge
    trials: Annotated[int, Meta(ge=2, le=MOST_TRIALS[0])] | None = None  # rolls out `plays`, `name` or `cube`
    trial_plies: Annotated[int, Meta(ge=0, lt=len(MOST_TRIALS))] = 0
    truncate: Annotated[int, Meta(ge=1, le=LONGEST_TRIAL)] | None = None


class Question(Effort, kw_only=True):
    ask: Literal["plays", "name", "cube", "rolls", "scores"]
    position: str  # the mover first
    variant: str = "standard"
    triple: Triple = "home"
    bar_first: bool = False
    per_man: bool = False
    stakes: Stakes = Stakes()
    stage: Stage | None = None  # for `plays`
    also: str | None = None  # the result of a play that must be listed
    seed: Annotated[int, Meta(ge=0, lt=2**53)] = 0
    earlier: Rolled | None = None  # of the same rollout, which the answer then includes

    @property
    def rules(self) -> Rules:
        return Rules(self.variant, self.triple, self.bar_first, self.per_man)

    @property
    def depth(self) -> Depth:
        if self.trials is None:
            return depth_of(self.plies, self.level)
        if self.trials > (most := MOST_TRIALS[self.trial_plies]):
            raise BadInput(f"One question has at most {most} trials at that depth; ask again with another seed.")
        rollout = Rollout(self.trials, self.trial_plies, self.truncate, self.seed, stop_early=False)
        return depth_of(self.plies, self.level, rollout)

    @property
    def trials_in_all(self) -> int:
        return self.trials + (self.earlier.trials if self.earlier else 0) if self.trials else 0

    @property
    def men(self) -> Position:
        return Position.parse(self.position, self.rules.variant)


def analyse(question: Question) -> Analysis:
    analysis = _answer(question)
    if question.earlier and question.trials:
        analysis = merged(question.earlier, Rolled(question.trials, analysis), question.stakes)
    return replace(analysis, exact=question.depth != 0 and is_solvable(question.rules.code, question.men.board))


def _answer(question: Question) -> Analysis:
    engine, position, stakes = Engine(question.rules, runner=TrialRunner(threads=1)), question.men, question.stakes
    shallower = min(question.plies, _DEEPEST_FOR_MANY)
    match question.ask:
        case "plays":
            return Analysis(candidates=_plays(engine, question))
        case "name":
            named = engine.doublets(position, stakes, question.depth)
            return Analysis(candidates=tuple(candidate(best, die) for die, best in named))
        case "rolls":
            rolls = engine.rolls(position, stakes, shallower)
            return Analysis(rolls=tuple(RollValue(dice, candidate(best)) for dice, best in rolls.items()))
        case "scores":
            cubes = [(each, engine.cube(position, each, shallower)) for each in _at_other_scores(stakes)]
            return Analysis(
                scores=tuple(CubeAtScore(at.away, cube_advice(engine, at, cube, shallower)) for at, cube in cubes)
            )
    return Analysis(cube=cube_advice(engine, stakes, engine.cube(position, stakes, question.depth), question.plies))


def _plays(engine: Engine, question: Question) -> tuple[Candidate, ...]:
    stage, position, variant = question.stage, question.men, engine.rules.variant
    if stage is None:
        raise BadInput("Plays need a stage: the dice to be played.")
    is_a_throw = stage == Stage.thrown(stage.high, stage.low, stage.first_throw)
    if not is_a_throw and not (variant.has_stages and stage.kind != "roll" and stage.high == stage.low):
        raise BadInput(f"{variant.name} has no such stage.")
    chosen, made = question.only, question.also
    if question.earlier and (rolled := question.earlier.analysis.candidates):
        chosen, made = tuple(each.after for each in rolled[:_MOST_ROLLED]), None
    also = None if made is None else Position.parse(made, variant)
    only = [Position.parse(after, variant) for after in chosen] if chosen else None
    ranked = engine.plays(position, stage, question.stakes, question.depth, limit=LISTED, also=also, only=only)
    return tuple(map(candidate, ranked))


def _at_other_scores(stakes: Stakes) -> list[Stakes]:
    """An opponent who needs 1 is past the Crawford game."""
    cube = 1 if stakes.owner == "centre" else stakes.cube
    in_match = Stakes(cube=cube, owner=stakes.owner, limit=stakes.limit)
    at_scores = [replace(in_match, away=(mine, theirs)) for mine in MOVER_AWAY for theirs in OPPONENT_AWAY]
    return [in_match if stakes.away else stakes, *at_scores]
