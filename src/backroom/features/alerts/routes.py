"""Alerts for the browser that asks."""

from fastapi import APIRouter, Request, Response

from backroom.features.accounts.identity import Player, SignedIn
from backroom.features.alerts.service import AlertService
from backroom.features.alerts.views import AlertSettings, Attention, Subscribe, TrialResult
from backroom.web.bodies import answer, documented, read
from backroom.web.limits import Rate
from backroom.web.request import address_of, limiter_of, service_of

CHANGES_BY_PLAYER = Rate("changes to your alerts", 60, 600)
TRIALS_BY_PLAYER = Rate("trial alerts", 10, 600)
TRIALS_BY_ADDRESS = Rate("trial alerts", 200, 600)
_LONGEST_HOST = 253

router = APIRouter(prefix="/api/me", tags=["alerts"])


@router.get("/alerts", **documented(AlertSettings))
async def alert_settings(request: Request, visitor: SignedIn) -> Response:
    """The key to subscribe with, and this sign-in's subscription."""
    return answer(await service_of(request, AlertService).settings(visitor))


@router.put("/alerts", **documented(AlertSettings, Subscribe))
async def subscribe(request: Request, visitor: SignedIn) -> Response:
    """Has alerts sent to this browser by Web Push, for as long as it is signed in."""
    asked, site = await read(request, Subscribe), (request.url.hostname or "")[:_LONGEST_HOST]
    limiter_of(request).spend(CHANGES_BY_PLAYER, visitor.person.id)
    return answer(await service_of(request, AlertService).subscribe(visitor, asked, site))


@router.delete("/alerts", **documented(None))
async def unsubscribe(request: Request, visitor: SignedIn) -> Response:
    """Ends this sign-in's alerts."""
    await service_of(request, AlertService).unsubscribe(visitor)
    return answer(None)


@router.post("/alerts/trial", **documented(TrialResult))
async def send_trial(request: Request, visitor: SignedIn) -> Response:
    """Sends this browser an alert now, and says what its push service answered."""
    limiter_of(request).spend(TRIALS_BY_PLAYER, visitor.person.id)
    limiter_of(request).spend(TRIALS_BY_ADDRESS, address_of(request))
    return answer(await service_of(request, AlertService).send_trial(visitor))


@router.post("/attention", **documented(Attention))
async def attend(request: Request, player: Player) -> Response:
    """Says that you are looking at the room, which holds back your alerts on every device for 25 seconds."""
    return answer(Attention(await service_of(request, AlertService).see(player)))
