"""What any route can learn from its request: the services, the rate limiter and the client's address."""

import asyncio
import ipaddress
from collections.abc import Awaitable, Callable
from typing import ParamSpec, TypeVar

from fastapi import HTTPException, Request
from starlette.requests import HTTPConnection

from backroom.runtime.jobs import JobQueue
from backroom.runtime.model.events import PlayerId
from backroom.web import limits
from backroom.web.limits import Limiter

P = ParamSpec("P")
T = TypeVar("T")


def service_of(connection: HTTPConnection, kind: type[T]) -> T:
    """The room's one instance of that class."""
    service: T = connection.app.state.services[kind]
    return service


def limiter_of(connection: HTTPConnection) -> Limiter:
    limiter: Limiter = connection.app.state.limiter
    return limiter


def address_of(connection: HTTPConnection) -> str:
    """One household has a whole /64 of IPv6, so that counts as one address."""
    host = connection.client.host if connection.client else ""
    if ":" not in host:
        return host
    try:
        address = ipaddress.IPv6Address(host)
    except ValueError:
        return host
    return str(address.ipv4_mapped or ipaddress.IPv6Address(int(address) >> 64 << 64))


def header_of(connection: HTTPConnection, name: bytes) -> str | None:
    """By its name in lower case. Every request is asked for several, and `connection.headers` is far slower."""
    for key, value in connection.scope["headers"]:
        if key == name:
            return str(value, "latin-1")
    return None


def spend_a_table(request: Request, player: PlayerId) -> None:
    limiter_of(request).spend(limits.TABLES_BY_PLAYER, player)
    limiter_of(request).spend(limits.TABLES_BY_ADDRESS, address_of(request))


def asker_of(connection: HTTPConnection) -> str:
    """Whose turn a job takes in the queue: the player's, or for a stranger his address's."""
    return connection.scope.get("player_id") or address_of(connection)


async def run_job(request: Request, job: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
    return await while_wanted(request, service_of(request, JobQueue).run(asker_of(request), job, *args, **kwargs))


async def while_wanted(request: Request, work: Awaitable[T]) -> T:
    """Cancels the work if the client goes away. A route that wants the request's body must have read it first."""
    working, leaving = asyncio.ensure_future(work), asyncio.create_task(_client_gone(request))
    try:
        await asyncio.wait((working, leaving), return_when=asyncio.FIRST_COMPLETED)
        if not working.done():
            raise HTTPException(408, "The client went away.")
        return working.result()
    finally:
        working.cancel()
        leaving.cancel()


async def _client_gone(request: Request) -> None:
    while (await request.receive())["type"] != "http.disconnect":
        pass
