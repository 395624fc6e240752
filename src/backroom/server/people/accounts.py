"""Signing up, in and out, and a player's account."""

from typing import Any

from fastapi import APIRouter, Request, Response
from fastapi.responses import StreamingResponse

from backroom.club.people import credentials
from backroom.club.people.credentials import Credential, NewToken
from backroom.club.people.door import Premises
from backroom.club.requests import Request as Body
from backroom.club.requests import Word
from backroom.server.bodies import answer, documented, read
from backroom.server.identity import (
    SignedIn,
    SignedInMember,
    Viewer,
    address_of,
    bearer_token,
    club_of,
    limiter_of,
    premises_of,
    set_cookie,
    visitor_of,
)
from backroom.server.limits import Rate
from backroom.server.people.admission import Admission, admit, browser_of
from backroom.store.name_keys import name_key

router = APIRouter(prefix="/api", tags=["accounts"])

SIGN_UPS_BY_ADDRESS = Rate("sign-ups", 200, 3600)
# A club shares one address, so the tight limit is on one name from it. The limit on a name from everywhere is wider
# than one address can spend, or a single stranger could lock a member out.
SIGN_INS_BY_NAME_AND_ADDRESS = Rate("tries at that name", 10, 900)
SIGN_INS_BY_ADDRESS = Rate("sign-ins", 200, 600)
SIGN_INS_BY_NAME = Rate("tries at that name", 100, 3600)
PASSWORDS_BY_PLAYER = Rate("tries at your password", 10, 900)
TOKENS_BY_PLAYER = Rate("new API tokens", 30, 3600)
EXPORTS_BY_PLAYER = Rate("exports", 5, 3600)


class SignIn(Body):
    name: Word
    password: str


class SignUp(SignIn):
    invitation: Word | None = None


class PasswordChange(Body):
    password: str
    new_password: str


class Farewell(Body):
    password: str = ""


class TokenRequest(Body):
    label: str


@router.get("/club", **documented(Premises))
async def club(request: Request) -> Response:
    """The club's name, and whom it lets in."""
    return answer(premises_of(request))


@router.post("/account", **documented(Admission, SignUp))
async def sign_up(request: Request, guest: Viewer) -> Response:
    """Makes a member. A guest who asks keeps his id, games and chips, and is given a new token."""
    asked = await read(request, SignUp)
    limiter_of(request).spend(SIGN_UPS_BY_ADDRESS, address_of(request))
    accounts, browser = club_of(request).accounts, browser_of(request)
    return admit(request, *await accounts.sign_up(guest, asked.name, asked.password, asked.invitation, browser))


@router.put("/account/password", **documented(None, PasswordChange))
async def change_password(request: Request, visitor: SignedInMember) -> Response:
    """It ends your other sign-ins."""
    asked = await read(request, PasswordChange)
    limiter_of(request).spend(PASSWORDS_BY_PLAYER, visitor.person.id)
    await club_of(request).accounts.change_password(visitor, asked.password, asked.new_password)
    return answer(None)


@router.get("/account/export", **documented(dict[str, Any]))
async def export(request: Request, visitor: SignedIn) -> Response:
    """All that the club holds about you."""
    limiter_of(request).spend(EXPORTS_BY_PLAYER, visitor.person.id)
    parts = club_of(request).accounts.export(visitor.person.id, club_of(request).floor.clock)
    headers = {"cache-control": "no-store", "content-disposition": 'attachment; filename="backroom-data.json"'}
    return StreamingResponse(parts, headers=headers, media_type="application/json")


@router.delete("/account", **documented(None, Farewell))
async def delete_account(request: Request, visitor: SignedIn) -> Response:
    """For good. You walk out of any game in play. A guest needs no password."""
    asked = await read(request, Farewell)
    limiter_of(request).spend(PASSWORDS_BY_PLAYER, visitor.person.id)
    await club_of(request).accounts.delete(visitor.person, asked.password)
    return _signed_out(request)


@router.post("/sign-ins", **documented(Admission, SignIn))
async def sign_in(request: Request) -> Response:
    """Gives a new token, in the answer and as a cookie."""
    asked, limiter, address = await read(request, SignIn), limiter_of(request), address_of(request)
    limiter.spend(SIGN_INS_BY_NAME_AND_ADDRESS, f"{address} {name_key(asked.name)}")
    limiter.spend(SIGN_INS_BY_ADDRESS, address)
    limiter.spend(SIGN_INS_BY_NAME, name_key(asked.name))
    replaced = visitor_of(request) if bearer_token(request) is None else None
    accounts = club_of(request).accounts
    return admit(request, *await accounts.sign_in(asked.name, asked.password, browser_of(request), replaced))


@router.get("/sign-ins", **documented(list[Credential]))
async def sign_ins(request: Request, visitor: SignedIn) -> Response:
    """Where you are signed in."""
    return answer(await club_of(request).accounts.credentials(visitor, "sign-in"))


@router.delete("/sign-ins/{sign_in_id}", **documented(None))
async def sign_out(request: Request, visitor: SignedIn, sign_in_id: str) -> Response:
    """Ends one sign-in. The id may also be `current`, or `others`."""
    accounts, current = club_of(request).accounts, credentials.id_of(visitor.digest)
    if sign_in_id == "others":
        await accounts.end_other_sign_ins(visitor)
        return answer(None)
    ended = current if sign_in_id == "current" else sign_in_id
    await accounts.revoke(visitor.person.id, "sign-in", ended)
    return _signed_out(request) if ended == current else answer(None)


@router.get("/tokens", **documented(list[Credential]))
async def api_tokens(request: Request, visitor: SignedInMember) -> Response:
    """Your API tokens."""
    return answer(await club_of(request).accounts.credentials(visitor, "api"))


@router.post("/tokens", **documented(NewToken, TokenRequest))
async def make_api_token(request: Request, visitor: SignedInMember) -> Response:
    """A token with which a program can play as you, but not touch your account. It is given only this once."""
    label = (await read(request, TokenRequest)).label
    limiter_of(request).spend(TOKENS_BY_PLAYER, visitor.person.id)
    return answer(await club_of(request).accounts.make_api_token(visitor.person.id, label))


@router.delete("/tokens/{token_id}", **documented(None))
async def revoke_api_token(request: Request, visitor: SignedInMember, token_id: str) -> Response:
    """It stops at once, and its sockets are closed."""
    await club_of(request).accounts.revoke(visitor.person.id, "api", token_id)
    return answer(None)


def _signed_out(request: Request) -> Response:
    response = answer(None)
    set_cookie(request, response, None)
    return response
