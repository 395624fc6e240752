"""Plays a game against itself, and gives each board in it a target with the luck taken out."""

import numpy as np

from backroom.core.native.arrays import Floats, Ints
from backroom.core.native.chance import below, fraction
from backroom.core.native.compiler import entry, kernel
from backroom.core.native.simd import NARROW, Narrow, lane, narrow, store, swap_pairs, zeros
from backroom.engine.backgammon.bear_off import is_plain_bear_off
from backroom.engine.backgammon.network.forward import prepare
from backroom.engine.backgammon.outcomes import LOSS, OUTCOMES, WIN, final_chances
from backroom.engine.backgammon.phases import ORDINARY, phase_of
from backroom.engine.backgammon.search.choice import Choice, best_action, score_roughly, take_best_scored, task_after
from backroom.engine.backgammon.search.context import RULES, SearchContext
from backroom.engine.backgammon.search.cube import CUBELESS
from backroom.engine.backgammon.search.leaves import judge
from backroom.engine.backgammon.search.tree import REPLIES, is_first_throw, look_ahead
from backroom.games.backgammon.kernel.board import PLANES, Board, board_at, flip, put_board, same
from backroom.games.backgammon.kernel.ending import DRAWN, GOES_ON, is_deadlocked, verdict
from backroom.games.backgammon.kernel.generator import generate
from backroom.games.backgammon.kernel.stages import BY_OPPONENT, EXTRA_THROW, NAME, NAMED, doublet, thrown

TASK = PLANES  # a recorded row is a board's planes and then the task that follows it
UNDER_BAR_RULE = OUTCOMES  # the spare lane of a target
LONGEST_GAME = 600

DECAY = 0.65  # lambda: the share of the next board's own error that a target takes on
CANDIDATES = 8


@kernel
def _explore(context: SearchContext, board: Board, stage: int, heat: float, random: Ints) -> Choice:
    """The best play as seen through Gumbel noise, which makes each as likely as a softmax would."""
    prepare(context.network, context.terms[RULES], board)
    first, end = generate(context.terms[RULES], board, stage, context.found)
    score_roughly(context, stage, 0, first, end)
    best, best_value, best_liking = first, (zeros(), zeros()), -1e9
    unit = (context.payoffs[0, 0, WIN] - context.payoffs[0, 0, LOSS]) / 2
    for _ in range(min(end - first, CANDIDATES)):
        row, _ = take_best_scored(context, first, end)
        value = judge(context, board_at(context.found, row), task_after(context, stage, row), 0)
        liking = lane(value[1], CUBELESS) - unit * heat * np.log(-np.log(fraction(random)))
        if liking > best_liking:
            best, best_value, best_liking = row, value, liking
    return board_at(context.found, best), task_after(context, stage, best), best_value


@kernel
def _act(
    context: SearchContext, board: Board, task: int, depth: int, heat: float, random: Ints
) -> tuple[Narrow, Choice]:
    """What the mover could expect from his task, and what he then did."""
    if task <= EXTRA_THROW:
        stage = thrown(1 + below(random, 6), 1 + below(random, 6), is_first_throw(board, task))
        choice = _explore(context, board, stage, heat, random)
        return (look_ahead(context, board, task, 0, depth)[0] if depth else choice[2][0]), choice
    best = best_action(context, board, task, 0, REPLIES)
    if task != NAME:
        return best[2][0], _explore(context, board, task, heat, random)
    if below(random, 8):
        return best[2][0], best
    return best[2][0], _explore(context, board, doublet(NAMED, 1 + below(random, 6)), heat, random)


@kernel
def _seen_from(chances: Narrow, task: int) -> Narrow:
    return swap_pairs(chances) if task & BY_OPPONENT else chances


@entry
def play_game(
    context: SearchContext,
    start: tuple[Board, int],
    depth: int,
    heat: float,
    stays_special: bool,
    random: Ints,
    record: tuple[Ints, Floats, Floats],
) -> int:
    """Plays on from a board and its task, records each board after a play, and counts them.

    A target is the mean over every throw, `depth` throws deep, plus a share of the next board's own error. At depth 0
    it is the one throw made, as in TD(lambda). `heat` is the noise, in equity, that makes play explore.

    The game stops where the bear-off table takes over, but for a share of games, since the rough network must know
    those boards too. With `stays_special` it stops where the specialist is no longer needed.
    """
    (board, task), (boards, values, targets) = start, record
    rules, length, plays_out = context.terms[RULES], 0, below(random, 4) == 0
    while True:
        mover = flip(board) if task & BY_OPPONENT else board
        expected, (after, next_task, value) = _act(context, mover, task & ~BY_OPPONENT, depth, heat, random)
        drawn = same(after, mover) and is_deadlocked(rules, after, context.found)
        if length:
            expected = final_chances(rules, after, DRAWN) if drawn else expected
            store(targets, (length - 1) * NARROW, _seen_from(expected, task))
        known = is_plain_bear_off(rules, after) and not plays_out
        has_left = stays_special and length > 0 and phase_of(rules, board) == phase_of(rules, after) == ORDINARY
        if drawn or known or has_left or length == LONGEST_GAME or verdict(rules, after) != GOES_ON:
            break
        board, task = after, next_task
        put_board(boards, length, board)
        boards[length, TASK] = task
        store(values, length * NARROW, value[0])
        length += 1

    for ply in range(length - 2, -1, -1):
        error = narrow(targets, (ply + 1) * NARROW) - narrow(values, (ply + 1) * NARROW)
        store(targets, ply * NARROW, narrow(targets, ply * NARROW) + _seen_from(error, boards[ply, TASK]) * DECAY)
    return length


@entry
def find_phases(rules: int, boards: Ints, phases: Ints) -> None:
    for row in range(len(boards)):
        phases[row] = phase_of(rules, board_at(boards, row))
