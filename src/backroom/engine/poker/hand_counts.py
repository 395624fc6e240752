"""How many of the five-card hands have each rank, found by ranking them all."""

from collections.abc import Mapping
from functools import cache
from math import comb

import numpy as np

from backroom.core.native.arrays import Ints, ints
from backroom.core.native.compiler import entry
from backroom.games.cards import STANDARD_DECK
from backroom.games.poker.odds.run_outs import chosen, next_choice
from backroom.games.poker.odds.strength import high_of, mask_of, place_among_ranks
from backroom.games.poker.ranking import HAND_RANKS

HANDS = comb(len(STANDARD_DECK), 5)


@cache
def rank_counts() -> Mapping[str, int]:
    """By the rank's name, the best first."""
    counts = ints(len(HAND_RANKS))
    _count(np.array([mask_of([card]) for card in STANDARD_DECK.cards], np.int64), counts)
    return dict(zip(HAND_RANKS, counts.tolist(), strict=True))


@entry
def _count(deck: Ints, counts: Ints) -> None:
    places = 0b11111
    for _ in range(HANDS):
        counts[place_among_ranks(high_of(chosen(places, deck)))] += 1
        places = next_choice(places)
