"""The club's seasons, which anybody may read and an operator keeps."""

import asyncio
import re
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from fastapi.responses import HTMLResponse

from backroom.features.accounts.identity import Operator
from backroom.features.seasons import views
from backroom.features.seasons.points import ClubSeasonPlan
from backroom.features.seasons.service import ClubSeasonService
from backroom.features.seasons.views import ClubSeasonListing, ClubSeasonView
from backroom.runtime.requests import ID_PATTERN
from backroom.web.bodies import answer, documented, documented_file, read
from backroom.web.limits import Rate
from backroom.web.request import address_of, limiter_of, service_of
from backroom.web.templates import PageRouter, render

router = APIRouter(prefix="/api/seasons", tags=["seasons"])
pages = PageRouter()

TABLES_BY_ADDRESS = Rate("requests for a season's table", 300, 60)

_Tournament = Annotated[str | None, Query(pattern=ID_PATTERN, description="Only those that it counts for.")]


@router.get("", **documented(list[ClubSeasonListing]))
async def list_seasons(request: Request, tournament: _Tournament = None) -> Response:
    """The latest first."""
    return answer(await service_of(request, ClubSeasonService).listed(tournament))


@router.post("", **documented(ClubSeasonView, ClubSeasonPlan))
async def open_season(request: Request, operator: Operator) -> Response:
    """Opens a season, with the club's own points."""
    return answer(await service_of(request, ClubSeasonService).open(operator, await read(request, ClubSeasonPlan)))


@router.get("/{season_id}", **documented(ClubSeasonView))
async def show_season(request: Request, season_id: str) -> Response:
    """Its nights, and its table."""
    return answer(await _shown(request, season_id))


@router.get("/{season_id}/table.csv", **documented_file("text/csv"))
async def season_as_csv(request: Request, season_id: str) -> Response:
    """Its table, for a spreadsheet."""
    season = await _shown(request, season_id)
    name = "-".join(re.findall("[a-z0-9]+", season.plan.title.lower())) or "season"
    headers = {"content-disposition": f'attachment; filename="{name}.csv"', "cache-control": "no-store"}
    return Response(await asyncio.to_thread(views.as_csv, season), headers=headers, media_type="text/csv")


@router.put("/{season_id}", **documented(ClubSeasonView, ClubSeasonPlan))
async def replan_season(request: Request, operator: Operator, season_id: str) -> Response:
    """Changes its title and its points, for the nights so far as well."""
    plan = await read(request, ClubSeasonPlan)
    return answer(await service_of(request, ClubSeasonService).replan(operator, season_id, plan))


@router.delete("/{season_id}", **documented(list[ClubSeasonListing]))
async def delete_season(request: Request, operator: Operator, season_id: str) -> Response:
    """Its tournaments stay. Gives the seasons that are left."""
    seasons = service_of(request, ClubSeasonService)
    await seasons.delete(operator, season_id)
    return answer(await seasons.listed())


@router.put("/{season_id}/nights/{tournament_id}", **documented(ClubSeasonView))
async def add_night(request: Request, operator: Operator, season_id: str, tournament_id: str) -> Response:
    """Has a tournament count for it, once that is finished."""
    return answer(await service_of(request, ClubSeasonService).add_night(operator, season_id, tournament_id))


@router.delete("/{season_id}/nights/{tournament_id}", **documented(ClubSeasonView))
async def remove_night(request: Request, operator: Operator, season_id: str, tournament_id: str) -> Response:
    """Has a tournament no longer count for it."""
    return answer(await service_of(request, ClubSeasonService).remove_night(operator, season_id, tournament_id))


@pages.get("/seasons")
async def seasons_page(request: Request) -> HTMLResponse:
    return render(request, "seasons/index.html", seasons=await service_of(request, ClubSeasonService).listed())


@pages.get("/seasons/{season_id}")
async def season_page(request: Request, season_id: str) -> HTMLResponse:
    plan = await service_of(request, ClubSeasonService).plan_of(season_id)
    return render(request, "seasons/season.html", season_id=season_id, title=plan.title)


async def _shown(request: Request, season_id: str) -> ClubSeasonView:
    limiter_of(request).spend(TABLES_BY_ADDRESS, address_of(request))
    return await service_of(request, ClubSeasonService).show(season_id)
