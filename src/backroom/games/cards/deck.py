"""The decks. Their order is a stored format, because a shuffle's outcome names cards by their numbers."""

from collections.abc import Iterable

from backroom.games.cards.card import JOKER, RANKS, SUITS, Card, Rank


class Deck:
    """Cards numbered from 0 as rank × 4 + suit, the lowest rank first, with any joker last."""

    def __init__(self, lowest: Rank = "2", *, joker: bool = False) -> None:
        pips = [rank + suit for rank in RANKS[RANKS.index(lowest) :] for suit in SUITS]
        self.cards: tuple[Card, ...] = (*pips, JOKER) if joker else tuple(pips)
        self._numbers = {card: number for number, card in enumerate(self.cards)}

    def __len__(self) -> int:
        return len(self.cards)

    def __contains__(self, card: object) -> bool:
        return card in self._numbers

    def number(self, card: Card) -> int:
        return self._numbers[card]

    def cards_at(self, numbers: Iterable[int]) -> tuple[Card, ...]:
        return tuple(self.cards[number] for number in numbers)


STANDARD_DECK = Deck()
JOKER_DECK = Deck(joker=True)
EUCHRE_DECK = Deck("9")
