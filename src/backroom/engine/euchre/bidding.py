"""How an ordinary good player bids and discards, by counting his hand. Hands are printed masks unless they say not.

The engine reads the others' calls by it, and expects them to follow it in what is left of an auction.
"""

from typing import NamedTuple

import numpy as np

from backroom.core.native.bits import ones
from backroom.core.native.compiler import entry, kernel
from backroom.engine.euchre.masks import (
    ACE,
    KING,
    SUIT_COUNT,
    SUIT_WIDTH,
    bottom_card,
    rank_number,
    ranked,
    suit_number,
    whole_suit,
)

NOBODY = -1
ROUND = 4  # turns; they are numbered from 0 at the dealer's left, through both rounds
LAST_TURN = 2 * ROUND - 1

_PARTNERS_TURN, _DEALERS_TURN = 1, 3

# A hand is counted in tricks, roughly.
_TRUMP_WORTH = np.array([0.45, 0.48, 0.0, 0.52, 0.58, 0.68, 0.82, 1.05])  # by rank
_ACE_WORTH, _LONG_ACE_WORTH, _KING_WORTH, _VOID_WORTH = 0.5, 0.35, 0.12, 0.12
_UP_CARD_SHARE = np.array([-0.6, 0.6, -0.6])  # by turn, of the worth of the card that the dealer would get
_NEEDED = np.array([2.2, 2.1, 2.15, 1.85, 1.6, 1.85, 1.7, 1.9])  # by turn
_NEEDED_ALONE, _NEEDED_ALONE_IN_HOUSE = 3.0, 2.5  # house scoring pays a loner for three tricks


class Auction(NamedTuple):
    dealer: int
    up_card: int
    passes: int
    house_scoring: int
    stick_the_dealer: int
    canadian_loner: int
    maker: int = NOBODY
    trump: int = 0
    alone: int = 0


@kernel
def bidder(auction: Auction, turn: int) -> int:
    return auction.dealer + 1 + turn & 3


@entry
def margin(hand: int, auction: Auction, turn: int, trump: int, alone: bool) -> float:
    """By how much the hand is good enough to make that trump."""
    if turn == _DEALERS_TURN:
        hand ^= auction.up_card ^ usual_discard(hand, auction.up_card)
    worth = _worth(ranked(hand, trump), trump)
    if turn < _DEALERS_TURN and not (alone and turn == _PARTNERS_TURN):
        worth += _UP_CARD_SHARE[turn] * _TRUMP_WORTH[rank_number(ranked(auction.up_card, trump))]
    if alone:
        return worth - (_NEEDED_ALONE_IN_HOUSE if auction.house_scoring else _NEEDED_ALONE)
    return worth - float(_NEEDED[turn])


@entry
def best_trump(hand: int, auction: Auction, turn: int) -> int:
    """Of those that he may make."""
    offered = suit_number(auction.up_card)
    best, most = offered, -1.0
    for suit in range(SUIT_COUNT if turn >= ROUND else 0):
        worth = _worth(ranked(hand, suit), suit)
        if suit != offered and worth > most:
            best, most = suit, worth
    return best


@kernel
def must_go_alone(auction: Auction, turn: int) -> bool:
    return auction.canadian_loner != 0 and turn == _PARTNERS_TURN


@kernel
def must_call(auction: Auction, turn: int) -> bool:
    return auction.stick_the_dealer != 0 and turn == LAST_TURN


@entry
def usual_discard(hand: int, up_card: int) -> int:
    """The card whose loss leaves most, and of equals the lowest."""
    trump = suit_number(up_card)
    best, most, rest = 0, -1.0, hand
    while rest:
        card = bottom_card(rest)
        rest ^= card
        worth = _worth(ranked(hand ^ card | up_card, trump), trump) - 0.01 * rank_number(card)
        if worth > most:
            best, most = card, worth
    return best


@kernel
def _worth(ranked_hand: int, trump: int) -> float:
    worth, rest = 0.0, ranked_hand & whole_suit(trump)
    can_ruff = ones(rest) >= 2
    while rest:
        worth += _TRUMP_WORTH[rank_number(bottom_card(rest))]
        rest &= rest - 1
    for suit in range(SUIT_COUNT):
        if suit != trump:
            worth += _side_suit_worth(ranked_hand >> SUIT_WIDTH * suit & 0xFF, can_ruff)
    return worth


@kernel
def _side_suit_worth(ranks: int, can_ruff: bool) -> float:
    if ranks == 0:
        return _VOID_WORTH if can_ruff else 0.0
    king = _KING_WORTH * (ranks >> KING & 1)
    return king + (ranks >> ACE & 1) * (_ACE_WORTH if ones(ranks) <= 2 else _LONG_ACE_WORTH)
