"""The one-sided bear-off tables: for every home board, its best plays and the chances of needing each number of throws.

They take about a second to compute, and are kept beside the compiled code.
"""

import math
from functools import cache

import numpy as np
from numpy.typing import NDArray

from backroom.core.native.arrays import Floats, Ints, floats, ints
from backroom.core.native.compiler import cached_array, entry, kernel
from backroom.core.native.simd import NARROW, Narrow, greatest, larger, narrow, total, with_lane, zeros
from backroom.engine.backgammon.outcomes import LOSS, LOSS_GAMMON, WIN, WIN_GAMMON
from backroom.engine.backgammon.phases import are_both_home, men_on
from backroom.games.backgammon.kernel.board import HOME, MOST_MEN, OFF, OTHER, Board, board_at, flip, men
from backroom.games.backgammon.kernel.flags import EXACT_BEAR_OFF, STAGES
from backroom.games.backgammon.kernel.generator import generate, new_rows
from backroom.games.backgammon.kernel.stages import thrown

Homes = NDArray[np.uint16]
"""Numbers from `home_index`."""

HOME_POINTS = 6
HOME_BOARDS = math.comb(MOST_MEN + HOME_POINTS, HOME_POINTS)

# A row has the chances of bearing off all in exactly 0, 1, 2... throws, then the same for the first of fifteen, and
# then the mean of each.
THROWS, FIRST_MAN, FIRST_MAN_THROWS, MEANS = 24, 24, 8, 32

# For each throw: the play that needs the fewest throws on average, and then those that a close race may call for.
# The best fills any places that are left.
BEST, _RUNNERS_UP, KEPT_PLAYS = 0, 3, 6
THROW_ODDS = np.array([(1 + (high > low)) / 36 for high in range(1, 7) for low in range(1, high + 1)], np.float32)

_CHOOSE = np.array([[math.comb(n, k) for k in range(HOME_POINTS + 1)] for n in range(MOST_MEN + HOME_POINTS + 1)])


@entry
def home_index(board: Board) -> int:
    """Numbers the mover's home boards so that every step leads to a lower number."""
    index = behind = 0
    for rank in range(1, HOME_POINTS + 1):
        behind += men(board, HOME_POINTS + 1 - rank)
        index += _CHOOSE[behind + rank - 1, rank]
    return index


@kernel
def _home_board(index: int) -> Board:
    """The inverse of `home_index`, against an empty side."""
    units = twos = fours = eights = 0
    count = MOST_MEN
    for point in range(HOME_POINTS + 1):
        rank, behind = HOME_POINTS - point, count if point < HOME_POINTS else 0
        while rank and _CHOOSE[behind + rank - 1, rank] > index:
            behind -= 1
        index -= _CHOOSE[behind + rank - 1, rank] if rank else 0
        here, count = count - behind, behind
        units, twos = units | (here & 1) << point, twos | (here >> 1 & 1) << point
        fours, eights = fours | (here >> 2 & 1) << point, eights | (here >> 3) << point
    return units, twos, fours, eights, 0


@kernel
def _is_never_quicker(by_then: Floats, one: int, other: int) -> bool:
    gains = zeros()
    for at in range(0, MEANS, NARROW):
        gains = larger(gains, narrow(by_then, one * MEANS + at) - narrow(by_then, other * MEANS + at))
    return greatest(gains) < 1e-6


@kernel
def _keep_contenders(table: Floats, by_then: Floats, results: Ints, kept: Homes) -> None:
    """The best play and its runners-up, which may suit the cube better. Then any that a desperate player would try,
    since it is likelier than all of those to be off within some number of throws.
    """
    count = min(len(results), _RUNNERS_UP + 1)
    for place in range(KEPT_PLAYS):
        for other in range(place + 1, len(results) if place < count else 0):
            if table[results[other], MEANS] < table[results[place], MEANS]:
                results[place], results[other] = results[other], results[place]
        kept[place] = results[place if place < count else BEST]
    for result in results[count:]:
        beaten = False
        for rival in kept[:count]:
            beaten |= _is_never_quicker(by_then, result, rival)
        if not beaten and count < KEPT_PLAYS:
            kept[count], count = result, count + 1


