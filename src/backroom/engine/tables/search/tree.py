"""Looks ahead: averages over the 21 throws, with each reply chosen at a glance and the cube turned where it gains."""

from backroom.core.native.compiler import inlined, kernel
from backroom.engine.tables.lanes import zeros
from backroom.engine.tables.search.choice import Sieve, best_action
from backroom.engine.tables.search.cube import with_right_to_double
from backroom.engine.tables.search.desk import RULES, Desk, cache_place
from backroom.engine.tables.search.last_men import is_last_few_men, solve
from backroom.engine.tables.search.leaves import Value, judge, recall, remember, turned
from backroom.games.tables.kernel.board import MOST_MEN, WAIT, Board, flip, men
from backroom.games.tables.kernel.ending import GOES_ON, verdict
from backroom.games.tables.kernel.stages import BY_OPPONENT, EXTRA_THROW, TURN, thrown

REPLIES: Sieve = (5, 0.15)
LAST_REPLIES: Sieve = (4, 0.10)  # a slip on the last throw is one of hundreds that are averaged


@inlined
def is_first_throw(board: Board, task: int) -> bool:
    return task == TURN and men(board, WAIT) == MOST_MEN


@kernel
def look_ahead(desk: Desk, board: Board, task: int, side: int, depth: int) -> Value:
    """The value for `side`, whose men are first on the board, with `task` to come. `depth` counts throws."""
    if depth == 0 or verdict(desk.terms[RULES], board) != GOES_ON:
        return judge(desk, board, task, side)
    if task & BY_OPPONENT:
        return turned(look_ahead(desk, flip(board), task ^ BY_OPPONENT, 1 - side, depth))
    if is_last_few_men(desk.terms[RULES], board):
        chances, equities = solve(desk, board, side, 0)
        return chances, with_right_to_double(desk.payoffs, side, equities) if task == TURN else equities
    if task > EXTRA_THROW:
        after, next_task, _ = best_action(desk, board, task, side, REPLIES)
        return look_ahead(desk, after, next_task, side, depth)

    slot, key = cache_place(desk, board, task, side, depth)
    if desk.keys[slot] == key:
        return recall(desk, slot)
    chances = equities = zeros()
    for high in range(1, 7):
        for low in range(1, high + 1):
            stage = thrown(high, low, is_first_throw(board, task))
            after, next_task, value = best_action(desk, board, stage, side, REPLIES if depth > 1 else LAST_REPLIES)
            if depth > 1:
                value = look_ahead(desk, after, next_task, side, depth - 1)
            odds = (1 + (high > low)) / 36
            chances, equities = chances + value[0] * odds, equities + value[1] * odds
    if task == TURN:
        equities = with_right_to_double(desk.payoffs, side, equities)
    return remember(desk, slot, key, (chances, equities))
