"""Asking for reviews and reading them, the analysis board, and their pages."""

from collections.abc import Callable
from typing import Literal, TypeVar

from fastapi import APIRouter, Request, Response

from backroom.features.accounts.identity import Player, Viewer
from backroom.features.reviews import jobs
from backroom.features.reviews.fair_play import LiveBoards
from backroom.features.reviews.intake import Intake
from backroom.features.reviews.service import ReviewService
from backroom.features.reviews.views import VARIANT_FACTS, Claim, Deepened, OwnNames, OwnPart, ReviewView
from backroom.runtime.model.events import PlayerId
from backroom.study.backgammon.advice import Analysis
from backroom.study.backgammon.analysis.board_setup import (
    PositionFile,
    PositionGiven,
    PositionNamed,
    PositionOpened,
    name_position,
)
from backroom.study.backgammon.analysis.match_entry import EnteredMatch, NextEntry
from backroom.study.backgammon.analysis.questions import Effort, Question
from backroom.study.backgammon.notes import Note
from backroom.study.backgammon.review.findings import GameReview
from backroom.study.decoding import LARGEST_FILE
from backroom.web import limits
from backroom.web.bodies import answer, documented, documented_file, read, read_upload
from backroom.web.request import address_of, asker_of, limiter_of, service_of, while_wanted
from backroom.web.templates import PageRouter

_FILE = {"content": {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}}
FILE_BODY = {"requestBody": _FILE}

Asked = TypeVar("Asked")

router = APIRouter(prefix="/api", tags=["reviews"])
pages = PageRouter()


@router.post("/reviews", **documented(ReviewView), openapi_extra=FILE_BODY)
async def upload(request: Request, player: Player, encoding: str | None = None) -> Response:
    """The body is a match file, in any format that the room reads. Its review runs in the background.

    The encoding of a text file is guessed unless it is given.
    """
    spend_a_review(request, player)
    data = await read_upload(request, LARGEST_FILE)
    imported = await service_of(request, Intake).add_match(player, jobs.pack_upload, (data, encoding))
    return await show(request, player, imported.id)


@router.post("/reviews/entered", **documented(ReviewView, EnteredMatch))
async def review_entered(request: Request, player: Player) -> Response:
    """Reviews a match that was entered throw by throw."""
    spend_a_review(request, player)
    imported = await service_of(request, Intake).add_match(player, jobs.pack_entered, await read(request, EnteredMatch))
    return await show(request, player, imported.id)


@router.post("/tables/{table_id}/review", **documented(ReviewView))
async def review_table(request: Request, player: Player, table_id: str) -> Response:
    """The review of a table's finished games. Asking again adds those that have finished since."""
    spend_a_review(request, player)
    return await show(request, player, await service_of(request, Intake).add_table(player, table_id))


@router.get("/me/reviews", **documented(list[ReviewView]))
async def my_reviews(request: Request, player: Player) -> Response:
    """Your latest reviews."""
    limiter_of(request).spend(limits.QUESTIONS_BY_PLAYER, player)
    return answer(await service_of(request, ReviewService).own_reviews(player))


@router.get("/reviews/{review_id}", **documented(ReviewView))
async def show(request: Request, viewer: Viewer, review_id: str) -> Response:
    """The players' ratings so far, the list of games, and the progress."""
    return answer(await service_of(request, ReviewService).show(viewer, review_id))


@router.put("/reviews/{review_id}/me", **documented(ReviewView, Claim))
async def claim(request: Request, player: Player, review_id: str) -> Response:
    """Puts a review on your list, and says which of its players you were."""
    limiter_of(request).spend(limits.QUESTIONS_BY_PLAYER, player)
    service = service_of(request, ReviewService)
    return answer(await service.claim(player, review_id, (await read(request, Claim)).played_as))


@router.get("/reviews/{review_id}/me", **documented(OwnPart))
async def own_part(request: Request, player: Player, review_id: str) -> Response:
    """Your notes on a review. If it waits among many of yours, it goes ahead of them."""
    return answer(await _own(request, player).open_own_part(player, review_id))


@router.delete("/reviews/{review_id}/me", **documented(None))
async def delete(request: Request, player: Player, review_id: str) -> Response:
    """Takes it off your list, with your notes. An uploaded match that is then on nobody's list is deleted."""
    await _own(request, player).take_off_list(player, review_id)
    return answer(None)


@router.put("/reviews/{review_id}/notes", **documented(Note, Note))
async def put_note(request: Request, player: Player, review_id: str) -> Response:
    """Replaces your note and tags on one action, or on the match. Nobody else sees them."""
    return answer(await _own(request, player).put_note(player, review_id, await read(request, Note)))


