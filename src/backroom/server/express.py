"""A short way in for actions, which are most of a busy room's requests.

FastAPI's routing and dependencies cost about a third as much as all the rest of an action. This calls the same route,
behind the same guard, without them.
"""

import re

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.types import ASGIApp, Receive, Scope, Send

from backroom.club.errors import Denial
from backroom.core.errors import BadInput
from backroom.server.api import tables
from backroom.server.identity import player_of
from backroom.server.limits import TooOften
from backroom.server.problems import response_to
from backroom.store.errors import Unavailable

_ACTION = re.compile(r"/api/tables/([^/]+)/actions")
_ROUTE = next(route for route in tables.router.routes if getattr(route, "endpoint", None) is tables.act)


class ExpressLane:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        action = scope.get("method") == "POST" and _ACTION.fullmatch(scope["path"])
        if not action:
            await self._app(scope, receive, send)
            return
        scope["route"], request = _ROUTE, Request(scope, receive)
        try:
            response = await tables.act(request, await player_of(request), action[1])
        except (Denial, BadInput, TooOften, HTTPException, Unavailable) as error:
            response = response_to(error)
        await response(scope, receive, send)
