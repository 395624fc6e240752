"""Hints at a euchre table, and its review."""

from fastapi import APIRouter, Request, Response

from backroom.core.events import Sitter
from backroom.core.prompts import Prompt
from backroom.features.accounts.identity import Player, Viewer
from backroom.games.euchre.game import Euchre
from backroom.games.euchre.state import EuchreView
from backroom.runtime.errors import NotFound, NotYours, Stale
from backroom.runtime.model.events import PlayerId
from backroom.runtime.service import TableService
from backroom.runtime.views import TableView
from backroom.study.euchre import DealReview, EuchreAdvice, advise, review_deal
from backroom.web import limits
from backroom.web.bodies import answer, documented
from backroom.web.request import address_of, limiter_of, run_job, service_of

router = APIRouter(prefix="/api/tables/{table_id}/euchre", tags=["euchre"])


@router.get("/hint", **documented(EuchreAdvice))
async def hint(request: Request, player: Player, table_id: str) -> Response:
    """The value of each choice of your prompt, on what you can see. Only where all the others are bots."""
    table = await _euchre_table(request, player, table_id)
    if {seat.player for seat in table.seats if seat.player} != {player}:
        raise NotYours("Hints are for a player whose partner and opponents are all bots.")
    asked = table.prompt
    if asked is None or table.participant is None or len(asked.choices) == 1:
        raise Stale("You have nothing to decide just now.", "prompt-closed")
    assert isinstance(table.view, EuchreView)
    prompt = Prompt(asked.id, table.participant, asked.kind, asked.choices)
    return answer(await run_job(request, advise, table.view, prompt))


@router.get("/deals/{number}", **documented(DealReview))
async def deal_review(request: Request, viewer: Viewer, table_id: str, number: int) -> Response:
    """One deal of a finished game, from 1, with every card open and each decision valued."""
    table = await _euchre_table(request, viewer, table_id)
    log = await service_of(request, TableService).open_events(viewer, table_id, address=address_of(request))
    assert isinstance(table.view, EuchreView)
    start = Euchre().start(table.view.options, [Sitter(each.participant, each.seat) for each in table.participants])
    review = await run_job(request, review_deal, start, log, number)
    if review is None:
        raise NotFound("The game had no such deal.")
    return answer(review)


async def _euchre_table(request: Request, viewer: PlayerId | None, table_id: str) -> TableView:
    limiter_of(request).spend(limits.EUCHRE_STUDY_BY_ADDRESS, address_of(request))
    table = await service_of(request, TableService).show(viewer, table_id)
    if table.game != Euchre.key:
        raise NotFound("This is not a euchre table.")
    return table
