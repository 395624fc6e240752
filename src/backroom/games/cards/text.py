"""Reads cards as people type them."""

import re

from backroom.core.errors import BadInput
from backroom.games.cards.card import JOKER, Card, card_name
from backroom.games.cards.deck import JOKER_DECK, STANDARD_DECK, Deck

_SIGNS_TO_LETTERS = str.maketrans("♣♧♦♢♥♡♠♤", "ccddhhss", "\N{VARIATION SELECTOR-15}\N{VARIATION SELECTOR-16}")
_SEPARATORS = re.compile(r"[\s,;]+")
_ONE_CARD = re.compile(r"joker|10.?|..?", re.IGNORECASE)


def read_card(text: str, deck: Deck = STANDARD_DECK) -> Card:
    """Takes `Td`, `10d`, `TD` or `10♦`, and `Jk` or `joker`."""
    plain = text.strip().translate(_SIGNS_TO_LETTERS).lower()
    card = JOKER if plain == "joker" else plain.replace("10", "t").capitalize()
    if card not in JOKER_DECK:
        raise BadInput(f"{text[:20]!r} is not a card: write a rank and a suit, such as Ah, Td or 9c.")
    if card not in deck:
        raise BadInput(f"This deck has no {card_name(card)}.")
    return card


def read_cards(text: str, deck: Deck = STANDARD_DECK) -> tuple[Card, ...]:
    """Different cards in the order given, with spaces, commas or nothing between them."""
    cards: list[Card] = []
    for word in _SEPARATORS.split(text.translate(_SIGNS_TO_LETTERS)):
        for piece in _ONE_CARD.finditer(word):
            card = read_card(piece[0], deck)
            if card in cards:
                raise BadInput(f"The {card_name(card)} is given twice.")
            cards.append(card)
    return tuple(cards)
