"""All that is public about one deal, what a player may do at each point of it, and why he may not do the rest.

A `Deal` never holds a hidden card, so every view can share it.
"""

from collections.abc import Sequence
from typing import Literal

from msgspec.structs import replace

from backroom.core.events import Event
from backroom.core.prompts import Choice
from backroom.core.records import Record
from backroom.games.cards import EUCHRE_DECK, SUIT_NAMES, SUITS, Card, Suit, card_face, card_name, rank_of, suit_of
from backroom.games.euchre import events
from backroom.games.euchre.rules import (
    SEATS,
    EuchreOptions,
    Seat,
    beats,
    left_bower,
    left_of,
    partner_of,
    playable,
    round_from_left,
    suit_in_play,
    team_of,
)

Phase = Literal["inspect", "order", "name", "defend", "discard", "play", "go-on"]
UpCardPlace = Literal["offered", "turned-down", "taken"]

PASS = Choice("pass", "Pass")
KEEP = Choice("keep", "Keep this hand")
REDEAL = Choice("redeal", "Ask for a new deal")
DEFEND_TOGETHER = Choice("defend", "Defend together")
DEFEND_ALONE = Choice("defend-alone", "Defend alone")
GO_ON = Choice("go-on", "Next deal")
LEAVE = Choice("leave", "Leave, and concede the game", cost="You and your partner lose the game.")
LEAVE_A_ROUND = replace(LEAVE, cost=f"{LEAVE.cost} The others score at least 2 for each deal that is left.")

_CARD_CHOICES = {card: Choice(card, card_face(card)) for card in EUCHRE_DECK.cards}


class Contract(Record):
    trump: Suit
    maker: Seat
    ordered: bool
    alone: bool
    lone_defender: Seat | None = None

    @property
    def sitting_out(self) -> tuple[Seat, ...]:
        out = (partner_of(self.maker),) if self.alone else ()
        return out if self.lone_defender is None else (*out, partner_of(self.lone_defender))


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
            case "play":
                return next(iter(self.yet_to_play), None)
            case "order" | "name":
                return left_of(self.dealer, self.passes + 1)
            case "defend":
                return self.challengers[0]
            case "discard":
                return self.dealer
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
        match event:  # the commonest first
            case events.CardPlayed():
                return replace(self, trick=Trick((*self.trick.plays, Play(event.seat, event.card))))
            case events.TrickWon():
                return replace(self, tricks=(*self.tricks, Trick(self.trick.plays, event.seat)), trick=Trick())
            case events.HandDealt():
                return self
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
            case events.DealEnded():
                return replace(self, outcome=event, inspecting=())
        return self


class Call(Record):
    """A way to make trump."""

    trump: Suit
    ordered: bool
    alone: bool

    @property
    def id(self) -> str:
        manner = "-alone" if self.alone else ""
        return f"order{manner}" if self.ordered else f"name{manner}:{self.trump}"


def open_calls(deal: Deal, options: EuchreOptions) -> tuple[Call, ...]:
    """For the player whose turn it is to bid."""
    offered = suit_of(deal.up_card)
    if deal.phase == "name":
        return tuple(Call(suit, False, alone) for alone in (False, True) for suit in SUITS if suit != offered)
    only_alone = options.canadian_loner and deal.turn == partner_of(deal.dealer)
    return tuple(Call(offered, True, alone) for alone in (False, True) if alone or not only_alone)


def is_farmers_hand(hand: Sequence[Card]) -> bool:
    return all(rank_of(card) in "9T" for card in hand)


def choices_for(deal: Deal, options: EuchreOptions, seat: Seat, hand: Sequence[Card]) -> tuple[Choice, ...]:
    """For a player who is being asked. Where one choice commits him to nothing, it comes first."""
    match deal.phase:
        case "inspect":
            return (KEEP, REDEAL) if is_farmers_hand(hand) else (KEEP,)
        case "order" | "name":
            calls = tuple(Choice(call.id, _label(call, seat == deal.dealer)) for call in open_calls(deal, options))
            stuck = options.stick_the_dealer and deal.phase == "name" and seat == deal.dealer
            return calls if stuck else (PASS, *calls)
        case "defend":
            return DEFEND_TOGETHER, DEFEND_ALONE
        case "discard" | "play":
            return tuple([_CARD_CHOICES[card] for card in allowed_cards(deal, hand)])
    return (GO_ON,)


def allowed_cards(deal: Deal, hand: Sequence[Card]) -> tuple[Card, ...]:
    """To discard or to play."""
    trump = deal.trump
    assert trump
    if deal.phase == "discard":
        return tuple(card for card in hand if card != deal.up_card)
    return playable(hand, deal.trick.led(trump), trump)


def objections(deal: Deal, hand: Sequence[Card]) -> dict[Card, str]:
    """Why each of the other cards may not be discarded or played."""
    if deal.phase not in ("discard", "play"):
        return {}
    allowed = allowed_cards(deal, hand)
    return {card: _objection(deal, card, allowed) for card in hand if card not in allowed}


def _objection(deal: Deal, card: Card, allowed: Sequence[Card]) -> str:
    assert deal.trump
    led, bower = deal.trick.led(deal.trump), left_bower(deal.trump)
    if led is None:
        return "You must keep the card that you picked up."
    rule = f"You must follow {SUIT_NAMES[led]}"
    if card == bower and led == suit_of(bower):
        return f"{rule}: the {card_name(bower)} is the left bower, and so a trump."
    if bower == deal.trick.plays[0].card or tuple(allowed) == (bower,):
        return f"{rule}: the {card_name(bower)} is the left bower, and so one of them."
    return f"{rule}, the suit that was led."


def _label(call: Call, by_dealer: bool) -> str:
    words = ("Pick it up" if by_dealer else "Order it up") if call.ordered else SUIT_NAMES[call.trump].capitalize()
    return f"{words}, alone" if call.alone else words
