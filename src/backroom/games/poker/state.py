"""A whole table, hidden cards and all, and how each event changes it."""

from collections.abc import Iterable
from typing import Any, Literal

from msgspec.structs import replace

from backroom.core.events import Event, Joined, Left, Participant, Sitter
from backroom.core.records import Record
from backroom.core.stakes import CashedOut, Raked, ToppedUp
from backroom.games.cards import Card
from backroom.games.poker import events
from backroom.games.poker.deal import Deal, Entrant
from backroom.games.poker.options import PokerOptions
from backroom.games.poker.variants import Seat, VariantKey

MISSED_TURNS_TO_SIT_OUT = 2

_OF_A_HOME_GAME = (
    *(events.StraddlingChosen, events.ChoiceOfGameGiven, events.GameChosen),
    *(events.RebuyOffered, events.Rebought, events.RebuyDeclined),
    *(events.BreakDue, events.BreakBegan, events.LevelBegan),
)


class Player(Record):
    participant: Participant
    seat: Seat
    chips: int  # outside any hand: while he is in one, only what he has added since it began
    asked: bool = False  # he has yet to go on to the next hand
    sitting_out: bool = False
    owes_blind: bool = False  # he is new, or missed the blinds
    posts: bool = False
    shows: bool = False
    leaving: bool = False
    leavers_before: int = 0  # who were already leaving when he asked to
    missed_turns: int = 0  # in a row
    missed_hands: int = 0  # likewise
    straddles: bool = False
    chooses: bool = False  # the next hand's game
    rebuys: int = 0  # that he has made
    declined: bool = False  # a rebuy

    @property
    def absent(self) -> bool:
        """His turns are taken for him at once."""
        return self.leaving or self.missed_turns >= MISSED_TURNS_TO_SIT_OUT


