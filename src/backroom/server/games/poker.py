"""Poker away from the table: the equity calculator, the ranks of hands, and their pages."""

from typing import Annotated

import numpy as np
from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse
from msgspec import Meta

from backroom.core.records import Record
from backroom.engine.poker.equity import HandEquity, equity
from backroom.engine.poker.hand_counts import rank_counts
from backroom.engine.poker.typed_hands import naming, read_holding
from backroom.games.cards import Card, read_cards
from backroom.games.poker.range_notation import LONGEST_RANGE, Range, read_range
from backroom.games.poker.ranking import best_high, best_low
from backroom.games.poker.starting_hands import CLASSES, HANDS
from backroom.games.poker.variants import FEWEST_PLAYERS, MOST_PLAYERS, VARIANTS, Variant, VariantKey
from backroom.web.bodies import answer, documented, read
from backroom.web.limits import Rate
from backroom.web.request import address_of, limiter_of, run_job
from backroom.web.templates import PageRouter, render

router = APIRouter(prefix="/api/poker", tags=["poker"])
pages = PageRouter()

EQUITIES_BY_ADDRESS = Rate("equity calculations", 120, 60)
RANGES_BY_ADDRESS = Rate("readings of ranges", 600, 60)

_Cards = Annotated[str, Meta(max_length=200, description="Cards as typed, such as `Ah Td` or `A♥10♦`.")]
_Hand = Annotated[str, Meta(max_length=LONGEST_RANGE, description="Cards, or a range such as `QQ+, AKs, 15%`.")]

# Of the 133,784,560 sets of seven cards, best rank first. They take too long to count at each start, so a test does.
SEVEN_CARD_COUNTS = (
    *(4_324, 37_260, 224_848, 3_473_184, 4_047_644),
    *(6_180_020, 6_461_620, 31_433_400, 58_627_800, 23_294_460),
)

_EXAMPLES = (
    ("As Ks Qs Js Ts", 5, "Ace, king, queen, jack and ten of one suit."),
    ("9h 8h 7h 6h 5h", 5, "Five of one suit in a row. The higher top card wins."),
    ("Qc Qd Qh Qs 7d", 4, "All four of one rank. The higher rank wins, and then the fifth card."),
    ("Kd Kh Ks 8c 8h", 5, "Three of one rank and two of another. The higher three win, and then the pair."),
    ("Ad Jd 9d 6d 3d", 5, "Five of one suit. Compare them from the highest card down."),
    ("Tc 9d 8s 7h 6c", 5, "Five in a row. The ace may be high or low, so 5-4-3-2-A is the lowest."),
    ("7c 7h 7s Kd 2c", 3, "Three of one rank. The higher rank wins, and then the other two cards."),
    ("Jc Jh 4d 4s Ah", 4, "The higher pair counts first, then the lower, and then the fifth card."),
    ("Th Ts Ac 8d 4h", 2, "Two of one rank. The higher pair wins, and then the other three cards."),
    ("Ac Qh 9s 5d 3c", 1, "None of the above. Compare them from the highest card down."),
)


class EquityQuestion(Record, forbid_unknown_fields=True):
    """A hand that lacks cards gets them at random. In hold'em it may be a range."""

    hands: Annotated[tuple[_Hand, ...], Meta(min_length=FEWEST_PLAYERS, max_length=MOST_PLAYERS)]
    game: VariantKey = "holdem"
    board: _Cards = ""
    dead: _Cards = ""


class NamedEquity(HandEquity):
    holding: str | None  # what a whole hand makes with a board of three cards or more
    range_size: float | None  # the hands in it by their weights, if it is a range


class EquityAnswer(Record):
    hands: tuple[NamedEquity, ...]
    boards: int  # in the sample, or else for each way to deal the hands
    exact: bool  # those were all the boards and all the hands, and not a sample


class RangeQuestion(Record, forbid_unknown_fields=True):
    range: _Hand


class RangeCell(Record):
    share: float  # of its hands, by their weights
    text: str  # just those hands, as a range


class RangeAnswer(Record):
    cells: dict[str, RangeCell]  # by class, such as AKs; those with no hand in the range are left out


@router.post("/equity", **documented(EquityAnswer, EquityQuestion))
async def calculate(request: Request) -> Response:
    """What each hand is worth in one pot, if all go to the showdown."""
    limiter_of(request).spend(EQUITIES_BY_ADDRESS, address_of(request))
    return answer(await run_job(request, _calculate, await read(request, EquityQuestion)))


@router.post("/range", **documented(RangeAnswer, RangeQuestion))
async def range_cells(request: Request) -> Response:
    """A hold'em range, laid out by the 169 classes of starting hand."""
    limiter_of(request).spend(RANGES_BY_ADDRESS, address_of(request))
    return answer(await run_job(request, _lay_out, (await read(request, RangeQuestion)).range))


def _calculate(asked: EquityQuestion) -> EquityAnswer:
    variant = VARIANTS[asked.game]
    holdings = [naming(f"Hand {number}", read_holding, hand, variant) for number, hand in enumerate(asked.hands, 1)]
    board, dead = naming("The board", read_cards, asked.board), naming("The dead cards", read_cards, asked.dead)
    found = equity(asked.game, holdings, board, dead)
    sizes = (float(each.sum()) if isinstance(each, np.ndarray) else None for each in holdings)
    named = (_named(variant, hand, board, size) for hand, size in zip(found.hands, sizes, strict=True))
    return EquityAnswer(tuple(named), found.boards, found.exact)


def _named(variant: Variant, hand: HandEquity, board: tuple[Card, ...], range_size: float | None) -> NamedEquity:
    is_made = bool(board) and len(hand.cards) == variant.hole_cards
    halves = [best(variant, hand.cards, board) for best in (best_high, best_low) if is_made]
    holding = " · ".join(half.name for half in halves if half)
    return NamedEquity(hand.cards, hand.equity, hand.win, hand.tie, hand.error, holding or None, range_size)


def _lay_out(text: str) -> RangeAnswer:
    holding = read_holding(text, VARIANTS["holdem"])
    weights = holding if isinstance(holding, np.ndarray) else read_range("".join(holding) or "any")
    cells = ((name, float(weights[numbers].mean())) for name, numbers in CLASSES.items())
    return RangeAnswer({name: RangeCell(share, _spelt(name, weights)) for name, share in cells if share})


def _spelt(name: str, weights: Range) -> str:
    parts = {"".join(HANDS[number]): float(weights[number]) for number in CLASSES[name]}
    if len(alike := set(parts.values())) == 1:
        parts = {name: alike.pop()}
    return ", ".join(part if weight == 1 else f"{part}:{weight:g}" for part, weight in parts.items() if weight)


class RankFacts(Record):
    name: str
    example: str
    telling: int  # how many of the example's cards, from the left, make the rank
    description: str
    of_five: int
    of_seven: int


def rank_facts() -> list[RankFacts]:
    rows = zip(rank_counts().items(), _EXAMPLES, SEVEN_CARD_COUNTS, strict=True)
    return [RankFacts(name, *example, of_five, of_seven) for (name, of_five), example, of_seven in rows]


@pages.get("/poker/hands")
async def ranks_page(request: Request) -> HTMLResponse:
    return render(request, "games/poker/ranks.html", ranks=await run_job(request, rank_facts))


pages.template("/poker/equity", "games/poker/equity.html")
pages.template("/tables/{table_id}/hands", "games/poker/history.html")
