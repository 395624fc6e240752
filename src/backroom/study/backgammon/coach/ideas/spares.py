"""Spare men: stacked, buried, or spread where they can make the next point."""

from collections.abc import Iterator

from backroom.study.backgammon.coach.comparison import Comparison, Reason
from backroom.study.backgammon.coach.facts import Facts
from backroom.study.backgammon.coach.wording import against, counted, number, point_name

_TOWER = 6  # men
_DEEP = range(1, 3)
_WANTED = (6, 5, 4, 7, 3)  # the points to make, best first


def tower(plays: Comparison) -> Iterator[Reason]:
    made, best, before = plays.made, plays.best, plays.before
    if made.all_home:
        return
    for point in range(1 if made.usual else 7, 24):
        height = made.men[point]
        if height >= _TOWER and height > max(best.men[point], before.men[point]):
            effect = f"avoids piling {number(height)} men on {point_name(made, point)}"
            yield Reason("stack", "spares", height, effect, "Two men hold a point; a tower makes no new ones.")
        elif height >= _TOWER - 1 and best.men[point] < height and point == 6 and made.usual and made.rearmost > 12:
            effect = f"puts a spare from the stack on {point_name(made, point)} to work"
            yield Reason("stack", "spares", height - 2.5, effect, "Two men hold a point; a tower makes no new ones.")


def buried(plays: Comparison) -> Iterator[Reason]:
    made, best = plays.made, plays.best
    if not made.usual or made.rearmost <= 7 or len(made.board) > max(len(best.board), 3):
        return
    deep = [point for point in _DEEP if made.men[point] > max(best.men[point], plays.before.men[point])]
    extra = made.men_on(_DEEP) - best.men_on(_DEEP)
    if deep and extra > 0 and not made.victims & set(deep):
        where = point_name(made, deep[0]) if len(deep) == 1 else "your lowest points"
        effect = f"avoids burying {counted(extra, 'man')} on {where}"
        if best.men_on(_DEEP) > plays.before.men_on(_DEEP):
            effect = f"buries {counted(extra, 'man')} fewer"
        yield Reason(
            "bury",
            "spares",
            3 + 3 * extra,
            effect,
            "Men never move backwards, so one that deep can make no better point.",
        )


def builders(plays: Comparison) -> Iterator[Reason]:
    made, best = plays.made, plays.best
    target = _next_point(best)
    if not best.usual or best.all_home or target is None or target != _next_point(made):
        return
    are, were, name = best.builders_for(target), made.builders_for(target), point_name(best, target)
    if best.men[target] == 1 and not made.men[target] and target not in best.victims and are:
        lesson = "Starting a point is the quickest way to make it."
        if plays.reply_follows and target not in best.blots:
            lesson = "Nothing can hit it there now, so start the point while that is free."
        yield Reason("slot", "builders", 5, f"starts {name}", lesson)
    elif are > were and best.men[target] == made.men[target] == 1:
        effect = f"can cover the blot on {name} from {counted(are, 'point')}, {against(were)}"
        yield Reason("cover", "builders blot", 4 + 2 * (are - were), effect, "Leave a blot where it is easy to cover.")
    elif are > max(were, 1) and best.men[target] >= made.men[target]:
        effect = f"aims builders at {name} from {counted(are, 'point')}, {against(were)}"
        if best.enemy.outside:
            lesson = "Spread your builders, above all while he is on the bar and the point is there to be taken."
            yield Reason("builders-against-bar", "builders", 4 + 3 * (are - were), effect, lesson)
        else:
            lesson = "Builders on different points turn more rolls into new points."
            yield Reason("builders", "builders", 2 + 2 * (are - were), effect, lesson)


def _next_point(facts: Facts) -> int | None:
    """The best one that is still to be had."""
    open_points = (
        point for point in _WANTED if point not in facts.points and facts.across(point) not in facts.enemy.points
    )
    return next((point for point in open_points if point != 7 or facts.men_to_pass(point)), None)


IDEAS = (tower, buried, builders)
