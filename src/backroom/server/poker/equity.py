"""The equity calculator."""

from typing import Annotated

from fastapi import APIRouter, Request, Response
from msgspec import Meta

from backroom.core.errors import BadInput
from backroom.core.records import Record
from backroom.engine.poker.equity import HandEquity, equity
from backroom.games.cards.card import Card
from backroom.games.cards.text import read_cards
from backroom.games.poker.ranking import best_high, best_low
from backroom.games.poker.variants import FEWEST_PLAYERS, MOST_PLAYERS, VARIANTS, Variant, VariantKey
from backroom.server.bodies import answer, documented, read
from backroom.server.identity import address_of, limiter_of
from backroom.server.limits import Rate
from backroom.server.poker.worker import off_the_loop

router = APIRouter(prefix="/api/poker", tags=["poker"])

EQUITIES_BY_ADDRESS = Rate("equity calculations", 120, 60)

_Cards = Annotated[str, Meta(max_length=200, description="Cards as typed, such as `Ah Td` or `A♥10♦`.")]


class EquityQuestion(Record, forbid_unknown_fields=True):
    """A hand that lacks cards gets them at random."""

    hands: Annotated[tuple[_Cards, ...], Meta(min_length=FEWEST_PLAYERS, max_length=MOST_PLAYERS)]
    game: VariantKey = "holdem"
    board: _Cards = ""
    dead: _Cards = ""


class NamedEquity(HandEquity):
    holding: str | None  # what a whole hand makes with a board of three cards or more


class EquityAnswer(Record):
    hands: tuple[NamedEquity, ...]
    boards: int
    exact: bool  # those were all the boards, and not a sample


@router.post("/equity", **documented(EquityAnswer, EquityQuestion))
async def calculate(request: Request) -> Response:
    """What each hand is worth in one pot, if all go to the showdown."""
    limiter_of(request).spend(EQUITIES_BY_ADDRESS, address_of(request))
    asked = await read(request, EquityQuestion)
    hands = [_cards(f"Hand {number}", hand) for number, hand in enumerate(asked.hands, 1)]
    board, dead = _cards("The board", asked.board), _cards("The dead cards", asked.dead)
    found = await off_the_loop(lambda: equity(asked.game, hands, board, dead))
    named = (_named(VARIANTS[asked.game], hand, board) for hand in found.hands)
    return answer(EquityAnswer(tuple(named), found.boards, found.exact))


def _cards(whose: str, text: str) -> tuple[Card, ...]:
    try:
        return read_cards(text)
    except BadInput as error:
        raise BadInput(f"{whose}: {error}") from None


def _named(variant: Variant, hand: HandEquity, board: tuple[Card, ...]) -> NamedEquity:
    is_made = bool(board) and len(hand.cards) == variant.hole_cards
    halves = [best(variant, hand.cards, board) for best in (best_high, best_low) if is_made]
    holding = " · ".join(half.name for half in halves if half)
    return NamedEquity(hand.cards, hand.equity, hand.win, hand.tie, hand.error, holding or None)
