"""A decision as an exercise: the question, and the engine's verdict with the coach's reasons."""

from functools import partial

from msgspec.structs import replace

from backroom.engine.backgammon.engine import Engine
from backroom.engine.backgammon.stakes import Stakes
from backroom.games.backgammon.board.guide import Guide, guide_to
from backroom.games.backgammon.board.state import Board
from backroom.games.backgammon.plays import Stage
from backroom.games.backgammon.terms import Terms
from backroom.study.backgammon.advice import Analysis, Candidate, CubeAdvice
from backroom.study.backgammon.coach import remark_on_cube, remark_on_naming, remark_on_play
from backroom.study.backgammon.learn.decision import CUBE_CHOICES, Decision
from backroom.study.backgammon.learn.exercise import Diagram, Exercise, Line, Puzzle, Verdict
from backroom.study.backgammon.review.findings import Judgement

PLIES = 2
_LISTED = 4

_FAULTS = {"doubtful": "Not quite", "error": "An error", "blunder": "A blunder"}


def diagram_of(decision: Decision) -> Diagram:
    variant = decision.terms.rules.variant
    return Diagram(
        decision.position,
        variant.route,
        variant.men,
        variant.has_waiting_men,
        dice=decision.stage.dice if decision.stage else (),
        cube=decision.cube if decision.terms.cube and not decision.crawford else None,
        doubled=decision.matter == "take",
    )


def exercise_on(decision: Decision, setting: str = "") -> Exercise:
    diagram, stage = diagram_of(decision), decision.stage
    question = Puzzle(_ask(decision), f"{setting} {_stakes(decision)}".strip(), diagram, "choice", decision.choices)
    if stage:
        question = replace(question, form="play", guide=guide_for(decision.terms, decision.position, stage))
    return Exercise(question, partial(verdict_on, decision))


def guide_for(terms: Terms, position: str, stage: Stage) -> Guide:
    return guide_to(Board(terms, position, (0, 1), due="play", stage=stage), "exercise")


def verdict_on(decision: Decision, choice: str | None, known: Analysis | None = None) -> Verdict:
    """With no choice, the best one is shown. A choice that a review would not mark is right."""
    if decision.matter in ("cube", "take"):
        return replace(_cube_verdict(decision, choice, known), columns=("Action", "Your equity"))
    return replace(_play_verdict(decision, choice, known), columns=("Play", "Equity", "Gives up"))


def _play_verdict(decision: Decision, choice: str | None, known: Analysis | None) -> Verdict:
    judgement = decision.judge(choice, PLIES, known)
    ranked, made = judgement.candidates, None if choice is None else judgement.made
    best, chosen = ranked[0], None if made is None else ranked[made]
    # Where the stake will grow, the figures are scaled back to a usual game's, as the headline's loss is.
    growth = Engine(decision.terms.rules).growth(decision.men, judgement.stakes or Stakes())
    equities = [each.equity / growth for each in ranked]
    lines = tuple(
        Line(each.play, f"{equity:+.3f}", not rank, rank == made, f"{equities[0] - equity:.3f}" * bool(rank))
        for rank, (each, equity) in enumerate(zip(ranked, equities, strict=True))
        if rank < _LISTED or rank == made
    )
    if chosen and judgement.mark:
        why = _remark(decision, judgement, chosen)
        return Verdict(False, _fault(judgement, best.play), why, best.steps, chosen.steps, lines)
    if chosen and made:
        return Verdict(True, f"Good: as near as matters to {best.play}", "", best.steps, chosen.steps, lines)
    why = _remark(decision, judgement, ranked[1]) if len(ranked) > 1 else ""
    why = why and f"The next best is {ranked[1].play}. {why}"
    return Verdict(True, f"{'Right' if chosen else 'Best'}: {best.play}", why, best.steps, lines=lines)


def _remark(decision: Decision, judgement: Judgement, worse: Candidate) -> str:
    best, stakes = judgement.candidates[0], judgement.stakes or Stakes()
    if decision.stage:
        return remark_on_play(decision.terms.rules, decision.men, decision.stage, worse, best, stakes).text
    return remark_on_naming(decision.terms.rules, decision.men, worse, best, stakes).text


def _cube_verdict(decision: Decision, choice: str | None, known: Analysis | None) -> Verdict:
    chosen = None if choice is None else decision.judge(choice, PLIES, known)
    judged = {
        each: chosen if chosen and each.id == choice else decision.judge(each.id, PLIES, known)
        for each in decision.choices
    }
    best, second, *_ = sorted(judged, key=lambda each: judged[each].loss)
    advice = judged[second].cube
    lines = _cube_lines(decision, advice, best.id, choice) if advice else ()
    if chosen and choice and chosen.mark:
        why = _cube_remark(decision, chosen, choice)
        return Verdict(False, _fault(chosen, best.label.lower()), why, lines=lines)
    if chosen and choice != best.id:
        return Verdict(True, f"Good: as near as matters to {best.label.lower()}", lines=lines)
    why = _cube_remark(decision, judged[second], second.id)
    return Verdict(True, f"{'Right' if chosen else 'Best'}: {best.label.lower()}", why, lines=lines)


def _cube_remark(decision: Decision, judgement: Judgement, worse: str) -> str:
    if not judgement.stakes or not judgement.cube:
        return ""
    doublers = decision.men.flipped() if decision.matter == "take" else decision.men
    return remark_on_cube(decision.terms.rules, doublers, judgement.stakes, judgement.cube, CUBE_CHOICES[worse])


def _cube_lines(decision: Decision, advice: CubeAdvice, best: str, choice: str | None) -> tuple[Line, ...]:
    """Each equity is the learner's."""
    answer = "beaver" if "beaver" in advice.verdict else "take"
    if decision.matter == "take":
        rows = [(answer, answer.capitalize(), -advice.take), ("drop", "Pass", -1.0)]
    else:
        takes = advice.take < 1
        rows = [
            ("roll", "No double", advice.no_double),
            ("double" * takes, f"Double, {answer}", advice.take),
            ("double" * (not takes), "Double, pass", 1.0),
        ]
    return tuple(Line(label, f"{equity:+.3f}", key == best, key == choice) for key, label, equity in rows)


def _fault(judgement: Judgement, best: str) -> str:
    return f"{_FAULTS[judgement.mark or 'doubtful']}: {best} is better by {judgement.loss:.2f}"


def _ask(decision: Decision) -> str:
    if stage := decision.stage:
        return (
            f"Play {stage.high}-{stage.low}"
            if stage.steps == 4 or stage.high != stage.low
            else f"Play the {stage.high}s"
        )
    again = "re" * (decision.cube.owner is not None)
    if decision.matter == "take":
        return f"You are {again}doubled. Take or pass?"
    return (
        "Which doublet do you name?"
        if decision.matter == "name"
        else f"You are on roll. {f'{again}double'.capitalize()}?"
    )


def _stakes(decision: Decision) -> str:
    variant = decision.terms.rules.variant
    game = "" if variant.key == "standard" else f"{variant.name}. "
    if not decision.away:
        return f"{game}Money play{', with the Jacoby rule' * decision.terms.jacoby}."
    mine, theirs = decision.away
    return f"{game}You need {mine} to win the match, and the opponent {theirs}{' (Crawford game)' * decision.crawford}."


def warning_against(decision: Decision, choice: str) -> Verdict | None:
    """Only for a blunder. A glance clears most choices, so that play is not held up."""
    if decision.judge(choice, 0).mark is None or decision.judge(choice, PLIES).mark != "blunder":
        return None
    return verdict_on(decision, choice)
