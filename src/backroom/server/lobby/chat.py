"""Talk at a table, and what to do about somebody whose talk is unwelcome."""

from typing import Annotated

from fastapi import APIRouter, Path, Query, Request, Response, WebSocket

from backroom.club.lobby.requests import ID_PATTERN, Complaint, Remark
from backroom.club.lobby.views import ChatLine
from backroom.core.records import Record
from backroom.server.bodies import answer, documented, read
from backroom.server.identity import Player, Viewer, address_of, club_of, limiter_of
from backroom.server.limits import Rate
from backroom.server.relay import relay
from backroom.store.players import Person

router = APIRouter(prefix="/api", tags=["chat"])

LINES_BY_PLAYER = Rate("chat lines", 8, 20)
LINES_BY_ADDRESS = Rate("chat lines", 600, 60)
MUTES_BY_PLAYER = Rate("mutes", 60, 60)
REPORTS_BY_PLAYER = Rate("reports", 5, 3600)
REPORTS_BY_ADDRESS = Rate("reports", 40, 3600)

After = Annotated[int, Query(ge=0, lt=2**31, description="The last `seq` of the chat that you have.")]
Other = Annotated[str, Path(pattern=ID_PATTERN)]


class Lodged(Record):
    id: str


@router.get("/tables/{table_id}/chat", **documented(list[ChatLine]))
async def lines(request: Request, viewer: Viewer, table_id: str, after: After = 0) -> Response:
    """What you may read of a table's chat."""
    return answer(await club_of(request).lobby.chat.lines(viewer, table_id, after))


@router.websocket("/tables/{table_id}/chat/stream")
async def stream(socket: WebSocket, viewer: Viewer, table_id: str, after: After = 0) -> None:
    await relay(socket, club_of(socket).lobby.chat.follow(viewer, table_id, after))


@router.post("/tables/{table_id}/chat", **documented(ChatLine, Remark))
async def say(request: Request, player: Player, table_id: str) -> Response:
    """Says one line. At a rated, stakes or tournament table, only spectators hear a spectator."""
    limiter_of(request).spend(LINES_BY_PLAYER, player)
    limiter_of(request).spend(LINES_BY_ADDRESS, address_of(request))
    return answer(await club_of(request).lobby.chat.say(player, table_id, (await read(request, Remark)).text))


@router.post("/tables/{table_id}/reports", **documented(Lodged, Complaint))
async def report(request: Request, player: Player, table_id: str) -> Response:
    """Tells the operator about somebody who sat or spoke here. The end of the chat goes with it."""
    complaint = await read(request, Complaint)
    limiter_of(request).spend(REPORTS_BY_PLAYER, player)
    limiter_of(request).spend(REPORTS_BY_ADDRESS, address_of(request))
    return answer(Lodged(await club_of(request).lobby.chat.report(player, table_id, complaint)))


@router.get("/me/mutes", **documented(list[Person]))
async def muted(request: Request, player: Player) -> Response:
    """Those whom you have muted."""
    return answer(await club_of(request).lobby.chat.muted(player))


@router.put("/me/mutes/{player_id}", **documented(list[Person]))
async def mute(request: Request, player: Player, player_id: Other) -> Response:
    """Hides his chat and challenges from you, and keeps quick pairing from seating you together."""
    limiter_of(request).spend(MUTES_BY_PLAYER, player)
    return answer(await club_of(request).lobby.chat.set_muted(player, player_id, muted=True))


@router.delete("/me/mutes/{player_id}", **documented(list[Person]))
async def unmute(request: Request, player: Player, player_id: Other) -> Response:
    """Lets you hear him again."""
    limiter_of(request).spend(MUTES_BY_PLAYER, player)
    return answer(await club_of(request).lobby.chat.set_muted(player, player_id, muted=False))
