"""Looks ahead: averages over the 21 throws, with each reply chosen at a glance and the cube turned where it gains."""

from backroom.core.native.compiler import inlined, kernel
from backroom.core.native.simd import zeros
from backroom.engine.backgammon.search.choice import Sieve, best_action
from backroom.engine.backgammon.search.context import DOUBLINGS, RULES, SearchContext, cache_place
from backroom.engine.backgammon.search.cube import with_right_to_double
from backroom.engine.backgammon.search.leaves import Value, judge, recall, remember, turned
from backroom.games.backgammon.kernel.board import MOST_MEN, WAIT, Board, flip, men
from backroom.games.backgammon.kernel.ending import GOES_ON, verdict
from backroom.games.backgammon.kernel.stages import BY_OPPONENT, EXTRA_THROW, TURN, thrown

REPLIES: Sieve = (5, 0.15)
LAST_REPLIES: Sieve = (4, 0.10)  # a slip on the last throw is one of hundreds that are averaged


@inlined
def is_first_throw(board: Board, task: int) -> bool:
    return task == TURN and men(board, WAIT) == MOST_MEN


@inlined
def doubles_stake(context: SearchContext, high: int, low: int) -> int:
    """1 if this throw does, or else 0."""
    return int(high + low == 3 and context.terms[DOUBLINGS] > 0)


@kernel
def look_ahead(context: SearchContext, board: Board, task: int, side: int, depth: int) -> Value:
    """The value for `side`, whose men are first on the board, with `task` to come. `depth` counts throws."""
    if depth == 0 or verdict(context.terms[RULES], board) != GOES_ON:
        return judge(context, board, task, side)
    if task & BY_OPPONENT:
        return turned(look_ahead(context, flip(board), task ^ BY_OPPONENT, 1 - side, depth))
    if task > EXTRA_THROW:
        after, next_task, _ = best_action(context, board, task, side, REPLIES)
        return look_ahead(context, after, next_task, side, depth)

    slot, key = cache_place(context, board, task, side, depth)
    if context.keys[slot] == key:
        return recall(context, slot)
    chances = equities = zeros()
    for high in range(1, 7):
        for low in range(1, high + 1):
            stage, doubled = thrown(high, low, is_first_throw(board, task)), doubles_stake(context, high, low)
            context.terms[DOUBLINGS] -= doubled
            after, next_task, value = best_action(context, board, stage, side, REPLIES if depth > 1 else LAST_REPLIES)
            if depth > 1:
                value = look_ahead(context, after, next_task, side, depth - 1)
            context.terms[DOUBLINGS] += doubled
            odds = (1 + (high > low)) / 36
            chances, equities = chances + value[0] * odds, equities + value[1] * (odds * (1 + doubled))
    if task == TURN:
        equities = with_right_to_double(context.payoffs, side, equities)
    return remember(context, slot, key, (chances, equities))
