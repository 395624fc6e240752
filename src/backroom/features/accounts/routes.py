"""Becoming a guest, signing up, in and out, and a player's account: the API, and the pages whose forms speak to it."""

import re

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse
from msgspec.structs import asdict

from backroom.features.accounts import credentials
from backroom.features.accounts.access import BAD_INVITATION, BANNED, ClubSettings
from backroom.features.accounts.credentials import Credential, NewToken
from backroom.features.accounts.identity import (
    Player,
    SignedIn,
    SignedInMember,
    Viewer,
    bearer_token,
    club_settings_of,
    cookie_token,
    person_of,
    set_cookie,
    visitor_of,
)
from backroom.features.accounts.names import is_reserved
from backroom.features.accounts.passwords import SHORTEST_PASSWORD
from backroom.features.accounts.service import AccountService
from backroom.runtime.errors import NotYours
from backroom.runtime.requests import NameRequest, Word
from backroom.runtime.requests import Request as Body
from backroom.store.name_keys import look_key, name_key
from backroom.store.players import Person
from backroom.web import limits
from backroom.web.bodies import answer, documented, read
from backroom.web.limits import Rate
from backroom.web.request import address_of, limiter_of, service_of
from backroom.web.templates import PageRouter, render

SIGN_UPS_BY_ADDRESS = Rate("sign-ups", 200, 3600)
# A club shares one address, so the tight limit is on one name from it. The limit on a name from everywhere is wider
# than one address can spend, or a single stranger could lock a member out.
SIGN_INS_BY_NAME_AND_ADDRESS = Rate("tries at that name", 10, 900)
SIGN_INS_BY_ADDRESS = Rate("sign-ins", 200, 600)
SIGN_INS_BY_NAME = Rate("tries at that name", 100, 3600)
PASSWORDS_BY_PLAYER = Rate("tries at your password", 10, 900)
TOKENS_BY_PLAYER = Rate("new API tokens", 30, 3600)

router = APIRouter(prefix="/api", tags=["accounts"])


pages = PageRouter()
_OWN_PAGE = re.compile(r"/(?!/|sign-in|sign-up|api/)[\w\-./?=&%+:,~]*", re.ASCII)  # never another site's


# Each claims to be the ones after it too.
_BROWSERS = {"Edg": "Edge", "OPR": "Opera", "Firefox": "Firefox", "FxiOS": "Firefox", "CriOS": "Chrome"}
_BROWSERS |= {"Chrome": "Chrome", "Safari": "Safari"}
_SYSTEMS = {"iPhone": "iPhone", "iPad": "iPad", "Android": "Android", "CrOS": "ChromeOS", "Windows": "Windows"}
_SYSTEMS |= {"Mac OS": "macOS", "Linux": "Linux"}


class SignedInPlayer(Person, kw_only=True):
    token: str


class NewGuest(NameRequest):
    invitation: Word | None = None


class SignIn(Body):
    name: Word
    password: str


class SignUp(SignIn):
    invitation: Word | None = None


class PasswordChange(Body):
    password: str
    new_password: str


class TokenRequest(Body):
    label: str


@router.get("/club", **documented(ClubSettings))
async def club(request: Request) -> Response:
    """The club's name, and whom it lets in."""
    return answer(club_settings_of(request))


@router.post("/account", **documented(SignedInPlayer, SignUp))
async def sign_up(request: Request, guest: Viewer) -> Response:
    """Makes a member. A guest who asks keeps his id, games and chips, and is given a new token."""
    asked = await read(request, SignUp)
    limiter_of(request).spend(SIGN_UPS_BY_ADDRESS, address_of(request))
    accounts, browser = service_of(request, AccountService), browser_of(request)
    return _signed_in(request, *await accounts.sign_up(guest, asked.name, asked.password, asked.invitation, browser))


@router.put("/account/password", **documented(None, PasswordChange))
async def change_password(request: Request, visitor: SignedInMember) -> Response:
    """It ends your other sign-ins."""
    asked = await read(request, PasswordChange)
    limiter_of(request).spend(PASSWORDS_BY_PLAYER, visitor.person.id)
    await service_of(request, AccountService).change_password(visitor, asked.password, asked.new_password)
    return answer(None)


@router.post("/sign-ins", **documented(SignedInPlayer, SignIn))
async def sign_in(request: Request) -> Response:
    """Gives a new token, in the answer and as a cookie."""
    asked, limiter, address = await read(request, SignIn), limiter_of(request), address_of(request)
    accounts = service_of(request, AccountService)
    mark = await accounts.password_mark(asked.name)  # guesses at an old password do not count against a new one
    keys = {f"{key(asked.name)} {mark}" for key in (name_key, look_key)}  # either may find the member
    for key in keys:
        limiter.spend(SIGN_INS_BY_NAME_AND_ADDRESS, f"{address} {key}")
    limiter.spend(SIGN_INS_BY_ADDRESS, address)
    for key in keys:
        limiter.spend(SIGN_INS_BY_NAME, key)
    replaced = visitor_of(request) if bearer_token(request) is None else None
    return _signed_in(request, *await accounts.sign_in(asked.name, asked.password, browser_of(request), replaced))


@router.get("/sign-ins", **documented(list[Credential]))
async def sign_ins(request: Request, visitor: SignedIn) -> Response:
    """Where you are signed in."""
    return answer(await service_of(request, AccountService).credentials(visitor, "sign-in"))


