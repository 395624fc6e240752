"""A short way in for programs' actions, which are most of their requests.

FastAPI's middleware, routing and dependencies would add about an eighth to what an action costs. This calls the same
route without them; the app puts it behind the same middleware.
"""

import re

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.types import Receive, Scope, Send

from backroom.core.errors import BadInput
from backroom.features.accounts.identity import player_of
from backroom.runtime.errors import Denial
from backroom.server import table_routes
from backroom.server.problems import response_to
from backroom.store.errors import Unavailable
from backroom.web.limits import TooOften

_ACTION = re.compile(r"/api/tables/[^/]+/actions")
_ROUTE = next(route for route in table_routes.router.routes if getattr(route, "endpoint", None) is table_routes.act)


def is_action(scope: Scope) -> bool:
    return scope.get("method") == "POST" and _ACTION.fullmatch(scope["path"]) is not None


async def serve_action(scope: Scope, receive: Receive, send: Send) -> None:
    scope["route"], request = _ROUTE, Request(scope, receive)
    try:
        response = await table_routes.act(request, await player_of(request), scope["path"].split("/")[-2])
    except (Denial, BadInput, TooOften, HTTPException, Unavailable) as error:
        response = response_to(error)
    except Exception as error:
        await response_to(error)(scope, receive, send)
        raise  # for the server to log
    await response(scope, receive, send)
