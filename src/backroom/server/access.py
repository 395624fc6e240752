"""Holds every route, page and socket to the club's door and its bans, for as long as each is open.

A new route is behind this check unless it is named here.
"""

import asyncio
import random
import re
from contextlib import suppress

from starlette import status
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from backroom.features.accounts.access import refusal
from backroom.features.accounts.identity import UNKNOWN_TOKEN, bearer_token, cookie_token, to_sign_in, visitor_of
from backroom.features.accounts.service import AccountService
from backroom.runtime.errors import Anonymous, Denial
from backroom.runtime.live.pubsub import Watch
from backroom.runtime.live.table_cache import TableCache
from backroom.server.problems import is_for_a_page, response_to
from backroom.store.errors import Unavailable
from backroom.web.request import service_of

# These need no database, and tell nothing of the club's people.
_OPEN_TO_ALL = re.compile(r"/static/.*|/healthz|/openapi\.json|/service-worker\.js|/icons/.*")
# Whoever is kept out may still find out why, come in, or take his data and go.
_OPEN_WHEN_KEPT_OUT = re.compile(
    r"GET /(sign-in|sign-up|settings|api/club|api/me)|POST /api/guests|\w+ /api/(account|sign-ins)(/[^/]+)?"
    r"|GET /manifest\.webmanifest|GET /set-up|POST /api/set-up"
)
_SIGNED_OUT = 3000  # "unauthorized": the browser may have a new cookie, and should connect again
_RETRY_SECONDS = 1
_QUIET_SECONDS = 3600


class AccessMiddleware:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan" or _OPEN_TO_ALL.fullmatch(scope["path"]):
            await self._app(scope, receive, send)
            return
        connection = HTTPConnection(scope)
        changes = service_of(connection, AccountService).token_cache.changes
        try:
            await _check_access(connection)
        except (Denial, Unavailable) as error:
            is_kept_out = isinstance(error, Denial) and is_for_a_page(connection)
            response = to_sign_in(connection) if is_kept_out else response_to(error)
            await response(scope, receive, send)
            return
        if scope["type"] == "websocket":
            await self._serve_socket(connection, receive, send)
        elif scope["method"] == "GET":
            await self._serve_reading(connection, changes, receive, send)
        else:
            await self._app(scope, receive, send)

    async def _serve_reading(self, connection: HTTPConnection, changes: int, receive: Receive, send: Send) -> None:
        """A long poll is answered long after it was let in."""
        refused = False

        async def send_if_welcome(message: Message) -> None:
            nonlocal refused
            if (
                message["type"] == "http.response.start"
                and changes != service_of(connection, AccountService).token_cache.changes
            ):
                try:
                    await _check_access(connection)
                except (Denial, Unavailable) as error:
                    refused = True
                    await response_to(error)(connection.scope, receive, send)
            if not refused:
                await send(message)

        await self._app(connection.scope, receive, send_if_welcome)

    async def _serve_socket(self, connection: HTTPConnection, receive: Receive, send: Send) -> None:
        closed, token_cache = False, service_of(connection, AccountService).token_cache
        checked_at = -1  # the cache's count of changes

        async def receive_while_welcome() -> Message:
            """A message may be an action, which must not slip in between a ban and the closing."""
            nonlocal checked_at
            message = await receive()
            if message["type"] == "websocket.receive" and checked_at != (changes := token_cache.changes):
                try:
                    await _check_access(connection)
                    checked_at = changes
                except Denial as denial:
                    await close(*_closing_for(connection, denial))
                except Unavailable:
                    await close(status.WS_1013_TRY_AGAIN_LATER, "unavailable")
            return {"type": "websocket.disconnect", "code": status.WS_1008_POLICY_VIOLATION} if closed else message

        async def send_while_welcome(message: Message) -> None:
            if closed:
                raise ConnectionAbortedError  # as the server does, once a client has gone
            await send(message)

        async def close(code: int, reason: str) -> None:
            nonlocal closed
            closed = True
            with suppress(OSError, RuntimeError):  # it may be closed already
                await send({"type": "websocket.close", "code": code, "reason": reason})

        async def close_when_unwelcome(watch: Watch) -> None:
            if denial := await _wait_until_refused(connection, watch):
                await close(*_closing_for(connection, denial))

        with token_cache.watch(visitor_of(connection)) as watch:
            watching = asyncio.create_task(close_when_unwelcome(watch))
            try:
                with suppress(ConnectionAbortedError):
                    await self._app(connection.scope, receive_while_welcome, send_while_welcome)
            finally:
                watching.cancel()


def _closing_for(connection: HTTPConnection, denial: Denial) -> tuple[int, str]:
    had_cookie = isinstance(denial, Anonymous) and visitor_of(connection) and not bearer_token(connection)
    return _SIGNED_OUT if had_cookie else status.WS_1008_POLICY_VIOLATION, denial.code


async def _check_access(connection: HTTPConnection) -> None:
    """Notes who is asking, for the routes and pages. Called again, it also refuses one whose token has since gone."""
    token_cache, scope = service_of(connection, AccountService).token_cache, connection.scope
    bearer = bearer_token(connection)
    token = cookie_token(connection) if bearer is None else bearer
    visitor = await token_cache.recognise(token) if token else None
    if visitor_of(connection) and not visitor:
        raise Anonymous(UNKNOWN_TOKEN, "unknown-token")
    club_settings = await token_cache.club_settings()
    denial, me = refusal(club_settings.door, visitor), visitor.person if visitor else None
    page_context = {
        "me": me,
        "club_name": club_settings.name,
        "door": club_settings.door,
        "is_admitted": denial is None,
    }
    scope.update(visitor=visitor, player_id=me and me.id, club_settings=club_settings, page_context=page_context)
    if denial and not _OPEN_WHEN_KEPT_OUT.fullmatch(f"{scope.get('method')} {scope['path']}"):
        raise denial


async def _wait_until_refused(connection: HTTPConnection, watch: Watch) -> Denial | None:
    """Gives the reason, or none if the room is closing first."""
    while not service_of(connection, TableCache).pubsub.closing:
        seconds = _QUIET_SECONDS * random.uniform(0.5, 1)  # sockets that came together must not all ask together
        try:
            await _check_access(connection)
        except Denial as denial:
            return denial
        except Unavailable:
            seconds = _RETRY_SECONDS
        await watch.wait(seconds)
    return None
