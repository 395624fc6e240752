"""The three flop games, and the three ways to bet at each."""

from collections.abc import Mapping
from typing import Literal

from backroom.core.records import Record

VariantKey = Literal["holdem", "omaha", "omaha-hi-lo"]
Betting = Literal["limit", "pot-limit", "no-limit"]
Street = Literal["preflop", "flop", "turn", "river"]
Seat = int
"""Seats are numbered clockwise, so a player's left is the next number that is taken."""

FEWEST_PLAYERS, MOST_PLAYERS = 2, 9
BOARD_CARDS, FLOP_CARDS = 5, 3
STREETS: Mapping[int, Street] = {0: "preflop", 3: "flop", 4: "turn", 5: "river"}  # by the cards on the board
CARDS_ON_BOARD: Mapping[Street, int] = {street: cards for cards, street in STREETS.items()}


class Variant(Record):
    key: VariantKey
    name: str
    hole_cards: int
    omaha: bool = False  # a hand is exactly two hole cards and three of the board
    hi_lo: bool = False


HOLDEM = Variant("holdem", "Texas hold'em", 2)
OMAHA = Variant("omaha", "Omaha", 4, omaha=True)
OMAHA_HI_LO = Variant("omaha-hi-lo", "Omaha hi-lo", 4, omaha=True, hi_lo=True)

VARIANTS: Mapping[str, Variant] = {variant.key: variant for variant in (HOLDEM, OMAHA, OMAHA_HI_LO)}
