"""Euchre under the protocol that every game follows, and the events that follow from a shuffle or a choice."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from backroom.core.errors import Refusal
from backroom.core.events import Event, Participant, Sitter
from backroom.core.game import Game
from backroom.core.prompts import Answer, Ask, Outcome, Pending, Prompt, Result, Shuffle, Throw
from backroom.games.cards import EUCHRE_DECK, Card
from backroom.games.euchre import events
from backroom.games.euchre.deal import (
    DEFEND_ALONE,
    LEAVE,
    LEAVE_A_ROUND,
    PASS,
    REDEAL,
    Deal,
    allowed_cards,
    choices_for,
    objections,
    open_calls,
)
from backroom.games.euchre.rules import (
    SEATS,
    TRICKS,
    EuchreOptions,
    Seat,
    Team,
    height,
    is_last_deal,
    left_of,
    makers_gain,
    round_from_left,
    sorted_hand,
    suit_in_play,
    team_of,
)
from backroom.games.euchre.state import EuchreState, EuchreView, view_from

MISSED_TURNS_TO_CONCEDE = 3
SHORT_QUESTION_SECONDS = 30.0

_SHORT_QUESTIONS = ("inspect", "go-on")
_DRAW_FOR_DEALER = Throw(1, sides=len(SEATS))


class Euchre(Game[EuchreOptions, EuchreState]):
    key = family = page = "euchre"
    name = "Euchre"
    two_sides = True
    length_option = "target"
    deals_option = "deals"
    most_in_a_deal = makers_gain("house", TRICKS, alone=True)
    seats = (len(SEATS), len(SEATS))
    options_type = EuchreOptions
    state_type = EuchreState
    event_types = events.EVENTS

    def start(self, options: EuchreOptions, sitters: Sequence[Sitter]) -> EuchreState:
        seated = sorted(sitters, key=lambda sitter: sitter.seat)
        return EuchreState(options, tuple(sitter.participant for sitter in seated))

    def pending(self, state: EuchreState) -> Pending:
        if state.ending:
            seats = sorted(SEATS, key=lambda seat: state.participants[seat])
            return Result(tuple(state.scores[team_of(seat)] for seat in seats))
        if asked := seats_asked(state):
            return Ask(tuple(_prompt(state, seat) for seat in asked))
        return _DRAW_FOR_DEALER if state.next_dealer is None else Shuffle(len(EUCHRE_DECK))

    def decide(self, state: EuchreState, participant: Participant, answer: Answer) -> Sequence[Event]:
        seat, extras = state.seat_of(participant), self.extras(state, participant)
        if seat is None or extras is None:
            raise Refusal("The game is over." if state.ending else "You have no seat in this game.")
        if answer.choice == LEAVE.id:
            extras.check(answer)
            return concede(state, seat)
        if state.deal is None or seat not in seats_asked(state):
            raise Refusal("It is not your turn.")
        if objection := objections(state.deal, state.hands[seat]).get(answer.choice):
            raise Refusal(objection)
        return carry_out(state, seat, _prompt(state, seat).check(answer).id)

    def resolve(self, state: EuchreState, outcome: Outcome) -> Sequence[Event]:
        if state.next_dealer is None:
            return [events.DealerDrawn(outcome[0] - 1)]
        return list(deal_out(state, EUCHRE_DECK.cards_at(outcome)))

    def evolve(self, state: EuchreState, event: Event) -> EuchreState:
        return state.evolve(event)

    def view(self, state: EuchreState, viewer: Participant | None) -> EuchreView:
        return view_from(state, state.seat_of(viewer))

    def redact(self, event: Event, viewer: Participant | None) -> Event | None:
        match event:
            case events.HandDealt() if event.participant != viewer:
                return None
            case events.Discarded() if event.participant != viewer:
                return replace(event, card=None)
        return event

    def extras(self, state: EuchreState, participant: Participant) -> Prompt | None:
        if state.ending or participant not in state.participants:
            return None
        leave = LEAVE_A_ROUND if state.options.deals else LEAVE
        return Prompt(f"extras-{participant}", participant, "extras", (leave,))

    def on_timeout(self, state: EuchreState, participant: Participant) -> Sequence[Event]:
        """One absent player should not spoil the game for three, so his first missed turns are played for him."""
        seat = state.seat_of(participant)
        if seat is None or seat not in seats_asked(state):
            return ()
        prompt = _prompt(state, seat)
        if prompt.kind in _SHORT_QUESTIONS:
            return carry_out(state, seat, prompt.choices[0].id)
        if state.missed_turns.count(seat) + 1 >= MISSED_TURNS_TO_CONCEDE:
            return [events.TurnMissed(seat), *concede(state, seat)]
        return [events.TurnMissed(seat), *carry_out(state, seat, _meekest(state, seat, prompt))]

    def close(self, state: EuchreState) -> Sequence[Event]:
        return () if state.ending else (events.GameEnded("closed", None, state.scores),)

    def call_off(self, state: EuchreState) -> Sequence[Event]:
        deal = state.deal
        if deal is None or deal.outcome or state.ending:
            return ()
        return (events.DealEnded(deal.number, "called-off", None, 0, state.scores, deal.dealer),)

    def rounds_played(self, state: EuchreState) -> int:
        return state.deals_finished

    def deck_size(self, options: EuchreOptions) -> int:
        return len(EUCHRE_DECK)


def seats_asked(state: EuchreState) -> tuple[Seat, ...]:
    if state.deal is None or state.ending:
        return ()
    turn = state.deal.turn
    return state.deal.inspecting or state.waiting if turn is None else (turn,)


def _prompt(state: EuchreState, seat: Seat) -> Prompt:
    deal, participant = state.deal, state.participants[seat]
    assert deal
    kind = deal.phase
    return Prompt(
        id=f"{kind}-{deal.number}-{len(deal.tricks)}-{participant}",
        participant=participant,
        kind=kind,
        choices=choices_for(deal, state.options, seat, sorted_hand(state.hands[seat], deal.trump)),
        time_limit=SHORT_QUESTION_SECONDS if kind in _SHORT_QUESTIONS else None,
    )


def _meekest(state: EuchreState, seat: Seat, prompt: Prompt) -> str:
    """A pass, or the lowest card."""
    deal = state.deal
    if deal is None or prompt.kind not in ("discard", "play"):
        return prompt.choices[0].id
    cards = allowed_cards(deal, state.hands[seat])
    return min(cards, key=lambda card: (suit_in_play(card, deal.trump) == deal.trump, height(card, deal.trump)))


def deal_out(state: EuchreState, deck: Sequence[Card]) -> Iterator[Event]:
    """Five cards at a time from the dealer's left; the next is turned up."""
    assert state.next_dealer is not None
    # Asking only the holder of a farmer's hand would tell the others what he holds.
    inspecting = SEATS if state.options.farmers_hand else ()
    yield events.DealStarted(state.deals_finished + 1, state.next_dealer, deck[len(SEATS) * TRICKS], inspecting)
    for place, seat in enumerate(round_from_left(state.next_dealer)):
        yield events.HandDealt(state.participants[seat], seat, tuple(deck[place * TRICKS : (place + 1) * TRICKS]))


