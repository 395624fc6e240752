"""Leaderboards, profiles, and the ratings at a table."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from backroom.club.ratings.history import History
from backroom.club.ratings.ladder import Leaderboard
from backroom.club.ratings.profile import Profile
from backroom.club.ratings.ratings import TableRatings
from backroom.server.bodies import answer, documented
from backroom.server.identity import Viewer, club_of

router = APIRouter(prefix="/api", tags=["ratings"])

Skip = Annotated[int, Query(ge=0, le=1_000_000, description="How many to leave out from the top.")]
_Game = Annotated[str | None, Query(description="A game's key.")]
_Before = Annotated[int | None, Query(ge=1, le=2**53, description="The `id` of the last game that you have.")]


@router.get("/leaderboards", **documented(list[Leaderboard]))
async def leaderboards(request: Request) -> Response:
    """The first ten at each game that has been rated."""
    return answer(await club_of(request).ratings.leaderboards())


@router.get("/leaderboards/{game}", **documented(Leaderboard))
async def leaderboard(request: Request, game: str, skip: Skip = 0) -> Response:
    """Fifty players at one game."""
    return answer(await club_of(request).ratings.leaderboard(game, skip))


@router.get("/players/{player_id}", **documented(Profile))
async def profile(request: Request, viewer: Viewer, player_id: str, game: _Game = None) -> Response:
    """A player's ratings, records, graphs and dice."""
    return answer(await club_of(request).ratings.profile(viewer, player_id, game))


@router.get("/players/{player_id}/games", **documented(History))
async def history(
    request: Request, viewer: Viewer, player_id: str, game: _Game = None, before: _Before = None
) -> Response:
    """Twenty of his finished games, the latest first. Only he is shown the private ones."""
    return answer(await club_of(request).ratings.history(viewer, player_id, game, before))


@router.get("/tables/{table_id}/ratings", **documented(TableRatings))
async def at_table(request: Request, viewer: Viewer, table_id: str) -> Response:
    """The ratings of those at a table, what it did to them, and its tournament."""
    return answer(await club_of(request).ratings.at_table(viewer, table_id))
