"""The trainers' and the tutor's work for the job queue."""

from collections.abc import Sequence
from random import Random

from backroom.core.records import Record
from backroom.features.reviews.fair_play import LiveBoards
from backroom.games.backgammon.position import Position
from backroom.study.backgammon.learn.decision import Decision
from backroom.study.backgammon.learn.decision_exercises import diagram_of, exercise_on, verdict_on, warning_against
from backroom.study.backgammon.learn.exercise import Diagram, Puzzle, Verdict
from backroom.study.backgammon.learn.flashcard import Flashcard
from backroom.study.backgammon.learn.openings import BookEntry, all_openings
from backroom.study.backgammon.learn.trainers import TRAINERS


class Attempt(Record):
    trainer: str
    number: int
    answer: str = ""


class IntendedChoice(Record):
    decision: Decision
    choice: str | None


class TutorAdvice(Record):
    verdict: Verdict
    diagram: Diagram


def put_question(attempt: Attempt, _live: LiveBoards) -> Puzzle:
    return TRAINERS[attempt.trainer](Random(attempt.number)).question


def mark_answer(attempt: Attempt, live: LiveBoards) -> Verdict:
    exercise = TRAINERS[attempt.trainer](Random(attempt.number))
    live.refuse([Position.parse(exercise.question.diagram.position)])
    return exercise.mark(attempt.answer)


def list_openings(_asked: None, live: LiveBoards) -> list[BookEntry]:
    live.refuse([Position.start()])
    return all_openings()


def advise(intention: IntendedChoice, live: LiveBoards) -> TutorAdvice | None:
    """With no choice, a hint."""
    decision, choice = intention.decision, intention.choice
    live.refuse([decision.men])
    verdict = verdict_on(decision, None) if choice is None else warning_against(decision, choice)
    return TutorAdvice(verdict, diagram_of(decision)) if verdict else None


def ask_again(decision: Decision, _live: LiveBoards) -> Puzzle:
    return exercise_on(decision, "This is from your own play. You are White now.").question


def mark_again(answered: tuple[Flashcard, str], live: LiveBoards) -> Verdict:
    card, choice = answered
    live.refuse([card.decision.men])
    return verdict_on(card.decision, choice, card.known)


def write_for_anki(deck: tuple[str, Sequence[Flashcard]], _live: LiveBoards) -> bytes:
    """Of its name and its cards, which are all from games that are over."""
    from backroom.study.backgammon.learn.anki import anki_package  # which the room itself need never import

    return anki_package(*deck)
