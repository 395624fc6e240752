"""Remarks on plays: the weightiest reasons for the best one, in a sentence or two."""

from backroom.core.records import Record
from backroom.engine.backgammon.stakes import Stakes
from backroom.games.backgammon.plays import Stage, points_won
from backroom.games.backgammon.position import Position
from backroom.games.backgammon.variants import Rules
from backroom.study.backgammon.advice import Candidate
from backroom.study.backgammon.coach import ideas
from backroom.study.backgammon.coach.comparison import MONEY, Comparison, Reason
from backroom.study.backgammon.coach.ideas.risk import worth_the_risk

_LEAST_WEIGHT = 3  # a lighter reason is true, but hardly why the play is better
_SPEAKS_FOR_ITSELF = 12  # a lighter reason needs its risk explained
_SECOND_SHARE = 0.45  # of the first reason's weight, for another to be worth adding


class Remark(Record):
    text: str = ""
    idea: str = ""  # of the weightiest reason


def remark_on_play(
    rules: Rules, position: Position, stage: Stage, made: Candidate, best: Candidate, stakes: Stakes = MONEY
) -> Remark:
    """Why `best` is better than `made`, or nothing. `position` has the mover first."""
    return _remark(best.play, Comparison(rules, position, stage, made, best, stakes))


def remark_on_naming(
    rules: Rules, position: Position, made: Candidate, best: Candidate, stakes: Stakes = MONEY
) -> Remark:
    """Each candidate is a doublet, such as `5-5`, with its best play."""
    stage = Stage.doublet("named", int(best.play[0]))
    if len(best.steps) == stage.steps > len(made.steps):
        text = f"{best.play} can be played in full and {made.play} cannot, which forfeits the rest of the turn."
        return Remark(text, "next-stage")
    return _remark(f"Naming {best.play}", Comparison(rules, position, stage, made, best, stakes))


def reasons_for(plays: Comparison) -> list[Reason]:
    """The weightiest first."""
    asked = (*ideas.IN_CONTACT, *ideas.ALWAYS) if plays.before.contact else ideas.ALWAYS
    found = [reason for idea in asked for reason in idea(plays) if reason.weight >= _LEAST_WEIGHT]
    return sorted(found, key=lambda reason: -reason.weight)


def _remark(subject: str, plays: Comparison) -> Remark:
    if plays.made.position == plays.best.position:
        return Remark()
    best_wins, made_wins = (points_won(each.rules, each.position) for each in (plays.best, plays.made))
    if best_wins is not None or made_wins is not None:
        return Remark(f"{subject} wins the game at once." if best_wins and not made_wins else "")
    reasons = reasons_for(plays)
    if not reasons:
        return Remark()
    first = reasons[0]
    others = [each for each in reasons[1:] if each.weight >= _SECOND_SHARE * first.weight and _differ(first, each)]
    told = [first, *others[:1]]
    joint = ", and " if "," in first.effect or " and " in first.effect else " and "
    lesson = next((reason.lesson for reason in told if reason.lesson), "")
    if not lesson or first.weight < _SPEAKS_FOR_ITSELF:
        lesson = worth_the_risk(plays) or lesson
    return Remark(f"{subject} {joint.join(reason.effect for reason in told)}. {lesson}".strip(), first.idea)


def _differ(one: Reason, other: Reason) -> bool:
    return not set(one.topic.split()) & set(other.topic.split())
