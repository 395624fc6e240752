"""The address of each poker page."""

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse

from backroom.server.pages.templating import render
from backroom.server.poker.ranks import rank_facts
from backroom.server.poker.worker import off_the_loop

router = APIRouter(include_in_schema=False, default_response_class=HTMLResponse)


@router.get("/poker/hands")
async def ranks_page(request: Request) -> HTMLResponse:
    return render(request, "poker/ranks.html", ranks=await off_the_loop(rank_facts))


@router.get("/poker/equity")
async def equity_page(request: Request) -> HTMLResponse:
    return render(request, "poker/equity.html")


@router.get("/tables/{table_id}/hands")
async def history_page(request: Request, table_id: str) -> HTMLResponse:
    return render(request, "poker/history.html", table_id=table_id)
