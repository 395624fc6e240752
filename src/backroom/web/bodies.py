"""JSON in and out, and its description in OpenAPI. msgspec does both, since the room's records are its structs."""

import asyncio
import gzip
import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import accumulate
from typing import Any, TypeVar

import msgspec
from fastapi import HTTPException, Request, Response
from starlette.datastructures import Headers
from starlette.requests import ClientDisconnect
from starlette.types import Scope

from backroom.core.errors import BadInput, Code
from backroom.core.records import Record
from backroom.web.limits import BODY_SECONDS, DEEPEST_NESTING, LARGEST_BODY, UPLOAD_SECONDS
from backroom.web.request import address_of, limiter_of

T = TypeVar("T")
_ALL_BUT_BRACKETS = re.compile(rb""""(?:[^"\\]++|\\.)*+"?|[^"\[\]{}]++""", re.DOTALL)
_GZIP_TAKEN = re.compile(r"\bgzip\b(?!\s*;\s*q=0(\.0*)?\s*(,|$))")
_QUICK_COMPRESSION = 3
_LONGEST_COMPRESSED = 500_000  # bytes, which hold the event loop for a few milliseconds

ARRIVED = "backroom.arrived"
"""Set in a request's scope once all of its body is here, so that reading it needs no timer."""

UNTIL_ANSWERED = "backroom.until_answered"
"""An `ExitStack` in a request's scope, which is closed once the answer has ended, or has failed."""

SCHEMAS: dict[str, Any] = {}
"""Every named shape that a route has been `documented` with."""


class Problem(Record):
    code: Code
    detail: str  # one sentence, whose words may change


async def read(request: Request, shape: type[T]) -> T:
    """An empty body is an empty object."""
    return parse(await _read_bytes(request, LARGEST_BODY, BODY_SECONDS), shape)


def parse(body: bytes, shape: type[T]) -> T:
    if _is_too_deep(body):
        raise BadInput(f"The body is nested too deeply; the limit is {DEEPEST_NESTING} levels.")
    try:
        return msgspec.json.decode(body or b"{}", type=shape)
    except msgspec.ValidationError as error:
        raise BadInput(f"The request is not as it should be: {error}.") from None
    except (msgspec.DecodeError, UnicodeError):
        raise BadInput("The body is not JSON.") from None


def answer(value: object, status: int = 200, headers: Mapping[str, str] | None = None) -> Response:
    headers = {"cache-control": "no-store", **(headers or {})}
    return Response(msgspec.json.encode(value), status, headers, "application/json")


def compressed(request: Request, response: Response) -> Response:
    """Never for an answer that holds a token, since its length could give the token away."""
    response.headers["vary"] = "accept-encoding"
    if takes_gzip(request.scope) and len(response.body) <= _LONGEST_COMPRESSED:
        response.body = gzip.compress(response.body, _QUICK_COMPRESSION)
        response.headers.update({"content-encoding": "gzip", "content-length": str(len(response.body))})
    return response


def takes_gzip(scope: Scope) -> bool:
    return _GZIP_TAKEN.search(Headers(scope=scope).get("accept-encoding", "")) is not None


def documented(answers: Any, takes: type[Record] | None = None) -> dict[str, Any]:
    """The arguments that tell a route's decorator its shapes."""
    arguments: dict[str, Any] = {
        "responses": {200: _content(answers), "4XX": {"description": "Refused", **_content(Problem)}},
        "response_class": Response,
    }
    if takes:
        arguments["openapi_extra"] = {"requestBody": _content(takes)}
    return arguments


def documented_file(media_type: str) -> dict[str, Any]:
    """As `documented`, for a route that gives a file."""
    arguments = documented(str)
    schema = {"type": "string"} | ({} if media_type == "text/plain" else {"format": "binary"})
    arguments["responses"][200] = {"content": {media_type: {"schema": schema}}}
    return arguments


async def read_upload(request: Request, largest: int) -> bytes:
    """A file is held in memory, so it counts against its address until the answer has ended."""
    size = int(request.headers.get("content-length", largest))
    _check_size(size, largest)
    request.scope[UNTIL_ANSWERED].enter_context(limiter_of(request).uploading(address_of(request), size))
    return await _read_bytes(request, largest, UPLOAD_SECONDS)


async def _read_bytes(request: Request, largest: int, seconds: int) -> bytes:
    try:
        if ARRIVED in request.scope:
            return await _gather(request, largest)
        _check_size(int(request.headers.get("content-length", 0)), largest)
        async with asyncio.timeout(seconds):
            return await _gather(request, largest)
    except (TimeoutError, ClientDisconnect):
        raise HTTPException(408, "The body did not arrive in time.") from None


async def _gather(request: Request, largest: int) -> bytes:
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        _check_size(len(body), largest)
    return bytes(body)


def _check_size(size: int, largest: int) -> None:
    if size > largest:
        limit = f"{largest >> 20} MB" if largest >> 20 else f"{largest >> 10} KB"
        raise HTTPException(413, f"A body is at most {limit}.")


def _is_too_deep(body: bytes) -> bool:
    if body.count(b"[") + body.count(b"{") <= DEEPEST_NESTING:
        return False
    depths = accumulate(1 if bracket in b"[{" else -1 for bracket in _ALL_BUT_BRACKETS.sub(b"", body))
    return any(depth > DEEPEST_NESTING for depth in depths)


def describe(shapes: Sequence[Any], prefix: str = "") -> tuple[tuple[dict[str, Any], ...], dict[str, Any]]:
    """The JSON schema of each shape, and by name those of the records within them."""
    schemas, named = msgspec.json.schema_components(shapes, ref_template=f"#/components/schemas/{prefix}{{name}}")
    for record in _records_in(msgspec.inspect.multi_type_info(shapes)):
        if record.__struct_config__.omit_defaults:
            named[record.__name__]["x-omits-defaults"] = True
    return schemas, {prefix + name: schema for name, schema in named.items()}


def _records_in(part: object) -> Iterator[type[msgspec.Struct]]:
    if isinstance(part, msgspec.inspect.StructType):
        yield part.cls
    if isinstance(part, tuple | msgspec.inspect.Type | msgspec.inspect.Field):
        for inner in part if isinstance(part, tuple) else msgspec.structs.astuple(part):
            yield from _records_in(inner)


@cache
def _content(shape: Any) -> dict[str, Any]:
    (schema,), named = describe([shape])
    clashes = [name for name, described in named.items() if SCHEMAS.setdefault(name, described) != described]
    assert not clashes, f"Two records in the API share a name: {clashes}"
    return {"content": {"application/json": {"schema": schema}}}
