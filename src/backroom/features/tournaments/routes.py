"""Opening, following and entering tournaments."""

from typing import Annotated

import msgspec
from fastapi import APIRouter, Query, Request, Response, WebSocket
from fastapi.responses import HTMLResponse

from backroom.features.accounts.identity import Member, Operator, Player, Viewer, person_of
from backroom.features.ratings.routes import Skip
from backroom.features.ratings.service import RatingService
from backroom.features.tournaments import commands
from backroom.features.tournaments.commands import TournamentEntry
from backroom.features.tournaments.merging import RightPlayer
from backroom.features.tournaments.model import Stage
from backroom.features.tournaments.plan import TournamentPlan
from backroom.features.tournaments.service import TournamentService
from backroom.features.tournaments.views import SeatTerms, TournamentListing, TournamentView
from backroom.store.players import Person
from backroom.web.bodies import answer, documented, read
from backroom.web.limits import LONG_POLL_SECONDS, Rate
from backroom.web.request import address_of, limiter_of, service_of
from backroom.web.sockets import relay
from backroom.web.templates import PageRouter, render

router = APIRouter(prefix="/api", tags=["tournaments"])
pages = PageRouter()

TOURNAMENTS_BY_PLAYER = Rate("new tournaments", 10, 600)
ENTRIES_BY_PLAYER = Rate("entries and withdrawals", 30, 60)

_After = Annotated[int | None, Query(description="The last `version` that you have.")]
AfterRound = Annotated[bool, Query(description="In a Swiss or a social, the present round is played out first.")]


@router.get("/tournaments", **documented(list[TournamentListing]))
async def listed(request: Request, stage: Stage | None = None, skip: Skip = 0) -> Response:
    """The latest fifty at one stage, or at each but `cancelled`."""
    return answer(await service_of(request, TournamentService).listed(stage, skip))


@router.get("/players/{player_id}/tournaments", **documented(list[TournamentListing]))
async def entered_by(request: Request, player_id: str) -> Response:
    """The latest fifty that he entered."""
    person = await service_of(request, RatingService).person(player_id)
    return answer(await service_of(request, TournamentService).entered_by(person.id))


@router.post("/tournaments", **documented(TournamentView, TournamentPlan))
async def announce(request: Request, member: Member) -> Response:
    """Opens a tournament for entries, with you as its director."""
    plan = await read(request, TournamentPlan)
    limiter_of(request).spend(TOURNAMENTS_BY_PLAYER, member)
    return answer(await service_of(request, TournamentService).announce(member, plan))


@router.get("/tournaments/{tournament_id}", **documented(TournamentView))
async def show(request: Request, _viewer: Viewer, tournament_id: str, after: _After = None) -> Response:
    """Its entrants, draw and standings. With `after`, waits up to 25 s for a higher `version`."""
    tournaments, viewer = service_of(request, TournamentService), person_of(request)
    if after is None:
        return answer(await tournaments.show(viewer, tournament_id))
    with limiter_of(request).waiting(address_of(request)):
        return answer(msgspec.Raw(await tournaments.news(viewer, tournament_id, after, LONG_POLL_SECONDS)))


@router.get("/tournaments/{tournament_id}/tables/{table_id}", **documented(SeatTerms))
async def seat_terms(request: Request, tournament_id: str, table_id: str) -> Response:
    """Its title, and by when the players of that table must sit down."""
    return answer(await service_of(request, TournamentService).seat_terms(tournament_id, table_id))


@router.websocket("/tournaments/{tournament_id}/stream")
async def stream(socket: WebSocket, _viewer: Viewer, tournament_id: str) -> None:
    await relay(socket, service_of(socket, TournamentService).updates(person_of(socket), tournament_id))


@router.put("/tournaments/{tournament_id}/entry", **documented(TournamentView, TournamentEntry))
async def sign_up(request: Request, player: Player, tournament_id: str) -> Response:
    """Signs you up."""
    limiter_of(request).spend(ENTRIES_BY_PLAYER, player)
    asked = await read(request, TournamentEntry)
    service = service_of(request, TournamentService)
    return answer(await service.do(player, tournament_id, commands.sign_up, player, asked))


@router.delete("/tournaments/{tournament_id}/entry", **documented(TournamentView))
async def withdraw(request: Request, player: Player, tournament_id: str, after_round: AfterRound = False) -> Response:
    """Withdraws you. Once it has started, you lose the matches that you have yet to play."""
    limiter_of(request).spend(ENTRIES_BY_PLAYER, player)
    service = service_of(request, TournamentService)
    return answer(await service.do(player, tournament_id, commands.leave, player, after_round=after_round))


@router.post("/admin/players/{player_id}/places", **documented(Person, RightPlayer))
async def give_places(request: Request, operator: Operator, player_id: str) -> Response:
    """Gives an entrant's or a guest's places in finished tournaments to the player who was meant. Ratings stay."""
    name = (await read(request, RightPlayer)).name
    return answer(await service_of(request, TournamentService).give_places(operator, player_id, name))


@pages.get("/tournaments")
async def tournaments_page(request: Request) -> HTMLResponse:
    return render(request, "tournaments/index.html")


@pages.get("/tournaments/{tournament_id}")
async def tournament_page(request: Request, tournament_id: str) -> HTMLResponse:
    tournament = await service_of(request, TournamentService).show(None, tournament_id)
    game = service_of(request, TournamentService).games[tournament.plan.game]
    return render(request, "tournaments/tournament.html", tournament=tournament, game=game)
