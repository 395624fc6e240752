"""Becoming a guest, and what is one's own."""

from fastapi import APIRouter, Request, Response

from backroom.club.requests import Naming
from backroom.club.views import Listing, PlayerView
from backroom.core.records import Record
from backroom.server import limits
from backroom.server.bodies import answer, documented, read
from backroom.server.identity import COOKIE, Player, address_of, bearer_token, club_of, limiter_of, set_cookie

router = APIRouter(prefix="/api", tags=["people"])


class Guest(PlayerView):
    token: str


class Promise(Record):
    commitment: str


@router.post("/guests", **documented(Guest, Naming))
async def become_guest(request: Request) -> Response:
    """Makes a new player. The token is given only this once, in the answer and as a cookie."""
    limiter_of(request).spend(limits.GUESTS_BY_ADDRESS, address_of(request))
    player, token = await club_of(request).guests.admit((await read(request, Naming)).name)
    response = answer(Guest(player.id, player.name, token))
    set_cookie(request, response, token)
    return response


@router.get("/me", **documented(PlayerView))
async def me(request: Request, player: Player) -> Response:
    """Who you are. It also renews the cookie."""
    response = answer(await club_of(request).guests.describe(player))
    if bearer_token(request) is None:
        set_cookie(request, response, request.cookies[COOKIE])
    return response


@router.patch("/me", **documented(PlayerView, Naming))
async def rename(request: Request, player: Player) -> Response:
    """Changes your name, at every table."""
    limiter_of(request).spend(limits.RENAMES_BY_PLAYER, player)
    return answer(await club_of(request).rename(player, (await read(request, Naming)).name or ""))


@router.get("/me/tables", **documented(list[Listing]))
async def my_tables(request: Request, player: Player) -> Response:
    """Your unfinished tables, the latest first."""
    return answer(await club_of(request).unfinished_tables(player))


@router.post("/commitments", **documented(Promise))
async def commit(request: Request, player: Player) -> Response:
    """The hash of a secret for your next table."""
    limiter_of(request).spend(limits.COMMITMENTS_BY_PLAYER, player)
    return answer(Promise(await club_of(request).promise(player)))
