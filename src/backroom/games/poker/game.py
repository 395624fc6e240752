"""Poker under the protocol that every game follows."""

from collections.abc import Collection, Mapping, Sequence
from functools import reduce

from msgspec.structs import replace

from backroom.core.errors import BadInput, Refusal
from backroom.core.events import Event, Joined, Participant, Sitter
from backroom.core.game import Game
from backroom.core.prompts import Answer, Ask, Outcome, Pending, Prompt, Result, Shuffle, Timer
from backroom.core.stakes import CHIP, BuyIn, Rake, RakeSchedule, ToppedUp
from backroom.games.cards import STANDARD_DECK
from backroom.games.poker import betting, events, leaving, levels, sit_and_go
from backroom.games.poker.blinds import willing
from backroom.games.poker.dealer import Dealer
from backroom.games.poker.options import PokerOptions
from backroom.games.poker.prompts import extras_for, open_prompts, prompt_for
from backroom.games.poker.schedule import read_schedule
from backroom.games.poker.state import PokerState
from backroom.games.poker.variants import FEWEST_PLAYERS, MOST_PLAYERS, VARIANTS, Variant
from backroom.games.poker.view import PokerView, view_for


class Poker(Game[PokerOptions, PokerState]):
    family = page = "poker"
    seats = (FEWEST_PLAYERS, MOST_PLAYERS)
    seats_change = True
    options_type = PokerOptions
    state_type = PokerState
    event_types = events.EVENTS

    def __init__(self, variant: Variant) -> None:
        self.variant, self.key, self.name = variant, variant.key, variant.name

    def read_options(self, given: Mapping[str, object]) -> PokerOptions:
        options = super().read_options(given)
        read_schedule(options.schedule)
        return options

    def start(self, options: PokerOptions, sitters: Sequence[Sitter]) -> PokerState:
        in_order = sorted(sitters, key=lambda sitter: sitter.participant)
        return reduce(PokerState.seated, in_order, PokerState(self.variant.key, options))

    def pending(self, state: PokerState) -> Pending:
        if state.ending:
            return Result(state.gains)
        prompts = open_prompts(state)
        return Ask(prompts) if prompts or len(willing(state)) < FEWEST_PLAYERS else Shuffle(len(STANDARD_DECK))

    def decide(self, state: PokerState, participant: Participant, answer: Answer) -> Sequence[Event]:
        if state.ending or state.player(participant) is None:
            raise Refusal("The game is over." if state.ending else "You have no seat at this table.")
        prompt = prompt_for(state, participant)
        if prompt is None or all(choice.id != answer.choice for choice in prompt.choices):
            extras = self.extras(state, participant)
            if extras and any(choice.id == answer.choice for choice in extras.choices):
                prompt = extras
        if prompt is None:
            raise Refusal("It is not your turn.")
        if prompt.kind == "bet":
            return Dealer(state).after(_bet(state, prompt, answer))
        prompt.check(answer)
        return _arrange(state, participant, answer)

    def resolve(self, state: PokerState, outcome: Outcome) -> Sequence[Event]:
        return Dealer(state).deal_out(STANDARD_DECK.cards_at(outcome))

    def evolve(self, state: PokerState, event: Event) -> PokerState:
        return state.evolve(event)

    def view(self, state: PokerState, viewer: Participant | None) -> PokerView:
        return view_for(state, viewer)

    def redact(self, event: Event, viewer: Participant | None) -> Event | None:
        if isinstance(event, events.HoleCardsDealt | events.ShowingChosen):
            return event if event.participant == viewer else None
        return None if isinstance(event, events.BoardSetAside) else event

    def extras(self, state: PokerState, participant: Participant) -> Prompt | None:
        return extras_for(state, him) if (him := state.player(participant)) else None

    def on_timeout(self, state: PokerState, participant: Participant) -> Sequence[Event]:
        prompt, him = prompt_for(state, participant), state.in_hand(participant)
        if prompt is None:
            return ()
        if him and prompt.kind == "runs":
            return Dealer(state).after(events.RunsChosen(him.seat, twice=False, absent=True))
        if him:
            return Dealer(state).time_out(him)
        return _arrange(state, participant, Answer("watch" if prompt.kind == "rebuy" else prompt.choices[0].id))

    def timer(self, state: PokerState) -> Timer | None:
        return levels.timer(state)

    def on_timer(self, state: PokerState) -> Sequence[Event]:
        return Dealer(state).after(levels.time_is_up(state))

    def close(self, state: PokerState) -> Sequence[Event]:
        return () if state.ending else leaving.close(state)

    def call_off(self, state: PokerState) -> Sequence[Event]:
        return Dealer(state).after(leaving.void_hand(state, deal)) if (deal := state.running) else ()

    def join(self, state: PokerState, sitter: Sitter) -> Sequence[Event]:
        if state.ending or not self.takes_newcomers(state):
            raise Refusal("The game is over." if state.ending else "This sit-and-go has begun, and takes nobody new.")
        return [Joined(sitter)]

    def takes_newcomers(self, state: PokerState) -> bool:
        return not state.options.tournament or sit_and_go.takes_late_entries(state)

    def has_end(self, options: PokerOptions) -> bool:
        return options.tournament or options.rounds > 0

    def is_session(self, options: PokerOptions) -> bool:
        return not options.tournament

    def place_of(self, state: PokerState, participant: Participant) -> int | None:
        """In a sit-and-go the places differ even where the prizes are all nothing."""
        return state.place_of(participant)

    def check_rateable(self, options: PokerOptions) -> None:
        if not options.tournament:
            raise BadInput("A ring game cannot be rated; a sit-and-go can.")
        if options.late_entry:
            raise BadInput("A sit-and-go with late entry cannot be rated.")

    def in_play(self, state: PokerState, participant: Participant) -> bool:
        if state.options.tournament:
            return state.place_of(participant) is None
        him = state.player(participant)
        return bool(him and (not him.sitting_out or state.in_hand(participant)))

    def rounds_played(self, state: PokerState) -> int:
        return state.hands_finished

    def deck_size(self, options: PokerOptions) -> int:
        return len(STANDARD_DECK)

    def shown_cards(self, state: PokerState) -> Collection[int]:
        deal = state.deal
        shown = (
            (*deal.board, *deal.second_board, *(card for each in deal.entrants for card in each.shown)) if deal else ()
        )
        return set(map(STANDARD_DECK.number, shown))

    def own_cards(self, state: PokerState) -> Mapping[int, Participant]:
        return {STANDARD_DECK.number(card): dealt.participant for dealt in state.holes for card in dealt.cards}

    def buy_in(self, options: PokerOptions) -> BuyIn:
        return options.buy_in

    def with_rake(self, options: PokerOptions, schedule: RakeSchedule) -> PokerOptions:
        if options.tournament:
            return replace(options, rake=Rake())
        limit = schedule.low_limit if options.big_blind <= CHIP else schedule.high_limit
        return replace(options, rake=limit if options.betting == "limit" else schedule.big_bet)


