"""A player's chips and the rake, in the API and as pages."""

from datetime import UTC, datetime
from itertools import groupby
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from fastapi.responses import HTMLResponse

from backroom.core.stakes import Rake, RakeSchedule, chips_text
from backroom.features.accounts.identity import Player, Viewer
from backroom.features.chips import service
from backroom.features.chips.service import ChipService, StatementLine, Wallet
from backroom.runtime.live.table_cache import TableCache
from backroom.web.bodies import answer, documented
from backroom.web.limits import Rate
from backroom.web.request import limiter_of, service_of
from backroom.web.templates import PageRouter, render

router = APIRouter(prefix="/api", tags=["chips"])
pages = PageRouter()

Before = Annotated[int | None, Query(ge=1, le=2**62, description="Only lines with a lower `number`.")]

REFILLS_BY_PLAYER = Rate("requests for a refill", 5, 3600)


@router.get("/me/chips", **documented(Wallet))
async def wallet(request: Request, player: Player) -> Response:
    """Your chips, in hundredths, apart from any on a table."""
    return answer(await service_of(request, ChipService).wallet(player))


@router.get("/me/chips/statement", **documented(list[StatementLine]))
async def statement(request: Request, player: Player, before: Before = None) -> Response:
    """The latest movements of your chips, newest first."""
    return answer(await service_of(request, ChipService).statement(player, before))


@router.post("/me/chips/refill", **documented(Wallet))
async def refill(request: Request, player: Player) -> Response:
    """For a player who is broke."""
    limiter_of(request).spend(REFILLS_BY_PLAYER, player)
    return answer(await service_of(request, ChipService).refill(player))


@router.get("/rake", **documented(RakeSchedule))
async def rake(request: Request) -> Response:
    """What a stakes table that opens now will take."""
    return answer(await service_of(request, ChipService).rake_schedule())


@pages.get("/chips")
async def statement_page(request: Request, viewer: Viewer, before: Before = None) -> HTMLResponse:
    chips = service_of(request, ChipService)
    wallet = await chips.wallet(viewer) if viewer else None
    lines = await chips.statement(viewer, before) if viewer else []
    dated = [(line, datetime.fromtimestamp(line.at, UTC)) for line in lines]
    games = service_of(request, TableCache).games
    stakes_tables = await chips.stakes_tables(viewer) if viewer else {}
    return render(
        request,
        "chips/statement.html",
        wallet=wallet,
        lines=dated,
        stakes_tables=stakes_tables,
        games=games,
        terms=service,
        chips=chips_text,
    )


@pages.get("/rake")
async def rake_page(request: Request) -> HTMLResponse:
    schedule = await service_of(request, ChipService).rake_schedule()
    return render(request, "chips/rake.html", schedule=schedule, caps=_caps, chips=chips_text)


def _caps(rake: Rake) -> list[tuple[int, str]]:
    """Each cap, with the numbers of players that it is for."""
    runs = [(cap, [count for count, _ in run]) for cap, run in groupby(enumerate(rake.caps, 2), lambda pair: pair[1])]
    *bounded, (last_cap, last_counts) = runs
    words = [(cap, "–".join(map(str, sorted({counts[0], counts[-1]})))) for cap, counts in bounded]
    return [*words, (last_cap, f"{last_counts[0]} or more" if bounded else "any number of")]
