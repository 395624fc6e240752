"""A table's events over a WebSocket.

Each socket reads the log at its own pace and has no queue, so one that is never read costs no memory and delays
nobody.
"""

import math
from collections.abc import AsyncGenerator

from fastapi import APIRouter, WebSocket

from backroom.club.club import Club
from backroom.club.encoding import to_text
from backroom.club.events import PlayerId
from backroom.server.identity import Viewer, club_of
from backroom.server.relay import relay

router = APIRouter()


@router.websocket("/api/tables/{table_id}/stream")
async def stream(socket: WebSocket, viewer: Viewer, table_id: str, after: int = 0) -> None:
    await relay(socket, _news(club_of(socket), viewer, table_id, after))


async def _news(club: Club, viewer: PlayerId | None, table_id: str, after: int) -> AsyncGenerator[str]:
    events, table = await club.news(viewer, table_id, after, 0)
    while True:
        yield to_text({"events": events, "table": table})
        after = events[-1]["seq"] if events else table.seq
        events = []
        while not events:
            events, table = await club.news(viewer, table_id, after, math.inf)
            if club.floor.closing:
                return
