"""Opening, joining, watching and playing at tables."""

import time
from functools import partial
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request, Response, WebSocket
from msgspec import Raw
from msgspec.structs import replace

from backroom.core.errors import BadInput
from backroom.features.accounts.identity import Player, Viewer, player_of
from backroom.features.lobby.service import LobbyService
from backroom.runtime.encoding import to_text
from backroom.runtime.errors import Denial
from backroom.runtime.log_reader import encode_events
from backroom.runtime.requests import Action, JoinRequest, NewTable, Rematch
from backroom.runtime.service import TableService
from backroom.runtime.views import EventView, Listing, TableRecord, TableView
from backroom.server.problems import response_to
from backroom.store.errors import Unavailable
from backroom.web import limits
from backroom.web.bodies import answer, compressed, documented, parse, read
from backroom.web.limits import TooOften
from backroom.web.request import address_of, limiter_of, service_of, spend_a_table, while_wanted
from backroom.web.sockets import relay

router = APIRouter(prefix="/api/tables", tags=["tables"])

_AFTER = Query(description="The last `seq` that you have.")
_BEFORE = Query(description="Only the events with a lower `seq`.")
_TYPES = Query(pattern=r"^[a-z_,]*$", max_length=500, description="Only these types, with commas between them.")


@router.post("/{table_id}/actions", **documented(TableView, Action))
async def act(request: Request, player: Player, table_id: str) -> Response:
    """Answers your prompt or your extras. The answer comes once the action is durable."""
    tables = service_of(request, TableService)
    limiter_of(request).spend(limits.ACTIONS_BY_PLAYER, player)
    try:
        action = await read(request, Action)
    except BadInput:
        await tables.check_may_act(player, table_id)  # 404 and 403 come before 422
        raise
    return answer(await tables.act(player, table_id, action))


@router.get("/{table_id}", **documented(TableView))
async def show(
    request: Request, viewer: Viewer, table_id: str, after: Annotated[int | None, _AFTER] = None
) -> Response:
    """The table as you may see it. With `after`, waits up to 25 s for a higher `seq`."""
    if after is None:
        return answer(await service_of(request, TableService).show(viewer, table_id))
    with limiter_of(request).waiting(address_of(request)):
        return answer(await service_of(request, TableService).show(viewer, table_id, after, limits.LONG_POLL_SECONDS))


@router.get("/{table_id}/events", **documented(list[EventView]))
async def events(
    request: Request,
    viewer: Viewer,
    table_id: str,
    after: Annotated[int, _AFTER] = 0,
    before: Annotated[int | None, _BEFORE] = None,
    types: Annotated[str, _TYPES] = "",
) -> Response:
    """The log as you may see it."""
    tables, wanted = service_of(request, TableService), types.replace(",", " ").split()
    reading = tables.events(viewer, table_id, after, before, wanted, address=address_of(request))
    return answer(await encode_events(await while_wanted(request, reading)))


@router.get("/{table_id}/events/latest", **documented(list[EventView]))
async def latest_events(
    request: Request, viewer: Viewer, table_id: str, before: Annotated[int | None, _BEFORE] = None
) -> Response:
    """The end of the log: at least 400 events, from the start of a game or a hand."""
    reading = service_of(request, TableService).latest_events(viewer, table_id, before, address=address_of(request))
    return compressed(request, answer(Raw(await while_wanted(request, reading))))


@router.get("/{table_id}/guide", **documented(dict[str, Any]))
async def guide(request: Request, player: Player, table_id: str, prompt: str) -> Response:
    """For a `guided` prompt of yours, the single steps that lead to its choices."""
    return answer(await service_of(request, TableService).guide(player, table_id, prompt))


@router.post("", **documented(TableView, NewTable))
async def open_table(request: Request, player: Player) -> Response:
    """Opens a table. If it is full, it has been dealt by the time this is answered."""
    spend_a_table(request, player)
    return answer(await service_of(request, TableService).open_table(player, await read(request, NewTable)))


@router.get("", **documented(list[Listing]))
async def public_tables(request: Request, viewer: Viewer) -> Response:
    """Public tables that were lately active: first those that wait for players, then those in play."""
    listings = await service_of(request, TableService).public_tables(viewer)
    return answer(await service_of(request, LobbyService).without_muted(viewer, listings))


@router.get("/{table_id}/invitation", **documented(Listing))
async def invitation(request: Request, viewer: Viewer, table_id: str) -> Response:
    """The game and the company, even of a private table while it has an open seat."""
    return answer(await service_of(request, TableService).invitation(viewer, table_id))


@router.post("/{table_id}/join", **documented(TableView, JoinRequest))
async def join(request: Request, player: Player, table_id: str) -> Response:
    """Sits down, in the first open seat unless one is named."""
    limiter_of(request).spend(limits.ACTIONS_BY_PLAYER, player)
    return answer(await service_of(request, TableService).join(player, table_id, await read(request, JoinRequest)))


@router.post("/{table_id}/rematch", **documented(TableView, Rematch))
async def rematch(request: Request, player: Player, table_id: str) -> Response:
    """Offers or accepts a rematch, and answers with the new table."""
    spend_a_table(request, player)
    return answer(await service_of(request, TableService).rematch(player, table_id, await read(request, Rematch)))


@router.get("/{table_id}/record", **documented(TableRecord))
async def record(request: Request, viewer: Viewer, table_id: str) -> Response:
    """A finished table, whole, with what is needed to check its dice or cards."""
    reading = service_of(request, TableService).record(viewer, table_id, address=address_of(request))
    whole = await while_wanted(request, reading)
    return answer(replace(whole, events=await encode_events(whole.events)))


@router.websocket("/{table_id}/stream")
async def stream(socket: WebSocket, viewer: Viewer, table_id: str, after: int = 0) -> None:
    await relay(socket, service_of(socket, TableService).follow(viewer, table_id, after, address=address_of(socket)))


@router.websocket("/{table_id}/stream/page")
async def page_stream(socket: WebSocket, viewer: Viewer, table_id: str, after: int = 0) -> None:
    """For the room's own pages, which are sent only what has changed, and send their actions back."""
    messages = service_of(socket, TableService).follow(
        viewer, table_id, after, for_page=True, address=address_of(socket)
    )
    await relay(socket, messages, partial(_act_on_socket, socket, table_id))


async def _act_on_socket(socket: WebSocket, table_id: str, body: bytes) -> str:
    """Replies with the status that `act` would give, and with the table's `seq` or else the problem."""
    limiter, began = limiter_of(socket), time.perf_counter()
    try:
        limiter.spend(limits.REQUESTS_BY_ADDRESS, address_of(socket))
        player = await player_of(socket)
        limiter.spend(limits.ACTIONS_BY_PLAYER, player)
        table = await service_of(socket, TableService).act(player, table_id, parse(body, Action))
        status, outcome = 200, dict[str, object](seq=table.seq)
    except (Denial, BadInput, TooOften, Unavailable) as error:
        refusal = response_to(error)
        status, outcome = refusal.status_code, {"problem": Raw(refusal.body)}
    if traffic := socket.scope.get("traffic"):
        traffic.count(socket.scope, status, time.perf_counter() - began)
    return to_text({"status": status, **outcome})