POKER_GAMES = tuple(map(Poker, VARIANTS.values()))


def _bet(state: PokerState, prompt: Prompt, answer: Answer) -> events.Acted:
    deal, him = state.deal, state.in_hand(prompt.participant)
    assert deal
    assert him
    if answer.choice == "raise" and (reason := betting.bar_to_raising(deal, him)):
        raise Refusal(f"You may not raise: {reason}.")
    prompt.check(answer)
    return betting.answered(deal, him, answer)


def _arrange(state: PokerState, participant: Participant, answer: Answer) -> Sequence[Event]:
    """Whatever is not a bet."""
    match answer.choice:
        case "top-up":
            return [ToppedUp(participant, answer.amount or 0)]
        case "rebuy" if state.options.tournament:
            stack = events.Rebought(participant, state.options.first_stack)
            return Dealer(state).after(ToppedUp(participant, state.options.entry), stack, events.WentOn(participant))
        case "watch" if state.options.tournament:
            return Dealer(state).after(events.RebuyDeclined(participant))
        case "rebuy":
            chips = ToppedUp(participant, answer.amount or 0)
            return Dealer(state).after_change_of_line_up(chips, events.WentOn(participant))
        case "sit-out" | "watch":
            return Dealer(state).after_change_of_line_up(events.SatOut(participant))
        case "sit-in":
            return [events.SatIn(participant)]
        case "post" | "wait":
            return [events.PostingChosen(participant, answer.choice == "post")]
        case "show" | "muck":
            return [events.ShowingChosen(participant, answer.choice == "show")]
        case "straddle" | "no-straddle":
            return [events.StraddlingChosen(participant, answer.choice == "straddle")]
        case "once" | "twice" if him := state.in_hand(participant):
            return Dealer(state).after(events.RunsChosen(him.seat, answer.choice == "twice"))
        case "leave":
            return Dealer(state).after(events.LeaveAsked(participant))
        case key if key in VARIANTS:  # naming the game is going on, but it does not end his break
            chosen = events.GameChosen(participant, VARIANTS[key].key)
            return [chosen] if state.in_break == "on" else [chosen, events.WentOn(participant)]
    going_on = events.WentOn(participant)
    return Dealer(state).after(going_on) if state.in_break else [going_on]
