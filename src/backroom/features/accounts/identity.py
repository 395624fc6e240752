"""Who is asking: the dependencies that routes declare. The access middleware has looked the visitor up already."""

import re
from typing import Annotated
from urllib.parse import urlencode

from fastapi import Depends, Request, Response
from fastapi.responses import RedirectResponse
from starlette.requests import HTTPConnection

from backroom.features.accounts.access import ClubSettings, Visitor
from backroom.features.accounts.service import AccountService
from backroom.runtime.errors import Anonymous, NotYours
from backroom.runtime.model.events import PlayerId
from backroom.store.players import Person
from backroom.web.request import header_of, service_of

UNKNOWN_TOKEN = "That is not a token that this room knows."
_COOKIE_SECONDS = 400 * 24 * 3600  # the longest that browsers allow
_PLAYING = re.compile(r"/api/tables(/[^/]+/(join|actions|rematch|stream/page))?|/api/lobby/(pairings|challenges)")


def visitor_of(connection: HTTPConnection) -> Visitor | None:
    visitor: Visitor | None = connection.scope.get("visitor")
    return visitor


def person_of(connection: HTTPConnection) -> Person | None:
    visitor = visitor_of(connection)
    return visitor.person if visitor else None


def club_settings_of(connection: HTTPConnection) -> ClubSettings:
    club_settings: ClubSettings = connection.scope["club_settings"]
    return club_settings


def bearer_token(connection: HTTPConnection) -> str | None:
    """Any other kind of authorization is meant for a proxy in front."""
    scheme, _, token = (header_of(connection, b"authorization") or "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else None


def cookie_token(connection: HTTPConnection) -> str | None:
    return connection.cookies.get(service_of(connection, AccountService).cookie_name)


def set_cookie(request: Request, response: Response, token: str | None) -> None:
    """With no token, the browser forgets the one that it has."""
    secure = request.url.scheme == "https" or request.headers.get("origin", "").startswith("https://")
    seconds = _COOKIE_SECONDS if token else 0
    name = service_of(request, AccountService).cookie_name
    response.set_cookie(name, token or "", seconds, secure=secure, httponly=True, samesite="lax")


def to_sign_in(connection: HTTPConnection) -> RedirectResponse:
    """Sends a browser to sign in, and then back to the page that it asked for."""
    query = connection.scope["query_string"].decode("latin-1")
    back = connection.scope["path"] + (f"?{query}" if query else "")
    return RedirectResponse("/sign-in" if back == "/" else f"/sign-in?{urlencode({'next': back})}", 303)


async def _viewer(connection: HTTPConnection) -> PlayerId | None:
    """A bad token is an error. A bad cookie is only old, and its browser may still watch."""
    if person := person_of(connection):
        return person.id
    if bearer_token(connection) is not None:
        raise Anonymous(UNKNOWN_TOKEN, "unknown-token")
    return None


def _visitor(connection: HTTPConnection) -> Visitor:
    if visitor := visitor_of(connection):
        return visitor
    if bearer_token(connection) is not None:
        raise Anonymous(UNKNOWN_TOKEN, "unknown-token")
    raise Anonymous("Say who you are, with a token from POST /api/guests.")


async def player_of(connection: HTTPConnection) -> PlayerId:
    """Browsers have a cookie, so whoever plays with a bearer token is a program."""
    person, scope = _visitor(connection).person, connection.scope
    plays = not person.program and scope.get("method") != "GET" and _PLAYING.fullmatch(scope["path"])
    if plays and bearer_token(connection) is not None:
        await service_of(connection, AccountService).label_as_program(person.id)
    return person.id


async def _member(connection: HTTPConnection) -> PlayerId:
    return _as_member(_visitor(connection)).person.id


async def _signed_in(connection: HTTPConnection) -> Visitor:
    visitor = _visitor(connection)
    if visitor.purpose == "api":
        raise NotYours("An API token is for playing; sign in to do this.", "api-token")
    return visitor


async def _signed_in_member(connection: HTTPConnection) -> Visitor:
    return _as_member(await _signed_in(connection))


async def _operator(connection: HTTPConnection) -> PlayerId:
    person = (await _signed_in(connection)).person
    if not person.operator:
        raise NotYours("That is for the club's operator.", "operator-only")
    return person.id


def _as_member(visitor: Visitor) -> Visitor:
    if visitor.person.kind != "member":
        raise NotYours("That is for members; sign up, and you keep your games and chips.", "members-only")
    return visitor


Viewer = Annotated[PlayerId | None, Depends(_viewer)]
Player = Annotated[PlayerId, Depends(player_of)]
Member = Annotated[PlayerId, Depends(_member)]
Operator = Annotated[PlayerId, Depends(_operator)]
SignedIn = Annotated[Visitor, Depends(_signed_in)]
SignedInMember = Annotated[Visitor, Depends(_signed_in_member)]
