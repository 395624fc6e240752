"""Puts the routes together."""

from typing import Any

from fastapi import FastAPI
from fastapi.openapi.utils import get_openapi
from starlette.types import Receive, Scope, Send

from backroom.club.club import Club
from backroom.server import (
    api,
    chance,
    chips,
    learn,
    lobby,
    metrics,
    pages,
    people,
    poker,
    ratings,
    tournaments,
    videopoker,
)
from backroom.server.bodies import SCHEMAS
from backroom.server.express import is_action, serve_action
from backroom.server.guard import Guard
from backroom.server.identity import COOKIE
from backroom.server.limits import Limiter
from backroom.server.problems import handle_errors
from backroom.server.study.routers import STUDY_ROUTERS

_API_VERSION = "1"
_AREAS = (api, chance, chips, learn, lobby, metrics, people, poker, ratings, tournaments, videopoker)


class RoomApp(FastAPI):
    def __init__(self, club: Club, *, rate_limits: bool) -> None:
        # FastAPI's own pages about the API load their scripts from other sites, which the room's policy forbids.
        # Its telemetry would export the text of errors, which may name hidden cards.
        super().__init__(
            title="Backroom",
            docs_url=None,
            redoc_url=None,
            telemetry={"tracing": False, "metrics": False, "logs": False},
        )
        self.state.club = club
        self.state.limiter = Limiter(enabled=rate_limits)
        self._express_lane = Guard(serve_action, self.state.limiter)
        self.add_middleware(Guard, limiter=self.state.limiter)
        handle_errors(self)
        self.mount("/static", pages.ASSETS, name="static")
        for router in (*(router for area in _AREAS for router in area.ROUTERS), *STUDY_ROUTERS):
            self.include_router(router)
        self.include_router(pages.router, include_in_schema=False)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        scope["app"] = self
        await (self._express_lane if is_action(scope) else super().__call__)(scope, receive, send)

    def openapi(self) -> dict[str, Any]:
        if self.openapi_schema is None:
            schemes = {
                "token": {"type": "http", "scheme": "bearer"},
                "cookie": {"type": "apiKey", "in": "cookie", "name": COOKIE},
            }
            self.openapi_schema = get_openapi(title=self.title, version=_API_VERSION, routes=self.routes) | {
                "components": {"schemas": SCHEMAS, "securitySchemes": schemes},
                "security": [{"token": []}, {"cookie": []}, {}],
            }
        return self.openapi_schema
