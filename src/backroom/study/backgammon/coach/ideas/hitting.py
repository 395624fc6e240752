"""Hits that were missed, and hits that were better left alone."""

from collections.abc import Iterator

from backroom.games.backgammon.kernel.board import WAIT
from backroom.study.backgammon.coach.comparison import Comparison, Outcome, Reason
from backroom.study.backgammon.coach.facts import HOME
from backroom.study.backgammon.coach.wording import counted, listed, number, pips, point_name

_STRONG_BOARD = 3  # points
_POINT_ON_BLOT = "Making a point on a blot's head attacks and builds at once."


def hit(plays: Comparison) -> Iterator[Reason]:
    made, best = plays.made, plays.best
    missed = best.victims - made.victims
    if len(best.victims) <= len(made.victims):
        if covered := best.victims & best.points & made.victims & made.blots:
            effect = f"makes {point_name(best, max(covered))} on top of the blot instead of hitting loose"
            yield Reason("point-on-blot", "hit points", 15, effect, _POINT_ON_BLOT)
        return
    where = listed(point_name(best, point) for point in sorted(missed, reverse=True))
    taken = _pips_taken(best) - _pips_taken(made)
    if made.victims or len(missed) > 1:
        effect = f"hits {counted(len(best.victims), 'man')}" + f", not {number(len(made.victims))}" * bool(made.victims)
        lesson = "With two men to bring in, the opponent has little of his roll left to do anything else."
        yield Reason("double-hit", "hit", 16, effect, lesson if best.enemy.men[WAIT] == 0 else "")
    elif taken > len(HOME):
        yield Reason("hit", "hit", 10 + taken / 2, f"hits on {where}", f"That sets the opponent back {taken} pips.")
    elif missed <= best.points:
        yield Reason("point-on-blot", "hit points", 22, f"makes {where} on top of the blot", _POINT_ON_BLOT)
    else:
        effect = f"hits loose on {where}" if missed <= best.blots else f"hits on {where}"
        yield Reason("attack", "hit", 13, effect, _why_attack(best, max(missed)))


def better_hit(plays: Comparison) -> Iterator[Reason]:
    made, best = plays.made, plays.best
    gain = _pips_taken(best) - _pips_taken(made)
    if len(best.victims) == len(made.victims) == 1 and gain >= len(HOME):
        effect = f"hits the other blot, on {point_name(best, max(best.victims))}"
        yield Reason("better-hit", "hit", 6 + gain / 2, effect, f"That one loses {gain} more pips.")


def needless_hit(plays: Comparison) -> Iterator[Reason]:
    made, best = plays.made, plays.best
    if len(made.victims) <= len(best.victims):
        return
    point = min(made.victims - best.victims)
    name = point_name(made, point)
    if made.usual and point in HOME and point in made.blots and plays.reply_follows:
        loose = (made.victims - best.victims) & made.blots & frozenset(HOME)
        if returns := made.shots_at(loose):
            names = listed(point_name(made, each) for each in sorted(loose, reverse=True))
            effect = f"does without the loose hit{'s' * (len(loose) > 1)} on {names} ({returns} of 36 rolls hit back)"
            costs = f"he loses {pips(sum(loose))}, and a return hit costs you {WAIT - max(loose)}"
            costs += " or more" * (len(loose) > 1)
            yield Reason(
                "loose-hit", "hit shots", 7 + returns / 2, effect, f"Think twice before hitting loose at home: {costs}."
            )
    elif best.anchors and not made.anchors:
        held = best.anchors & plays.before.anchors
        effect = f"passes up the hit to {'hold' if held else 'make'} {point_name(best, min(held or best.anchors))}"
        lesson = "Be wary of a blot that you must give up your anchor to hit." if held else ""
        yield Reason("bait", "hit anchor", 16, effect, lesson)
    elif plays.extra_shots <= -4:
        effect = f"leaves the blot on {name} alone ({plays.shots.words})"
        lesson = "Be wary of an offered blot: count the return shots before you take it."
        yield Reason("bait", "hit shots", 8 - plays.extra_shots / 2, effect, lesson)
    elif len(made.enemy.anchors) >= 2 and made.lead > 50:
        lesson = "He is playing a back game, and another man sent back only gives him time to keep his board."
        yield Reason("bait", "hit", 12, f"leaves the blot on {name} alone", lesson)


def _pips_taken(after: Outcome) -> int:
    return after.enemy.position.pips - after.before.enemy.position.pips


def _why_attack(best: Outcome, point: int) -> str:
    mine, theirs = len(best.board), len(best.enemy.board)
    if mine >= _STRONG_BOARD and mine > theirs:
        return f"With {number(mine)} points closed to his {number(theirs)}, an exchange of hits favours you."
    if best.usual and point in (4, 5) and not best.enemy.anchors - {24, 23}:
        return "Fight for that point before the opponent anchors on it."
    return "" if best.enemy.men[WAIT] else "Half of the opponent's roll must now go on entering."


IDEAS = (hit, better_hit, needless_hit)