@router.delete("/sign-ins/{sign_in_id}", **documented(None))
async def sign_out(request: Request, visitor: SignedIn, sign_in_id: str) -> Response:
    """Ends one sign-in. The id may also be `current`, or `others`."""
    accounts, current = service_of(request, AccountService), credentials.id_of(visitor.digest)
    if sign_in_id == "others":
        await accounts.end_other_sign_ins(visitor)
        return answer(None)
    ended = current if sign_in_id == "current" else sign_in_id
    await accounts.revoke(visitor.person.id, "sign-in", ended)
    return signed_out(request) if ended == current else answer(None)


@router.get("/tokens", **documented(list[Credential]))
async def api_tokens(request: Request, visitor: SignedInMember) -> Response:
    """Your API tokens."""
    return answer(await service_of(request, AccountService).credentials(visitor, "api"))


@router.post("/tokens", **documented(NewToken, TokenRequest))
async def make_api_token(request: Request, visitor: SignedInMember) -> Response:
    """A token with which a program can play as you, but not touch your account. It is given only this once."""
    label = (await read(request, TokenRequest)).label
    limiter_of(request).spend(TOKENS_BY_PLAYER, visitor.person.id)
    return answer(await service_of(request, AccountService).make_api_token(visitor.person.id, label))


@router.delete("/tokens/{token_id}", **documented(None))
async def revoke_api_token(request: Request, visitor: SignedInMember, token_id: str) -> Response:
    """It stops at once, and its sockets are closed."""
    await service_of(request, AccountService).revoke(visitor.person.id, "api", token_id)
    return answer(None)


def signed_out(request: Request) -> Response:
    response = answer(None)
    set_cookie(request, response, None)
    return response


@router.post("/guests", **documented(SignedInPlayer, NewGuest))
async def become_guest(request: Request) -> Response:
    """Makes a new player. The token is given only this once, in the answer and as a cookie."""
    limiter_of(request).spend(limits.GUESTS_BY_ADDRESS, address_of(request))
    if (known := person_of(request)) and known.banned:
        raise NotYours(BANNED, "banned")
    asked, accounts = await read(request, NewGuest), service_of(request, AccountService)
    return _signed_in(request, *await accounts.add_guest(asked.name, asked.invitation, browser_of(request)))


@router.get("/me", **documented(Person))
async def me(request: Request, _player: Player) -> Response:
    """Who you are. It also renews the cookie."""
    response = answer(person_of(request))
    if bearer_token(request) is None:
        set_cookie(request, response, cookie_token(request))
    return response


@router.patch("/me", **documented(Person, NameRequest))
async def rename(request: Request, visitor: SignedIn) -> Response:
    """Changes your name, at every table."""
    limiter_of(request).spend(limits.RENAMES_BY_PLAYER, visitor.person.id)
    name = (await read(request, NameRequest)).name or ""
    return answer(await service_of(request, AccountService).rename(visitor.person.id, name))


def _signed_in(request: Request, person: Person, token: str) -> Response:
    response = answer(SignedInPlayer(**asdict(person), token=token))
    set_cookie(request, response, token)
    return response


def browser_of(request: Request) -> str:
    """Enough for a player to tell his sign-ins apart. The room keeps no address, and nothing more of the browser."""
    agent = request.headers.get("user-agent", "")
    browser = next((name for mark, name in _BROWSERS.items() if mark in agent), "A program")
    system = next((name for mark, name in _SYSTEMS.items() if mark in agent), None)
    return f"{browser} on {system}" if system else browser


@pages.get("/sign-in")
async def sign_in_page(request: Request, invitation: str = "") -> Response:
    me = person_of(request)
    if me and me.kind == "member" and not me.banned:
        return RedirectResponse(_onward(request), 303)
    was_invited = bool((visitor := visitor_of(request)) and visitor.invited)
    return render(
        request, "accounts/sign-in.html", onward=_onward(request), invitation=invitation, was_invited=was_invited
    )


@pages.get("/sign-up")
async def sign_up_page(request: Request, invitation: str = "") -> Response:
    visitor = visitor_of(request)
    if visitor and (visitor.person.kind == "member" or visitor.person.banned):
        return await sign_in_page(request)
    is_invited = bool(invitation) and await service_of(request, AccountService).is_good_invitation(invitation)
    may_join = club_settings_of(request).door == "open" or is_invited or bool(visitor and visitor.invited)
    return render(
        request,
        "accounts/sign-up.html",
        onward=_onward(request),
        invitation=invitation if is_invited else "",
        refusal=BAD_INVITATION if invitation else "",
        may_join=may_join,
        own_name=visitor.person.name if visitor and not is_reserved(visitor.person.name) else "",
        shortest_password=SHORTEST_PASSWORD,
    )


@pages.get("/settings")
async def settings_page(request: Request, visitor: SignedIn) -> Response:
    accounts = service_of(request, AccountService)
    return render(
        request,
        "accounts/settings.html",
        sign_ins=await accounts.credentials(visitor, "sign-in"),
        api_tokens=await accounts.credentials(visitor, "api"),
        is_only_operator=await accounts.is_only_operator(visitor.person.id),
        shortest_password=SHORTEST_PASSWORD,
    )


def _onward(request: Request) -> str:
    asked = request.query_params.get("next", "")
    return asked if _OWN_PAGE.fullmatch(asked) else "/"
