"""What happens in a game of euchre. Only `HandDealt` and the card of `Discarded` are private."""

from typing import Literal

from backroom.core.events import Event, Participant
from backroom.games.cards import Card, Suit
from backroom.games.euchre.rules import Seat, Team

DealEnding = Literal["made", "march", "euchred", "passed", "redeal", "called-off"]
GameEnding = Literal["target", "deals", "conceded", "closed"]


class DealerDrawn(Event):
    seat: Seat


class DealStarted(Event):
    number: int  # from 1
    dealer: Seat
    up_card: Card
    inspecting: tuple[Seat, ...]  # who must say, before the bidding, that he keeps his hand


class HandDealt(Event):
    participant: Participant
    seat: Seat
    cards: tuple[Card, ...]


class HandKept(Event):
    seat: Seat


class RedealAsked(Event):
    seat: Seat


class Passed(Event):
    seat: Seat


class TurnedDown(Event):
    """All four passed the up-card."""


class TrumpMade(Event):
    seat: Seat
    trump: Suit
    ordered: bool  # in the first round, and not named in the second
    alone: bool
    challengers: tuple[Seat, ...]  # who will be asked, in turn, whether he defends alone


class DefenceChosen(Event):
    seat: Seat
    alone: bool


class UpCardTaken(Event):
    seat: Seat
    card: Card


class Discarded(Event):
    participant: Participant
    seat: Seat
    card: Card | None  # none, as anybody else sees it


class CardPlayed(Event):
    seat: Seat
    card: Card


class TrickWon(Event):
    seat: Seat


class DealEnded(Event):
    number: int
    how: DealEnding
    team: Team | None  # that scored
    points: int
    scores: tuple[int, int]  # by team, afterwards
    next_dealer: Seat

    @property
    def counts(self) -> bool:
        """Towards a fixed number of deals. It does unless the same dealer deals again."""
        return self.how not in ("redeal", "called-off")


class WentOn(Event):
    """He is ready for the next deal."""

    seat: Seat


class TurnMissed(Event):
    """His time ran out. What was done for him comes next."""

    seat: Seat


class Conceded(Event):
    seat: Seat


class GameEnded(Event):
    how: GameEnding
    winner: Team | None  # none if it was closed, or level after its last deal
    scores: tuple[int, int]  # by team


EVENTS = (
    *(DealerDrawn, DealStarted, HandDealt, HandKept, RedealAsked),
    *(Passed, TurnedDown, TrumpMade, DefenceChosen, UpCardTaken, Discarded),
    *(CardPlayed, TrickWon, DealEnded),
    *(WentOn, TurnMissed, Conceded, GameEnded),
)
