"""A whole game, hidden cards and all; how each event changes it; and what one player or a spectator sees of it."""

from collections.abc import Iterable

from msgspec.structs import replace

from backroom.core.events import Event, Participant
from backroom.core.records import Record
from backroom.games.cards import Card
from backroom.games.euchre import events
from backroom.games.euchre.deal import Deal, Phase, objections
from backroom.games.euchre.events import GameEnded
from backroom.games.euchre.rules import SEATS, EuchreOptions, Seat, sorted_hand

Hand = tuple[Card, ...]


class EuchreState(Record):
    options: EuchreOptions
    participants: tuple[Participant, ...]  # by seat
    scores: tuple[int, int] = (0, 0)  # by team
    next_dealer: Seat | None = None
    deals_finished: int = 0
    deal: Deal | None = None  # the present one, or between deals the last
    hands: tuple[Hand, ...] = ((),) * len(SEATS)
    discard: Card | None = None
    waiting: tuple[Seat, ...] = ()  # who has yet to go on to the next deal
    missed_turns: tuple[Seat, ...] = ()
    ending: events.GameEnded | None = None
    deals_counted: int = 0

    def seat_of(self, participant: Participant | None) -> Seat | None:
        return self.participants.index(participant) if participant in self.participants else None

    def after(self, happenings: Iterable[Event]) -> "EuchreState":
        state = self
        for event in happenings:
            state = state.evolve(event)
        return state

    def evolve(self, event: Event) -> "EuchreState":
        state = self._evolve_around_deal(event)
        return replace(state, deal=state.deal.evolve(event)) if state.deal else state

    def _evolve_around_deal(self, event: Event) -> "EuchreState":
        match event:  # the commonest first
            case events.CardPlayed():
                return self._without(event.seat, event.card)
            case events.TrickWon():
                return self
            case events.HandDealt():
                return self._with_hand(event.seat, event.cards)
            case events.DealerDrawn():
                return replace(self, next_dealer=event.seat)
            case events.DealStarted():
                deal = Deal(event.number, event.dealer, event.up_card, event.inspecting)
                return replace(self, deal=deal, discard=None)
            case events.UpCardTaken():
                return self._with_hand(event.seat, (*self.hands[event.seat], event.card))
            case events.Discarded():
                return replace(self._without(event.seat, event.card), discard=event.card)
            case events.DealEnded():
                return replace(
                    self,
                    scores=event.scores,
                    next_dealer=event.next_dealer,
                    deals_finished=event.number,
                    deals_counted=self.deals_counted + event.counts,
                    waiting=SEATS,
                )
            case events.WentOn():
                return replace(self, waiting=tuple(seat for seat in self.waiting if seat != event.seat))
            case events.TurnMissed():
                return replace(self, missed_turns=(*self.missed_turns, event.seat))
            case events.GameEnded():
                return replace(self, ending=event, scores=event.scores, waiting=())
        return self

    def _with_hand(self, seat: Seat, hand: Hand) -> "EuchreState":
        hands = list(self.hands)
        hands[seat] = hand
        return replace(self, hands=tuple(hands))

    def _without(self, seat: Seat, card: Card | None) -> "EuchreState":
        return self._with_hand(seat, tuple([held for held in self.hands[seat] if held != card]))


class EuchreView(Record):
    options: EuchreOptions
    participants: tuple[Participant, ...]  # by seat
    scores: tuple[int, int]  # by team: seats 0 and 2, then seats 1 and 3
    deal: Deal | None
    phase: Phase | None
    turn: Seat | None
    sitting_out: tuple[Seat, ...]
    hand_sizes: tuple[int, ...]  # by seat
    ending: GameEnded | None
    seat: Seat | None  # the viewer's
    hand: Hand  # sorted, with the left bower among the trumps
    discard: Card | None  # only the dealer's own
    objections: dict[Card, str]  # on his turn, why each card that he may not choose is refused
    deals_counted: int = 0  # those that are over, but for any that was dealt again


def view_from(state: EuchreState, seat: Seat | None) -> EuchreView:
    deal = state.deal
    running = None if state.ending else deal
    hand = sorted_hand(state.hands[seat], deal.trump) if deal and seat is not None else ()
    turn = running.turn if running else None
    return EuchreView(
        options=state.options,
        participants=state.participants,
        scores=state.scores,
        deal=deal,
        phase=running.phase if running else None,
        turn=turn,
        sitting_out=deal.sitting_out if deal else (),
        hand_sizes=tuple(map(len, state.hands)),
        ending=state.ending,
        seat=seat,
        hand=hand,
        discard=state.discard if deal and seat == deal.dealer else None,
        objections=objections(running, hand) if running and seat == turn else {},
        deals_counted=state.deals_counted,
    )
