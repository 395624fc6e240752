"""All that is public about one deal. It never holds a hidden card, so every view can share it."""

from typing import Literal

from msgspec.structs import replace

from backroom.core.events import Event
from backroom.core.records import Record
from backroom.games.cards.card import Card, Suit
from backroom.games.euchre import events
from backroom.games.euchre.ranking import beats, suit_in_play
from backroom.games.euchre.seats import SEATS, Seat, left_of, partner_of, round_from_left, team_of

Phase = Literal["inspect", "order", "name", "defend", "discard", "play", "go-on"]
UpCardPlace = Literal["offered", "turned-down", "taken"]


class Contract(Record):
    trump: Suit
    maker: Seat
    ordered: bool
    alone: bool
    lone_defender: Seat | None = None

    @property
    def sitting_out(self) -> tuple[Seat, ...]:
        loners = (self.maker if self.alone else None, self.lone_defender)
        return tuple(partner_of(loner) for loner in loners if loner is not None)


class Play(Record):
    seat: Seat
    card: Card


class Trick(Record):
    plays: tuple[Play, ...] = ()
    winner: Seat | None = None  # once it is complete

    def led(self, trump: Suit) -> Suit | None:
        return suit_in_play(self.plays[0].card, trump) if self.plays else None

    def best(self, trump: Suit) -> Play:
        """The play that is winning so far."""
        best = self.plays[0]
        for play in self.plays[1:]:
            if beats(play.card, best.card, trump):
                best = play
        return best


class Deal(Record):
    number: int
    dealer: Seat
    up_card: Card
    inspecting: tuple[Seat, ...] = ()
    up_card_is: UpCardPlace = "offered"
    passes: int = 0  # in turn from the dealer's left, through both rounds
    contract: Contract | None = None
    challengers: tuple[Seat, ...] = ()
    discarded: bool = False
    tricks: tuple[Trick, ...] = ()  # those that are complete
    trick: Trick = Trick()
    outcome: events.DealEnded | None = None

    @property
    def phase(self) -> Phase:
        if self.outcome:
            return "go-on"
        if self.inspecting:
            return "inspect"
        if self.contract is None:
            return "order" if self.up_card_is == "offered" else "name"
        if self.challengers:
            return "defend"
        return "discard" if self.up_card_is == "taken" and not self.discarded else "play"

    @property
    def turn(self) -> Seat | None:
        """Nobody's while all are asked at once, or while a full trick has yet to be gathered."""
        match self.phase:
            case "order" | "name":
                return left_of(self.dealer, self.passes + 1)
            case "defend":
                return self.challengers[0]
            case "discard":
                return self.dealer
            case "play":
                return next(iter(self.yet_to_play), None)
        return None

    @property
    def trump(self) -> Suit | None:
        return self.contract.trump if self.contract else None

    @property
    def sitting_out(self) -> tuple[Seat, ...]:
        return self.contract.sitting_out if self.contract else ()

    @property
    def yet_to_play(self) -> tuple[Seat, ...]:
        """To the present trick, in turn."""
        last_winner = self.tricks[-1].winner if self.tricks else None
        before_leader = self.dealer if last_winner is None else left_of(last_winner, -1)
        return round_from_left(before_leader, self.sitting_out)[len(self.trick.plays) :]

    @property
    def plays(self) -> tuple[Play, ...]:
        return tuple(play for trick in (*self.tricks, self.trick) for play in trick.plays)

    def tricks_of_team(self, seat: Seat) -> int:
        return sum(trick.winner in (seat, partner_of(seat)) for trick in self.tricks)

    def opponents_in_play(self, seat: Seat) -> tuple[Seat, ...]:
        return tuple(other for other in SEATS if team_of(other) != team_of(seat) and other not in self.sitting_out)

    def evolve(self, event: Event) -> "Deal":
        match event:
            case events.HandKept():
                return replace(self, inspecting=tuple(seat for seat in self.inspecting if seat != event.seat))
            case events.Passed():
                return replace(self, passes=self.passes + 1)
            case events.TurnedDown():
                return replace(self, up_card_is="turned-down")
            case events.TrumpMade():
                contract = Contract(event.trump, event.seat, event.ordered, event.alone)
                return replace(self, contract=contract, challengers=event.challengers)
            case events.DefenceChosen(alone=True) if self.contract:
                return replace(self, contract=replace(self.contract, lone_defender=event.seat), challengers=())
            case events.DefenceChosen():
                return replace(self, challengers=self.challengers[1:])
            case events.UpCardTaken():
                return replace(self, up_card_is="taken")
            case events.Discarded():
                return replace(self, discarded=True)
            case events.CardPlayed():
                return replace(self, trick=Trick((*self.trick.plays, Play(event.seat, event.card))))
            case events.TrickWon():
                return replace(self, tricks=(*self.tricks, Trick(self.trick.plays, event.seat)), trick=Trick())
            case events.DealEnded():
                return replace(self, outcome=event, inspecting=())
        return self
