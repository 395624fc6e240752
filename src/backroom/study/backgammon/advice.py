"""The engine's answers in the form that is stored and shown. Equities and chances are the mover's."""

from collections.abc import Callable, Iterable
from typing import Annotated

import numpy as np
from msgspec import Meta
from msgspec.structs import astuple, replace

from backroom.core.errors import BadInput
from backroom.core.records import Record
from backroom.engine.backgammon.answers import Chances, CubeAction, RankedPlay
from backroom.engine.backgammon.depth import MOST_TRIALS
from backroom.engine.backgammon.engine import Engine
from backroom.engine.backgammon.questions import payoffs_at
from backroom.engine.backgammon.search.cube import CUBELESS, UNAVAILABLE
from backroom.engine.backgammon.search.root import value_chances
from backroom.engine.backgammon.stakes import HIGHEST_CUBE, Stakes
from backroom.games.backgammon.notation import read_play, write_play
from backroom.games.backgammon.plays import Play, Stage, Step, legal_plays
from backroom.games.backgammon.position import Position
from backroom.games.backgammon.variants import Rules

DECIMALS = 4
_HALVINGS = 11


class TakePoint(Record):
    """The chance of winning that a player needs in order to take a double.

    It holds at this score, and with the same share of each side's wins being gammons as in the position.
    """

    live: float  # with the usual worth of owning the cube
    dead: float  # if the taker could never redouble


def take_point(engine: Engine, stakes: Stakes, chances: Chances) -> TakePoint:
    """`stakes` and `chances` are the doubler's."""
    taken = replace(stakes, cube=min(2 * stakes.cube, HIGHEST_CUBE), owner="opponent", beaver=False)
    payoffs = payoffs_at(engine.rules, taken)
    wins = _shares(chances.win, chances.win_gammon, chances.win_backgammon)
    losses = _shares(chances.lose, chances.lose_gammon, chances.lose_backgammon)

    def is_a_take(takers_chance: float, lane: int) -> bool:
        sizes = [(win * (1 - takers_chance), loss * takers_chance) for win, loss in zip(wins, losses, strict=True)]
        equity: float = value_chances(payoffs, np.array([*sizes, (0, 0)], np.float32).ravel(), lane)
        if stakes.away:
            return engine.match_chance(taken, equity) < engine.match_chance(stakes, 1)
        return 2 * equity < 1

    live, dead = (_least(is_a_take, lane) for lane in (UNAVAILABLE, CUBELESS))
    return TakePoint(min(live, dead), dead)


def _shares(any_size: float, gammon: float, backgammon: float) -> tuple[float, float, float]:
    if any_size <= 0:
        return 1, 0, 0
    return max(1 - gammon / any_size, 0), min((gammon - backgammon) / any_size, 1), min(backgammon / any_size, 1)


def _least(holds: Callable[[float, int], bool], lane: int) -> float:
    low, high = 0.0, 1.0
    for _ in range(_HALVINGS):
        middle = (low + high) / 2
        low, high = (low, middle) if holds(middle, lane) else (middle, high)
    return round((low + high) / 2, 3)


class Candidate(Record, omit_defaults=True):
    play: str  # or the doublet to name; empty where nothing can be played
    steps: tuple[tuple[int, int], ...]  # each from and to
    after: str  # position text, the mover first
    equity: float
    chances: Chances
    plies: int
    error: float | None = None  # the standard error, if it was rolled out


class CubeAdvice(Record, omit_defaults=True):
    """Scaled so that a passed double is worth 1."""

    no_double: float
    take: float  # or the beaver, where that is the better answer
    verdict: str
    chances: Chances
    plies: int = 0
    take_point: TakePoint | None = None  # none where the mover may not double
    errors: tuple[float, float] | None = None  # of the two equities, if they were rolled out

    @property
    def action(self) -> CubeAction:
        return CubeAction(self.no_double, self.take, self.chances, beaver=self.verdict.endswith("beaver"))


class RollValue(Record):
    dice: tuple[int, int]
    best: Candidate


class CubeAtScore(Record):
    away: tuple[int, int] | None  # none for money
    cube: CubeAdvice


class Analysis(Record, omit_defaults=True):
    """Only what was asked for is present."""

    candidates: tuple[Candidate, ...] | None = None
    cube: CubeAdvice | None = None
    rolls: tuple[RollValue, ...] | None = None
    scores: tuple[CubeAtScore, ...] | None = None
    exact: bool = False  # it is a solved bear-off, so no deeper look would change it


class Rolled(Record):
    """A rollout so far."""

    trials: Annotated[int, Meta(ge=1, le=MOST_TRIALS)]
    analysis: Analysis


def candidate(ranked: RankedPlay, named: int | None = None) -> Candidate:
    play = ranked.play
    text = f"{named}-{named}" if named else write_play(play.steps)
    equity, error = round(ranked.equity, DECIMALS), ranked.sample.error if ranked.sample else None
    return Candidate(text, arrows_of(play.steps), str(play.after), equity, rounded(ranked.chances), ranked.plies, error)


def results_of(plays: Iterable[str] | None, rules: Rules, position: Position, stage: Stage) -> list[Position] | None:
    """Where plays that a user has written lead, if he has chosen any."""
    if plays is None:
        return None
    legal, results = legal_plays(rules, position, stage) or [Play((), position)], []
    for text in plays:
        try:
            results.append(read_play(text, legal).after)
        except BadInput as error:
            raise BadInput(f"Candidate {text[:40]!r}: {error}") from None
    return results


def arrows_of(steps: Iterable[Step]) -> tuple[tuple[int, int], ...]:
    return tuple((step.source, step.target) for step in steps)


def cube_advice(engine: Engine, stakes: Stakes, action: CubeAction, plies: int = 0) -> CubeAdvice:
    equities = round(action.no_double, DECIMALS), round(action.take, DECIMALS)
    point = None if action.barred else take_point(engine, stakes, action.chances)
    errors = action.samples and (action.samples[0].error, action.samples[1].error)
    return CubeAdvice(*equities, action.verdict, rounded(action.chances), plies, point, errors)


def rounded(chances: Chances) -> Chances:
    return Chances(*(round(chance, DECIMALS) for chance in astuple(chances)))
