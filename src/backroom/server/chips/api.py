"""A player's chips, and the rake."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from backroom.club.chips.accounts import StatementLine, Wallet
from backroom.core.stakes import RakeSchedule
from backroom.server.bodies import answer, documented
from backroom.server.identity import Player, club_of, limiter_of
from backroom.server.limits import Rate

router = APIRouter(prefix="/api", tags=["chips"])

REFILLS_BY_PLAYER = Rate("requests for a refill", 5, 3600)

Before = Annotated[int | None, Query(ge=1, le=2**62, description="Only lines with a lower `number`.")]


@router.get("/me/chips", **documented(Wallet))
async def wallet(request: Request, player: Player) -> Response:
    """Your chips, in hundredths, apart from any on a table."""
    return answer(await club_of(request).chips.wallet(player))


@router.get("/me/chips/statement", **documented(list[StatementLine]))
async def statement(request: Request, player: Player, before: Before = None) -> Response:
    """The latest movements of your chips, newest first."""
    return answer(await club_of(request).chips.statement(player, before))


@router.post("/me/chips/refill", **documented(Wallet))
async def refill(request: Request, player: Player) -> Response:
    """For a player who is broke."""
    limiter_of(request).spend(REFILLS_BY_PLAYER, player)
    return answer(await club_of(request).chips.refill(player))


@router.get("/rake", **documented(RakeSchedule))
async def rake(request: Request) -> Response:
    """What a stakes table that opens now will take."""
    return answer(await club_of(request).chips.rake_schedule())
