"""Hints, evaluations, cube actions and rollouts of one position. Any number of threads may ask at once.

An equity is the mover's, in units of the cube as it stands; in a match, it is scaled like money.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal

import msgspec

from backroom.core.errors import BadInput
from backroom.engine.backgammon import answers
from backroom.engine.backgammon.depth import Depth, Rollout, depth_of
from backroom.engine.backgammon.engine import Engine
from backroom.library.arguments import of_type, several, text, whole
from backroom.library.legal_plays import LegalPlays
from backroom.library.position import Play, Position, state_of
from backroom.library.position_state import PositionState
from backroom.library.rounded_repr import RoundedRepr
from backroom.study.backgammon.advice import results_of


@dataclass(frozen=True, repr=False, kw_only=True)
class Chances(RoundedRepr):
    """From 0 to 1, without the cube. A win includes gammons, and a gammon includes backgammons."""

    win: float
    win_gammon: float
    win_backgammon: float
    lose_gammon: float
    lose_backgammon: float
    draw: float


@dataclass(frozen=True, repr=False, kw_only=True)
class Evaluation(RoundedRepr):
    """Of a position before the throw, if the mover does not double."""

    equity: float
    cubeless_equity: float
    chances: Chances


@dataclass(frozen=True, repr=False, kw_only=True)
class Hint(RoundedRepr):
    """A play and its worth."""

    play: Play
    equity: float
    chances: Chances = field(repr=False)
    plies: int | None = field(default=None, repr=False)  # in a search; plays far behind are left shallower
    error: float | None = None  # in a rollout, the standard error of the equity
    trials: int | None = None

    def _repr_svg_(self) -> str:
        return self.play._repr_svg_()


@dataclass(frozen=True, repr=False, kw_only=True)
class CubeAction(RoundedRepr):
    """The equities are scaled so that a passed double is worth 1."""

    verdict: str
    no_double: float
    take: float  # or the beaver, where that is the better answer
    double: bool = field(repr=False)
    accept: bool = field(repr=False)
    chances: Chances = field(repr=False)
    errors: tuple[float, float] | None = field(default=None, repr=False)  # in a rollout, of the two equities
    trials: int | None = None


def hint(position: Position | str, *, plies: int = 2, level: Literal["deep"] | None = None) -> list[Hint]:
    """The plays of the position's dice, best first. `plies` is 0 to 4, counted as GNU Backgammon does.

    The level "deep" takes the place of plies: it gives the likeliest plays a short rollout.
    """
    return _hints(state_of(position), checked_depth(plies, level))


def evaluate(position: Position | str, *, plies: int = 2, level: Literal["deep"] | None = None) -> Evaluation:
    """The mover's chances and equity before he throws. Any dice are ignored."""
    state = _before_a_throw(position)
    found = Engine(state.rules).evaluate(state.situation.position, state.stakes, checked_depth(plies, level))
    return Evaluation(equity=found.equity, cubeless_equity=found.cubeless_equity, chances=_chances(found.chances))


def cube_action(position: Position | str, *, plies: int = 2, level: Literal["deep"] | None = None) -> CubeAction:
    """Whether the mover should double before he throws, and whether the opponent should take."""
    return _cube_action(_before_a_throw(position), checked_depth(plies, level))


def rank_doublets(position: Position, *, plies: int = 2, level: Literal["deep"] | None = None) -> dict[int, Hint]:
    """Each die that the mover could name after a 2-1, with its best play, best first."""
    state = state_of(position)
    state.expect("name")
    ranked = Engine(state.rules).doublets(state.situation.position, state.stakes, checked_depth(plies, level))
    return {die: _hint(LegalPlays(state.named(die)), best) for die, best in ranked}


def roll_out_plays(
    position: Position | str,
    *,
    trials: int = 1296,
    seed: int = 0,
    plies: int = 0,
    truncate: int | None = None,
    stop_early: bool = True,
    candidates: Iterable[Play | str] | None = None,
) -> list[Hint]:
    """Plays the candidates out on all cores, best first. By default they are the likeliest plays.

    A trial is played at `plies`, to the end or for `truncate` throws. A play that is clearly beaten may stop early.
    """
    state, rollout = state_of(position), _rollout(trials, plies, truncate, seed, stop_early)
    if candidates is None:
        return _hints(state, rollout)
    given = several(candidates, "the candidates")
    return _hints(state, rollout, [text(str(play) if isinstance(play, Play) else play, "a play") for play in given])


def roll_out_cube(
    position: Position | str,
    *,
    trials: int = 1296,
    seed: int = 0,
    plies: int = 0,
    truncate: int | None = None,
    stop_early: bool = True,
) -> CubeAction:
    """The cube action by a rollout on all cores. It may stop early once the verdict is clear."""
    return _cube_action(_before_a_throw(position), _rollout(trials, plies, truncate, seed, stop_early))


def checked_depth(plies: int, level: str | None = None) -> Depth:
    return depth_of(whole(plies, "plies"), level if level is None else text(level, "the level"))


def _before_a_throw(position: Position | str) -> PositionState:
    state = state_of(position)
    if state.is_in_mid_turn:
        raise BadInput(f"The mover is in the middle of a turn ({state.task_text}), so ask for a hint.")
    return state


def _rollout(trials: int, plies: int, truncate: int | None, seed: int, stop_early: bool) -> Rollout:
    throws = None if truncate is None else whole(truncate, "truncate")
    stop_early = of_type(stop_early, bool, "stop_early", "True or False")
    return Rollout(whole(trials, "trials"), whole(plies, "plies"), throws, whole(seed, "the seed"), stop_early)


def _chances(chances: answers.Chances) -> Chances:
    return Chances(**msgspec.structs.asdict(chances))


def _hints(state: PositionState, depth: Depth, candidates: list[str] | None = None) -> list[Hint]:
    men, stage = state.situation.position, state.stage
    legal, only = LegalPlays(state), results_of(candidates, state.rules, men, stage)
    return [_hint(legal, entry) for entry in Engine(state.rules).plays(men, stage, state.stakes, depth, only=only)]


def _hint(legal: LegalPlays, ranked: answers.RankedPlay) -> Hint:
    return Hint(
        play=Play(legal, legal.number_of(ranked.play.after)),
        equity=ranked.equity,
        chances=_chances(ranked.chances),
        plies=None if ranked.sample else ranked.plies,
        error=ranked.sample.error if ranked.sample else None,
        trials=ranked.sample.trials if ranked.sample else None,
    )


def _cube_action(state: PositionState, depth: Depth) -> CubeAction:
    action = Engine(state.rules).cube(state.situation.position, state.stakes, depth)
    return CubeAction(
        verdict=action.verdict,
        no_double=action.no_double,
        take=action.take,
        double=action.double,
        accept=action.accept,
        chances=_chances(action.chances),
        errors=action.samples and (action.samples[0].error, action.samples[1].error),
        trials=action.samples and action.samples[1].trials,
    )