@router.get("/me/names", **documented(OwnNames))
async def names(request: Request, player: Player) -> Response:
    """The names that are yours in match files, besides your name in the room."""
    return answer(OwnNames(await _own(request, player).names(player)))


@router.put("/me/names", **documented(OwnNames, OwnNames))
async def set_names(request: Request, player: Player) -> Response:
    """They also apply to the matches that you have brought already."""
    return answer(OwnNames(await _own(request, player).set_names(player, (await read(request, OwnNames)).names)))


def _own(request: Request, player: PlayerId) -> ReviewService:
    limiter_of(request).spend(limits.STUDY_BY_PLAYER, player)
    return service_of(request, ReviewService)


@router.get("/reviews/{review_id}/games/{place}", **documented(GameReview))
async def game(request: Request, review_id: str, place: int) -> Response:
    """One game, counted from 0, with a judgement of each action."""
    return Response(await service_of(request, ReviewService).game(review_id, place), media_type="application/json")


@router.post("/reviews/{review_id}/games/{place}/actions/{index}/analysis", **documented(Deepened, Effort))
async def deepen(request: Request, player: Player, review_id: str, place: int, index: int) -> Response:
    """A deeper search, or more trials of a rollout, which the review keeps and corrects its figures by."""
    spend_a_question(request, player)
    service, effort = service_of(request, ReviewService), await read(request, Effort)
    return answer(await service.deepen(player, review_id, place, index, effort))


@router.get("/reviews/{review_id}/match.{suffix}", **documented_file("text/plain"))
async def download(request: Request, viewer: Viewer, review_id: str, suffix: Literal["mat", "sgf", "json"]) -> Response:
    """The match as a file. An .sgf has the analysis, and it and a .json have your own notes."""
    limiter_of(request).spend(limits.REVIEWS_BY_ADDRESS, address_of(request))
    file = await service_of(request, ReviewService).export(asker_of(request), viewer, review_id, f".{suffix}")
    return Response(file.content, headers=file.headers, media_type="text/plain")


def spend_a_review(request: Request, player: PlayerId) -> None:
    limiter_of(request).spend(limits.REVIEWS_BY_ADDRESS, address_of(request))
    limiter_of(request).spend(limits.REVIEWS_BY_PLAYER, player)


def spend_a_question(request: Request, player: PlayerId) -> None:
    limiter_of(request).spend(limits.QUESTIONS_BY_ADDRESS, address_of(request))
    limiter_of(request).spend(limits.QUESTIONS_BY_PLAYER, player)


async def consult(
    request: Request, player: PlayerId, job: Callable[[Asked, LiveBoards], object], asked: Asked
) -> Response:
    """The way from any route to the backgammon engine: limited, fair, and in another process."""
    spend_a_question(request, player)
    return answer(await while_wanted(request, service_of(request, ReviewService).consult(player, job, asked)))


@router.post("/analysis", **documented(Analysis, Question))
async def analysis(request: Request, player: Player) -> Response:
    """Plays, the cube action, the value of each roll, or the cube action at other scores."""
    return await consult(request, player, jobs.answer_question, await read(request, Question))


@router.post("/analysis/entries", **documented(NextEntry, EnteredMatch))
async def entries(request: Request, player: Player) -> Response:
    """Follows a match that is being entered, and says what could come next."""
    return await consult(request, player, jobs.follow_entries, await read(request, EnteredMatch))


@router.post("/analysis/position", **documented(PositionNamed, PositionGiven))
async def position(request: Request) -> Response:
    """Checks a position, and gives it in every form."""
    return answer(name_position(await read(request, PositionGiven)))


@router.post("/analysis/file", **documented(PositionOpened), openapi_extra=FILE_BODY)
async def position_file(
    request: Request, player: Player, variant: str = "standard", encoding: str | None = None
) -> Response:
    """The body is a position's file: an .xgp, a position saved as .sgf, or text with an ID or position text."""
    spend_a_review(request, player)
    file = PositionFile(await read_upload(request, LARGEST_FILE), variant, encoding)
    return answer(await service_of(request, ReviewService).consult(player, jobs.open_position_file, file))


pages.template("/study", "reviews/index.html", facts=VARIANT_FACTS)
pages.template("/reviews/{review_id}", "reviews/review.html", facts=VARIANT_FACTS, table_id="")
# The page asks for the review, and then takes its address.
pages.template("/tables/{table_id}/review", "reviews/review.html", facts=VARIANT_FACTS, review_id="")
pages.template("/analysis", "reviews/analysis.html", facts=VARIANT_FACTS)
pages.template("/analysis/match", "reviews/entry.html", facts=VARIANT_FACTS)
