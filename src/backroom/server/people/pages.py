"""The pages of accounts and of the operator. Their forms speak to the API, through js/people/api-forms.js."""

import re
from typing import Any

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse

from backroom.club.encoding import to_text
from backroom.club.office import audit
from backroom.club.people.names import is_reserved
from backroom.club.people.passwords import SHORTEST_PASSWORD
from backroom.core.stakes import NO_RAKE
from backroom.server.identity import Operator, SignedIn, club_of, person_of, premises_of, visitor_of
from backroom.server.pages.templating import render
from backroom.server.people.office import Before, Search

router = APIRouter(include_in_schema=False, default_response_class=HTMLResponse)

_OWN_PAGE = re.compile(r"/(?!/|sign-in|sign-up|api/)[\w\-./?=&%+:,~]*", re.ASCII)  # never another site's


@router.get("/sign-in")
async def sign_in(request: Request) -> Response:
    me = person_of(request)
    if me and me.kind == "member" and not me.banned:
        return RedirectResponse(_onward(request), 303)
    return render(request, "people/sign-in.html", onward=_onward(request))


@router.get("/sign-up")
async def sign_up(request: Request, invitation: str = "") -> Response:
    visitor = visitor_of(request)
    if visitor and (visitor.person.kind == "member" or visitor.person.banned):
        return await sign_in(request)
    may_join = premises_of(request).door == "open" or bool(invitation) or bool(visitor and visitor.invited)
    return render(
        request,
        "people/sign-up.html",
        onward=_onward(request),
        invitation=invitation,
        may_join=may_join,
        own_name=visitor.person.name if visitor and not is_reserved(visitor.person.name) else "",
        shortest_password=SHORTEST_PASSWORD,
    )


@router.get("/settings")
async def settings(request: Request, visitor: SignedIn) -> Response:
    accounts = club_of(request).accounts
    return render(
        request,
        "people/settings.html",
        sign_ins=await accounts.credentials(visitor, "sign-in"),
        api_tokens=await accounts.credentials(visitor, "api"),
        shortest_password=SHORTEST_PASSWORD,
    )


@router.get("/admin")
async def club(request: Request, _operator: Operator) -> Response:
    return await _office_page(request, "club", invitations=await club_of(request).office.invitations())


@router.get("/admin/players")
async def players(request: Request, _operator: Operator, search: Search = "") -> Response:
    return await _office_page(request, "players", search=search, players=await club_of(request).office.players(search))


@router.get("/admin/players/{player_id}")
async def player(request: Request, _operator: Operator, player_id: str) -> Response:
    return await _office_page(request, "player", player=await club_of(request).office.player(player_id))


@router.get("/admin/reports")
async def reports(request: Request, _operator: Operator) -> Response:
    return await _office_page(request, "reports", reports=await club_of(request).office.reports())


@router.get("/admin/tables")
async def tables(request: Request, _operator: Operator) -> Response:
    club = club_of(request)
    return await _office_page(request, "tables", tables=await club.office.tables(), games=club.games)


@router.get("/admin/rake")
async def rake(request: Request, _operator: Operator) -> Response:
    return await _office_page(request, "rake", schedule=await club_of(request).office.rake(), no_rake=to_text(NO_RAKE))


@router.get("/admin/audit")
async def audit_log(request: Request, _operator: Operator, before: Before = None) -> Response:
    lines = await club_of(request).office.audit_log(before)
    return await _office_page(request, "audit", lines=lines, has_more=len(lines) == audit.PAGE)


async def _office_page(request: Request, name: str, **context: Any) -> Response:
    open_reports = await club_of(request).office.count_reports()
    return render(request, f"people/office/{name}.html", open_reports=open_reports, **context)


def _onward(request: Request) -> str:
    asked = request.query_params.get("next", "")
    return asked if _OWN_PAGE.fullmatch(asked) else "/"
