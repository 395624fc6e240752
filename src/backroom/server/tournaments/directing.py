"""What a tournament's director, or any operator, may do to it."""

from typing import Annotated

from fastapi import APIRouter, Depends, Query, Request, Response

from backroom.club.events import PlayerId
from backroom.club.people.names import LONGEST_NAME
from backroom.club.tournaments import deeds, steward
from backroom.club.tournaments.deeds import Enrolment, ExtraTime, Handover
from backroom.club.tournaments.plan import TournamentPlan
from backroom.club.tournaments.rulings import MatchRuling
from backroom.club.tournaments.views import TournamentView
from backroom.server.bodies import answer, documented, read
from backroom.server.identity import Operator, SignedInMember, club_of, limiter_of
from backroom.server.limits import Rate
from backroom.store.players import Person

router = APIRouter(prefix="/api/tournaments/{tournament_id}", tags=["tournaments"])

DIRECTIONS_BY_PLAYER = Rate("requests from a director", 600, 300)


async def _director(request: Request, visitor: SignedInMember, tournament_id: str) -> PlayerId:
    """So that 404 and 403 come before 422. The deed's own transaction asks again."""
    member = visitor.person.id
    limiter_of(request).spend(DIRECTIONS_BY_PLAYER, member)
    await club_of(request).tournaments.check_directs(member, tournament_id)
    return member


Director = Annotated[PlayerId, Depends(_director)]
_Name = Annotated[str, Query(min_length=1, max_length=LONGEST_NAME, pattern=r"^[^\x00-\x1f]*$")]


@router.put("/plan", **documented(TournamentView, TournamentPlan))
async def replan(request: Request, director: Director, tournament_id: str) -> Response:
    """Changes the plan, before the start."""
    plan, club = await read(request, TournamentPlan), club_of(request)
    return answer(
        await club.tournaments.direct(director, tournament_id, "replanned", deeds.replan, plan, club.arranger)
    )


@router.post("/start", **documented(TournamentView))
async def start(request: Request, director: Director, tournament_id: str) -> Response:
    """Makes the draw, and opens the first tables."""
    return answer(await club_of(request).tournaments.direct(director, tournament_id, "started", steward.start))


@router.post("/cancel", **documented(TournamentView))
async def cancel(request: Request, director: Director, tournament_id: str) -> Response:
    """Closes its tables. The matches that were played stand."""
    return answer(await club_of(request).tournaments.direct(director, tournament_id, "cancelled", deeds.cancel))


@router.put("/director", **documented(TournamentView, Handover))
async def hand_over(request: Request, operator: Operator, tournament_id: str) -> Response:
    """An operator makes a member its director."""
    asked, direct = await read(request, Handover), club_of(request).tournaments.direct
    return answer(await direct(operator, tournament_id, "named a director", deeds.hand_over, asked))


@router.get("/suggestions", **documented(list[Person]))
async def suggest(request: Request, director: Director, name: _Name) -> Response:
    """Members, and players with no account, whose names hold these letters."""
    return answer(await club_of(request).tournaments.suggest(name))


@router.post("/entrants", **documented(TournamentView, Enrolment))
async def enrol(request: Request, director: Director, tournament_id: str) -> Response:
    """Enters a player or a pair by name. A name that nobody has becomes a player with no account."""
    asked, direct = await read(request, Enrolment), club_of(request).tournaments.direct
    return answer(await direct(director, tournament_id, "made an entry", deeds.enrol, asked))


@router.delete("/entrants/{number}", **documented(TournamentView))
async def strike(request: Request, director: Director, tournament_id: str, number: int) -> Response:
    """Withdraws an entrant."""
    direct = club_of(request).tournaments.direct
    return answer(await direct(director, tournament_id, f"withdrew entrant {number}", deeds.strike, number))


@router.put("/entrants/{number}", **documented(TournamentView))
async def reinstate(request: Request, director: Director, tournament_id: str, number: int) -> Response:
    """Brings back an entrant who has withdrawn."""
    direct = club_of(request).tournaments.direct
    return answer(await direct(director, tournament_id, f"brought back entrant {number}", deeds.reinstate, number))


@router.put("/matches/{match_id}/result", **documented(TournamentView, MatchRuling))
async def rule(request: Request, director: Director, tournament_id: str, match_id: str) -> Response:
    """Enters or corrects a result."""
    ruling, direct = await read(request, MatchRuling), club_of(request).tournaments.direct
    to_whom = f"entrant {ruling.winner}" if ruling.winner else "nobody"
    what = f"gave match {match_id} to {to_whom}{' by walkover' if ruling.walkover else ''}"
    return answer(await direct(director, tournament_id, what, deeds.rule, match_id, ruling))


@router.delete("/matches/{match_id}/result", **documented(TournamentView))
async def clear(request: Request, director: Director, tournament_id: str, match_id: str) -> Response:
    """Has a match played again, from its beginning."""
    direct = club_of(request).tournaments.direct
    return answer(await direct(director, tournament_id, f"cleared match {match_id}", deeds.clear, match_id))


@router.post("/matches/{match_id}/time", **documented(TournamentView, ExtraTime))
async def add_time(request: Request, director: Director, tournament_id: str, match_id: str) -> Response:
    """Adds to the wait for its players or, once they have begun, to their clocks."""
    asked, club = await read(request, ExtraTime), club_of(request)
    what = f"added {asked.seconds} s to match {match_id}"
    return answer(
        await club.tournaments.direct(director, tournament_id, what, deeds.add_time, match_id, asked, club.arranger)
    )
