"""Holds a network's chances to the rules: what cannot happen has no chance, and what must happen is certain."""

from backroom.core.native.bits import highest, lowest, ones
from backroom.core.native.compiler import entry, kernel
from backroom.core.native.simd import Narrow, lane, swap_pairs, total, with_lane, zeros
from backroom.engine.backgammon.outcomes import DRAW, MEN_LEFT, WIN, WIN_BACKGAMMON, WIN_GAMMON, final_chances
from backroom.engine.backgammon.phases import is_race
from backroom.games.backgammon.kernel.board import HEAD, MOST_MEN, OFF, OTHER, WAIT, Board, flip, held, in_play, men
from backroom.games.backgammon.kernel.flags import (
    BLOCKS,
    EXACT_BEAR_OFF,
    NO_GAMMONS,
    NO_TRIPLE,
    PINS,
    STAGES,
    TRIPLE_ON_BAR,
)
from backroom.games.backgammon.kernel.stages import BY_OPPONENT, EXTRA_THROW
from backroom.games.backgammon.kernel.steps import closed_points

NEVER = 999
_HOME_EDGE, _FAR_EDGE = 6, 18
_MOTHERS = 1 << HEAD | 1 << OTHER + HEAD


@entry
def turns_to_reach(rules: int, board: Board, point: int, more_steps: int) -> tuple[int, int]:
    """The fewest and the most turns in which an unhindered mover brings every man to the point or past it.

    The fewest are all 6-6. Any throw does at least the work of 2-1: three pips, if half a pip is added for each man.
    """
    places, steps, half_pips = in_play(board) >> point + 1 << point + 1, more_steps, 0
    while places:
        place = lowest(places)
        places &= places - 1
        distance = min(place, WAIT) - point
        steps += men(board, place) * ((distance + 5) // 6)
        half_pips += men(board, place) * (2 * distance + 1)
    return min(steps, 1) if rules & STAGES else (steps + 3) // 4, (half_pips + 3) // 6


@kernel
def _turns_to_finish(rules: int, board: Board, on_roll: bool) -> tuple[int, int]:
    fewest, most = turns_to_reach(rules, board, OFF, 0)
    ends_now = on_roll and most == 1 and not closed_points(rules, board) & (2 << highest(in_play(board))) - 1
    leaves_no_blot = in_play(board) == 1 << 1 and men(board, 1) % 2 == 0
    is_sure = not rules & EXACT_BEAR_OFF and (ends_now or leaves_no_blot or is_race(rules, board))
    return fewest, most if is_sure else NEVER


@kernel
def _turns_to_save_gammon(rules: int, board: Board) -> tuple[int, int]:
    if men(board, OFF):
        return 0, 0
    fewest, most = turns_to_reach(rules, board, _HOME_EDGE, 1)
    if rules & EXACT_BEAR_OFF or not is_race(rules, board):
        return fewest, NEVER
    gaps = highest(in_play(board)) - ones(in_play(board))
    return fewest, 1 if not most and gaps <= 1 else most + 2


@kernel
def _turns_to_save_backgammon(rules: int, board: Board) -> tuple[int, int]:
    if men(board, OFF) or rules & NO_TRIPLE:
        return 0, 0
    fewest, most = turns_to_reach(rules, board, HEAD if rules & TRIPLE_ON_BAR else _FAR_EDGE, 0)
    return fewest, most if is_race(rules, board) or (rules & (BLOCKS | PINS) and not most) else NEVER


@kernel
def _possible_wins(rules: int, board: Board, chances: Narrow, on_roll: bool, mid_turn: bool) -> Narrow:
    """The mover's wins alone. A size that cannot happen gives its chance to the nearest that can."""
    loser, (least, most) = flip(board), _turns_to_finish(rules, board, on_roll)
    least, most = (0, NEVER - 1) if mid_turn else (least - on_roll, most - on_roll)  # the loser's turns by then
    if _turns_to_finish(rules, loser, not on_roll)[1] <= least:
        return zeros()
    single, gammon, backgammon = lane(chances, WIN), lane(chances, WIN_GAMMON), lane(chances, WIN_BACKGAMMON)
    if rules & NO_GAMMONS:
        wins, men_left = single + gammon + backgammon, MOST_MEN - men(loser, OFF)
        if not most or single * MEN_LEFT[0] + gammon * MEN_LEFT[1] + backgammon * MEN_LEFT[2] > wins * men_left:
            return final_chances(rules, board, 1) * wins
    else:
        to_run, to_bear_off = _turns_to_save_backgammon(rules, loser), _turns_to_save_gammon(rules, loser)
        if to_run[1] <= least or to_bear_off[1] <= least:
            gammon, backgammon = gammon + backgammon, 0
        if to_bear_off[1] <= least:
            single, gammon = single + gammon, 0
        if to_bear_off[0] > most:
            single, gammon = 0, single + gammon
        if to_run[0] > most:
            gammon, backgammon = 0, gammon + backgammon
    return with_lane(with_lane(with_lane(zeros(), WIN, single), WIN_GAMMON, gammon), WIN_BACKGAMMON, backgammon)


@kernel
def within_the_rules(rules: int, board: Board, task: int, chances: Narrow) -> Narrow:
    """`chances` are those of the side that has just played, with `task` to follow."""
    is_late = men(board, OFF) or men(board, OTHER + OFF) or is_race(rules, board)
    if not is_late and not rules & (BLOCKS | PINS):
        return chances
    on_roll, mid_turn = not task & BY_OPPONENT, task & ~BY_OPPONENT > EXTRA_THROW
    wins = _possible_wins(rules, board, chances, on_roll, mid_turn)
    losses = swap_pairs(_possible_wins(rules, flip(board), swap_pairs(chances), not on_roll, mid_turn))
    # Only pins make a draw likely enough to learn, and it needs a man of each side on his head.
    may_draw = rules & PINS and held(board) & _MOTHERS == _MOTHERS and total(wins) > 0 and total(losses) > 0
    possible = with_lane(wins + losses, DRAW, lane(chances, DRAW) if may_draw else 0.0)
    return possible * (1 / total(possible))
