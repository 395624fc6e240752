"""A play as it is made, one step at a time: which men can move next, so that a whole legal play can still follow.

It stops at the first way that it finds, so it is far quicker than `step_graph`, which finds them all for a page.
"""

from backroom.core.native.arrays import Ints
from backroom.core.native.bits import highest
from backroom.core.native.compiler import entry, kernel
from backroom.games.backgammon.kernel.bans import Ban, ban
from backroom.games.backgammon.kernel.board import Board, in_play
from backroom.games.backgammon.kernel.flags import BANS
from backroom.games.backgammon.kernel.generator import SOURCE_BITS, TRAIL, generate, steps_in
from backroom.games.backgammon.kernel.stages import unpack_stage
from backroom.games.backgammon.kernel.steps import men_kept_on_head, sources, step


@kernel
def can_finish(rules: int, board: Board, kept: int, die: int, steps: int) -> bool:
    """Whether so many steps of a die can be made, or enough to bear off the last man, without ending in a ban."""
    if not steps or not in_play(board):
        return not rules & BANS or ban(rules, board) == Ban.NONE
    places = sources(rules, board, die, kept)
    if steps == 1 and not rules & BANS:
        return places != 0
    while places:
        source = highest(places)
        places ^= 1 << source
        if can_finish(rules, step(rules, board, source, die), kept, die, steps - 1):
            return True
    return False


@kernel
def _places_to_leave(rules: int, board: Board, kept: int, die: int, next_die: int, steps: int) -> int:
    """With `die`, as the first of so many steps."""
    places = untried = sources(rules, board, die, kept)
    while untried and (steps > 1 or rules & BANS):
        source = highest(untried)
        untried ^= 1 << source
        if not can_finish(rules, step(rules, board, source, die), kept, next_die, steps - 1):
            places ^= 1 << source
    return places


@entry
def first_steps(rules: int, board: Board, stage: int, found: Ints) -> tuple[int, int, int]:
    """The steps that a play must have, and the masks of the places that its first may leave with each die.

    A doublet's places are all in the first mask, which is the higher die's. Bearing off the last man cuts a play short.
    """
    _, high, low, steps = unpack_stage(stage)
    kept = men_kept_on_head(rules, board, high, low)
    with_high = _places_to_leave(rules, board, kept, high, low, steps)
    with_low = _places_to_leave(rules, board, kept, low, high, steps) if low != high else 0
    if with_high | with_low:
        return steps, with_high, with_low
    # The dice cannot all be played, so the generator says which must be.
    trail = found[generate(rules, board, stage, found)[0], TRAIL]
    steps, die = steps_in(trail), trail >> SOURCE_BITS & 7
    places = _places_to_leave(rules, board, kept, die, die, steps) if steps else 0
    return (steps, places, 0) if die == high else (steps, 0, places)


@entry
def later_steps(rules: int, start: Board, stage: int, board: Board, die: int, steps: int) -> int:
    """The mask of the places that the next step may leave, in a play from `start` that has so many still to come."""
    _, high, low, _ = unpack_stage(stage)
    return _places_to_leave(rules, board, men_kept_on_head(rules, start, high, low), die, die, steps)
