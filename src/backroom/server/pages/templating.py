"""Turns a template into a page."""

from pathlib import Path
from typing import Any

from fastapi import Request
from fastapi.responses import HTMLResponse
from fastapi.templating import Jinja2Templates
from jinja2 import Environment, PackageLoader, StrictUndefined

from backroom.games.tables.variants import VARIANTS
from backroom.server.identity import person_of, premises_of
from backroom.server.pages.catalogue import SHELVES

STATIC_DIR = Path(__file__).parents[1] / "static"
_PERSONAL = {"cache-control": "private, no-cache"}

environment = Environment(
    loader=PackageLoader("backroom.server"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
environment.globals.update(shelves=SHELVES, variants=VARIANTS)
_templates = Jinja2Templates(env=environment)


def render(request: Request, name: str, status_code: int = 200, **context: Any) -> HTMLResponse:
    """Every page also has `me`, who may be none, and the club's name and door."""
    premises = premises_of(request)
    common = {"me": person_of(request), "club_name": premises.name, "door": premises.door}
    return _templates.TemplateResponse(request, name, common | context, status_code, _PERSONAL)
