"""The address of the check. The page fetches the log and works alone, since the room's word is what is in question."""

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse

from backroom.server.pages.templating import render

router = APIRouter(include_in_schema=False, default_response_class=HTMLResponse)


@router.get("/tables/{table_id}/check")
async def check_page(request: Request, table_id: str) -> HTMLResponse:
    return render(request, "check.html", table_id=table_id)
