"""Where euchre writes its cards, and its draw for the first dealer."""

from backroom.core.events import Event
from backroom.core.prompts import Outcome
from backroom.games.cards import EUCHRE_DECK, Card
from backroom.games.euchre import events
from backroom.games.euchre.rules import SEATS, Seat, round_from_left
from backroom.study.verify.checker import ChanceChecker, Deal, require, require_cards, require_dice

_HAND = 5
_UP_CARD = slice(len(SEATS) * _HAND, len(SEATS) * _HAND + 1)


class EuchreChecker(ChanceChecker):
    deck = EUCHRE_DECK

    def __init__(self) -> None:
        self._die: Outcome = ()
        self._cards: Deal = ()
        self._dealer: Seat | None = None
        self._hands: dict[Seat, list[Card | None]] = {}

    def throw(self, sides: int, dice: Outcome) -> None:
        require(sides == len(SEATS) and self._dealer is None, "it is not the one draw for the first dealer")
        self._die = dice

    def deal(self, cards: Deal) -> None:
        self._cards, self._hands = cards, {}

    def finishes_round(self, event: Event) -> bool:
        return isinstance(event, events.DealEnded) and event.how != "called-off"

    def check(self, event: Event) -> bool:
        match event:
            case events.DealerDrawn():
                require_dice((event.seat + 1,), self._die)
                self._dealer = event.seat
                return True
            case events.DealStarted():
                self._deal_out(event)
                return True
            case events.HandDealt():
                require_cards(event.cards, self._hands.get(event.seat, ()))
            case events.UpCardTaken():
                require_cards([event.card], self._cards[_UP_CARD])
                require(bool(self._hands) and event.seat == self._dealer, "only the dealer can take the up-card")
                self._hands[event.seat].append(event.card)
            case events.Discarded() | events.CardPlayed() if event.card is not None:
                hand = self._hands.get(event.seat, [])
                require(event.card in hand, f"seat {event.seat} does not hold {event.card}")
                hand.remove(event.card)
            case events.DealEnded():
                self._dealer = event.next_dealer
        return False

    def _deal_out(self, event: events.DealStarted) -> None:
        require(not self._hands, "it uses a deck for the second time")
        require(event.dealer == self._dealer, f"it is not seat {event.dealer}'s deal")
        require_cards([event.up_card], self._cards[_UP_CARD])
        for turn, seat in enumerate(round_from_left(event.dealer)):
            self._hands[seat] = list(self._cards[turn * _HAND : (turn + 1) * _HAND])
