"""Leaving a table, being knocked out, and the table's own end."""

from collections.abc import Iterator

from msgspec.structs import replace

from backroom.core.events import Event, Left
from backroom.core.stakes import CashedOut
from backroom.games.poker import events, levels, sit_and_go
from backroom.games.poker.deal import Deal
from backroom.games.poker.pots import split
from backroom.games.poker.state import Player, PokerState
from backroom.games.poker.variants import MOST_PLAYERS

MOST_HANDS_SAT_OUT = 30  # in a ring game, after which the seat is freed


def walk_outs(state: PokerState) -> Iterator[Event]:
    """While a hand is being played. From a ring game, one may go as soon as he has no part in it."""
    for him in state.players:
        entrant = state.in_hand(him.participant)
        has_no_part = entrant is None or entrant.folded
        if him.leaving and (state.place_of(him.participant) if state.options.tournament else has_no_part):
            yield from _stand_up(state, him)


def between_hands(state: PokerState) -> list[Event]:
    """After a hand, and again after whatever changes who is in."""
    broke = [each for each in sit_and_go.survivors(state) if not each.chips] if state.options.rebuys else []
    if deciding := [each for each in broke if sit_and_go.rebuys_left(state, each)]:
        return [*(events.RebuyOffered(each.participant) for each in deciding if not each.asked), *walk_outs(state)]
    happenings = _knock_outs(state) if state.options.tournament else []
    for him in state.players:
        if him.leaving or him.missed_hands >= MOST_HANDS_SAT_OUT:
            happenings += _stand_up(state, him)
    state = state.after(happenings)
    return [*happenings, *(_end(state, how) if (how := _ending(state)) else levels.between_hands(state))]


def close(state: PokerState) -> list[Event]:
    happenings: list[Event] = [void_hand(state, deal)] if (deal := state.running) else []
    if state.options.tournament:  # whoever has asked to leave gets the place that he was told, and no share
        asked = {each.participant: each.leavers_before for each in sit_and_go.survivors(state) if each.leaving}
        happenings += sit_and_go.knock_out(state, asked)
    return [*happenings, *_end(state.after(happenings), "closed")]


def _stand_up(state: PokerState, him: Player) -> Iterator[Event]:
    entrant = state.in_hand(him.participant)
    chips = him.chips + (entrant.stack if entrant else 0)
    if chips and not state.options.tournament:
        yield CashedOut(him.participant, chips)
    yield Left(him.participant)


def _knock_outs(state: PokerState) -> list[Event]:
    """Those who walk out take the last places in the order of their asking, as each was told that he would."""
    out = [each for each in sit_and_go.survivors(state) if each.leaving or not each.chips]
    began = {each.participant: each.began for each in state.deal.entrants} if state.deal else {}
    ranks = {each.participant: began.get(each.participant, 0) for each in out}
    ranks |= {each.participant: each.leavers_before - MOST_PLAYERS for each in out if each.leaving}  # below any stack
    placed = list(sit_and_go.knock_out(state, ranks))
    if sit_and_go.takes_late_entries(after := state.after(placed)) and not _ending(after):
        return [replace(each, provisional=True) for each in placed]
    return placed


def _ending(state: PokerState) -> events.GameEnding | None:
    options = state.options
    if options.tournament and len(sit_and_go.survivors(state)) < 2:
        return "won"
    if options.rounds and state.hands_counted >= options.rounds:
        return "rounds"
    if options.rounds and sum(each.chips > 0 for each in state.players) < 2:
        return "one-stack"
    return None if state.players else "closed"


def _end(state: PokerState, how: events.GameEnding) -> Iterator[Event]:
    if not state.options.tournament:
        yield from (CashedOut(each.participant, each.chips) for each in state.players if each.chips)
    elif how == "closed" and not (state.places or state.rebuys) and all(each.chips for each in state.players):
        yield from (CashedOut(each.participant, state.options.entry) for each in state.players)
    elif how == "closed":
        yield from sit_and_go.share_out(state)
    else:
        yield from sit_and_go.knock_out(state, {each.participant: each.chips for each in sit_and_go.survivors(state)})
    yield events.GameEnded(how)


def void_hand(state: PokerState, deal: Deal) -> events.HandEnded:
    """Every bet goes back, but for those of players who have walked out, which the live hands share."""
    gone = [each for each in deal.entrants if state.player(each.participant) is None]
    forfeits = split(sum(each.began - each.stack for each in gone), len(deal.live))
    chips = {each.seat: each.stack if each in gone else each.began for each in deal.entrants}
    for him, forfeit in zip(deal.live, forfeits, strict=True):
        chips[him.seat] += forfeit
    stacks = tuple(events.Stack(each.participant, each.seat, chips[each.seat]) for each in deal.entrants)
    return events.HandEnded(deal.number, stacks, void=True)
