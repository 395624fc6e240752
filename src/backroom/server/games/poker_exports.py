"""A table's finished hands as files. They hold only what the viewer saw."""

from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Literal

import msgspec
from fastapi import APIRouter, Request, Response

from backroom.features.accounts.identity import Viewer
from backroom.games.poker.events import HandStarted
from backroom.games.poker.options import PokerOptions
from backroom.games.poker.view import PokerView
from backroom.runtime.encoding import Entry
from backroom.runtime.errors import NotFound
from backroom.runtime.model.events import PlayerId
from backroom.runtime.service import TableService
from backroom.runtime.views import TableView
from backroom.study.poker.history import histories
from backroom.study.poker.phh import write_phh, write_phhs
from backroom.study.poker.pokerstars import StarsTable, distinct_names, write_stars
from backroom.web.bodies import documented_file
from backroom.web.limits import Rate
from backroom.web.request import address_of, limiter_of, run_job, service_of

router = APIRouter(prefix="/api/tables/{table_id}/poker", tags=["poker"])

EXPORTS_BY_ADDRESS = Rate("exports of hands", 60, 60)
MOST_HANDS = 1000

_ID_SHOWN = 6  # of its letters: histories get posted, and a private table's id is the key to its open seats

Format = Literal["phh", "phhs", "txt"]


@router.get("/hands.{suffix}", **documented_file("text/plain"))
async def hands(
    request: Request, viewer: Viewer, table_id: str, suffix: Literal["phhs", "txt"], through: int | None = None
) -> Response:
    """The latest 1,000 finished hands, or the 1,000 that end with hand `through`: as PHH or PokerStars-style text."""
    return await _export(request, viewer, table_id, suffix, through, MOST_HANDS)


@router.get("/hands/{number}.{suffix}", **documented_file("text/plain"))
async def hand(request: Request, viewer: Viewer, table_id: str, number: int, suffix: Literal["phh", "txt"]) -> Response:
    """One finished hand, from 1: as PHH or PokerStars-style text."""
    return await _export(request, viewer, table_id, suffix, number, 1)


async def finished_entries(
    request: Request, viewer: PlayerId | None, table_id: str, last: int | None, count: int
) -> tuple[list[Entry], TableView, int]:
    """The viewer's log of `count` hands, with the table and the number of the last: by default the latest finished."""
    tables = service_of(request, TableService)
    table = await tables.show(viewer, table_id)
    if not isinstance(table.view, PokerView):
        raise NotFound("This is not a poker table.")
    if last is None:
        deal = table.view.deal
        last = deal.number - (deal.outcome is None) if deal else 0
    first = last - count + 1
    entries, table = await tables.parts(viewer, table_id, HandStarted, first, last, address=address_of(request))
    return entries, table, last


async def _export(
    request: Request, viewer: PlayerId | None, table_id: str, suffix: Format, last: int | None, count: int
) -> Response:
    limiter_of(request).spend(EXPORTS_BY_ADDRESS, address_of(request))
    wanted, table, last = await finished_entries(request, viewer, table_id, last, count)
    text = await run_job(request, _write, table, wanted, suffix)
    name = f"backroom-{table.id[:_ID_SHOWN]}{f'-{last}' if count == 1 else ''}.{suffix}"
    headers = {"content-disposition": f'attachment; filename="{name}"', "cache-control": "no-store"}
    return Response(text, headers=headers, media_type="text/plain")


def _write(table: TableView, entries: Sequence[Entry], suffix: Format) -> str:
    finished = histories(entry.event for entry in entries)
    if not finished:
        raise NotFound("No such hand has been played to its end here.")
    if suffix != "txt":
        names = {each.participant: each.name for each in table.participants}
        return write_phh(finished[0], names) if suffix == "phh" else write_phhs(finished, names)
    began = {each.event.number: each.at / 1000 for each in entries if isinstance(each.event, HandStarted)}
    sittings = ((each.participant, each.player or each.participant, each.name) for each in table.participants)
    own = {name: value for name, value in table.options.items() if name in PokerOptions.__struct_fields__}
    options = msgspec.convert(own, PokerOptions)
    stars = StarsTable(f"Backroom {table.id[:_ID_SHOWN]}", len(table.seats), options, distinct_names(sittings))
    texts = (write_stars(each, stars, datetime.fromtimestamp(began[each.number], UTC)) for each in finished)
    return "\n\n".join(texts)
