"""The routes by which a player takes his data away, or has it erased."""

from typing import Any

from fastapi import APIRouter, Request, Response
from fastapi.responses import StreamingResponse

from backroom.features.accounts.identity import SignedIn
from backroom.features.accounts.routes import PASSWORDS_BY_PLAYER, signed_out
from backroom.features.personal_data.service import PersonalDataService
from backroom.runtime.requests import Request as Body
from backroom.web.bodies import documented, read
from backroom.web.limits import Rate
from backroom.web.request import limiter_of, service_of

router = APIRouter(prefix="/api", tags=["accounts"])
EXPORTS_BY_PLAYER = Rate("exports", 5, 3600)


class DeleteAccount(Body):
    password: str = ""


@router.get("/account/export", **documented(dict[str, Any]))
async def export(request: Request, visitor: SignedIn) -> Response:
    """All that the club holds about you."""
    limiter_of(request).spend(EXPORTS_BY_PLAYER, visitor.person.id)
    parts = service_of(request, PersonalDataService).export(visitor.person.id)
    headers = {"cache-control": "no-store", "content-disposition": 'attachment; filename="backroom-data.json"'}
    return StreamingResponse(parts, headers=headers, media_type="application/json")


@router.delete("/account", **documented(None, DeleteAccount))
async def delete_account(request: Request, visitor: SignedIn) -> Response:
    """For good. You walk out of any game in play. A guest needs no password."""
    asked = await read(request, DeleteAccount)
    limiter_of(request).spend(PASSWORDS_BY_PLAYER, visitor.person.id)
    await service_of(request, PersonalDataService).delete(visitor.person, asked.password)
    return signed_out(request)
