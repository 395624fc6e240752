"""The address of each page."""

from pathlib import Path

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse
from fastapi.templating import Jinja2Templates
from jinja2 import Environment, PackageLoader, StrictUndefined

from backroom.games.tables.variants import VARIANTS
from backroom.server.identity import COOKIE
from backroom.server.pages.catalogue import ENTRIES, SHELVES

STATIC_DIR = Path(__file__).parents[1] / "static"

_environment = Environment(
    loader=PackageLoader("backroom.server"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_environment.globals.update(shelves=SHELVES, variants=VARIANTS, identity_cookie=COOKIE)
_templates = Jinja2Templates(env=_environment)

router = APIRouter(include_in_schema=False, default_response_class=HTMLResponse)


@router.get("/")
async def front_page(request: Request) -> HTMLResponse:
    return _templates.TemplateResponse(request, "front.html")


@router.get("/tables/{table_id}")
async def table_page(request: Request, table_id: str) -> HTMLResponse:
    return _templates.TemplateResponse(request, "table.html", {"table_id": table_id})


@router.get("/rules")
async def rules_index(request: Request) -> HTMLResponse:
    return _templates.TemplateResponse(request, "rules/index.html")


@router.get("/rules/{key}")
async def rules_page(request: Request, key: str) -> HTMLResponse:
    if key not in ENTRIES:
        return _templates.TemplateResponse(request, "no-such-game.html", status_code=404)
    return _templates.TemplateResponse(request, f"rules/{key}.html", {"game": ENTRIES[key]})
