"""The address of each leaderboard and profile."""

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse

from backroom.club.ratings.ladder import LEADERS_ON_A_PAGE
from backroom.club.ratings.skill import GAMES_TO_BE_RANKED
from backroom.server.identity import club_of
from backroom.server.pages.templating import render
from backroom.server.ratings.api import Skip

router = APIRouter(include_in_schema=False, default_response_class=HTMLResponse)


@router.get("/leaderboards")
async def leaderboards_page(request: Request) -> HTMLResponse:
    club = club_of(request)
    boards = await club.ratings.leaderboards()
    return render(request, "ratings/leaderboards.html", boards=boards, games=club.games, needed=GAMES_TO_BE_RANKED)


@router.get("/leaderboards/{game}")
async def leaderboard_page(request: Request, game: str, skip: Skip = 0) -> HTMLResponse:
    club = club_of(request)
    board, paging = await club.ratings.leaderboard(game, skip), {"skip": skip, "size": LEADERS_ON_A_PAGE}
    return render(
        request,
        "ratings/leaderboard.html",
        board=board,
        game=club.games[game],
        needed=GAMES_TO_BE_RANKED,
        paging=paging,
    )


@router.get("/players/{player_id}")
async def profile_page(request: Request, player_id: str) -> HTMLResponse:
    return render(request, "ratings/profile.html", player=await club_of(request).ratings.person(player_id))
