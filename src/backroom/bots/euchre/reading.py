"""What a player can see in the present trick, as he chooses a card."""

from functools import cached_property

from backroom.engine.euchre.knowledge import Knowledge
from backroom.games.cards.card import Card, Suit
from backroom.games.euchre.choices import allowed_cards
from backroom.games.euchre.ranking import beats, height, suit_in_play
from backroom.games.euchre.seats import Seat, partner_of, team_of
from backroom.games.euchre.view import EuchreView


class Reading(Knowledge):
    def __init__(self, view: EuchreView) -> None:
        super().__init__(view)
        assert self.deal.contract
        self.contract, self.trump = self.deal.contract, self.deal.contract.trump
        self.cards = allowed_cards(self.deal, view.hand)
        self.best = self.deal.trick.best(self.trump) if self.deal.trick.plays else None
        self.partner = partner_of(self.seat)
        self.opponents = self.deal.opponents_in_play(self.seat)
        self.is_defending = team_of(self.contract.maker) != team_of(self.seat)

    @property
    def partner_is_winning(self) -> bool:
        return self.best is not None and self.best.seat == self.partner

    def suit(self, card: Card) -> Suit:
        return suit_in_play(card, self.trump)

    def is_trump(self, card: Card) -> bool:
        return self.suit(card) == self.trump

    def cost(self, card: Card) -> tuple[bool, int]:
        """Orders cards by how much it hurts to part with them."""
        return self.is_trump(card), height(card, self.trump)

    def takes_over(self, card: Card) -> bool:
        return self.best is None or beats(card, self.best.card, self.trump)

    def is_highest_left(self, card: Card) -> bool:
        """Of its suit, among all that the opponents can hold."""
        theirs = (other for seat in self.opponents for other in self.may_hold(seat))
        return not any(self.suit(other) == self.suit(card) and beats(other, card, self.trump) for other in theirs)

    def is_sure(self, card: Card) -> bool:
        """Whether no opponent who has yet to play can beat it."""
        return not any(beats(threat, card, self.trump) for threat in self._threats)

    def may_hold_trump(self, seat: Seat) -> bool:
        return seat not in self.deal.sitting_out and any(map(self.is_trump, self.may_hold(seat)))

    @cached_property
    def _threats(self) -> tuple[Card, ...]:
        return tuple(card for seat in self.deal.yet_to_play if seat in self.opponents for card in self.may_hold(seat))
