"""Holds every route, page and socket to the club's door and its bans, for as long as each is open.

A new route is behind the gate unless it is named here.
"""

import asyncio
import re
from contextlib import suppress

from starlette import status
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from backroom.club.bulletin import Watch
from backroom.club.errors import Anonymous, Denial
from backroom.club.people.door import refusal
from backroom.server.identity import COOKIE, UNKNOWN_TOKEN, bearer_token, club_of, to_sign_in, visitor_of
from backroom.server.problems import is_for_a_page, response_to
from backroom.store.errors import Unavailable

# These need no database, and tell nothing of the club's people.
_STREET = re.compile(r"/static/.*|/healthz|/openapi\.json")
# Whoever is kept out may still find out why, come in, or take his data and go.
_PORCH = re.compile(
    r"GET /(sign-in|sign-up|settings|api/club|api/me)|POST /api/guests|\w+ /api/(account|sign-ins)(/[^/]+)?"
)
_SIGNED_OUT = 3000  # "unauthorized": the browser may have a new cookie, and should connect again
_RETRY_SECONDS = 1
_QUIET_SECONDS = 3600


class Gate:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan" or _STREET.fullmatch(scope["path"]):
            await self._app(scope, receive, send)
            return
        connection = HTTPConnection(scope)
        changes = club_of(connection).guests.doorman.changes
        try:
            await _let_in(connection)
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
            if message["type"] == "http.response.start" and changes != club_of(connection).guests.doorman.changes:
                try:
                    await _let_in(connection)
                except (Denial, Unavailable) as error:
                    refused = True
                    await response_to(error)(connection.scope, receive, send)
            if not refused:
                await send(message)

        await self._app(connection.scope, receive, send_if_welcome)

    async def _serve_socket(self, connection: HTTPConnection, receive: Receive, send: Send) -> None:
        closed = False

        async def send_while_welcome(message: Message) -> None:
            if closed:
                raise ConnectionAbortedError  # as the server does, once a client has gone
            await send(message)

        async def close_when_unwelcome(watch: Watch) -> None:
            nonlocal closed
            code = await _outstay_welcome(connection, watch)
            if code:
                closed = True
                with suppress(OSError, RuntimeError):  # it may be closed already
                    await send({"type": "websocket.close", "code": code})

        with club_of(connection).guests.doorman.watch(visitor_of(connection)) as watch:
            watching = asyncio.create_task(close_when_unwelcome(watch))
            try:
                with suppress(ConnectionAbortedError):
                    await self._app(connection.scope, receive, send_while_welcome)
            finally:
                watching.cancel()


async def _let_in(connection: HTTPConnection) -> None:
    """Notes who is asking, for the routes and pages. Called again, it also refuses one whose token has since gone."""
    doorman, scope = club_of(connection).guests.doorman, connection.scope
    bearer = bearer_token(connection)
    token = connection.cookies.get(COOKIE) if bearer is None else bearer
    visitor = await doorman.recognise(token) if token else None
    if visitor_of(connection) and not visitor:
        raise Anonymous(UNKNOWN_TOKEN)
    premises = await doorman.premises()
    scope.update(visitor=visitor, premises=premises)
    if (denial := refusal(premises.door, visitor)) and not _PORCH.fullmatch(f"{scope.get('method')} {scope['path']}"):
        raise denial


async def _outstay_welcome(connection: HTTPConnection, watch: Watch) -> int | None:
    """Gives the code to close with, or none if the room is closing first."""
    while not club_of(connection).bulletin.closing:
        seconds = _QUIET_SECONDS
        try:
            await _let_in(connection)
        except Anonymous:
            had_cookie = visitor_of(connection) and bearer_token(connection) is None
            return _SIGNED_OUT if had_cookie else status.WS_1008_POLICY_VIOLATION
        except Denial:
            return status.WS_1008_POLICY_VIOLATION
        except Unavailable:
            seconds = _RETRY_SECONDS
        await watch.wait(seconds)
    return None
