"""The routes and pages of the course, the trainers and the tutor."""

from itertools import accumulate
from typing import Annotated, Any

from fastapi import APIRouter, Path, Request, Response
from fastapi.responses import HTMLResponse

from backroom.core.records import Record
from backroom.features.accounts.identity import Player
from backroom.features.learn import jobs
from backroom.features.learn.service import LearnService
from backroom.features.learn.views import Reply, Words
from backroom.features.reviews.routes import consult, spend_a_question
from backroom.runtime.errors import NotFound
from backroom.study.backgammon.learn import course, odds
from backroom.study.backgammon.learn.course import lessons
from backroom.study.backgammon.learn.exercise import Exercise, Puzzle, Verdict
from backroom.study.backgammon.learn.openings import BookEntry
from backroom.study.backgammon.learn.trainers import TRAINERS
from backroom.web.bodies import answer, documented, read
from backroom.web.request import service_of
from backroom.web.templates import PageRouter, render

router = APIRouter(prefix="/api/learn", tags=["learn"])
pages = PageRouter(prefix="/learn")

_Number = Annotated[int, Path(ge=0, le=999_999_999, description="Any number; each stands for one question.")]


class TutorRequest(Record, forbid_unknown_fields=True):
    prompt: str
    choice: Words | None = None


@router.get("/course/{number}", **documented(Puzzle))
async def course_task(number: int) -> Response:
    """One task of the course, counted from 1."""
    return answer(_task(number).question)


@router.post("/course/{number}", **documented(Verdict, Reply))
async def answer_course_task(request: Request, number: int) -> Response:
    """Marks an answer to it."""
    return answer(_task(number).mark((await read(request, Reply)).answer))


@router.get("/trainers/{trainer}/{number}", **documented(Puzzle))
async def trainer_question(request: Request, player: Player, trainer: str, number: _Number) -> Response:
    """A question of the trainer `opening`, `reply`, `shots`, `race` or `cube`."""
    return await consult(request, player, jobs.put_question, jobs.Attempt(_known(trainer), number))


@router.post("/trainers/{trainer}/{number}", **documented(Verdict, Reply))
async def answer_trainer_question(request: Request, player: Player, trainer: str, number: _Number) -> Response:
    """Marks an answer to it."""
    attempt = jobs.Attempt(_known(trainer), number, (await read(request, Reply)).answer)
    return await consult(request, player, jobs.mark_answer, attempt)


@router.get("/openings", **documented(list[BookEntry]))
async def openings(request: Request, player: Player) -> Response:
    """Scarne's play of each roll beside the engine's."""
    return await consult(request, player, jobs.list_openings, None)


@router.post("/tutor/{table_id}", **documented(jobs.TutorAdvice | None, TutorRequest))
async def tutor(request: Request, player: Player, table_id: str) -> Response:
    """With a `choice` of your prompt: a warning if it is a blunder, or else null. Without one: a hint."""
    spend_a_question(request, player)
    asked = await read(request, TutorRequest)
    return answer(await service_of(request, LearnService).advise(player, table_id, asked.prompt, asked.choice))


def _task(number: int) -> Exercise:
    tasks = course.tasks()
    if not 1 <= number <= len(tasks):
        raise NotFound(f"The course has tasks 1 to {len(tasks)}.")
    return course.exercise_for(tasks[number - 1])


def _known(trainer: str) -> str:
    if trainer not in TRAINERS:
        raise NotFound(f"The trainers are {', '.join(TRAINERS)}.")
    return trainer


class Subject(Record):
    key: str
    name: str
    pitch: str = ""
    script: str = "trainer"
    # The rest is its picture.
    position: str | None = None
    play: str = ""
    dice: str = ""
    cube: str = ""


_TRAINERS = (
    Subject(
        "opening", "Opening plays", "Fifteen rolls can open a game. Know them by heart.", play="8/5 6/5", dice="31"
    ),
    Subject(
        "reply",
        "Opening replies",
        "The second roll, when there is already something to hit.",
        position="24x2 13x5 8x3 6x5 | 24 14 13x5 8x3 6x5",
        play="13/11 24/20",
        dice="42",
    ),
    Subject(
        "shots",
        "Counting shots",
        "How many of the 36 rolls hit, with points in the way?",
        position="20x2 13x3 8x2 6x3 5x3 4x2 | 13x2 11 8x3 7x2 6x4 4x3",
        play="20/14",
    ),
    Subject(
        "race",
        "Counting the race",
        "Who is ahead, and by how much? Learn to cancel.",
        position="13x2 10 8x3 6x4 5x3 4x2 | 11x2 9 8x2 7 6x4 5x2 4x3",
    ),
    Subject(
        "cube",
        "Cube decisions",
        "Double or wait? Take or pass?",
        position="13x3 8x2 7x2 6x3 5x3 4x2 | bar 24 13x4 8x4 6x5",
        cube="2",
    ),
    Subject(
        "blunders",
        "Your own blunders",
        "Each comes back just before you would forget it.",
        "drill",
        position="24 21 13x3 9 8x2 6x3 5x2 3x2 | 23 20 13x3 8x3 6x3 5x2 3x2",
        play="13/7 9/7",
        dice="62",
    ),
)
_REFERENCES = (
    Subject("odds", "The odds", "The dice, the shot table, and entering from the bar.", dice="66"),
    Subject("openings", "The openings", "Scarne's plays beside the engine's.", play="24/18 18/13", dice="65"),
)
_EXERCISES = {subject.key: subject for subject in (Subject("course", "The course", script="course"), *_TRAINERS)}


@pages.get("")
async def front(request: Request) -> HTMLResponse:
    subjects: dict[str, Any] = {"trainers": _TRAINERS, "references": _REFERENCES}
    return render(request, "learn/index.html", lessons=lessons(), numbers=_first_tasks(), **subjects)


@pages.get("/odds")
async def odds_page(request: Request) -> HTMLResponse:
    dice, shots, entries = odds.dice_table(), odds.shot_table(), odds.entry_table()
    return render(request, "learn/odds.html", average=odds.average_pips(), dice=dice, shots=shots, entries=entries)


pages.template("/openings", "learn/openings.html")


@pages.get("/{key}")
async def exercise_page(request: Request, key: str) -> HTMLResponse:
    if key not in _EXERCISES:
        return render(request, "learn/no-such-page.html", status_code=404)
    return render(request, "learn/exercise.html", subject=_EXERCISES[key], lessons=lessons(), numbers=_first_tasks())


def _first_tasks() -> dict[str, int]:
    """The number of each lesson's, by its title."""
    firsts = accumulate((len(lesson.tasks) for lesson in lessons()), initial=1)
    return {lesson.title: first for lesson, first in zip(lessons(), firsts, strict=False)}
