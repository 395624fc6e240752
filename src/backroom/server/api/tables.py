"""Opening, joining, watching and playing at tables."""

from typing import Annotated, Any

from fastapi import APIRouter, Query, Request, Response

from backroom.club.events import PlayerId
from backroom.club.requests import Action, Joining, Opening, Rematch
from backroom.club.views import EventView, Listing, TableRecord, TableView
from backroom.core.errors import BadInput
from backroom.server import limits
from backroom.server.bodies import answer, documented, read
from backroom.server.identity import Player, Viewer, address_of, club_of, limiter_of

router = APIRouter(prefix="/api/tables", tags=["tables"])

_AFTER = Query(description="The last `seq` that you have.")


@router.post("/{table_id}/actions", **documented(TableView, Action))
async def act(request: Request, player: Player, table_id: str) -> Response:
    """Answers your prompt or your extras. The answer comes once the action is durable."""
    club = club_of(request)
    limiter_of(request).spend(limits.ACTIONS_BY_PLAYER, player)
    try:
        action = await read(request, Action)
    except BadInput:
        await club.check_may_act(player, table_id)  # 404 and 403 come before 422
        raise
    return answer(await club.act(player, table_id, action))


@router.get("/{table_id}", **documented(TableView))
async def show(
    request: Request, viewer: Viewer, table_id: str, after: Annotated[int | None, _AFTER] = None
) -> Response:
    """The table as you may see it. With `after`, waits up to 25 s for a higher `seq`."""
    if after is None:
        return answer(await club_of(request).show(viewer, table_id))
    with limiter_of(request).waiting(address_of(request)):
        return answer(await club_of(request).show(viewer, table_id, after, limits.LONG_POLL_SECONDS))


@router.get("/{table_id}/events", **documented(list[EventView]))
async def events(request: Request, viewer: Viewer, table_id: str, after: Annotated[int, _AFTER] = 0) -> Response:
    """The log as you may see it."""
    return answer(await club_of(request).events(viewer, table_id, after))


@router.get("/{table_id}/guide", **documented(dict[str, Any]))
async def guide(request: Request, player: Player, table_id: str, prompt: str) -> Response:
    """For a `guided` prompt of yours, the single steps that lead to its choices."""
    return answer(await club_of(request).guide(player, table_id, prompt))


@router.post("", **documented(TableView, Opening))
async def open_table(request: Request, player: Player) -> Response:
    """Opens a table. If it is full, it has been dealt by the time this is answered."""
    spend_a_table(request, player)
    return answer(await club_of(request).open_table(player, await read(request, Opening)))


@router.get("", **documented(list[Listing]))
async def public_tables(request: Request, viewer: Viewer) -> Response:
    """Public tables that were lately active: first those that wait for players, then those in play."""
    return answer(await club_of(request).public_tables(viewer))


@router.get("/{table_id}/invitation", **documented(Listing))
async def invitation(request: Request, viewer: Viewer, table_id: str) -> Response:
    """The game and the company, even of a private table while it has an open seat."""
    return answer(await club_of(request).invitation(viewer, table_id))


@router.post("/{table_id}/join", **documented(TableView, Joining))
async def join(request: Request, player: Player, table_id: str) -> Response:
    """Sits down, in the first open seat unless one is named."""
    limiter_of(request).spend(limits.ACTIONS_BY_PLAYER, player)
    return answer(await club_of(request).join(player, table_id, await read(request, Joining)))


@router.post("/{table_id}/rematch", **documented(TableView, Rematch))
async def rematch(request: Request, player: Player, table_id: str) -> Response:
    """Offers or accepts a rematch, and answers with the new table."""
    spend_a_table(request, player)
    return answer(await club_of(request).rematch(player, table_id, await read(request, Rematch)))


@router.get("/{table_id}/record", **documented(TableRecord))
async def record(request: Request, viewer: Viewer, table_id: str) -> Response:
    """A finished table, whole, with what is needed to check its dice or cards."""
    return answer(await club_of(request).record(viewer, table_id))


def spend_a_table(request: Request, player: PlayerId) -> None:
    limiter_of(request).spend(limits.TABLES_BY_PLAYER, player)
    limiter_of(request).spend(limits.TABLES_BY_ADDRESS, address_of(request))
