"""Judges a board without looking ahead."""

import math

from backroom.core.native.compiler import inlined, kernel
from backroom.core.native.simd import NARROW, Narrow, narrow, store, swap_pairs
from backroom.engine.backgammon.bear_off import bear_off_chances, is_plain_bear_off, mean_throws
from backroom.engine.backgammon.network.forward import origin, predict
from backroom.engine.backgammon.outcomes import final_chances
from backroom.engine.backgammon.phases import is_race
from backroom.engine.backgammon.search.context import DOUBLINGS, RULES, SearchContext, cache_place
from backroom.engine.backgammon.search.cube import for_the_opponent, janowski, settled, with_right_to_double
from backroom.engine.backgammon.search.possible import within_the_rules
from backroom.engine.backgammon.search.stake_growth import expected_growth, weighted_by_growth
from backroom.games.backgammon.kernel.board import Board, flip, pips
from backroom.games.backgammon.kernel.ending import GOES_ON, verdict
from backroom.games.backgammon.kernel.stages import OPPONENTS_TURN, TURN

Value = tuple[Narrow, Narrow]
"""The chances and the equities of the side that has just played."""

CONTACT_LIFE = 0.68
PIPS_A_THROW = 49 / 6


@inlined
def turned(value: Value) -> Value:
    return swap_pairs(value[0]), for_the_opponent(value[1])


@inlined
def recall(context: SearchContext, slot: int) -> Value:
    return narrow(context.values, slot * 2 * NARROW), narrow(context.values, (slot * 2 + 1) * NARROW)


@inlined
def remember(context: SearchContext, slot: int, key: int, value: Value) -> Value:
    context.keys[slot] = key
    store(context.values, slot * 2 * NARROW, value[0])
    store(context.values, (slot * 2 + 1) * NARROW, value[1])
    return value


@kernel
def cube_life(context: SearchContext, board: Board) -> float:
    """How nearly the cube can be turned at the ideal moment, with the opponent about to throw."""
    rules = context.terms[RULES]
    if not is_race(rules, board):
        return CONTACT_LIFE
    if is_plain_bear_off(rules, board):
        throws = mean_throws(context.bear_off, board) + mean_throws(context.bear_off, flip(board))
    else:
        throws = (pips(board) + pips(flip(board))) / PIPS_A_THROW + 2
    # The cube dies as the throws run out. The curve is fitted to exact values, by `benchmarks/engine_fits.py`.
    return max(0.7 * (1 - math.exp((2.7 - throws) / 3.3)), 0.0)


@kernel
def equities_of(context: SearchContext, board: Board, side: int, chances: Narrow, life: float) -> Narrow:
    """Before anybody has decided whether to double now."""
    if not context.terms[DOUBLINGS]:
        return janowski(context.payoffs, side, chances, life)
    growth = expected_growth(context.terms[RULES], board, context.terms[DOUBLINGS])
    return janowski(context.payoffs, side, weighted_by_growth(chances, growth), life) * growth


@kernel
def judge(context: SearchContext, board: Board, task: int, side: int) -> Value:
    """Quickest for a board that is a play away from the prepared one."""
    rules = context.terms[RULES]
    points = verdict(rules, board)
    if points != GOES_ON:
        chances = final_chances(rules, board, points)
        return chances, settled(context.payoffs, side, chances)

    slot, key = cache_place(context, board, task, side, 0)
    key ^= origin(context.network) << 32  # a board may be reached both from a specialist's position and from another
    if context.keys[slot] == key:
        return recall(context, slot)

    if is_plain_bear_off(rules, board):
        chances = bear_off_chances(context.bear_off, board)
    else:
        chances = within_the_rules(rules, board, task, predict(context.network, rules, board, task))
    equities = equities_of(context, board, side, chances, cube_life(context, board))
    if task == OPPONENTS_TURN:
        equities = for_the_opponent(with_right_to_double(context.payoffs, 1 - side, for_the_opponent(equities)))
    elif task == TURN:
        equities = with_right_to_double(context.payoffs, side, equities)
    return remember(context, slot, key, (chances, equities))
