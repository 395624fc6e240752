"""Chooses a play without looking ahead: the rough network prunes, and the full one judges what is left."""

from backroom.core.native.compiler import inlined, kernel
from backroom.core.native.simd import lane, zeros
from backroom.engine.backgammon.bear_off import is_plain_bear_off
from backroom.engine.backgammon.network.forward import prepare, rough_equity, rough_readout
from backroom.engine.backgammon.outcomes import LOSS, LOSS_GAMMON, WIN, WIN_GAMMON
from backroom.engine.backgammon.phases import is_race
from backroom.engine.backgammon.search.context import RULES, SearchContext, cube_lane_of
from backroom.engine.backgammon.search.cube import CUBELESS, payoff
from backroom.engine.backgammon.search.leaves import Value, judge
from backroom.games.backgammon.kernel.board import OFF, Board, board_at, men
from backroom.games.backgammon.kernel.ending import GOES_ON, verdict
from backroom.games.backgammon.kernel.flags import STAGES
from backroom.games.backgammon.kernel.generator import TRAIL, generate, steps_in
from backroom.games.backgammon.kernel.stages import NAME, NAMED, OPPONENTS_TURN, doublet, following

Sieve = tuple[int, float]
"""The most plays that the full network sees, and how far behind the rough best each may be."""

Choice = tuple[Board, int, Value]
"""The board after a play, the task that follows it, and their value."""

_SURE, _SEEN = 1e18, -1e18
_TIE_BREAK = 0.05
_MOSTLY_OFF = 7


@inlined
def merit(value: Value, cube_lane: int) -> float:
    """Plays that all end in a dropped double are equal, but the other states of the cube need the best of them."""
    return lane(value[1], cube_lane) + _TIE_BREAK * lane(value[1], CUBELESS)


@inlined
def task_after(context: SearchContext, stage: int, row: int) -> int:
    rules = context.terms[RULES]
    return following(rules, stage, steps_in(context.found[row, TRAIL])) if rules & STAGES else OPPONENTS_TURN


@kernel
def score_roughly(context: SearchContext, stage: int, side: int, first: int, end: int) -> None:
    rules, pays = context.terms[RULES], payoff(context.payoffs, side, 0)
    unit = 2 / (lane(pays, WIN) - lane(pays, LOSS))
    gammon_won, gammon_lost = lane(pays, WIN_GAMMON) - lane(pays, WIN), lane(pays, LOSS) - lane(pays, LOSS_GAMMON)
    readout = rough_readout(context.network, gammon_won * unit, gammon_lost * unit)
    for row in range(first, end):
        after = board_at(context.found, row)
        if verdict(rules, after) == GOES_ON:
            context.scores[row] = rough_equity(context.network, rules, after, task_after(context, stage, row), readout)
        else:
            context.scores[row] = _SURE


@inlined
def take_best_scored(context: SearchContext, first: int, end: int) -> tuple[int, float]:
    """The row and its score, which is then struck out."""
    best, top = first, context.scores[first]
    for row in range(first + 1, end):
        if context.scores[row] > top:
            best, top = row, context.scores[row]
    context.scores[best] = _SEEN
    return best, top


@kernel
def best_play(context: SearchContext, board: Board, stage: int, side: int, sieve: Sieve) -> Choice:
    rules, cube_lane, (most, margin) = context.terms[RULES], cube_lane_of(context, side), sieve
    prepare(context.network, rules, board)
    first, end = generate(rules, board, stage, context.found)
    # The rough network is too rough for the last men, and they have few plays.
    is_ending = is_plain_bear_off(rules, board) or (men(board, OFF) >= _MOSTLY_OFF and is_race(rules, board))
    prunes = end - first > 1 and not is_ending
    if prunes:
        score_roughly(context, stage, side, first, end)

    best, best_value, floor = first, (zeros(), zeros() + _SEEN), _SEEN
    for row in range(first, min(end, first + most) if prunes else end):
        if prunes:
            row, score = take_best_scored(context, first, end)
            if score < floor:
                break
            floor = max(floor, score - margin) if score < _SURE else floor
        value = judge(context, board_at(context.found, row), task_after(context, stage, row), side)
        if merit(value, cube_lane) > merit(best_value, cube_lane):
            best, best_value = row, value
    return board_at(context.found, best), task_after(context, stage, best), best_value


@kernel
def best_action(context: SearchContext, board: Board, task: int, side: int, sieve: Sieve) -> Choice:
    """Plays a stage, or names the best doublet and plays that."""
    if task != NAME:
        return best_play(context, board, task, side, sieve)
    cube_lane, best = cube_lane_of(context, side), best_play(context, board, doublet(NAMED, 1), side, sieve)
    for die in range(2, 7):
        choice = best_play(context, board, doublet(NAMED, die), side, sieve)
        if merit(choice[2], cube_lane) > merit(best[2], cube_lane):
            best = choice
    return best
