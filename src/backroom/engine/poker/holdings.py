"""Hold'em's starting hands as arrays, by their numbers."""

from collections.abc import Sequence

import numpy as np

from backroom.games.cards import STANDARD_DECK, Card
from backroom.games.poker import starting_hands
from backroom.games.poker.odds.strength import mask_of

CARD_MASKS = np.array([mask_of([card]) for card in STANDARD_DECK.cards], np.int64)
CARDS = np.array([[STANDARD_DECK.number(card) for card in hand] for hand in starting_hands.HANDS])
MASKS = CARD_MASKS[CARDS].sum(axis=1)
HANDS, KIND_COUNT = len(MASKS), len(starting_hands.CLASSES)

COMBINATIONS = np.array([len(numbers) for numbers in starting_hands.CLASSES.values()])
KINDS = np.arange(KIND_COUNT).repeat(COMBINATIONS)[np.argsort(np.concatenate([*starting_hands.CLASSES.values()]))]
"""Each hand's place in the usual grid, such as that of AKs. The solver's own classes may be coarser."""

_NUMBERS = {mask: number for number, mask in enumerate(MASKS.tolist())}


def number_of(hand: Sequence[Card]) -> int:
    return _NUMBERS[mask_of(hand)]
