"""Euchre's options, its seats, what trump does to the cards, and what a deal is worth.

Seats are numbered clockwise, so each player's left is the next number, and partners sit opposite.
"""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import Annotated, Literal

from msgspec import Meta

from backroom.core.native.plain import compilable
from backroom.core.records import Options
from backroom.games.cards import RANKS, Card, Suit, rank_of, suit_of

Scoring = Literal["house", "standard"]

HIGHEST_TARGET = MOST_DEALS = 100

Seat = int
Team = int

SEATS: tuple[Seat, ...] = (0, 1, 2, 3)
TEAM_NAMES = ("Blue", "Red")

SAME_COLOUR = {"c": "s", "s": "c", "d": "h", "h": "d"}

_LEFT_BOWER, _RIGHT_BOWER = len(RANKS), len(RANKS) + 1
_SUITS_BY_TURNS_OF_COLOUR = "shcd"

TRICKS = 5
TRICKS_TO_MAKE = 3


class EuchreOptions(Options):
    scoring: Annotated[
        Scoring, Meta(description="House scoring gives 2 for three or four tricks alone, and 4 to defenders with five.")
    ] = "house"
    target: Annotated[int, Meta(ge=1, le=HIGHEST_TARGET, description="The points that win the game.")] = 10
    stick_the_dealer: Annotated[bool, Meta(description="If all others pass twice, the dealer must name trump.")] = False
    defend_alone: Annotated[bool, Meta(description="One defender may take on a lone maker, for 4 points.")] = False
    canadian_loner: Annotated[bool, Meta(description="The dealer's partner may order it up only alone.")] = False
    farmers_hand: Annotated[bool, Meta(description="A hand of only nines and tens may ask for a new deal.")] = False
    deals: Annotated[
        int, Meta(ge=0, le=MOST_DEALS, description="If not 0, the game is so many deals, and has no target.")
    ] = 0


def team_of(seat: Seat) -> Team:
    return seat % 2


def left_of(seat: Seat, places: int = 1) -> Seat:
    return (seat + places) % len(SEATS)


def partner_of(seat: Seat) -> Seat:
    return left_of(seat, 2)


@cache
def round_from_left(seat: Seat, skipping: tuple[Seat, ...] = ()) -> tuple[Seat, ...]:
    """Once round the table, ending with `seat` himself."""
    return tuple(other for places in range(1, len(SEATS) + 1) if (other := left_of(seat, places)) not in skipping)


def left_bower(trump: Suit) -> Card:
    return "J" + SAME_COLOUR[trump]


@cache
def suit_in_play(card: Card, trump: Suit | None) -> Suit:
    return trump if trump and card == left_bower(trump) else suit_of(card)


def height(card: Card, trump: Suit | None) -> int:
    """Orders the cards of one suit in play."""
    if rank_of(card) == "J" and suit_in_play(card, trump) == trump:
        return _RIGHT_BOWER if suit_of(card) == trump else _LEFT_BOWER
    return RANKS.index(rank_of(card))


@cache
def beats(card: Card, best: Card, trump: Suit) -> bool:
    """Whether `card` takes a trick that `best` is winning."""
    suit = suit_in_play(card, trump)
    return height(card, trump) > height(best, trump) if suit == suit_in_play(best, trump) else suit == trump


def playable(hand: Sequence[Card], led: Suit | None, trump: Suit) -> tuple[Card, ...]:
    return tuple((led and [card for card in hand if suit_in_play(card, trump) == led]) or hand)


def sorted_hand(hand: Iterable[Card], trump: Suit | None) -> tuple[Card, ...]:
    """Trumps first, then the other suits with red and black by turns, each from the highest down."""
    return tuple(sorted(hand, key=lambda card: _place_in_hand(card, trump)))


@cache
def _place_in_hand(card: Card, trump: Suit | None) -> tuple[int, int]:
    first = _SUITS_BY_TURNS_OF_COLOUR.index(trump) if trump else 0
    return (_SUITS_BY_TURNS_OF_COLOUR.index(suit_in_play(card, trump)) - first) % 4, -height(card, trump)


def makers_gain(scoring: Scoring, tricks: int, *, alone: bool, lone_defender: bool = False) -> int:
    """The makers' points for taking so many tricks, or, below zero, the defenders'."""
    house = scoring == "house"
    if tricks == TRICKS:
        return 4 if alone else 2
    if tricks >= TRICKS_TO_MAKE:
        return 2 if alone and house else 1
    return -4 if lone_defender or (house and tricks == 0) else -2


@compilable
def is_last_deal(target: int, deals: int, leading_score: int, deals_counted: int) -> bool:
    """Once it has been scored. `target` and `deals` are the options."""
    return deals_counted >= deals if deals else leading_score >= target
