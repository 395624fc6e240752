"""A game of euchre as one player or a spectator sees it."""

from backroom.core.events import Participant
from backroom.core.records import Record
from backroom.games.cards.card import Card
from backroom.games.euchre.choices import objections
from backroom.games.euchre.deal import Deal, Phase
from backroom.games.euchre.events import GameEnded
from backroom.games.euchre.options import EuchreOptions
from backroom.games.euchre.ranking import sorted_hand
from backroom.games.euchre.seats import Seat
from backroom.games.euchre.state import EuchreState, Hand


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
    )
