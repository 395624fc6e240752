"""What each player at a poker table is asked, and what he may do unasked."""

from collections.abc import Iterator

from msgspec.structs import replace

from backroom.core.events import Participant
from backroom.core.prompts import Choice, Prompt
from backroom.core.stakes import chips_text
from backroom.games.poker import betting, sit_and_go
from backroom.games.poker.deal import Deal, Entrant
from backroom.games.poker.state import Player, PokerState
from backroom.games.poker.variants import VARIANTS

GO_ON_SECONDS, REBUY_SECONDS = 20.0, 45.0
SECONDS_FOR_A_STREET_OR_POT = 4.0

FOLD = Choice("fold", "Fold")
CHECK = Choice("check", "Check")
RUNS = Choice("once", "Run it once"), Choice("twice", "Run it twice")
GAMES = tuple(Choice(variant.key, variant.name) for variant in VARIANTS.values())
GO_ON = Choice("go-on", "Next hand")
READY = Choice("go-on", "Ready to play on")
WATCH = Choice("watch", "Sit out")
SIT_OUT = Choice("sit-out", "Sit out from the next hand")
SIT_IN = Choice("sit-in", "Sit in")
POST = Choice("post", "Post a big blind to be dealt in")
WAIT = Choice("wait", "Wait for the big blind")
STRADDLE = Choice("straddle", "Straddle whenever I am left of the big blind")
NO_STRADDLE = Choice("no-straddle", "Stop straddling")
SHOW = Choice("show", "Show these cards at the end")
MUCK = Choice("muck", "Show these cards only if I must")
LEAVE = Choice("leave", "Leave the table")


def open_prompts(state: PokerState) -> tuple[Prompt, ...]:
    if state.ending:
        return ()
    deal = state.running
    if deal is None:
        return tuple(_between_hands(state, each) for each in state.players if each.asked)
    if deal.deciding:
        return tuple(_runs(deal, deal.at(seat)) for seat in deal.deciding)
    him = betting.to_act(deal)
    assert him
    return (Prompt(f"bet-{deal.number}-{len(deal.actions)}", him.participant, "bet", tuple(_bets(deal, him))),)


def prompt_for(state: PokerState, participant: Participant) -> Prompt | None:
    return next((prompt for prompt in open_prompts(state) if prompt.participant == participant), None)


def extras_for(state: PokerState, him: Player) -> Prompt | None:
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


def _runs(deal: Deal, him: Entrant) -> Prompt:
    prompt_id, to_watch = f"runs-{deal.number}-{him.participant}", _seconds_to_watch(deal)
    return Prompt(prompt_id, him.participant, "runs", RUNS, time_limit=GO_ON_SECONDS, time_to_watch=to_watch)


def _between_hands(state: PokerState, him: Player) -> Prompt:
    """In a break, to go on is to be ready for its end. So it is asked afresh as a break begins and as one ends."""
    occasion, limit, to_watch = str(state.hands_finished), GO_ON_SECONDS, _seconds_to_watch(state.deal)
    if not him.chips:
        kind, choices, limit = "rebuy", _rebuys(state), REBUY_SECONDS
    elif him.chooses:
        kind, choices = "game", tuple(sorted(GAMES, key=lambda choice: choice.id != state.variant))
    else:
        kind, choices = "go-on", (READY if state.in_break == "on" else GO_ON,)
        occasion += f".{state.break_changes}" if state.break_changes else ""
        to_watch += state.options.levels[state.level].break_after if state.in_break == "on" else 0
    prompt_id = f"{kind}-{occasion}-{him.participant}"
    optional = choices == (READY,)
    return Prompt(
        prompt_id, him.participant, kind, choices, time_limit=limit, time_to_watch=to_watch, optional=optional
    )


def _rebuys(state: PokerState) -> tuple[Choice, ...]:
    least, most = state.options.buy_in.least, state.options.buy_in.most
    if not state.options.tournament:
        return Choice("rebuy", "Buy in again", least, most), WATCH
    going_out = Choice("watch", "Go out", cost="Your sit-and-go ends here, and you cannot rebuy later.")
    return Choice("rebuy", f"Rebuy for {chips_text(most)}", least, most), going_out


def _seconds_to_watch(deal: Deal | None) -> float:
    """A showdown is settled at once, but a page shows each hand, each street that runs out and each pot in turn."""
    shown = sum(bool(each.shown) for each in deal.entrants) if deal else 0
    if not deal or not shown:
        return 0
    return shown + SECONDS_FOR_A_STREET_OR_POT * (len(deal.equities) * len(deal.boards) + len(deal.awards))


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
    if state.options.straddle:
        yield NO_STRADDLE if him.straddles else STRADDLE
    if entrant:
        yield MUCK if him.shows else SHOW
    if entrant is None or entrant.folded:
        yield LEAVE
    elif entrant.stack:
        yield replace(LEAVE, cost="Your hand is folded at your turn, and your bets stay in the pot.")
    else:
        yield replace(LEAVE, cost="You are all in, so your hand plays on. You leave when it ends, with what you win.")


def _in_tournament(state: PokerState, him: Player) -> Iterator[Choice]:
    playing = state.place_of(him.participant) is None
    if playing and him.sitting_out:
        yield SIT_IN
    if state.in_hand(him.participant):
        yield MUCK if him.shows else SHOW
    yield _giving_up(state, him) if playing else LEAVE


def _giving_up(state: PokerState, him: Player) -> Choice:
    staying = [each for each in sit_and_go.survivors(state) if not each.leaving]
    place, prizes = len(staying), sit_and_go.prizes_of(state)
    finish = f"You finish last of the {place} who are left" if place > 1 else "The rest have left, so you finish first"
    prize = f"pays {chips_text(prizes[place - 1])}" if place <= len(prizes) else "pays nothing"
    cost = f"{finish}, which {prize}."
    if sit_and_go.takes_late_entries(state):
        cost += " A late entry would move you down a place."
    if place <= len(prizes) and any(sit_and_go.rebuys_left(state, each) for each in staying if each is not him):
        cost += " A rebuy before you are out would add to the prize."
    entered = chips_text(state.options.entry * (1 + him.rebuys))  # the table's own chips, unless it is for stakes
    cost += f" The {entered} of your entry{' and rebuys' if him.rebuys else ''} stays in the prizes."
    return Choice("leave", "Leave, and give up the tournament", cost=cost)
