"""A review's findings as the properties in which GNU Backgammon keeps its own analysis."""

from collections.abc import Callable, Iterable

from backroom.engine.backgammon.answers import Chances
from backroom.engine.backgammon.depth import DEEP
from backroom.engine.backgammon.stakes import Stakes
from backroom.study.backgammon.advice import Candidate
from backroom.study.backgammon.review.findings import Judgement, Mark
from backroom.study.backgammon.review.judge import doublers_equities

_MARKS: dict[Mark | None, str] = {None: "", "doubtful": "DO[]", "error": "BM[1]", "blunder": "BM[2]"}
_MARKS_FOR_NOT_DOUBLING: dict[Mark | None, str] = {None: "", "doubtful": "DC[]", "error": "BC[1]", "blunder": "BC[2]"}
_LUCKY, _VERY_LUCKY = 0.3, 0.6

Letters = Callable[[Iterable[tuple[int, int]]], str]
"""Writes a play's steps."""


def of_a_play(found: Judgement, held: Judgement | None, letters: Letters, side: int) -> str:
    """`held` is of the choice not to double that came before it, which has no node of its own."""
    properties = _cube(held) + _MARKS_FOR_NOT_DOUBLING[held.mark] if held else ""
    if found.made is not None and found.stakes and found.candidates[found.made].steps:
        plays = (f"[{letters(each.steps)} {_play(each, found, found.stakes)}]" for each in found.candidates)
        properties += f"A[{found.made}]{''.join(plays)}{_MARKS[found.mark]}"
    if (luck := found.luck) is None:
        return properties
    good_for = "B" if (luck > 0) == bool(side) else "W"
    return f"{properties}LU[{luck:.5f}]" + f"G{good_for}[{1 + (abs(luck) >= _VERY_LUCKY)}]" * (abs(luck) >= _LUCKY)


def of_a_cube_action(found: Judgement) -> str:
    return _cube(found) + _MARKS[found.mark]


def _play(play: Candidate, found: Judgement, stakes: Stakes) -> str:
    if not play.error:
        return f"E ver 3 {_figures(*_five(play.chances), play.equity)} {play.plies}C 0 1 0.000000 1"
    trials, terms = _rollout_terms(found)
    scores = _figures(play.equity, _cubeless(play.chances))
    return f"X ver 3 Score {scores} Trials {trials} {_rolled(play.chances, play.equity, play.error, stakes)} {terms}"


def _cube(found: Judgement) -> str:
    cube, stakes = found.cube, found.stakes
    if cube is None or stakes is None:
        return ""
    equities = cube.no_double, doublers_equities(cube.action)["take"]
    if not cube.errors or not any(cube.errors):
        held, taken = (_seven(cube.chances, equity, stakes) for equity in equities)
        return f"DA[E ver 3 {cube.plies}C 1 0.000000 1 {held} {taken}]"
    trials, terms = _rollout_terms(found)
    held, taken = (_rolled(cube.chances, *each, stakes) for each in zip(equities, cube.errors, strict=True))
    return f"DA[X ver 3 Eq Trials {trials} NoDouble {held} DoubleTake {taken} {terms}]"


def _rolled(chances: Chances, equity: float, error: float, stakes: Stakes) -> str:
    """Only the error of the equity with the cube is known."""
    spread = _as_stored(equity + error, stakes) - _as_stored(equity, stakes)
    return f"Output {_seven(chances, equity, stakes)} StdDev {_figures(0, 0, 0, 0, 0, 0, spread)}"


def _rollout_terms(found: Judgement) -> tuple[int, str]:
    kept = found.rollout if found.trials else None
    plies, truncate = (kept.trial_plies, kept.truncate) if kept else (DEEP.plies, DEEP.truncate)
    players = ("cube0", "cheq0", "cube1", "cheq1", "cubetrunc", "cheqtrunc")
    searches = " ".join(f"{name} ver 3 {plies}C 1 0.000000 0" for name in players)
    terms = f'SK 0 RC 1 1 0 1 0 {int(truncate is not None)} {truncate or 0} 0 0 0 "Backroom" 0 {searches}'
    return found.trials or DEEP.trials, terms


def _five(chances: Chances) -> tuple[float, ...]:
    return chances.win, chances.win_gammon, chances.win_backgammon, chances.lose_gammon, chances.lose_backgammon


def _seven(chances: Chances, equity: float, stakes: Stakes) -> str:
    return _figures(*_five(chances), _cubeless(chances), _as_stored(equity, stakes))


def _cubeless(chances: Chances) -> float:
    win, win_gammon, win_backgammon, lose_gammon, lose_backgammon = _five(chances)
    return 2 * win - 1 + win_gammon + win_backgammon - lose_gammon - lose_backgammon


def _as_stored(equity: float, stakes: Stakes) -> float:
    """In a match it is a chance of winning. That is by GNU Backgammon's usual table, so that it shows our equity."""
    from gvformat.met import eq2mwc  # it brings in pydantic, which every command would wait for

    return float(eq2mwc(equity, *stakes.away, stakes.cube, stakes.crawford)) if stakes.away else equity


def _figures(*figures: float) -> str:
    return " ".join(f"{figure:.7f}" for figure in figures)
