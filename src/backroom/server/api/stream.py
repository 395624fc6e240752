"""A table's events over a WebSocket.

Each socket reads the log at its own pace and has no queue, so one that is never read costs no memory and delays
nobody.
"""

import asyncio
from contextlib import suppress

from fastapi import APIRouter, WebSocket, WebSocketDisconnect, status

from backroom.club.encoding import to_text
from backroom.club.errors import Denial
from backroom.club.events import PlayerId
from backroom.club.views import EventView, TableView
from backroom.server.identity import Viewer, address_of, club_of, limiter_of
from backroom.server.limits import LONG_POLL_SECONDS, SLOW_READER_SECONDS
from backroom.store.errors import Unavailable

router = APIRouter()


@router.websocket("/api/tables/{table_id}/stream")
async def stream(socket: WebSocket, viewer: Viewer, table_id: str, after: int = 0) -> None:
    with limiter_of(socket).waiting(address_of(socket)):
        first_news = await club_of(socket).news(viewer, table_id, after, 0)  # a refusal here is an HTTP status
        await socket.accept()
        async with asyncio.TaskGroup() as tasks:
            sending = tasks.create_task(_send_news(socket, viewer, *first_news))
            listening = tasks.create_task(_listen(socket))
            sending.add_done_callback(lambda _: listening.cancel())
            listening.add_done_callback(lambda _: sending.cancel())


async def _listen(socket: WebSocket) -> None:
    """Clients have nothing to say on the socket, except goodbye."""
    while (await socket.receive())["type"] != "websocket.disconnect":
        pass


async def _send_news(socket: WebSocket, viewer: PlayerId | None, events: list[EventView], table: TableView) -> None:
    with suppress(WebSocketDisconnect, TimeoutError):
        try:
            await _send_until_closing(socket, viewer, events, table)
            code = status.WS_1012_SERVICE_RESTART
        except Denial:
            code = status.WS_1008_POLICY_VIOLATION
        except Unavailable:
            code = status.WS_1013_TRY_AGAIN_LATER
        with suppress(RuntimeError):  # the server may have closed it already
            await socket.close(code)


async def _send_until_closing(
    socket: WebSocket, viewer: PlayerId | None, events: list[EventView], table: TableView
) -> None:
    club = club_of(socket)
    while True:
        async with asyncio.timeout(SLOW_READER_SECONDS):
            await socket.send_text(to_text({"events": events, "table": table}))
        after = events[-1]["seq"] if events else table.seq
        events = []
        while not events:
            events, table = await club.news(viewer, table.id, after, LONG_POLL_SECONDS)
            if club.floor.closing:
                return
