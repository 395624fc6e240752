"""Turns a template into a page."""

from pathlib import Path
from typing import Any

from fastapi import Request
from fastapi.responses import HTMLResponse
from fastapi.templating import Jinja2Templates
from jinja2 import Environment, PackageLoader, StrictUndefined

from backroom.games.tables.variants import VARIANTS
from backroom.server.identity import COOKIE
from backroom.server.pages.catalogue import SHELVES

STATIC_DIR = Path(__file__).parents[1] / "static"

environment = Environment(
    loader=PackageLoader("backroom.server"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
environment.globals.update(shelves=SHELVES, variants=VARIANTS, identity_cookie=COOKIE)
_templates = Jinja2Templates(env=environment)


def render(request: Request, name: str, status_code: int = 200, **context: Any) -> HTMLResponse:
    return _templates.TemplateResponse(request, name, context, status_code)
