"""The room as a whole."""

from fastapi import APIRouter, Request, Response

from backroom.club import catalogue
from backroom.club.views import GameView
from backroom.core.records import Record
from backroom.server.bodies import Problem, answer, documented
from backroom.server.identity import club_of

router = APIRouter(tags=["room"])


class Health(Record):
    ok: bool


@router.get("/healthz", **documented(Health))
async def health(request: Request) -> Response:
    """200 while games can be played."""
    if not club_of(request).floor.healthy:
        return answer(Problem("The database is not working."), 503)
    return answer(Health(ok=True))


@router.get("/api/games", **documented(list[GameView]))
async def games(request: Request) -> Response:
    """The games on offer, with their options and bots."""
    return answer([catalogue.describe(game) for game in club_of(request).games.values()])
