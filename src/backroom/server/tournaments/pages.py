"""The address of each tournament page."""

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse

from backroom.club.tournaments.terms import TOURNAMENT_GAMES
from backroom.server.identity import club_of
from backroom.server.pages.templating import render

router = APIRouter(include_in_schema=False, default_response_class=HTMLResponse)


@router.get("/tournaments")
async def tournaments_page(request: Request) -> HTMLResponse:
    return render(request, "tournaments/index.html", game_keys=list(TOURNAMENT_GAMES))


@router.get("/tournaments/{tournament_id}")
async def tournament_page(request: Request, tournament_id: str) -> HTMLResponse:
    tournament = await club_of(request).tournaments.show(None, tournament_id)
    game = TOURNAMENT_GAMES[tournament.plan.game]
    return render(request, "tournaments/tournament.html", tournament=tournament, game=game)
