"""Looks at a choice before it is made. It is given one position and no dice but those already thrown."""

from backroom.study.learn.asking import PLIES, verdict_on
from backroom.study.learn.decision import Decision
from backroom.study.learn.questions import Verdict


def warning_against(decision: Decision, choice: str) -> Verdict | None:
    """Only for a blunder. A glance clears most choices, so that play is not held up."""
    if decision.judge(choice, 0).mark is None or decision.judge(choice, PLIES).mark != "blunder":
        return None
    return verdict_on(decision, choice)
