"""What chances are worth with a cube in play, for money or at a match score.

A row of equities has a lane for each state that the cube can reach in a search, so one pass serves them all. Level 0
is the cube as it stands and each level doubles it. The lanes are: the mover's and the opponent's cube at levels 0, 1
and 2; the centred cube; and no cube at all.

The search's leaves use Janowski's model: a blend of a dead cube and of one that is turned exactly at the take point.
"""

from backroom.core.native.arrays import Floats
from backroom.core.native.compiler import inlined, kernel
from backroom.core.native.simd import NARROW, Narrow, lane, narrow, store, swap_pairs, total, with_lane, zeros
from backroom.engine.backgammon.outcomes import (
    DRAW,
    LOSS,
    LOSS_BACKGAMMON,
    LOSS_GAMMON,
    WIN,
    WIN_BACKGAMMON,
    WIN_GAMMON,
)

OWNED, UNAVAILABLE, CENTRED, CUBELESS = 0, 1, 6, 7
SEARCHED_LEVELS = 3

# `payoffs[side, row]` is what each outcome pays that side. There is a row for each level, one for the centred cube,
# which the Jacoby rule sets apart, and one of terms: the lanes named below.
LEVELS = 6  # five doubles kill any cube in a match to 25
CENTRED_ROW, TERMS_ROW, PAYOFF_ROWS = LEVELS, LEVELS + 1, LEVELS + 2
LIVE_LEVELS, UNLIMITED, BEAVERS = range(3)  # he may double at each level below LIVE_LEVELS; UNLIMITED is for money

_TINY = 1e-7


@inlined
def payoff(payoffs: Floats, side: int, row: int) -> Narrow:
    return narrow(payoffs, (side * PAYOFF_ROWS + row) * NARROW)


@inlined
def may_double(payoffs: Floats, side: int, level: int) -> bool:
    return bool(level < payoffs[side, TERMS_ROW, LIVE_LEVELS])


@inlined
def for_the_opponent(equities: Narrow) -> Narrow:
    return swap_pairs(equities) * -1.0


@inlined
def _wins(row: Narrow) -> float:
    return lane(row, WIN) + lane(row, WIN_GAMMON) + lane(row, WIN_BACKGAMMON)


@inlined
def _losses(row: Narrow) -> float:
    return lane(row, LOSS) + lane(row, LOSS_GAMMON) + lane(row, LOSS_BACKGAMMON)


@inlined
def _mean_results(chances: Narrow, pays: Narrow) -> tuple[float, float]:
    """What the average loss and the average win pay."""
    paid = chances * pays
    loss = (_losses(paid) + _TINY * lane(pays, LOSS)) / (_losses(chances) + _TINY)
    return loss, (_wins(paid) + _TINY * lane(pays, WIN)) / (_wins(chances) + _TINY)


@inlined
def _line(x: float, x0: float, y0: float, x1: float, y1: float) -> float:
    return y0 + (y1 - y0) * (x - x0) / max(x1 - x0, _TINY)


@kernel
def settled(payoffs: Floats, side: int, chances: Narrow) -> Narrow:
    """The equities if the cube is never turned again."""
    equities = with_lane(zeros(), CENTRED, total(chances * payoff(payoffs, side, CENTRED_ROW)))
    for level in range(SEARCHED_LEVELS):
        equity = total(chances * payoff(payoffs, side, level))
        equities = with_lane(with_lane(equities, 2 * level + OWNED, equity), 2 * level + UNAVAILABLE, equity)
    return with_lane(equities, CUBELESS, lane(equities, OWNED))


@inlined
def _with_live_cube(p: float, loss: float, win: float, take: float, drop: float, cash: float, cashed: float) -> float:
    """Straight lines from a sure loss to the take point, the cash point and a sure win."""
    if p < take:
        return _line(p, 0.0, loss, take, drop)
    return _line(p, take, drop, cash, cashed) if p <= cash else _line(p, cash, cashed, 1.0, win)


