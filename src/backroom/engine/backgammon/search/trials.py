"""Plays a position out many times, with the cube, and takes the luck of each throw out of the result."""

from backroom.core.native.arrays import Floats, Ints
from backroom.core.native.chance import below
from backroom.core.native.compiler import entry, inlined, kernel
from backroom.core.native.simd import NARROW, Narrow, lane, narrow, store, swap_pairs, with_lane, zeros
from backroom.engine.backgammon.bear_off import is_plain_bear_off
from backroom.engine.backgammon.network.forward import prepare
from backroom.engine.backgammon.outcomes import LOSS, OUTCOMES, WIN, final_chances
from backroom.engine.backgammon.search.choice import Choice, best_action, merit, take_best_scored, task_after
from backroom.engine.backgammon.search.context import (
    CUBE_LANE,
    DOUBLINGS,
    QUESTION,
    RULES,
    SHORTLIST,
    SearchContext,
    cube_lane_of,
)
from backroom.engine.backgammon.search.cube import (
    CENTRED,
    CUBELESS,
    OWNED,
    UNAVAILABLE,
    if_taken,
    may_double,
    settled,
    turn_cube,
)
from backroom.engine.backgammon.search.leaves import Value, judge
from backroom.engine.backgammon.search.luck import throw_among_all
from backroom.engine.backgammon.search.tree import REPLIES, doubles_stake, is_first_throw, look_ahead
from backroom.games.backgammon.kernel.board import PLANES, Board, board_at, flip, put_board, same
from backroom.games.backgammon.kernel.ending import DRAWN, GOES_ON, is_deadlocked, verdict
from backroom.games.backgammon.kernel.generator import generate
from backroom.games.backgammon.kernel.stages import BY_OPPONENT, EXTRA_THROW, NAME, NAMED, TURN, doublet, thrown

EQUITY = OUTCOMES  # a result is a row of chances with the equity in its spare lane
SET_THROWS = 8  # a trial's dice are a row: a seed, and then its first throws, each from 0 to 35
SHORTLIST_MARGIN = 0.08

_HOLDS, _TAKEN, _BEAVERED, _DROPPED = range(4)


@inlined
def _as_result(context: SearchContext, value: Value, side: int, stake: int) -> Narrow:
    """From side 0's point of view."""
    equity = stake * lane(value[1], cube_lane_of(context, side))
    return with_lane(swap_pairs(value[0]), EQUITY, -equity) if side else with_lane(value[0], EQUITY, equity)


@inlined
def _could_double(context: SearchContext, side: int) -> bool:
    return cube_lane_of(context, side) in (OWNED, CENTRED) and may_double(context.payoffs, side, 0)


@kernel
def _cube_action(context: SearchContext, side: int, equities: Narrow) -> int:
    taken, cashed = if_taken(context.payoffs, side, equities, 0), context.payoffs[side, 0, WIN]
    if min(taken, cashed) < lane(equities, cube_lane_of(context, side)):
        return _HOLDS
    if taken >= cashed:
        return _DROPPED
    return _BEAVERED if taken < lane(equities, 2 + UNAVAILABLE) else _TAKEN


@kernel
def _give_cube(context: SearchContext, taker: int) -> None:
    turn_cube(context.payoffs)
    context.terms[CUBE_LANE] = UNAVAILABLE if taker else OWNED
    context.terms[QUESTION] += 1


@kernel
def _shortlist(context: SearchContext, board: Board, stage: int, side: int) -> int:
    """Lists the plays that are close at 0 plies, and counts them."""
    rules, cube_lane = context.terms[RULES], cube_lane_of(context, side)
    prepare(context.network, rules, board)
    first, end = generate(rules, board, stage, context.found)
    for row in range(first, end):
        value = judge(context, board_at(context.found, row), task_after(context, stage, row), side)
        context.scores[row] = merit(value, cube_lane)
    margin, best = SHORTLIST_MARGIN * (context.payoffs[side, 0, WIN] - context.payoffs[side, 0, LOSS]) / 2, 0.0
    for count in range(min(end - first, SHORTLIST)):
        row, score = take_best_scored(context, first, end)
        best = best if count else score
        if score < best - margin:
            return count
        put_board(context.shortlist, count, board_at(context.found, row))
        context.shortlist[count, PLANES] = task_after(context, stage, row)
    return min(end - first, SHORTLIST)


