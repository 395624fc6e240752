"""A sit-and-go's rising blinds: every few hands, or by the clock and with breaks."""

from collections.abc import Iterator

from backroom.core.events import Event
from backroom.core.prompts import Timer
from backroom.games.poker import events
from backroom.games.poker.options import PokerOptions
from backroom.games.poker.state import PokerState

_TOP_LEVEL = 30  # where one blind is more than all the chips


def level_by_hands(options: PokerOptions, hands_counted: int) -> int:
    """From 0, where a ring game stays."""
    return min(hands_counted // options.level_hands, _TOP_LEVEL) if options.tournament else 0


def level_of(state: PokerState) -> int:
    """From 0. By the clock it may rise during a hand, which keeps the blinds that it began with."""
    return state.level if state.options.levels else level_by_hands(state.options, state.hands_counted)


def terms_at(state: PokerState, level: int) -> events.Terms:
    """With no schedule, the blinds and ante go up as 1, 1½, 2, 3, 4, 6, 8 and so on."""
    options = state.options
    if levels := options.levels:
        chosen = levels[min(level, len(levels) - 1)]
        small, big, ante = chosen.small_blind, chosen.big_blind, chosen.ante
    else:
        halves = (2 + level % 2) << level // 2
        first = options.small_blind or options.big_blind // 2, options.big_blind, options.ante
        small, big, ante = (amount * halves // 2 for amount in first)
    big_bet = 2 * big if options.betting == "limit" else big
    return events.Terms(state.variant, options.betting, small, big, ante, big, big_bet)


def timer(state: PokerState) -> Timer | None:
    """No time runs in the last level, nor while a break waits for the end of a hand."""
    levels = state.options.levels
    if state.ending or state.level >= len(levels) - 1 or state.in_break == "due":
        return None
    if state.in_break:
        return Timer(f"break-{state.level + 1}", levels[state.level].break_after)
    return Timer(f"level-{state.level + 1}", levels[state.level].seconds)


def time_is_up(state: PokerState) -> Event:
    has_break = state.options.levels[state.level].break_after and not state.in_break
    return events.BreakDue() if has_break else _next_level(state)


def between_hands(state: PokerState) -> Iterator[Event]:
    """Begins a break that is due, or ends one early once everybody is ready."""
    if state.in_break == "due":
        yield events.BreakBegan(state.options.levels[state.level].break_after)
    elif state.in_break and not any(each.asked for each in state.players):
        yield _next_level(state)


def _next_level(state: PokerState) -> events.LevelBegan:
    return events.LevelBegan(state.level + 2, terms_at(state, state.level + 1))
