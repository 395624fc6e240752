"""A short way in for actions, which are most of a busy room's requests.

FastAPI's middleware, routing and dependencies are a large part of what an action would cost. This calls the same
route without them; the app puts it behind the same guard.
"""

import re

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.types import Receive, Scope, Send

from backroom.club.errors import Denial
from backroom.core.errors import BadInput
from backroom.server.api import tables
from backroom.server.identity import player_of
from backroom.server.limits import TooOften
from backroom.server.problems import response_to
from backroom.store.errors import Unavailable

_ACTION = re.compile(r"/api/tables/[^/]+/actions")
_ROUTE = next(route for route in tables.router.routes if getattr(route, "endpoint", None) is tables.act)


def is_action(scope: Scope) -> bool:
    return scope.get("method") == "POST" and _ACTION.fullmatch(scope["path"]) is not None


async def serve_action(scope: Scope, receive: Receive, send: Send) -> None:
    scope["route"], request = _ROUTE, Request(scope, receive)
    try:
        response = await tables.act(request, await player_of(request), scope["path"].split("/")[-2])
    except (Denial, BadInput, TooOften, HTTPException, Unavailable) as error:
        response = response_to(error)
    except Exception as error:
        await response_to(error)(scope, receive, send)
        raise  # for the server to log
    await response(scope, receive, send)
