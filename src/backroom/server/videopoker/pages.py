"""The addresses of the practice machine and the odds."""

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse

from backroom.server.pages.templating import render

router = APIRouter(prefix="/video-poker", include_in_schema=False, default_response_class=HTMLResponse)


@router.get("/practice")
async def practice_page(request: Request) -> HTMLResponse:
    return render(request, "videopoker/practice.html")


@router.get("/odds")
async def odds_page(request: Request) -> HTMLResponse:
    return render(request, "videopoker/odds.html")
