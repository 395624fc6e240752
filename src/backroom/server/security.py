"""What every request passes: the origin check, the overall rate, the access check, and the security headers."""

from contextlib import ExitStack

from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from backroom.runtime.errors import NotFound, NotYours
from backroom.server.access import AccessMiddleware
from backroom.server.problems import response_to
from backroom.web.bodies import UNTIL_ANSWERED
from backroom.web.limits import REQUESTS_BY_ADDRESS, Limiter, TooOften
from backroom.web.request import address_of, header_of

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; font-src 'self'; "
    "connect-src 'self'; manifest-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
SECURITY_HEADERS = [
    (b"content-security-policy", _POLICY.encode()),
    (b"x-content-type-options", b"nosniff"),
    (b"x-frame-options", b"DENY"),
    (b"referrer-policy", b"same-origin"),  # a private table's address is the key to its open seats
    (b"cross-origin-resource-policy", b"same-origin"),
]
_ALWAYS_REVALIDATE = (b"cache-control", b"no-cache")  # or an upgrade would leave browsers with last week's modules


class SecurityMiddleware:
    def __init__(self, app: ASGIApp, limiter: Limiter) -> None:
        self._app: ASGIApp = AccessMiddleware(app)
        self._limiter = limiter

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = [*message.get("headers", ()), *SECURITY_HEADERS]
                if all(name != b"cache-control" for name, _ in headers):
                    headers.append(_ALWAYS_REVALIDATE)
                message["headers"] = headers
            await send(message)

        app = self._app
        if scope["type"] != "lifespan":
            connection = HTTPConnection(scope)
            try:
                _check_origin(connection)
                self._limiter.spend(REQUESTS_BY_ADDRESS, address_of(connection))
                if "\0" in scope["path"]:  # PostgreSQL cannot even look for it
                    raise NotFound("There is nothing at this address.")
            except (NotFound, NotYours, TooOften) as error:
                app = response_to(error)
        with ExitStack() as scope[UNTIL_ANSWERED]:
            await app(scope, receive, send_with_headers)


def _check_origin(connection: HTTPConnection) -> None:
    """A browser names the page behind every request that can change anything. A program need name none."""
    origin = header_of(connection, b"origin")
    if origin is not None and origin.partition("://")[2].lower() != (header_of(connection, b"host") or "").lower():
        raise NotYours("The room takes no requests from the pages of another site.", "other-origin")
