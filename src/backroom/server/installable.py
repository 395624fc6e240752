"""What lets the room be installed on a phone: its manifest, its icons and its service worker.

Their addresses never change, since a browser takes a new address for a new worker, or for a new icon.
"""

import json
from functools import cache
from pathlib import Path

from fastapi import Request, Response

from backroom.features.accounts.identity import club_settings_of
from backroom.runtime.errors import NotFound
from backroom.web.assets import STATIC_DIR
from backroom.web.bodies import compressed
from backroom.web.templates import PageRouter, environment

_FOLDER = Path(__file__).parent / "app_files"
_ICONS = {path.stem: path for path in _FOLDER.glob("*.png")}
_KEEP_A_DAY = {"cache-control": "public, max-age=86400"}
_CLOTH = "#245445"

pages = PageRouter()


@pages.get("/manifest.webmanifest")
async def manifest(request: Request) -> Response:
    name = club_settings_of(request).name
    icons = [("icon-192", 192, "any"), ("icon-512", 512, "any"), ("maskable-512", 512, "maskable")]
    described = {
        "id": "/",
        "name": name,
        "short_name": name,
        "description": "Backgammon and its family, euchre and poker.",
        "start_url": "/",
        "scope": "/",
        "display": "standalone",
        "background_color": _CLOTH,
        "theme_color": _CLOTH,
        "icons": [
            {"src": f"/icons/{file}.png", "sizes": f"{size}x{size}", "type": "image/png", "purpose": purpose}
            for file, size, purpose in icons
        ],
    }
    return Response(json.dumps(described), media_type="application/manifest+json")


@pages.get("/icons/{icon}.png")
async def icon_file(icon: str) -> Response:
    if icon not in _ICONS:
        raise NotFound("There is no such icon.")
    return Response(_ICONS[icon].read_bytes(), 200, _KEEP_A_DAY, "image/png")


@pages.get("/service-worker.js")
async def service_worker(request: Request) -> Response:
    return compressed(request, Response(_worker(), media_type="text/javascript"))


@cache
def _worker() -> str:
    """The offline page is a part of it, so it needs no cache, and changes whenever that page does."""

    def static(*names: str) -> str:
        return "".join((STATIC_DIR / name).read_text(encoding="utf-8") for name in names)

    page = environment.get_template("offline.html").render(
        styles=static("css/lib/tokens.css", "css/lib/base.css", "css/lib/controls.css"),
        first_paint=static("js/lib/first-paint.js"),
        logo=static("favicon.svg"),
    )
    source = (_FOLDER / "service-worker.js").read_text(encoding="utf-8")
    return source.replace('"{{ offline.html }}"', json.dumps(page))