@kernel
def _add_best_play(table: Floats, index: int, results: Ints, part: int, odds: float) -> None:
    """Adds one throw to part 0 or 1 of a row, played so that the fewest are needed on average."""
    best = results[0]
    for result in results:
        best = result if table[result, MEANS + part] < table[best, MEANS + part] else best
    first, length = (FIRST_MAN, FIRST_MAN_THROWS) if part else (0, THROWS)
    table[index, MEANS + part] += odds * (1 + table[best, MEANS + part])
    for throws in range(length):
        table[index, first + min(throws + 1, length - 1)] += odds * table[best, first + throws]


@entry
def _fill(table: Floats, plays: Homes, by_then: Floats, found: Ints, scratch: Ints) -> None:
    """`by_then` is the table's running sums."""
    for index in range(HOME_BOARDS):
        board, throw = _home_board(index), 0
        table[index, 0], table[index, FIRST_MAN] = index == 0, men(board, OFF) > 0
        for high in range(1, 7 if index else 1):
            for low in range(1, high + 1):
                first, end = generate(0, board, thrown(high, low, False), found)
                results = scratch[: end - first]
                for row in range(first, end):
                    results[row - first] = home_index(board_at(found, row))
                for part in range(1 if men(board, OFF) else 2):
                    _add_best_play(table, index, results, part, THROW_ODDS[throw])
                _keep_contenders(table, by_then, results, plays[index, throw])
                throw += 1
        for throws in range(MEANS):
            by_then[index, throws] = table[index, throws] + (by_then[index, throws - 1] if throws % FIRST_MAN else 0)


@cache
def _compute() -> tuple[Floats, Homes]:
    table, found = floats(HOME_BOARDS, MEANS + 2), new_rows()
    plays = np.zeros((HOME_BOARDS, len(THROW_ODDS), KEPT_PLAYS), np.uint16)
    _fill(table, plays, floats(HOME_BOARDS, MEANS), found, ints(len(found)))
    return table, plays


def _table() -> Floats:
    return _compute()[0]


def _plays() -> Homes:
    return _compute()[1]


@cache
def bear_off_table() -> Floats:
    return cached_array(_table)


@cache
def bear_off_plays() -> Homes:
    """By board, throw and rank."""
    return cached_array(_plays)


@kernel
def is_plain_bear_off(rules: int, board: Board) -> bool:
    """Whether both sides are home in a game that bears off by the base rules, with fifteen men or with one off."""
    if rules & (STAGES | EXACT_BEAR_OFF) or not are_both_home(board):
        return False
    return _fits_table(board) and _fits_table(flip(board))


@kernel
def _fits_table(board: Board) -> bool:
    return men(board, OFF) > 0 or men_on(board, HOME) == MOST_MEN


@kernel
def mean_throws(table: Floats, board: Board) -> float:
    return float(table[home_index(board), MEANS])


@kernel
def _chance_of_fewer(table: Floats, racer: int, rival: int, first: int, length: int, on_roll: int) -> float:
    """That the racer is all off before the rival has had the throws counted in his row from `first`."""
    chance = rival_slower = 0.0
    for throws in range(length - 1, on_roll - 1, -1):
        rival_slower += table[rival, first + throws]
        chance += table[racer, throws - 1 + on_roll] * rival_slower if throws else 0.0
    return chance


@kernel
def bear_off_chances(table: Floats, board: Board) -> Narrow:
    """For the mover, who has just played."""
    mine, theirs = home_index(board), home_index(flip(board))
    wins = _chance_of_fewer(table, mine, theirs, 0, THROWS, 0)
    losses = _chance_of_fewer(table, theirs, mine, 0, THROWS, 1)
    won = 0.0 if men(board, OTHER + OFF) else _chance_of_fewer(table, mine, theirs, FIRST_MAN, FIRST_MAN_THROWS, 0)
    lost = 0.0 if men(board, OFF) else _chance_of_fewer(table, theirs, mine, FIRST_MAN, FIRST_MAN_THROWS, 1)
    chances = with_lane(with_lane(zeros(), WIN_GAMMON, won), LOSS_GAMMON, lost)
    for outcome, chance in ((WIN, wins - won), (LOSS, losses - lost)):
        chances = with_lane(chances, outcome, chance if chance > 1e-5 * (won + lost) else 0.0)  # or it is rounding
    return chances * (1 / total(chances))
