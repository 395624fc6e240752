"""Puts the routes together."""

from typing import Any

from fastapi import FastAPI
from starlette.types import Receive, Scope, Send

from backroom.features.accounts import routes as accounts
from backroom.features.admin import routes as admin
from backroom.features.admin import set_up_routes
from backroom.features.alerts import routes as alerts
from backroom.features.chat import routes as chat
from backroom.features.chips import routes as chips
from backroom.features.learn import drill_routes
from backroom.features.learn import routes as learn
from backroom.features.lobby import routes as lobby
from backroom.features.own_season import routes as own_season
from backroom.features.personal_data import routes as personal_data
from backroom.features.ratings import routes as ratings
from backroom.features.reviews import import_routes
from backroom.features.reviews import routes as reviews
from backroom.features.seasons import routes as seasons
from backroom.features.tournaments import director_routes
from backroom.features.tournaments import routes as tournaments
from backroom.server import installable, metrics, qr_codes, room_routes, table_routes
from backroom.server.club import Club
from backroom.server.fast_path import is_action, serve_action
from backroom.server.games import euchre, poker, poker_exports, poker_review, videopoker
from backroom.server.openapi import describe_api
from backroom.server.problems import handle_errors
from backroom.server.security import SecurityMiddleware
from backroom.server.settings import Worker
from backroom.web.assets import ASSETS
from backroom.web.limits import Limiter
from backroom.web.shared_limits import SharedAllowances

_OF_SERVER = (table_routes, room_routes, metrics, qr_codes, euchre, poker, poker_exports, poker_review, videopoker)
_OF_FEATURES = (accounts, admin, alerts, chat, chips, learn, lobby, personal_data, ratings, reviews, tournaments)
_OF_STUDY = (own_season, drill_routes)
_API = (*_OF_SERVER, *_OF_FEATURES, *_OF_STUDY, seasons, director_routes, import_routes, set_up_routes)
_PAGES = (
    room_routes,
    installable,
    poker,
    poker_review,
    videopoker,
    accounts,
    admin,
    set_up_routes,
    chips,
    learn,
    ratings,
    reviews,
    seasons,
    tournaments,
    *_OF_STUDY,
)


class RoomApp(FastAPI):
    def __init__(self, club: Club | None, *, rate_limits: bool, worker: Worker | None = None) -> None:
        """With no club it can only describe its routes."""
        # FastAPI's own pages about the API load their scripts from other sites, which the room's policy forbids.
        # Its telemetry would export the text of errors, which may name hidden cards.
        super().__init__(
            title="Backroom",
            docs_url=None,
            redoc_url=None,
            telemetry={"tracing": False, "metrics": False, "logs": False},
        )
        self.state.services = {type(service): service for service in vars(club).values()} if club else {}
        self._cookie_name = club.accounts.cookie_name if club else "backroom"
        self.state.worker = worker
        shared = SharedAllowances(worker.limits_file) if worker else None
        self.state.limiter = Limiter(enabled=rate_limits, shared=shared)
        self._fast_path = SecurityMiddleware(serve_action, self.state.limiter)
        self.add_middleware(SecurityMiddleware, limiter=self.state.limiter)
        handle_errors(self)
        self.mount("/static", ASSETS, name="static")
        for module in _API:
            self.include_router(module.router)
        for module in _PAGES:
            self.include_router(module.pages)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        scope["app"] = self
        await (self._fast_path if is_action(scope) else super().__call__)(scope, receive, send)

    def openapi(self) -> dict[str, Any]:
        self.openapi_schema = self.openapi_schema or describe_api(self, self._cookie_name)
        return self.openapi_schema
