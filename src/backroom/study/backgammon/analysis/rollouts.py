"""A long rollout is many short ones with different dice, so it shows its progress, can be stopped, and hogs nothing."""

from math import hypot

from msgspec.structs import astuple, replace

from backroom.core.errors import BadInput
from backroom.engine.backgammon.answers import Chances, CubeAction, Sample
from backroom.engine.backgammon.stakes import Stakes
from backroom.study.backgammon.advice import Analysis, Candidate, CubeAdvice, Rolled

_AS_GOOD_AS_CASHED = 5e-4
_DECIMALS = 8  # a short batch must still be able to move the mean of a long rollout


def merged(earlier: Rolled, latest: Rolled, stakes: Stakes) -> Analysis:
    share = latest.trials / (earlier.trials + latest.trials)
    old, new = earlier.analysis, latest.analysis
    if old.cube and new.cube:
        return Analysis(cube=_merged_cube(old.cube, new.cube, share, stakes))
    by_play = {each.play: each for each in new.candidates or ()}
    if not old.candidates or by_play.keys() != {each.play for each in old.candidates}:
        raise BadInput("The earlier trials are not of this question.")
    plays = (_merged_play(each, by_play[each.play], share) for each in old.candidates)
    return Analysis(candidates=tuple(sorted(plays, key=_rank)))


def _rank(play: Candidate) -> float:
    """Plays that tie at a cash keep the order that the engine gave them."""
    return -round(play.equity) if abs(abs(play.equity) - 1) < _AS_GOOD_AS_CASHED else -play.equity


def _merged_play(old: Candidate, new: Candidate, share: float) -> Candidate:
    equity, chances = _mean(old.equity, new.equity, share), _mean_chances(old.chances, new.chances, share)
    return replace(new, equity=equity, chances=chances, error=_pooled(old.error, new.error, share))


def _merged_cube(old: CubeAdvice, new: CubeAdvice, share: float, stakes: Stakes) -> CubeAdvice:
    # A beaver doubles the equity of the take, and whether it is right must be judged of all the trials together.
    before, now = (each.take / 2 if each.action.beaver else each.take for each in (old, new))
    taken, held = _mean(before, now, share), _mean(old.no_double, new.no_double, share)
    beavers = stakes.beaver and not stakes.away and stakes.turns_left > 1 and taken < 0
    one, other = (_pooled(*pair, share) for pair in zip(old.errors or (0, 0), new.errors or (0, 0), strict=True))
    action = CubeAction(
        held,
        min(taken, max(2 * taken, -2)) if beavers else taken,
        _mean_chances(old.chances, new.chances, share),
        beavers,
        stakes.bar_to_doubling,
        (Sample(0, one), Sample(0, other)),
    )
    figures = {"no_double": held, "take": action.take, "chances": action.chances}
    return replace(new, **figures, verdict=action.verdict, errors=(one, other))


def _mean(old: float, new: float, share: float) -> float:
    return round(old + share * (new - old), _DECIMALS)


def _mean_chances(old: Chances, new: Chances, share: float) -> Chances:
    return Chances(*(_mean(*pair, share) for pair in zip(astuple(old), astuple(new), strict=True)))


def _pooled(old: float | None, new: float | None, share: float) -> float:
    """The standard error of such a mean."""
    return hypot((1 - share) * (old or 0), share * (new or 0))
