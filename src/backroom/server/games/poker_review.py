"""The review of a viewer's own finished hands. A hand in play is never looked at."""

from collections.abc import Sequence

from fastapi import APIRouter, Request, Response

from backroom.features.accounts.identity import Viewer
from backroom.games.poker.variants import Seat
from backroom.games.poker.view import PokerView
from backroom.runtime.encoding import Entry
from backroom.server.games.poker_exports import MOST_HANDS, finished_entries
from backroom.study.poker.history import histories
from backroom.study.poker.review import HandReview, review_hand
from backroom.study.poker.sitting import PlayedHand, PokerSitting, own_seats, played_hand, sitting_of
from backroom.web.bodies import answer, documented
from backroom.web.limits import Rate
from backroom.web.request import address_of, limiter_of, run_job
from backroom.web.templates import PageRouter

router = APIRouter(prefix="/api/tables/{table_id}/poker/review", tags=["poker"])
pages = PageRouter()

REVIEWS_BY_ADDRESS = Rate("reviews of hands", 240, 60)
HANDS_AT_ONCE = 25


@router.get("", **documented(PokerSitting))
async def sitting(
    request: Request, viewer: Viewer, table_id: str, through: int | None = None, seat: int | None = None
) -> Response:
    """Your results and style in the latest 1,000 finished hands, or in the 1,000 that end with hand `through`."""
    limiter_of(request).spend(REVIEWS_BY_ADDRESS, address_of(request))
    entries, _, _ = await finished_entries(request, viewer, table_id, through, MOST_HANDS)
    return answer(await run_job(request, _sitting, entries, seat))


@router.get("/decisions", **documented(list[HandReview]))
async def decisions(
    request: Request, viewer: Viewer, table_id: str, through: int | None = None, seat: int | None = None
) -> Response:
    """Your decisions in the latest 25 finished hands, or in the 25 that end with hand `through`."""
    limiter_of(request).spend(REVIEWS_BY_ADDRESS, address_of(request))
    entries, table, _ = await finished_entries(request, viewer, table_id, through, HANDS_AT_ONCE)
    view: PokerView = table.view
    return answer(await run_job(request, _reviews, entries, seat, view.tournament.prizes if view.tournament else ()))


def _own_hands(
    entries: Sequence[Entry], seat: Seat | None, prizes: tuple[int, ...]
) -> tuple[list[PlayedHand], set[Seat]]:
    """With the seats that he played at once, on a shared screen. Of those it takes `seat`, or else the lowest."""
    finished = [(each, own_seats(each)) for each in histories(entry.event for entry in entries)]
    shared = {each for _, seats in finished if len(seats) > 1 for each in seats}
    seat = min(shared, default=None) if seat is None else seat
    own = [(history, each) for history, seats in finished for each in seats if seat in (None, each)]
    return [played_hand(history, each, prizes) for history, each in own], shared


def _sitting(entries: Sequence[Entry], seat: Seat | None) -> PokerSitting:
    hands, shared = _own_hands(entries, seat, ())
    return sitting_of(hands, tuple(sorted(shared)))


def _reviews(entries: Sequence[Entry], seat: Seat | None, prizes: tuple[int, ...]) -> list[HandReview]:
    return [review_hand(hand) for hand in _own_hands(entries, seat, prizes)[0]]


pages.template("/tables/{table_id}/hands/review", "games/poker/review.html")