@kernel
def janowski(payoffs: Floats, side: int, chances: Narrow, life: float) -> Narrow:
    """The equities before anybody has decided whether to double now. `life` is 0 for a dead cube, 1 for a perfect."""
    dead = settled(payoffs, side, chances)
    top = int(max(payoffs[0, TERMS_ROW, LIVE_LEVELS], payoffs[1, TERMS_ROW, LIVE_LEVELS]))
    if not top:
        return dead
    p = (_wins(chances) + _TINY) / (_wins(chances) + _losses(chances) + 2 * _TINY)

    # Each level's take and cash points follow from those of the level above, where the taker owns the cube.
    take, cash = 0.0, 1.0
    if payoffs[side, TERMS_ROW, UNLIMITED]:  # every level is alike, and the points have a closed form
        top = SEARCHED_LEVELS
    loss, win = _mean_results(chances, payoff(payoffs, side, top))
    drop, cashed = loss, win
    if payoffs[side, TERMS_ROW, UNLIMITED]:
        cashed = payoffs[side, top, WIN]
        drop, span = -cashed, win - loss + cashed / 2
        take, cash = (-loss - cashed / 2) / span, (cashed - loss) / span

    live = dead
    for level in range(top - 1, -1, -1):
        pays = payoff(payoffs, side, level)
        next_take = min(max(_line(lane(pays, LOSS), loss, 0.0, cashed, cash), 0.0), 1.0)
        next_cash = min(max(_line(lane(pays, WIN), drop, take, win, 1.0), 0.0), 1.0)
        loss, win = _mean_results(chances, pays)
        take, drop = (next_take, lane(pays, LOSS)) if may_double(payoffs, 1 - side, level) else (0.0, loss)
        cash, cashed = (next_cash, lane(pays, WIN)) if may_double(payoffs, side, level) else (1.0, win)
        if level < SEARCHED_LEVELS:
            live = with_lane(live, 2 * level + OWNED, _with_live_cube(p, loss, win, 0.0, loss, cash, cashed))
            live = with_lane(live, 2 * level + UNAVAILABLE, _with_live_cube(p, loss, win, take, drop, 1.0, win))
    loss, win = _mean_results(chances, payoff(payoffs, side, CENTRED_ROW))
    live = with_lane(live, CENTRED, _with_live_cube(p, loss, win, take, drop, cash, cashed))

    blend = life * (1 - lane(chances, DRAW))
    equities = dead + (with_lane(live, CUBELESS, lane(dead, CUBELESS)) - dead) * blend
    if payoffs[side, TERMS_ROW, UNLIMITED]:
        return equities
    equities = _with_free_double(payoffs, side, equities)
    return for_the_opponent(_with_free_double(payoffs, 1 - side, for_the_opponent(equities)))


@inlined
def if_taken(payoffs: Floats, side: int, equities: Narrow, level: int) -> float:
    """The doubler's equity when his double from `level` is taken, or beavered if that is worse for him."""
    taken = lane(equities, 2 * (level + 1) + UNAVAILABLE)
    if payoffs[side, TERMS_ROW, BEAVERS] and may_double(payoffs, side, level + 1):
        return min(taken, max(2 * taken, float(payoffs[side, level + 1, LOSS])))
    return taken


@inlined
def _doubling_from(payoffs: Floats, side: int, equities: Narrow, level: int) -> Narrow:
    doubled = min(if_taken(payoffs, side, equities, level), float(payoffs[side, level, WIN]))
    equities = with_lane(equities, 2 * level + OWNED, max(lane(equities, 2 * level + OWNED), doubled))
    return equities if level else with_lane(equities, CENTRED, max(lane(equities, CENTRED), doubled))


@kernel
def with_right_to_double(payoffs: Floats, side: int, equities: Narrow) -> Narrow:
    """The equities of a player about to throw, who doubles wherever that gains."""
    for level in range(SEARCHED_LEVELS - 1):
        if may_double(payoffs, side, level):
            equities = _doubling_from(payoffs, side, equities, level)
    if payoffs[side, TERMS_ROW, UNLIMITED]:  # the top level has none above it, but for money it is like any other
        return with_lane(equities, 2 * (SEARCHED_LEVELS - 1) + OWNED, 2 * lane(equities, 2 * (SEARCHED_LEVELS - 2)))
    return equities


@inlined
def _with_free_double(payoffs: Floats, side: int, equities: Narrow) -> Narrow:
    """Where any loss loses him the match, a double costs him nothing, so none of his cube's worth is wasted."""
    for level in range(SEARCHED_LEVELS - 1):
        if may_double(payoffs, side, level) and not may_double(payoffs, 1 - side, level):
            equities = _doubling_from(payoffs, side, equities, level)
    return equities


@kernel
def turn_cube(payoffs: Floats) -> None:
    """Makes level 1 the cube as it stands."""
    for side in range(2):
        for level in range(LEVELS - 1):
            store(payoffs, (side * PAYOFF_ROWS + level) * NARROW, payoff(payoffs, side, level + 1))
        if payoffs[side, TERMS_ROW, UNLIMITED]:
            store(payoffs, (side * PAYOFF_ROWS + LEVELS - 1) * NARROW, payoff(payoffs, side, LEVELS - 1) * 2.0)
        else:
            payoffs[side, TERMS_ROW, LIVE_LEVELS] = max(payoffs[side, TERMS_ROW, LIVE_LEVELS] - 1, 0)
