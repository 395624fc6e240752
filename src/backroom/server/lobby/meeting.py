"""Finding a game: the noticeboard, quick pairing, challenges, and what waits for one."""

from fastapi import APIRouter, Request, Response, WebSocket

from backroom.club.lobby.requests import Challenge, Enquiry, Pairing
from backroom.club.lobby.views import Inbox, Noticeboard, Quote
from backroom.club.views import TableView
from backroom.server import limits
from backroom.server.api.tables import spend_a_table
from backroom.server.bodies import answer, documented, read
from backroom.server.identity import Player, club_of, limiter_of
from backroom.server.relay import relay

router = APIRouter(prefix="/api", tags=["lobby"])

CHALLENGES_BY_PLAYER = limits.Rate("challenges", 10, 300)


@router.get("/lobby", **documented(Noticeboard))
async def noticeboard(request: Request) -> Response:
    """Tables with a free seat, games to watch, and who is here, as they were a moment ago."""
    return Response(await club_of(request).lobby.noticeboard(), 200, {"cache-control": "no-store"}, "application/json")


@router.websocket("/lobby/stream")
async def noticeboard_stream(socket: WebSocket) -> None:
    await relay(socket, club_of(socket).lobby.noticeboards())


@router.get("/me/inbox", **documented(Inbox))
async def inbox(request: Request, player: Player) -> Response:
    """The tables that wait for you. Asking shows you as here for a short while."""
    return answer(await club_of(request).lobby.inbox(player))


@router.websocket("/me/inbox/stream")
async def inbox_stream(socket: WebSocket, player: Player, ignoring: str | None = None) -> None:
    await relay(socket, club_of(socket).lobby.inboxes(player, ignoring))


@router.post("/lobby/quote", **documented(Quote, Enquiry))
async def quote(request: Request) -> Response:
    """Checks a table's options, and gives them in full with the buy-in. Nothing is opened."""
    return answer(club_of(request).lobby.meetings.quote(await read(request, Enquiry)))


@router.post("/lobby/pairings", **documented(TableView, Pairing))
async def pair(request: Request, player: Player) -> Response:
    """Seats you where somebody waits on the same terms, or else at a new table for the next who asks."""
    spend_a_table(request, player)
    return answer(await club_of(request).lobby.meetings.pair(player, await read(request, Pairing)))


@router.post("/lobby/challenges", **documented(TableView, Challenge))
async def challenge(request: Request, player: Player) -> Response:
    """Opens a table for two, with the other seat kept for one player. He accepts by joining it."""
    spend_a_table(request, player)
    limiter_of(request).spend(CHALLENGES_BY_PLAYER, player)
    return answer(await club_of(request).lobby.meetings.challenge(player, await read(request, Challenge)))


@router.post("/tables/{table_id}/decline", **documented(Inbox))
async def decline(request: Request, player: Player, table_id: str) -> Response:
    """Turns down a challenge or a rematch, which closes its table."""
    lobby = club_of(request).lobby
    await lobby.meetings.decline(player, table_id)
    return answer(await lobby.inbox(player))