class PokerState(Record):
    variant: VariantKey
    options: PokerOptions
    players: tuple[Player, ...] = ()  # those who sit here now, by seat
    gains: tuple[int, ...] = ()  # by participant: what he has taken from the table less what he has brought
    raked: int = 0
    hands_finished: int = 0
    hands_counted: int = 0  # those that were not void, by which the blinds rise and a table ends
    positions: events.Positions | None = None  # in the last of those, so that a void hand moves no button
    deal: Deal | None = None  # the present one, or between hands the last
    holes: tuple[events.HoleCardsDealt, ...] = ()
    stub: tuple[Card, ...] = ()  # the board, dealt or not
    places: tuple[events.Placed, ...] = ()
    ending: events.GameEnded | None = None
    level: int = 0  # where they go by the clock
    in_break: Literal["due", "on"] | None = None
    break_changes: int = 0  # how often one has begun or ended
    rebuys: int = 0  # by all, those who have left too

    @property
    def running(self) -> Deal | None:
        return self.deal if self.deal and not self.deal.outcome else None

    def player(self, participant: Participant | None) -> Player | None:
        return next((each for each in self.players if each.participant == participant), None)

    def in_hand(self, participant: Participant) -> Entrant | None:
        """His part in a hand that is still being played."""
        return deal.entrant(participant) if (deal := self.running) else None

    def hole_cards(self, participant: Participant | None) -> tuple[Card, ...]:
        return next((dealt.cards for dealt in self.holes if dealt.participant == participant), ())

    def place_of(self, participant: Participant) -> int | None:
        return next((placed.place for placed in self.places if placed.participant == participant), None)

    def seated(self, sitter: Sitter) -> "PokerState":
        options, running = self.options, self.deal is not None
        paid = sitter.buy_in or options.buy_in.usual
        player = Player(sitter.participant, sitter.seat, paid, asked=running and not self.running, owes_blind=running)
        if options.tournament:  # where a latecomer does not wait for the big blind
            player = replace(player, chips=options.first_stack, posts=running)
        players = sorted((*self.players, player), key=lambda each: each.seat)
        places = tuple(replace(each, place=each.place + 1) for each in self.places)
        return replace(self, players=tuple(players), gains=(*self.gains, -paid), places=places)

    def after(self, happenings: Iterable[Event]) -> "PokerState":
        state = self
        for event in happenings:
            state = state.evolve(event)
        return state

    def evolve(self, event: Event) -> "PokerState":
        state = self._evolve_around_deal(event)
        return replace(state, deal=state.deal.evolve(event)) if state.deal else state

    def _evolve_around_deal(self, event: Event) -> "PokerState":
        match event:
            case events.Acted() if self.deal:
                him = self.player(self.deal.at(event.seat).participant)
                assert him
                missed = him.missed_turns + 1 if event.absent else 0
                return self if missed == him.missed_turns else self._with(him.participant, missed_turns=missed)
            case events.HandStarted():
                players = tuple(_at_start(each, event) for each in self.players)
                return replace(self, players=players, deal=Deal.begin(event), holes=())
            case events.HoleCardsDealt():
                return replace(self, holes=(*self.holes, event))
            case events.BoardSetAside():
                return replace(self, stub=event.cards)
            case events.HandEnded():
                return self._hand_ended(event)
            case events.WentOn():
                return self._with(event.participant, asked=False)
            case events.SatOut():
                return self._with(event.participant, sitting_out=True, asked=False, chooses=False)
            case events.SatIn():
                return self._with(event.participant, sitting_out=False, missed_turns=0, missed_hands=0)
            case events.PostingChosen():
                return self._with(event.participant, posts=event.posts)
            case events.ShowingChosen():
                return self._with(event.participant, shows=event.shows)
            case events.LeaveAsked():
                before = sum(each.leaving for each in self.players)
                return self._with(event.participant, leaving=True, leavers_before=before, asked=False)
            case events.Placed():
                return replace(self._with(event.participant, asked=False), places=(*self.places, event))
            case events.GameEnded():
                return replace(self, ending=event)
            case Joined():
                return self.seated(event.sitter)
            case Left():
                return replace(self, players=tuple(p for p in self.players if p.participant != event.participant))
            case ToppedUp() if him := self.player(event.participant):
                chips = him.chips + (0 if self.options.tournament else event.amount)
                return self._with(him.participant, chips=chips)._gain(him.participant, -event.amount)
            case Raked():
                return replace(self, raked=self.raked + event.amount)
            case CashedOut():
                return self._gain(event.participant, event.amount)
        return self._evolve_home_game(event) if isinstance(event, _OF_A_HOME_GAME) else self

    def _evolve_home_game(self, event: Event) -> "PokerState":
        match event:
            case events.StraddlingChosen():
                return self._with(event.participant, straddles=event.straddles)
            case events.ChoiceOfGameGiven():
                return self._with(event.participant, chooses=True, asked=True)
            case events.GameChosen():
                return replace(self._with(event.participant, chooses=False), variant=event.variant)
            case events.RebuyOffered():
                return self._with(event.participant, asked=True)
            case events.Rebought() if him := self.player(event.participant):
                rebought = self._with(him.participant, chips=event.chips, rebuys=him.rebuys + 1)
                return replace(rebought, rebuys=self.rebuys + 1)
            case events.RebuyDeclined():
                return self._with(event.participant, asked=False, declined=True)
            case events.BreakDue():
                return replace(self, in_break="due")
            case events.BreakBegan():  # those who are away are asked too, so that nobody can cut their break short
                players = tuple(replace(each, asked=each.chips > 0) for each in self.players)
                return replace(self, players=players, in_break="on", break_changes=self.break_changes + 1)
            case events.LevelBegan() if self.in_break:
                players = tuple(replace(each, asked=each.asked and not each.sitting_out) for each in self.players)
                ended = replace(self, players=players, in_break=None, break_changes=self.break_changes + 1)
                return replace(ended, level=event.level - 1)
            case events.LevelBegan():
                return replace(self, level=event.level - 1)
        return self

    def _with(self, participant: Participant, **changes: Any) -> "PokerState":
        players = (replace(each, **changes) if each.participant == participant else each for each in self.players)
        return replace(self, players=tuple(players))

    def _gain(self, participant: Participant, amount: int) -> "PokerState":
        gains = list(self.gains)
        gains[participant] += amount
        return replace(self, gains=tuple(gains))

    def _hand_ended(self, end: events.HandEnded) -> "PokerState":
        stacks = {stack.participant: stack.chips for stack in end.stacks}
        players = [replace(each, chips=each.chips + stacks.get(each.participant, 0)) for each in self.players]
        asked = [each for each in players if not each.sitting_out]
        if self.options.tournament:
            # With everybody away, only the wait to go on keeps the rest from being dealt in one instant.
            asked = [each for each in asked if each.chips] or [each for each in players if each.chips]
        players = [replace(each, asked=each in asked) for each in players]
        ended = replace(self, players=tuple(players), hands_finished=end.number)
        if end.void or self.deal is None:
            return ended
        return replace(ended, hands_counted=self.hands_counted + 1, positions=self.deal.positions)


def _at_start(player: Player, start: events.HandStarted) -> Player:
    if any(stack.participant == player.participant for stack in start.stacks):
        return replace(player, chips=0, owes_blind=False, posts=False, shows=False, missed_hands=0, chooses=False)
    owes = player.owes_blind or player.participant in start.missed
    return replace(player, owes_blind=owes, missed_hands=player.missed_hands + player.sitting_out)
