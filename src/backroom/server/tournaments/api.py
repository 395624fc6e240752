"""Opening, following and entering tournaments."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from backroom.club.tournaments import deeds
from backroom.club.tournaments.deeds import TournamentEntry
from backroom.club.tournaments.plan import TournamentPlan
from backroom.club.tournaments.tournament import Stage
from backroom.club.tournaments.views import TournamentListing, TournamentView
from backroom.server.bodies import answer, documented, read
from backroom.server.identity import Member, Player, Viewer, address_of, club_of, limiter_of
from backroom.server.limits import LONG_POLL_SECONDS, Rate
from backroom.server.ratings.api import Skip

router = APIRouter(prefix="/api", tags=["tournaments"])

TOURNAMENTS_BY_PLAYER = Rate("new tournaments", 10, 600)
ENTRIES_BY_PLAYER = Rate("entries and withdrawals", 30, 60)

_After = Annotated[int | None, Query(description="The last `version` that you have.")]


@router.get("/tournaments", **documented(list[TournamentListing]))
async def listed(request: Request, stage: Stage | None = None, skip: Skip = 0) -> Response:
    """The latest fifty at one stage, or at each but `cancelled`."""
    return answer(await club_of(request).tournaments.listed(stage, skip))


@router.get("/players/{player_id}/tournaments", **documented(list[TournamentListing]))
async def entered_by(request: Request, player_id: str) -> Response:
    """The latest fifty that he entered."""
    club = club_of(request)
    return answer(await club.tournaments.entered_by((await club.ratings.person(player_id)).id))


@router.post("/tournaments", **documented(TournamentView, TournamentPlan))
async def announce(request: Request, member: Member) -> Response:
    """Opens a tournament for entries, with you as its director."""
    plan = await read(request, TournamentPlan)
    limiter_of(request).spend(TOURNAMENTS_BY_PLAYER, member)
    return answer(await club_of(request).tournaments.announce(member, plan))


@router.get("/tournaments/{tournament_id}", **documented(TournamentView))
async def show(request: Request, viewer: Viewer, tournament_id: str, after: _After = None) -> Response:
    """Its entrants, draw and standings. With `after`, waits up to 25 s for a higher `version`."""
    tournaments = club_of(request).tournaments
    if after is None:
        return answer(await tournaments.show(viewer, tournament_id))
    with limiter_of(request).waiting(address_of(request)):
        return answer(await tournaments.news(viewer, tournament_id, after, LONG_POLL_SECONDS))


@router.put("/tournaments/{tournament_id}/entry", **documented(TournamentView, TournamentEntry))
async def sign_up(request: Request, player: Player, tournament_id: str) -> Response:
    """Signs you up."""
    limiter_of(request).spend(ENTRIES_BY_PLAYER, player)
    asked = await read(request, TournamentEntry)
    return answer(await club_of(request).tournaments.do(player, tournament_id, deeds.sign_up, player, asked))


@router.delete("/tournaments/{tournament_id}/entry", **documented(TournamentView))
async def withdraw(request: Request, player: Player, tournament_id: str) -> Response:
    """Withdraws you. Once it has started, you lose the matches that you have yet to play."""
    limiter_of(request).spend(ENTRIES_BY_PLAYER, player)
    return answer(await club_of(request).tournaments.do(player, tournament_id, deeds.leave, player))
