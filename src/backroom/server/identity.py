"""Who is asking, and of which room: what the routes depend on."""

from typing import Annotated

from fastapi import Depends, Request, Response
from starlette.requests import HTTPConnection

from backroom.club.club import Club
from backroom.club.errors import Anonymous
from backroom.club.events import PlayerId
from backroom.server.limits import Limiter

COOKIE = "backroom"
_COOKIE_SECONDS = 400 * 24 * 3600  # the longest that browsers allow


def club_of(connection: HTTPConnection) -> Club:
    club: Club = connection.app.state.club
    return club


def limiter_of(connection: HTTPConnection) -> Limiter:
    limiter: Limiter = connection.app.state.limiter
    return limiter


def address_of(connection: HTTPConnection) -> str:
    return connection.client.host if connection.client else ""


def bearer_token(connection: HTTPConnection) -> str | None:
    """Any other kind of authorization is meant for a proxy in front."""
    scheme, _, token = connection.headers.get("authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else None


def set_cookie(request: Request, response: Response, token: str) -> None:
    secure = request.url.scheme == "https" or request.headers.get("origin", "").startswith("https://")
    response.set_cookie(COOKIE, token, _COOKIE_SECONDS, secure=secure, httponly=True, samesite="lax")


async def _viewer(connection: HTTPConnection) -> PlayerId | None:
    """A bad token is an error. A bad cookie is only old, and its browser may still watch."""
    guests = club_of(connection).guests
    if (token := bearer_token(connection)) is not None:
        if player := await guests.identify(token):
            return player
        raise Anonymous("That is not a token that this room knows.")
    cookie = connection.cookies.get(COOKIE)
    return await guests.identify(cookie) if cookie else None


async def _player(connection: HTTPConnection) -> PlayerId:
    if player := await _viewer(connection):
        return player
    raise Anonymous("Say who you are, with a token from POST /api/guests.")


Viewer = Annotated[PlayerId | None, Depends(_viewer)]
Player = Annotated[PlayerId, Depends(_player)]
