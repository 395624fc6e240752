"""A card is its two letters, rank then suit, such as `Ah` or `Td`. Events, views and states all hold it so."""

Card = str
Rank = str
Suit = str

RANKS: tuple[Rank, ...] = tuple("23456789TJQKA")
SUITS: tuple[Suit, ...] = tuple("cdhs")
JOKER: Card = "Jk"

_RANK_WORDS = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "jack", "queen", "king", "ace")
RANK_NAMES = dict(zip(RANKS, _RANK_WORDS, strict=True))
SUIT_NAMES = {"c": "clubs", "d": "diamonds", "h": "hearts", "s": "spades"}
SUIT_SIGNS = {"c": "♣", "d": "♦", "h": "♥", "s": "♠"}


def rank_of(card: Card) -> Rank:
    """The joker has neither rank nor suit, so test for it first."""
    return card[0]


def suit_of(card: Card) -> Suit:
    """The suit that is printed on it."""
    return card[1]


def card_name(card: Card) -> str:
    """Such as "ace of hearts"."""
    return "joker" if card == JOKER else f"{RANK_NAMES[rank_of(card)]} of {SUIT_NAMES[suit_of(card)]}"


def card_face(card: Card) -> str:
    """As its corner shows it, such as "10♦"."""
    return "Joker" if card == JOKER else rank_of(card).replace("T", "10") + SUIT_SIGNS[suit_of(card)]
