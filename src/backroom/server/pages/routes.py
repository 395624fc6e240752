"""The address of each page."""

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse

from backroom.server.pages.catalogue import ENTRIES
from backroom.server.pages.templating import render

router = APIRouter(include_in_schema=False, default_response_class=HTMLResponse)


@router.get("/")
async def front_page(request: Request) -> HTMLResponse:
    return render(request, "front.html")


@router.get("/lobby")
async def lobby_page(request: Request) -> HTMLResponse:
    return render(request, "lobby.html")


@router.get("/tables/{table_id}")
async def table_page(request: Request, table_id: str) -> HTMLResponse:
    return render(request, "table.html", table_id=table_id)


@router.get("/rules")
async def rules_index(request: Request) -> HTMLResponse:
    return render(request, "rules/index.html")


@router.get("/rules/{key}")
async def rules_page(request: Request, key: str) -> HTMLResponse:
    if key not in ENTRIES:
        return render(request, "no-such-game.html", status_code=404)
    return render(request, f"rules/{key}.html", game=ENTRIES[key])
