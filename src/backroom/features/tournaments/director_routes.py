"""What a tournament's director, or any operator, may do to it."""

from typing import Annotated

from fastapi import APIRouter, Depends, Query, Request, Response

from backroom.features.accounts.identity import Operator, SignedInMember
from backroom.features.accounts.names import LONGEST_NAME
from backroom.features.tournaments import audit_words, commands, scheduler
from backroom.features.tournaments.commands import ExtraTime, NewDirector, NewEntrant
from backroom.features.tournaments.plan import TournamentPlan
from backroom.features.tournaments.redrawing import PairingChange
from backroom.features.tournaments.routes import AfterRound
from backroom.features.tournaments.rulings import STAMP, MatchRuling
from backroom.features.tournaments.service import TournamentService
from backroom.features.tournaments.views import TournamentView
from backroom.runtime.model.events import PlayerId
from backroom.store.players import Person
from backroom.web.bodies import answer, documented, read
from backroom.web.limits import Rate
from backroom.web.request import limiter_of, service_of

router = APIRouter(prefix="/api/tournaments/{tournament_id}", tags=["tournaments"])

DIRECTIONS_BY_PLAYER = Rate("requests from a director", 600, 300)


async def _director(request: Request, visitor: SignedInMember, tournament_id: str) -> PlayerId:
    """So that 404 and 403 come before 422. The command's own transaction asks again."""
    member = visitor.person.id
    limiter_of(request).spend(DIRECTIONS_BY_PLAYER, member)
    await service_of(request, TournamentService).check_directs(member, tournament_id)
    return member


Director = Annotated[PlayerId, Depends(_director)]
_Stamp = Annotated[str | None, Query(max_length=200, description=STAMP)]
_Name = Annotated[str, Query(min_length=1, max_length=LONGEST_NAME, pattern=r"^[^\x00-\x1f]*$")]


@router.put("/plan", **documented(TournamentView, TournamentPlan))
async def replan(request: Request, director: Director, tournament_id: str) -> Response:
    """Changes the plan. After the start, it may differ only in its `title`, and the `rounds` of a Swiss or a social."""
    plan, service = await read(request, TournamentPlan), service_of(request, TournamentService)
    return answer(
        await service.direct(director, tournament_id, audit_words.replanned, commands.replan, plan, service.table_admin)
    )


@router.post("/start", **documented(TournamentView))
async def start(request: Request, director: Director, tournament_id: str) -> Response:
    """Makes the draw, and opens the first tables."""
    service = service_of(request, TournamentService)
    return answer(await service.direct(director, tournament_id, "started", scheduler.start))


@router.post("/cancel", **documented(TournamentView))
async def cancel(request: Request, director: Director, tournament_id: str) -> Response:
    """Closes its tables. The matches that were played stand."""
    service = service_of(request, TournamentService)
    return answer(await service.direct(director, tournament_id, "cancelled", commands.cancel))


@router.put("/director", **documented(TournamentView, NewDirector))
async def hand_over(request: Request, operator: Operator, tournament_id: str) -> Response:
    """An operator makes a member its director."""
    asked, direct = await read(request, NewDirector), service_of(request, TournamentService).direct
    return answer(await direct(operator, tournament_id, audit_words.named_a_director, commands.hand_over, asked))


@router.get("/suggestions", **documented(list[Person]))
async def suggest(request: Request, director: Director, name: _Name) -> Response:
    """Members, players with no account, and guests from earlier tournaments, whose names hold these letters."""
    return answer(await service_of(request, TournamentService).suggest(name))


@router.post("/entrants", **documented(TournamentView, NewEntrant))
async def enrol(request: Request, director: Director, tournament_id: str) -> Response:
    """Enters a player or a pair by name. A name that nobody has becomes a player with no account."""
    asked, direct = await read(request, NewEntrant), service_of(request, TournamentService).direct
    return answer(await direct(director, tournament_id, audit_words.entered, commands.add_entrant, asked))


@router.delete("/entrants/{number}", **documented(TournamentView))
async def strike(
    request: Request, director: Director, tournament_id: str, number: int, after_round: AfterRound = False
) -> Response:
    """Withdraws an entrant."""
    direct, what = service_of(request, TournamentService).direct, audit_words.about_entrant("withdrew", number)
    return answer(await direct(director, tournament_id, what, commands.withdraw, number, after_round=after_round))


@router.put("/entrants/{number}", **documented(TournamentView))
async def reinstate(request: Request, director: Director, tournament_id: str, number: int) -> Response:
    """Brings back an entrant who has withdrawn."""
    direct, what = service_of(request, TournamentService).direct, audit_words.about_entrant("brought back", number)
    return answer(await direct(director, tournament_id, what, commands.reinstate, number))


@router.put("/matches/{match_id}/result", **documented(TournamentView, MatchRuling))
async def rule(request: Request, director: Director, tournament_id: str, match_id: str) -> Response:
    """Enters or corrects a result."""
    ruling, direct = await read(request, MatchRuling), service_of(request, TournamentService).direct
    what = audit_words.ruled(match_id, ruling)
    return answer(await direct(director, tournament_id, what, commands.rule, match_id, ruling))


@router.delete("/matches/{match_id}/result", **documented(TournamentView))
async def clear(
    request: Request, director: Director, tournament_id: str, match_id: str, stamp: _Stamp = None
) -> Response:
    """Has a match played again, from its beginning."""
    direct, what = service_of(request, TournamentService).direct, audit_words.about_match("cleared", match_id)
    return answer(await direct(director, tournament_id, what, commands.clear, match_id, stamp))


@router.put("/matches/{match_id}/sides", **documented(TournamentView, PairingChange))
async def change_pairing(request: Request, director: Director, tournament_id: str, match_id: str) -> Response:
    """Has two entrants change places in a round, which is also how a bye is moved."""
    asked, direct = await read(request, PairingChange), service_of(request, TournamentService).direct
    what = audit_words.changed_pairing(match_id, asked)
    return answer(await direct(director, tournament_id, what, commands.change_pairing, match_id, asked))


@router.post("/matches/{match_id}/time", **documented(TournamentView, ExtraTime))
async def add_time(request: Request, director: Director, tournament_id: str, match_id: str) -> Response:
    """Adds to the wait for its players or, once they have begun, to their clocks."""
    asked, service = await read(request, ExtraTime), service_of(request, TournamentService)
    what = audit_words.added_time(match_id, asked.seconds)
    return answer(
        await service.direct(director, tournament_id, what, commands.add_time, match_id, asked, service.table_admin)
    )
