"""The statement, and the public page of the rake."""

from datetime import UTC, datetime
from itertools import groupby

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse

from backroom.club.chips import accounts
from backroom.core.stakes import Rake, chips_text
from backroom.server.chips.api import Before
from backroom.server.identity import Viewer, club_of
from backroom.server.pages.templating import render

router = APIRouter(include_in_schema=False, default_response_class=HTMLResponse)


@router.get("/chips")
async def statement_page(request: Request, viewer: Viewer, before: Before = None) -> HTMLResponse:
    cashier = club_of(request).chips
    wallet = await cashier.wallet(viewer) if viewer else None
    lines = await cashier.statement(viewer, before) if viewer else []
    dated = [(line, datetime.fromtimestamp(line.at, UTC)) for line in lines]
    return render(request, "chips/statement.html", wallet=wallet, lines=dated, terms=accounts, chips=chips_text)


@router.get("/rake")
async def rake_page(request: Request) -> HTMLResponse:
    schedule = await club_of(request).chips.rake_schedule()
    return render(request, "chips/rake.html", schedule=schedule, caps=_caps, chips=chips_text)


def _caps(rake: Rake) -> list[tuple[int, str]]:
    """Each cap, with the numbers of players that it is for."""
    runs = [(cap, [count for count, _ in run]) for cap, run in groupby(enumerate(rake.caps, 2), lambda pair: pair[1])]
    *bounded, (last_cap, last_counts) = runs
    words = [(cap, "–".join(map(str, sorted({counts[0], counts[-1]})))) for cap, counts in bounded]
    return [*words, (last_cap, f"{last_counts[0]} or more" if bounded else "any number of")]
