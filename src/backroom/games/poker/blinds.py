"""Starts a hand: who is dealt in, where the button is, and the blinds, antes and straddle."""

from collections.abc import Collection, Iterator, Sequence

from backroom.core.events import Event
from backroom.games.poker import events
from backroom.games.poker.events import Positions
from backroom.games.poker.levels import level_of, terms_at
from backroom.games.poker.state import Player, PokerState
from backroom.games.poker.variants import MOST_PLAYERS, Seat


def willing(state: PokerState) -> list[Player]:
    """Those who could be dealt in. In a tournament, sitting out does not spare anybody the blinds."""
    return [each for each in state.players if each.chips and (state.options.tournament or not each.sitting_out)]


def start_hand(state: PokerState) -> Iterator[Event]:
    options, level = state.options, level_of(state)
    positions, dealt, newcomers = _line_up(state)
    stacks = tuple(events.Stack(each.participant, each.seat, each.chips) for each in dealt)
    missed = tuple(each.participant for each in state.players if each not in dealt and _passed(state, positions, each))
    recorded = level + 1 if options.tournament else None
    start = events.HandStarted(state.hands_finished + 1, terms_at(state, level), positions, stacks, missed, recorded)
    yield start
    yield from _posts(start, newcomers, [each.seat for each in dealt if each.straddles], options.big_blind_ante)


def next_dealer(state: PokerState) -> Player | None:
    """Who would have the next button, or act last if it is dead. Nobody, while there are too few to play."""
    return _line_up(state)[1][-1] if len(willing(state)) > 1 else None


def _line_up(state: PokerState) -> tuple[Positions, list[Player], list[Seat]]:
    """With those who are dealt in, from the button's left, and the seats of those among them who must post."""
    ready = willing(state)
    if state.positions is None or sum(not each.owes_blind for each in ready) < 2:  # nobody waits where no game runs
        positions, dealt, newcomers = _afresh(state.positions, [each.seat for each in ready]), ready, []
    else:
        positions, dealt = _moved_on(state.positions, ready)
        newcomers = [each.seat for each in dealt if each.owes_blind and not state.options.tournament]
    dealt = sorted(dealt, key=lambda each: _distance(positions.button, each.seat))
    return positions, dealt, [each.seat for each in dealt if each.seat in newcomers]


def _distance(start: Seat, seat: Seat) -> int:
    """Clockwise, from 1 for the next seat to a whole round for `start` itself."""
    return (seat - start - 1) % MOST_PLAYERS + 1


def _left_of(seat: Seat, seats: Collection[Seat]) -> Seat:
    return min(seats, key=lambda other: _distance(seat, other))


def _right_of(seat: Seat, seats: Collection[Seat]) -> Seat:
    return min(seats, key=lambda other: _distance(other, seat))


def _behind(big_blind: Seat, seats: Collection[Seat]) -> Positions:
    small_blind = _right_of(big_blind, seats)
    return Positions(small_blind if len(seats) == 2 else _right_of(small_blind, seats), small_blind, big_blind)


def _afresh(last: Positions | None, seats: Sequence[Seat]) -> Positions:
    """A table's first button is at its lowest seat."""
    return _behind(_left_of(last.big_blind, seats) if last else seats[min(2, len(seats) - 1)], seats)


def _moved_on(last: Positions, ready: Sequence[Player]) -> tuple[Positions, list[Player]]:
    """The big blind moves on one player, and the small blind and button follow in its steps, taken or not."""
    big_blind = _left_of(last.big_blind, [each.seat for each in ready])
    button, small_blind = last.small_blind, last.big_blind

    def is_dealt(him: Player) -> bool:
        in_the_way = _distance(button - 1, him.seat) <= _distance(button - 1, small_blind)
        return not him.owes_blind or him.seat == big_blind or (him.posts and not in_the_way)

    dealt = [each for each in ready if is_dealt(each)]
    seats = [each.seat for each in dealt]
    if len(seats) == 2:
        return _behind(big_blind, seats), dealt
    if _distance(button, _left_of(button, seats)) < _distance(button, small_blind):
        button = _right_of(small_blind, seats)
    return Positions(button, small_blind, big_blind), dealt


def _passed(state: PokerState, positions: Positions, him: Player) -> bool:
    """Whether he would have had a blind, had he been playing."""
    if state.positions is None or state.options.tournament:
        return False
    last = state.positions.big_blind
    return him.seat == last or _distance(last, him.seat) < _distance(last, positions.big_blind)


def _posts(
    start: events.HandStarted, newcomers: Collection[Seat], straddlers: Collection[Seat], big_blind_ante: bool
) -> Iterator[events.Posted]:
    terms, positions = start.terms, start.positions
    chips = {stack.seat: stack.chips for stack in start.stacks}
    antes = [positions.big_blind] if big_blind_ante else list(chips)
    dues: list[tuple[Seat, events.Forced, int]] = [(seat, "ante", terms.ante) for seat in antes if terms.ante]
    if positions.small_blind in chips:
        dues.append((positions.small_blind, "small-blind", terms.small_blind))
    dues.append((positions.big_blind, "big-blind", terms.big_blind))
    dues += [(seat, "post", terms.big_blind) for seat in newcomers if seat != positions.big_blind]
    for seat, kind, due in dues:
        amount = min(due, chips[seat])
        chips[seat] -= amount
        yield events.Posted(seat, kind, amount, due)
    first, straddle = _left_of(positions.big_blind, chips), 2 * terms.big_blind
    if first in straddlers and first not in newcomers and len(chips) > 2 and chips[first] > straddle:
        yield events.Posted(first, "straddle", straddle, straddle)
