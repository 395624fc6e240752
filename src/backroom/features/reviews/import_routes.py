"""Bringing many matches at once."""

import asyncio
from functools import partial

import msgspec
from fastapi import APIRouter, Request, Response
from fastapi.responses import StreamingResponse

from backroom.core.records import Record
from backroom.features.accounts.identity import Player
from backroom.features.reviews import jobs
from backroom.features.reviews.intake import Intake
from backroom.features.reviews.routes import FILE_BODY, spend_a_review
from backroom.features.reviews.views import Imported, ZipProgress
from backroom.runtime.model.events import PlayerId
from backroom.study.backgammon.formats.sources import sources_in_zip
from backroom.study.decoding import LARGEST_FILE, MEGABYTE
from backroom.web import limits
from backroom.web.bodies import answer, documented, read_upload
from backroom.web.request import address_of, limiter_of, service_of

LARGEST_ZIP = 32 * MEGABYTE

_LINES = "application/x-ndjson"
_PROGRESS = documented(ZipProgress)
_PROGRESS["responses"][200] = {"content": {_LINES: _PROGRESS["responses"][200]["content"]["application/json"]}}

router = APIRouter(prefix="/api/me/matches", tags=["season"])


class TablesLeft(Record):
    left: int


@router.post("", **documented(Imported), openapi_extra=FILE_BODY)
async def import_file(request: Request, player: Player, encoding: str | None = None) -> Response:
    """The body is one of many match files. It is reviewed after any that you have asked for singly."""
    _spend_an_import(request, player)
    upload = await read_upload(request, LARGEST_FILE), encoding
    return answer(await service_of(request, Intake).add_match(player, jobs.pack_upload, upload, in_bulk=True))


@router.post("/zip", **_PROGRESS, openapi_extra=FILE_BODY)
async def import_zip(request: Request, player: Player, encoding: str | None = None) -> Response:
    """The body is a zip archive of match files. The answer has a line for each, sent as soon as it is stored."""
    spend_a_review(request, player)
    sources = await asyncio.to_thread(sources_in_zip, await read_upload(request, LARGEST_ZIP))
    steps = service_of(request, Intake).add_zip(player, sources, encoding, partial(_spend_an_import, request, player))
    lines = (msgspec.json.encode(step) + b"\n" async for step in steps)
    return StreamingResponse(lines, headers={"cache-control": "no-store", "x-accel-buffering": "no"}, media_type=_LINES)


@router.post("/tables", **documented(TablesLeft))
async def import_tables(request: Request, player: Player) -> Response:
    """Puts some of your finished backgammon tables on your list. Ask again while any are left."""
    limiter_of(request).spend(limits.STUDY_BY_PLAYER, player)
    return answer(TablesLeft(await service_of(request, Intake).add_own_tables(player)))


def _spend_an_import(request: Request, player: PlayerId) -> None:
    limiter_of(request).spend(limits.IMPORTS_BY_ADDRESS, address_of(request))
    limiter_of(request).spend(limits.IMPORTS_BY_PLAYER, player)
