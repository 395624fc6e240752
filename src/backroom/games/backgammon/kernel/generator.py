"""Finds every distinct result of a stage.

Plays grow a step at a time in `found`. A row is a board's five planes and then its trail: the steps that led there,
a byte each, the latest lowest. Where the order of steps cannot matter they go from high places to low, so that few
results come twice and few need be compared.
"""

from backroom.core.native.arrays import Ints, ints
from backroom.core.native.bits import highest, lowest, ones
from backroom.core.native.compiler import entry, kernel
from backroom.games.backgammon.kernel.bans import Ban, ban
from backroom.games.backgammon.kernel.board import BAR, HOME, PLANES, WAIT, Board, board_at, in_play, put_board, same
from backroom.games.backgammon.kernel.flags import BANS, EXACT_BEAR_OFF
from backroom.games.backgammon.kernel.stages import unpack_stage
from backroom.games.backgammon.kernel.steps import cannot_hit_yet, first_man_is_short, men_kept_on_head, sources, step

TRAIL = PLANES
SOURCE_BITS, SOURCE_MASK, STEP_BITS = 5, 31, 8
MOST_ROWS = 4096  # fifteen men can share four steps in 3,060 ways, and fewer steps in 816


def new_rows(count: int = MOST_ROWS) -> Ints:
    return ints(count, PLANES + 1)


@kernel
def steps_in(trail: int) -> int:
    return (highest(trail) + STEP_BITS) // STEP_BITS


@kernel
def _order_matters(rules: int, board: Board, high: int) -> bool:
    """Whether one step of this play could change what the rules allow another."""
    if cannot_hit_yet(rules, board):
        return lowest(in_play(board)) <= 6 + 3 * high
    if rules & EXACT_BEAR_OFF:
        return 0 < ones(in_play(board) & ~HOME) <= 3
    return first_man_is_short(rules, board)


@kernel
def _is_listed(found: Ints, first: int, end: int, board: Board) -> bool:
    row = first
    while row < end and not same(board_at(found, row), board):
        row += 1
    return row < end


@kernel
def _extend(
    rules: int, found: Ints, parents: tuple[int, int], die: int, kept: int, in_order: bool, first: int, end: int
) -> int:
    """Appends each way to play one more die to the rows from `first` to `end`, and returns their new end."""
    for parent in range(parents[0], parents[1]):
        board, trail = board_at(found, parent), found[parent, TRAIL]
        last_source, last_die = trail & SOURCE_MASK, trail >> SOURCE_BITS & 7
        if not in_play(board) and not _is_listed(found, first, end, board):
            put_board(found, end, board)  # bearing off the last man completes a play
            found[end, TRAIL] = trail
            end += 1
        places = sources(rules, board, die, kept)
        if in_order and trail:
            places &= (1 << last_source + (die <= last_die)) - 1
        while places:
            source = highest(places)
            places ^= 1 << source
            after = step(rules, board, source, die)
            by_two_routes = source <= die or source == min(last_source, WAIT) - last_die or last_source == BAR
            if (not in_order or (die != last_die and by_two_routes)) and _is_listed(found, first, end, after):
                continue
            put_board(found, end, after)
            found[end, TRAIL] = trail << STEP_BITS | die << SOURCE_BITS | source
            end += 1
    return end


@kernel
def _drop_banned(rules: int, found: Ints, first: int, end: int) -> int:
    if not rules & BANS:
        return end
    kept = first
    for row in range(first, end):
        if ban(rules, board_at(found, row)) == Ban.NONE:
            put_board(found, kept, board_at(found, row))
            found[kept, TRAIL] = found[row, TRAIL]
            kept += 1
    return kept


@entry
def generate(rules: int, board: Board, stage: int, found: Ints) -> tuple[int, int]:
    """The range of rows that hold the legal plays. With no play it is row 0: the board itself, with an empty trail."""
    _, high, low, steps = unpack_stage(stage)
    kept, in_order = men_kept_on_head(rules, board, high, low), not _order_matters(rules, board, high)
    put_board(found, 0, board)
    found[0, TRAIL] = 0

    one = _extend(rules, found, (0, 1), high, kept, in_order, 1, 1)
    if high == low:
        two = _extend(rules, found, (1, one), high, kept, in_order, one, one) if steps > 1 else one
        three = _extend(rules, found, (one, two), high, kept, in_order, two, two) if steps > 2 else two
        four = _extend(rules, found, (two, three), high, kept, in_order, three, three) if steps > 3 else three
        fullest_first = (three, four), (two, three), (one, two), (1, one)
    else:
        other = _extend(rules, found, (0, 1), low, kept, in_order, one, one)
        both = _extend(rules, found, (1, one), low, kept, in_order, other, other)
        both = _extend(rules, found, (one, other), high, kept, in_order, other, both)
        fullest_first = (other, both), (1, one), (one, other), (0, 0)

    for first, end in fullest_first:
        legal_end = _drop_banned(rules, found, first, end)
        if legal_end > first:
            return first, legal_end
    return 0, 1
