"""Becoming a guest, and what is one's own."""

from fastapi import APIRouter, Request, Response

from backroom.club.errors import NotYours
from backroom.club.people.door import BANNED
from backroom.club.requests import Naming, Word
from backroom.club.views import Listing
from backroom.core.records import Record
from backroom.server import limits
from backroom.server.bodies import answer, documented, read
from backroom.server.identity import (
    COOKIE,
    Player,
    address_of,
    bearer_token,
    club_of,
    limiter_of,
    person_of,
    set_cookie,
)
from backroom.server.people.admission import Admission, admit, browser_of
from backroom.store.players import Person

router = APIRouter(prefix="/api", tags=["people"])


class Arrival(Naming):
    invitation: Word | None = None


class Promise(Record):
    commitment: str


@router.post("/guests", **documented(Admission, Arrival))
async def become_guest(request: Request) -> Response:
    """Makes a new player. The token is given only this once, in the answer and as a cookie."""
    limiter_of(request).spend(limits.GUESTS_BY_ADDRESS, address_of(request))
    if (known := person_of(request)) and known.banned:
        raise NotYours(BANNED)
    arrival = await read(request, Arrival)
    return admit(request, *await club_of(request).guests.admit(arrival.name, arrival.invitation, browser_of(request)))


@router.get("/me", **documented(Person))
async def me(request: Request, _player: Player) -> Response:
    """Who you are. It also renews the cookie."""
    response = answer(person_of(request))
    if bearer_token(request) is None:
        set_cookie(request, response, request.cookies[COOKIE])
    return response


@router.patch("/me", **documented(Person, Naming))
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
