"""The value of a hold by going through every hand that the deck holds."""

from functools import cache, lru_cache

import numpy as np

from backroom.games.videopoker.machines import MACHINES
from tests.games.videopoker.naive import ORDER, WILDS, pay

_PRIMES = (2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41)
_WILD_PRIME = 43


@cache
def every_hand(cards):
    """By place and hand."""
    hands = np.arange(cards, dtype=np.int8)[None]
    for _ in range(4):
        ends = np.searchsorted(hands[-1], np.arange(cards))
        hands = np.hstack([np.vstack([hands[:, :end], np.full(end, top, np.int8)]) for top, end in enumerate(ends)])
    return hands


@lru_cache(1)
def every_pay(key):
    """Hands with the same ranks and wild cards, that are all of one suit or are not, are judged once."""
    deck, wilds = MACHINES[key].deck.cards, WILDS.get(key, ())
    hands = every_hand(len(deck))
    primes = np.array([_WILD_PRIME if card in wilds else _PRIMES[ORDER.index(card[0])] for card in deck])
    suits = np.array([15 if card in wilds else 1 << "cdhs".index(card[1]) for card in deck], np.int8)
    kinds = np.prod(primes[hands], 0) * np.where(np.bitwise_and.reduce(suits[hands]), -1, 1)
    _, firsts, places = np.unique(kinds, return_index=True, return_inverse=True)
    return np.array([pay(key, [deck[card] for card in hand]) for hand in hands[:, firsts].T.tolist()])[places]


def hold_values(key, hand):
    """By hold. A hold's draws are the hands that have just those of the dealt cards."""
    deck = MACHINES[key].deck.cards
    bits = np.array([1 << hand.index(card) if card in hand else 0 for card in deck], np.int8)
    holds = np.bitwise_or.reduce(bits[every_hand(len(deck))])
    return np.bincount(holds, every_pay(key), 32) / np.bincount(holds, minlength=32)
