"""Chooses a play without looking ahead: the rough network prunes, and the full one judges what is left."""

from backroom.core.native.compiler import inlined, kernel
from backroom.engine.tables.bear_off import is_plain_bear_off
from backroom.engine.tables.lanes import lane, zeros
from backroom.engine.tables.network.forward import prepare, rough_equity, rough_readout
from backroom.engine.tables.outcomes import LOSS, LOSS_GAMMON, WIN, WIN_GAMMON
from backroom.engine.tables.search.cube import CUBELESS, payoff
from backroom.engine.tables.search.desk import RULES, Desk, cube_lane_of
from backroom.engine.tables.search.leaves import Value, judge
from backroom.games.tables.kernel.board import Board, board_at
from backroom.games.tables.kernel.ending import GOES_ON, verdict
from backroom.games.tables.kernel.flags import STAGES
from backroom.games.tables.kernel.generator import TRAIL, generate, steps_in
from backroom.games.tables.kernel.stages import NAME, NAMED, OPPONENTS_TURN, doublet, following

Sieve = tuple[int, float]
"""The most plays that the full network sees, and how far behind the rough best each may be."""

Choice = tuple[Board, int, Value]
"""The board after a play, the task that follows it, and their value."""

_SURE, _SEEN = 99.0, -99.0
_TIE_BREAK = 0.05


@inlined
def _merit(value: Value, cube_lane: int) -> float:
    """Plays that all end in a dropped double are equal, but the other states of the cube need the best of them."""
    return lane(value[1], cube_lane) + _TIE_BREAK * lane(value[1], CUBELESS)


@inlined
def task_after(desk: Desk, stage: int, row: int) -> int:
    rules = desk.terms[RULES]
    return following(rules, stage, steps_in(desk.found[row, TRAIL])) if rules & STAGES else OPPONENTS_TURN


@kernel
def score_roughly(desk: Desk, stage: int, side: int, first: int, end: int) -> None:
    rules, pays = desk.terms[RULES], payoff(desk.payoffs, side, 0)
    unit = 2 / (lane(pays, WIN) - lane(pays, LOSS))
    gammon_won, gammon_lost = lane(pays, WIN_GAMMON) - lane(pays, WIN), lane(pays, LOSS) - lane(pays, LOSS_GAMMON)
    readout = rough_readout(desk.network, gammon_won * unit, gammon_lost * unit)
    for row in range(first, end):
        after = board_at(desk.found, row)
        if verdict(rules, after) == GOES_ON:
            desk.scores[row] = rough_equity(desk.network, rules, after, task_after(desk, stage, row), readout)
        else:
            desk.scores[row] = _SURE


@inlined
def take_best_scored(desk: Desk, first: int, end: int) -> tuple[int, float]:
    """The row and its score, which is then struck out."""
    best, top = first, desk.scores[first]
    for row in range(first + 1, end):
        if desk.scores[row] > top:
            best, top = row, desk.scores[row]
    desk.scores[best] = _SEEN
    return best, top


@kernel
def best_play(desk: Desk, board: Board, stage: int, side: int, sieve: Sieve) -> Choice:
    rules, cube_lane, (most, margin) = desk.terms[RULES], cube_lane_of(desk, side), sieve
    prepare(desk.network, board)
    first, end = generate(rules, board, stage, desk.found)
    prunes = end - first > 1 and not is_plain_bear_off(rules, board)
    if prunes:
        score_roughly(desk, stage, side, first, end)

    best, best_value, floor = first, (zeros(), zeros() - 1e9), _SEEN
    for row in range(first, min(end, first + most) if prunes else end):
        if prunes:
            row, score = take_best_scored(desk, first, end)
            if score < floor:
                break
            floor = max(floor, score - margin) if score < _SURE else floor
        value = judge(desk, board_at(desk.found, row), task_after(desk, stage, row), side)
        if _merit(value, cube_lane) > _merit(best_value, cube_lane):
            best, best_value = row, value
    return board_at(desk.found, best), task_after(desk, stage, best), best_value


@kernel
def best_action(desk: Desk, board: Board, task: int, side: int, sieve: Sieve) -> Choice:
    """Plays a stage, or names the best doublet and plays that."""
    if task != NAME:
        return best_play(desk, board, task, side, sieve)
    cube_lane, best = cube_lane_of(desk, side), best_play(desk, board, doublet(NAMED, 1), side, sieve)
    for die in range(2, 7):
        choice = best_play(desk, board, doublet(NAMED, die), side, sieve)
        if _merit(choice[2], cube_lane) > _merit(best[2], cube_lane):
            best = choice
    return best
