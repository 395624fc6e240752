"""The questions that Python puts to the search. Side 0 asks; an answer is a row of chances and one of equities."""

from backroom.core.native.arrays import Floats, Ints
from backroom.core.native.compiler import entry, inlined, kernel
from backroom.core.native.simd import NARROW, lane, narrow, store, swap_pairs
from backroom.engine.backgammon.network.forward import prepare
from backroom.engine.backgammon.search.choice import best_action
from backroom.engine.backgammon.search.context import RULES, SearchContext
from backroom.engine.backgammon.search.cube import if_taken, janowski
from backroom.engine.backgammon.search.leaves import CONTACT_LIFE, Value, cube_life, equities_of, judge, turned
from backroom.engine.backgammon.search.tree import REPLIES, look_ahead
from backroom.games.backgammon.kernel.board import Board, board_at, flip
from backroom.games.backgammon.kernel.ending import GOES_ON, verdict
from backroom.games.backgammon.kernel.generator import TRAIL, steps_in
from backroom.games.backgammon.kernel.stages import BY_OPPONENT, EXTRA_THROW, OPPONENTS_TURN, following

CHANCES, EQUITIES = 0, 1


@inlined
def write_answer(answers: Floats, index: int, value: Value) -> None:
    store(answers, (2 * index + CHANCES) * NARROW, value[0])
    store(answers, (2 * index + EQUITIES) * NARROW, value[1])


@kernel
def _judge_at_next_throw(context: SearchContext, board: Board, task: int) -> Value:
    """Stages that follow hold no chance, so even a search of no depth plays them out."""
    side, value = 0, judge(context, board, task, 0)
    while task & ~BY_OPPONENT > EXTRA_THROW and verdict(context.terms[RULES], board) == GOES_ON:
        if task & BY_OPPONENT:
            board, side = flip(board), 1 - side
        board, task, value = best_action(context, board, task & ~BY_OPPONENT, side, REPLIES)
    return turned(value) if side else value


@entry
def value_plays(
    context: SearchContext, board: Board, stage: int, plays: Ints, wanted: Ints, depth: int, answers: Floats
) -> None:
    """Answers for each `wanted` row of `plays`, which the generator made from `board` and `stage`."""
    rules = context.terms[RULES]
    for row in wanted:
        prepare(context.network, rules, board)
        after, task = board_at(plays, row), following(rules, stage, steps_in(plays[row, TRAIL]))
        if depth:
            write_answer(answers, row, look_ahead(context, after, task, 0, depth))
        else:
            write_answer(answers, row, _judge_at_next_throw(context, after, task))


@entry
def value_throw(context: SearchContext, board: Board, depth: int, answers: Floats) -> None:
    """Answers for the mover, about to throw, if he does not double."""
    if depth:
        write_answer(answers, 0, look_ahead(context, board, EXTRA_THROW, 0, depth))
        return
    prepare(context.network, context.terms[RULES], flip(board))
    chances = swap_pairs(judge(context, flip(board), OPPONENTS_TURN, 1)[0])
    write_answer(answers, 0, (chances, equities_of(context, board, 0, chances, cube_life(context, flip(board)))))


@entry
def value_chances(payoffs: Floats, chances: Floats, cube_lane: int) -> float:
    """Side 0's equity with these chances, early in a game."""
    return lane(janowski(payoffs, 0, narrow(chances, 0), CONTACT_LIFE), cube_lane)


@entry
def value_take(payoffs: Floats, equities: Floats) -> float:
    return if_taken(payoffs, 0, narrow(equities, 0), 0)
