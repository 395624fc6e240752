"""JSON in and out, and its description in OpenAPI. msgspec does both, since the club's records are its structs."""

import asyncio
from collections.abc import Mapping
from typing import Any, TypeVar

import msgspec
from fastapi import HTTPException, Request, Response
from starlette.requests import ClientDisconnect

from backroom.core.errors import BadInput
from backroom.core.records import Record
from backroom.server.limits import BODY_SECONDS, LARGEST_BODY

T = TypeVar("T")

SCHEMAS: dict[str, Any] = {}
"""Every named shape that a route has been `documented` with."""


class Problem(Record):
    detail: str


async def read(request: Request, shape: type[T]) -> T:
    """An empty body is an empty object."""
    try:
        async with asyncio.timeout(BODY_SECONDS):
            body = await _read_bytes(request)
    except (TimeoutError, ClientDisconnect):
        raise HTTPException(408, "The body did not arrive in time.") from None
    try:
        return msgspec.json.decode(body or b"{}", type=shape)
    except msgspec.ValidationError as error:
        raise BadInput(f"The request is not as it should be: {error}.") from None
    except (msgspec.DecodeError, UnicodeError):
        raise BadInput("The body is not JSON.") from None
    except RecursionError:
        raise BadInput("The body is nested too deeply.") from None


def answer(value: object, status: int = 200, headers: Mapping[str, str] | None = None) -> Response:
    headers = {"cache-control": "no-store", **(headers or {})}
    return Response(msgspec.json.encode(value), status, headers, "application/json")


def documented(answers: Any, takes: type[Record] | None = None) -> dict[str, Any]:
    """The arguments that tell a route's decorator its shapes."""
    arguments: dict[str, Any] = {
        "responses": {200: _content(answers), "4XX": {"description": "Refused", **_content(Problem)}},
        "response_class": Response,
    }
    if takes:
        arguments["openapi_extra"] = {"requestBody": _content(takes)}
    return arguments


async def _read_bytes(request: Request) -> bytes:
    too_large = HTTPException(413, f"A body is at most {LARGEST_BODY // 1024} KB.")
    if int(request.headers.get("content-length", 0)) > LARGEST_BODY:
        raise too_large
    body = b""
    async for chunk in request.stream():
        body += chunk
        if len(body) > LARGEST_BODY:
            raise too_large
    return body


def _content(shape: Any) -> dict[str, Any]:
    (schema,), named = msgspec.json.schema_components([shape], ref_template="#/components/schemas/{name}")
    SCHEMAS.update(named)
    return {"content": {"application/json": {"schema": schema}}}