def carry_out(state: EuchreState, seat: Seat, choice: str) -> list[Event]:
    happenings = [_decision(state, seat, choice)]
    while following := _next_consequence(state := state.evolve(happenings[-1]), happenings[-1]):
        happenings.append(following)
    return happenings


def concede(state: EuchreState, seat: Seat) -> list[Event]:
    """The others reach the target. With none, they get a march for each deal that is left, and at least the lead."""
    options, winner = state.options, 1 - team_of(seat)
    points = options.target - state.scores[winner]
    if options.deals:
        marches = (options.deals - state.deals_counted) * makers_gain(options.scoring, TRICKS, alone=False)
        points = max(marches, state.scores[team_of(seat)] + 1 - state.scores[winner])
    return [events.Conceded(seat), events.GameEnded("conceded", winner, _raised(state.scores, winner, points))]


def _decision(state: EuchreState, seat: Seat, choice: str) -> Event:
    assert state.deal
    match state.deal.phase:
        case "inspect":
            return events.RedealAsked(seat) if choice == REDEAL.id else events.HandKept(seat)
        case "order" | "name" if choice == PASS.id:
            return events.Passed(seat)
        case "order" | "name":
            call = next(call for call in open_calls(state.deal, state.options) if call.id == choice)
            challengers = (left_of(seat), left_of(seat, -1)) if call.alone and state.options.defend_alone else ()
            return events.TrumpMade(seat, call.trump, call.ordered, call.alone, challengers)
        case "defend":
            return events.DefenceChosen(seat, choice == DEFEND_ALONE.id)
        case "discard":
            return events.Discarded(state.participants[seat], seat, choice)
        case "play":
            return events.CardPlayed(seat, choice)
    return events.WentOn(seat)


def _next_consequence(state: EuchreState, last: Event) -> Event | None:
    deal = state.deal
    assert deal
    match last:  # the commonest first
        case events.CardPlayed() if deal.contract:
            return None if deal.yet_to_play else events.TrickWon(deal.trick.best(deal.contract.trump).seat)
        case events.TrickWon():
            return _scored(state, deal) if len(deal.tricks) == TRICKS else None
        case events.RedealAsked():
            return events.DealEnded(deal.number, "redeal", None, 0, state.scores, deal.dealer)
        case events.Passed() if deal.passes == len(SEATS):
            return events.TurnedDown()
        case events.Passed() if deal.passes == 2 * len(SEATS):
            return events.DealEnded(deal.number, "passed", None, 0, state.scores, left_of(deal.dealer))
        case events.TrumpMade() | events.DefenceChosen() if _dealer_picks_up(deal):
            return events.UpCardTaken(deal.dealer, deal.up_card)
        case events.DealEnded():
            return _game_ended(state, last)
    return None


def _game_ended(state: EuchreState, last: events.DealEnded) -> events.GameEnded | None:
    options, (blue, red) = state.options, state.scores
    if not is_last_deal(options.target, options.deals, max(blue, red), state.deals_counted):
        return None
    if options.deals:
        return events.GameEnded("deals", None if blue == red else int(red > blue), state.scores)
    return events.GameEnded("target", last.team, state.scores)


def _dealer_picks_up(deal: Deal) -> bool:
    return deal.up_card_is == "offered" and not deal.challengers and deal.dealer not in deal.sitting_out


def _scored(state: EuchreState, deal: Deal) -> events.DealEnded:
    contract = deal.contract
    assert contract
    tricks, makers = deal.tricks_of_team(contract.maker), team_of(contract.maker)
    gain = makers_gain(
        state.options.scoring, tricks, alone=contract.alone, lone_defender=contract.lone_defender is not None
    )
    team = makers if gain > 0 else 1 - makers
    how: events.DealEnding = "euchred" if gain < 0 else "march" if tricks == TRICKS else "made"
    scores = _raised(state.scores, team, abs(gain))
    return events.DealEnded(deal.number, how, team, abs(gain), scores, left_of(deal.dealer))


def _raised(scores: tuple[int, int], team: Team, points: int) -> tuple[int, int]:
    blue, red = scores
    return (blue + points, red) if team == 0 else (blue, red + points)
