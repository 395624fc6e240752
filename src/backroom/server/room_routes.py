"""The room as a whole: its health, its games, and the pages that belong to no feature."""

from contextlib import suppress

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse

from backroom.core.records import Record
from backroom.features.accounts.identity import Player
from backroom.features.lobby.service import LobbyService
from backroom.runtime import catalogue
from backroom.runtime.errors import Denial
from backroom.runtime.live.table_cache import TableCache
from backroom.runtime.service import TableService
from backroom.runtime.views import GameView, Listing
from backroom.store.errors import Unavailable
from backroom.web import limits
from backroom.web.assets import ASSETS
from backroom.web.bodies import Problem, answer, compressed, documented
from backroom.web.game_groups import ENTRIES
from backroom.web.request import limiter_of, service_of
from backroom.web.templates import PageRouter, render

router = APIRouter(tags=["room"])
pages = PageRouter()


class Health(Record):
    ok: bool


class NewCommitment(Record):
    commitment: str


@router.get("/healthz", **documented(Health))
async def health(request: Request) -> Response:
    """200 while games can be played."""
    if not service_of(request, TableCache).healthy:
        return answer(Problem("unavailable", "The database is not working."), 503)
    return answer(Health(ok=True))


@router.get("/api/games", **documented(list[GameView]))
async def games(request: Request) -> Response:
    """The games on offer, with their options and bots."""
    offered = service_of(request, TableCache).games.values()
    return compressed(request, answer([catalogue.describe(game) for game in offered]))


@router.get("/api/me/tables", **documented(list[Listing]))
async def my_tables(request: Request, player: Player) -> Response:
    """Your unfinished tables, the latest first."""
    listings = await service_of(request, TableService).unfinished_tables(player)
    return answer(await service_of(request, LobbyService).without_muted(player, listings))


@router.post("/api/commitments", **documented(NewCommitment))
async def commit(request: Request, player: Player) -> Response:
    """The hash of a secret for your next table."""
    limiter_of(request).spend(limits.COMMITMENTS_BY_PLAYER, player)
    return answer(NewCommitment(await service_of(request, TableService).promise(player)))


pages.template("/", "lobby/front-page.html")
pages.template("/lobby", "lobby/index.html")
pages.template("/rules", "rules/index.html")


@pages.get("/tables/{table_id}")
async def table_page(request: Request, table_id: str) -> Response:
    """The page asks for the table itself, and shows any refusal. This only lets what it will need set out sooner."""
    tables, needed_soon, answers = service_of(request, TableService), [], []
    with suppress(Denial, Unavailable):
        table = await tables.show(request.scope["player_id"], table_id)
        needed_soon = ASSETS.ahead_of(tables.games[table.game].family)
        answers = ["games", *(f"tables/{table.id}{rest}" for rest in ("", "/events/latest"))]
        answers += ["me"] if request.scope["player_id"] else []
    page = render(request, "table.html", table_id=table_id, needed_soon=needed_soon, answers=answers)
    return compressed(request, page)


@pages.get("/rules/{key}")
async def rules_page(request: Request, key: str) -> HTMLResponse:
    if key not in ENTRIES:
        return render(request, "rules/no-such-game.html", status_code=404)
    return render(request, f"rules/{key}.html", game=ENTRIES[key])


# The page fetches the log and works alone, since the room's word is what is in question.
pages.template("/tables/{table_id}/check", "verify.html")
