"""What each player is asked, and what he may do unasked."""

from collections.abc import Iterator

from backroom.core.prompts import Choice, Prompt
from backroom.core.stakes import chips_text
from backroom.games.poker import betting
from backroom.games.poker.deal import Deal, Entrant
from backroom.games.poker.state import Player, PokerState

GO_ON_SECONDS, REBUY_SECONDS = 20.0, 45.0

FOLD = Choice("fold", "Fold")
CHECK = Choice("check", "Check")
GO_ON = Choice("go-on", "Next hand")
WATCH = Choice("watch", "Sit out")
SIT_OUT = Choice("sit-out", "Sit out from the next hand")
SIT_IN = Choice("sit-in", "Sit in")
POST = Choice("post", "Post a big blind to be dealt in")
WAIT = Choice("wait", "Wait for the big blind")
SHOW = Choice("show", "Show these cards at the end")
MUCK = Choice("muck", "Show these cards only if I must")
LEAVE = Choice("leave", "Leave the table")
GIVE_UP = Choice("leave", "Leave, and give up the tournament")


def prompts(state: PokerState) -> tuple[Prompt, ...]:
    if state.ending:
        return ()
    if deal := state.running:
        him = betting.to_act(deal)
        assert him
        prompt_id = f"bet-{deal.number}-{len(deal.actions)}"
        return (Prompt(prompt_id, him.participant, "bet", tuple(_bets(deal, him))),)
    return tuple(_between_hands(state, each) for each in state.players if each.asked)


def extras(state: PokerState, him: Player) -> Prompt | None:
    if state.ending or him.leaving:
        return None
    choices = tuple(_in_tournament(state, him) if state.options.tournament else _in_ring_game(state, him))
    return Prompt(f"extras-{state.hands_finished}-{him.participant}", him.participant, "extras", choices)


def _bets(deal: Deal, him: Entrant) -> Iterator[Choice]:
    if cost := betting.to_call(deal, him):
        yield FOLD
        yield Choice("call", f"Call {chips_text(cost)}" + (", all in" if cost == him.stack else ""))
    else:
        yield CHECK
    if span := betting.raise_span(deal, him):
        label = "Raise" if deal.price else "Bet"
        if span.least == span.most:
            label += f"{' to' if deal.price else ''} {chips_text(span.most)}"
        yield Choice("raise", label, span.least, span.most)


def _between_hands(state: PokerState, him: Player) -> Prompt:
    name = f"{state.hands_finished}-{him.participant}"
    if him.chips:
        return Prompt(f"go-on-{name}", him.participant, "go-on", (GO_ON,), time_limit=GO_ON_SECONDS)
    buy_in = state.options.buy_in
    rebuy = Choice("rebuy", "Buy in again", buy_in.least, buy_in.most)
    return Prompt(f"rebuy-{name}", him.participant, "rebuy", (rebuy, WATCH), time_limit=REBUY_SECONDS)


def _in_ring_game(state: PokerState, him: Player) -> Iterator[Choice]:
    entrant, buy_in = state.in_hand(him.participant), state.options.buy_in
    chips = him.chips + (entrant.began if entrant else 0)
    if chips or not him.asked:
        if chips < buy_in.most:
            yield Choice("top-up", "Add chips", 1 if chips else buy_in.least, buy_in.most - chips)
        if chips:
            yield SIT_IN if him.sitting_out else SIT_OUT
    if him.owes_blind:
        yield WAIT if him.posts else POST
    if entrant:
        yield MUCK if him.shows else SHOW
    yield LEAVE


def _in_tournament(state: PokerState, him: Player) -> Iterator[Choice]:
    playing = state.place_of(him.participant) is None
    if playing and him.sitting_out:
        yield SIT_IN
    if state.in_hand(him.participant):
        yield MUCK if him.shows else SHOW
    yield GIVE_UP if playing else LEAVE
