"""The page behind the link that a room with no operator prints, and the request that its form sends."""

from fastapi import APIRouter, Request, Response

from backroom.features.accounts.identity import Viewer, set_cookie, visitor_of
from backroom.features.accounts.passwords import SHORTEST_PASSWORD
from backroom.features.accounts.routes import SIGN_UPS_BY_ADDRESS, browser_of
from backroom.features.admin.service import AdminService
from backroom.features.admin.set_up import ClubSetUp
from backroom.runtime.errors import NotYours
from backroom.store.players import Person
from backroom.web.bodies import answer, documented, read
from backroom.web.request import address_of, limiter_of, service_of
from backroom.web.templates import PageRouter, render

router = APIRouter(prefix="/api", tags=["operator"])
pages = PageRouter()


@router.post("/set-up", **documented(Person, ClubSetUp))
async def set_up_club(request: Request, player: Viewer) -> Response:
    """Names the club, sets its door, and makes its first operator, whom it signs in. The code is in the link."""
    asked = await read(request, ClubSetUp)
    limiter_of(request).spend(SIGN_UPS_BY_ADDRESS, address_of(request))
    if (visitor := visitor_of(request)) and visitor.purpose == "api":
        raise NotYours("An API token is for playing; sign in to do this.", "api-token")
    operator, token = await service_of(request, AdminService).set_up_club(player, asked, browser_of(request))
    response = answer(operator)
    if token:
        set_cookie(request, response, token)
    return response


@pages.get("/set-up")
async def set_up_page(request: Request, code: str = "") -> Response:
    try:
        await service_of(request, AdminService).check_set_up_link(code)
    except NotYours as refusal:
        return render(request, "admin/set-up.html", refusal=str(refusal))
    onward = f"/set-up?code={code}"
    context = {"code": code, "onward": onward, "invitation": "", "shortest_password": SHORTEST_PASSWORD}
    return render(request, "admin/set-up.html", 200, refusal="", **context)