@kernel
def _searched_action(context: SearchContext, board: Board, task: int, side: int, plies: int) -> Choice:
    """As `best_action`, but it looks ahead wherever there is a choice."""
    best, cube_lane = (board, task, (zeros(), zeros() - 1e18)), cube_lane_of(context, side)
    for die in range(1, 7 if task == NAME else 2):
        count = _shortlist(context, board, doublet(NAMED, die) if task == NAME else task, side)
        for row in range(count):
            after, next_task = board_at(context.shortlist, row), context.shortlist[row, PLANES]
            value = look_ahead(context, after, next_task, side, plies if count > 1 or task == NAME else 0)
            if merit(value, cube_lane) > merit(best[2], cube_lane):
                best = after, next_task, value
    return best


@kernel
def _trial(context: SearchContext, board: Board, task: int, plies: int, truncate: int, dice: Ints) -> Narrow:
    rules, side, stake, throws, luck = context.terms[RULES], 0, 1, 0, zeros()
    while (throws < truncate or task & ~BY_OPPONENT > EXTRA_THROW) and verdict(rules, board) == GOES_ON:
        if context.terms[CUBE_LANE] == CUBELESS and task & BY_OPPONENT and is_plain_bear_off(rules, board):
            break  # the table knows the rest
        if task & BY_OPPONENT:
            board, task, side = flip(board), task ^ BY_OPPONENT, 1 - side
        if task > EXTRA_THROW:
            if plies:
                board, task, _ = _searched_action(context, board, task, side, plies)
            else:
                board, task, _ = best_action(context, board, task, side, REPLIES)
            continue

        throws += 1
        throw = dice[throws] if throws <= SET_THROWS else below(dice, 36)
        one, other = 1 + throw // 6, 1 + throw % 6
        mean, (after, next_task, value) = throw_among_all(context, board, task, side, thrown(one, other, False))
        if task == TURN and _could_double(context, side):
            equities = look_ahead(context, board, EXTRA_THROW, side, plies)[1] if plies > 1 else mean[1]
            action = _cube_action(context, side, equities)
            if action == _DROPPED:
                return _as_result(context, (mean[0], zeros() + context.payoffs[side, 0, WIN]), side, stake) - luck
            if action != _HOLDS:
                for _ in range(2 if action == _BEAVERED else 1):
                    _give_cube(context, 1 - side)
                mean, (after, next_task, value) = throw_among_all(context, board, task, side, thrown(one, other, False))
        luck = luck + _as_result(context, value, side, stake) - _as_result(context, mean, side, stake)
        if doubles_stake(context, one, other):
            stake, context.terms[DOUBLINGS] = 2 * stake, context.terms[DOUBLINGS] - 1
        if same(after, board) and is_deadlocked(rules, board, context.found):
            draw = final_chances(rules, board, DRAWN)
            return _as_result(context, (draw, settled(context.payoffs, side, draw)), side, stake) - luck
        if plies:
            task = thrown(one, other, is_first_throw(board, task))  # to be played as any other stage is
        else:
            board, task = after, next_task
    return _as_result(context, look_ahead(context, board, task, side, max(plies, 1)), side, stake) - luck


@entry
def run_trials(
    context: SearchContext,
    start: tuple[Board, int, bool],
    plies: int,
    truncate: int,
    dice: Ints,
    payoffs: Floats,
    results: Floats,
) -> None:
    """One trial for each row of `dice`. The start is a board, its task, and whether side 0 has just doubled."""
    (board, task, taken), cube_lane, doublings = start, context.terms[CUBE_LANE], context.terms[DOUBLINGS]
    for trial in range(len(dice)):
        for at in range(0, payoffs.size, NARROW):
            store(context.payoffs, at, narrow(payoffs, at))
        context.terms[CUBE_LANE], context.terms[DOUBLINGS] = cube_lane, doublings
        context.terms[QUESTION] += 1
        if taken:
            _give_cube(context, 1)
        store(results, trial * NARROW, _trial(context, board, task, plies, truncate, dice[trial]))
