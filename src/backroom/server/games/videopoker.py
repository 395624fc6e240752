"""Exact odds and holds, hands for practice, and what a session's holds have cost."""

from typing import Annotated

from fastapi import APIRouter, Depends, Query, Request, Response

from backroom.core.records import Record
from backroom.engine.videopoker.odds import Odds, odds_of
from backroom.engine.videopoker.values import HoldValue, value_holds
from backroom.features.accounts.identity import Viewer
from backroom.games.cards import Card
from backroom.games.videopoker.events import CardsDrawn
from backroom.games.videopoker.machines import MACHINES, MOST_COINS, Machine, PayTable, read_edits, read_hand
from backroom.games.videopoker.state import VideoPokerView
from backroom.runtime.errors import NotFound
from backroom.runtime.service import TableService
from backroom.study.videopoker import HoldsReport, PracticeHand, deal_practice, report_on
from backroom.web.bodies import answer, documented
from backroom.web.limits import Rate
from backroom.web.request import address_of, limiter_of, run_job, service_of
from backroom.web.templates import PageRouter

router = APIRouter(prefix="/api", tags=["video poker"])
pages = PageRouter(prefix="/video-poker")

ODDS_BY_ADDRESS = Rate("analyses of a pay table", 120, 60)
HANDS_BY_ADDRESS = Rate("questions about video poker hands", 2400, 60)
MOST_EVENTS_REPORTED = 2000


class PayLineView(Record):
    key: str
    name: str
    pays: list[int]  # in all, for a bet of one coin, of two, and so on


class MachineView(Record):
    key: str
    name: str
    wilds: tuple[Card, ...]
    lines: list[PayLineView]


class HandHolds(Record):
    hand: tuple[Card, ...]
    holds: list[HoldValue]


async def _pay_table(
    key: str,
    coins: Annotated[int, Query(description="The bet, from 1 to 5.")] = MOST_COINS,
    pay: Annotated[list[str] | None, Query(description="Such as `full-house=8`, for each coin.")] = None,
) -> PayTable:
    if key not in MACHINES:
        raise NotFound(f"There is no such machine; choose from {', '.join(MACHINES)}.")
    return PayTable.of(MACHINES[key], coins, read_edits(pay or ()))


Asked = Annotated[PayTable, Depends(_pay_table)]


@router.get("/video-poker/machines", **documented(list[MachineView]))
async def machines() -> Response:
    """Every machine, with its pay table."""
    return answer([_show(machine) for machine in MACHINES.values()])


@router.get("/video-poker/machines/{key}/odds", **documented(Odds))
async def odds(request: Request, table: Asked) -> Response:
    """The exact return with perfect play, its variance, and how often each line comes."""
    limiter_of(request).spend(ODDS_BY_ADDRESS, address_of(request))
    return answer(await run_job(request, odds_of, table))


@router.get("/video-poker/machines/{key}/holds", **documented(HandHolds))
async def holds(request: Request, table: Asked, cards: Annotated[str, Query(max_length=100)]) -> Response:
    """All 32 holds of five cards, such as `Ah Kh Qh Jh 9h`, best first."""
    limiter_of(request).spend(HANDS_BY_ADDRESS, address_of(request))
    hand = read_hand(cards, table.machine)
    return answer(HandHolds(hand, await run_job(request, value_holds, table, hand)))


@router.get("/video-poker/machines/{key}/practice", **documented(PracticeHand))
async def practice(request: Request, table: Asked, hard: bool = True, seed: int | None = None) -> Response:
    """A hand that is played for nothing, with its holds and its draws. With `hard`, hard hands come more often."""
    limiter_of(request).spend(HANDS_BY_ADDRESS, address_of(request))
    return answer(await run_job(request, deal_practice, table, hard, seed))


@router.get("/tables/{table_id}/video-poker/report", **documented(HoldsReport))
async def report(request: Request, viewer: Viewer, table_id: str, after: Annotated[int, Query(ge=0)] = 0) -> Response:
    """The finished hands among the 2,000 events that follow `after`, set beside perfect play."""
    limiter_of(request).spend(HANDS_BY_ADDRESS, address_of(request))
    tables = service_of(request, TableService)
    entries, table = await tables.entries(viewer, table_id, after, MOST_EVENTS_REPORTED, address=address_of(request))
    if not isinstance(table.view, VideoPokerView):
        raise NotFound("This is not a video poker table.")
    hands = [entry.event for entry in entries if isinstance(entry.event, CardsDrawn)]
    through = min(after + MOST_EVENTS_REPORTED, table.seq)
    return answer(await run_job(request, report_on, MACHINES[table.view.options.machine], hands, through))


def _show(machine: Machine) -> MachineView:
    bets = range(1, MOST_COINS + 1)
    lines = [PayLineView(line.key, line.name, [n * line.pay_for(n) for n in bets]) for line in machine.lines]
    return MachineView(machine.key, machine.name, machine.wilds, lines)


pages.template("/practice", "games/videopoker/practice.html")
pages.template("/odds", "games/videopoker/odds.html")
