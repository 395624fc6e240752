"""What trump does to the suits and ranks of the cards."""

from collections.abc import Iterable, Sequence

from backroom.games.cards.card import RANKS, Card, Suit, rank_of, suit_of

SAME_COLOUR = {"c": "s", "s": "c", "d": "h", "h": "d"}

_LEFT_BOWER, _RIGHT_BOWER = len(RANKS), len(RANKS) + 1
_SUITS_BY_TURNS_OF_COLOUR = "shcd"


def left_bower(trump: Suit) -> Card:
    return "J" + SAME_COLOUR[trump]


def suit_in_play(card: Card, trump: Suit | None) -> Suit:
    return trump if trump and card == left_bower(trump) else suit_of(card)


def height(card: Card, trump: Suit | None) -> int:
    """Orders the cards of one suit in play."""
    if rank_of(card) == "J" and suit_in_play(card, trump) == trump:
        return _RIGHT_BOWER if suit_of(card) == trump else _LEFT_BOWER
    return RANKS.index(rank_of(card))


def beats(card: Card, best: Card, trump: Suit) -> bool:
    """Whether `card` takes a trick that `best` is winning."""
    suit = suit_in_play(card, trump)
    return height(card, trump) > height(best, trump) if suit == suit_in_play(best, trump) else suit == trump


def playable(hand: Sequence[Card], led: Suit | None, trump: Suit) -> tuple[Card, ...]:
    return tuple(card for card in hand if suit_in_play(card, trump) == led) or tuple(hand)


def sorted_hand(hand: Iterable[Card], trump: Suit | None) -> tuple[Card, ...]:
    """Trumps first, then the other suits with red and black by turns, each from the highest down."""
    first = _SUITS_BY_TURNS_OF_COLOUR.index(trump) if trump else 0

    def place(card: Card) -> tuple[int, int]:
        return (_SUITS_BY_TURNS_OF_COLOUR.index(suit_in_play(card, trump)) - first) % 4, -height(card, trump)

    return tuple(sorted(hand, key=place))
