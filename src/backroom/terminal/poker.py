"""Poker in the terminal."""

from collections.abc import Sequence

from backroom.core.events import Event
from backroom.core.prompts import Answer, Prompt
from backroom.core.stakes import Raked, ToppedUp, chips_text, read_chips
from backroom.games.poker import events
from backroom.games.poker.deal import Deal, Entrant
from backroom.games.poker.variants import VARIANTS
from backroom.games.poker.view import PokerView, Reading
from backroom.terminal.screen import Screen, faces

_PAST = {"fold": "folded", "check": "checked", "call": "called {paid}", "bet": "bet {bet}", "raise": "raised to {bet}"}
_FORCED = {
    "small-blind": "the small blind",
    "big-blind": "the big blind",
    "post": "a big blind",
    "straddle": "a straddle",
}
_HALVES = {"whole": "", "high": "the high half of ", "low": "the low half of "}

_BOARDS = ("", " on the first board", " on the second board")


def _named(reading: Reading) -> str:
    return reading.high.name + (f"; {reading.low.name}" if reading.low else "")


def _row(deal: Deal, him: Entrant, names: Sequence[str]) -> str:
    standing = "folded" if him.folded else f"bet {chips_text(him.bet)}" if him.bet else ""
    notes = [standing, "" if him.stack else "all in", "button" if him.seat == deal.positions.button else ""]
    return f"  {names[him.participant]:<6}{chips_text(him.stack):>10}  {', '.join(filter(None, notes))}".rstrip()


def _blinds(terms: events.Terms) -> str:
    ante = f", ante {chips_text(terms.ante)}" if terms.ante else ""
    return f"{chips_text(terms.small_blind)}/{chips_text(terms.big_blind)}{ante}"


def _draw(view: PokerView, names: Sequence[str]) -> str:
    deal = view.deal
    if deal is None or deal.outcome or view.reading is None:
        return "Stacks: " + ", ".join(f"{names[each.participant]} {chips_text(each.stack)}" for each in view.players)
    lines = [_row(deal, each, names) for each in deal.entrants]
    lines.append(f"Pot: {chips_text(deal.pot)}." + (f"  Board: {faces(deal.board)}." if deal.board else ""))
    lines.append(f"Your hand: {faces(view.hand)} ({_named(view.reading)}).")
    return "\n".join(lines)


def _narrate(event: Event, view: PokerView, names: Sequence[str]) -> str | None:
    players = {each.seat: names[each.participant] for each in view.deal.entrants} if view.deal else {}
    match event:
        case events.HandStarted():
            game = f" {view.variant.name}." if view.options.dealers_choice else ""
            return f"\nHand {event.number}.{game} Blinds {_blinds(event.terms)}."
        case events.Posted() if event.kind in _FORCED:
            return f"{players[event.seat]} posted {_FORCED[event.kind]}."
        case events.Acted():
            move = _PAST[event.move].format(paid=chips_text(event.paid), bet=chips_text(event.bet))
            return f"{players[event.seat]} {move}{', all in' if event.all_in else ''}."
        case events.BoardDealt():
            return f"{event.street.capitalize()}: {faces(event.cards)}"
        case events.CardsShown():
            reading = next(each for each in view.shown if each.seat == event.seat)
            return f"{players[event.seat]} showed {faces(event.cards)} ({_named(reading)})."
        case events.Mucked():
            return f"{players[event.seat]} mucked."
        case events.EquitiesFigured():
            return "Equity: " + ", ".join(f"{players[each.seat]} {each.share:.0%}" for each in event.equities)
        case events.PotAwarded():
            pot = _HALVES[event.half] + (f"side pot {event.pot}" if event.pot else "the pot")
            pot += _BOARDS[event.run]
            return "\n".join(f"{players[each.seat]} won {chips_text(each.amount)} from {pot}." for each in event.shares)
        case Raked():
            return f"The rake was {chips_text(event.amount)}."
        case ToppedUp() if not view.tournament:
            return f"{names[event.participant]} added {chips_text(event.amount)}."
        case events.Placed():
            return f"{names[event.participant]} took place {event.place}, for {chips_text(event.prize)}."
        case events.RunsChosen():
            return f"{players[event.seat]} chose to run it {'twice' if event.twice else 'once'}."
        case events.SecondBoardDealt():
            return f"Second {event.street}: {faces(event.cards)}"
        case events.StraddlingChosen():
            return f"{names[event.participant]} will {'straddle' if event.straddles else 'not straddle'} from now on."
        case events.GameChosen():
            return f"{names[event.participant]} chose {VARIANTS[event.variant].name}."
        case events.LevelBegan():
            return f"Level {event.level}: the blinds are {_blinds(event.terms)} from the next hand."
        case events.BreakDue() if view.street:
            return "There is a break after this hand."
        case events.BreakBegan():
            return f"A break of {event.seconds // 60}:{event.seconds % 60:02} has begun. It ends when you are ready."
        case events.Rebought():
            return f"{names[event.participant]} rebought, for a stack of {chips_text(event.chips)}."
    return None


def _read(text: str, view: PokerView, prompt: Prompt) -> Answer | None:
    """The words of the table: `f`, `c`, `bet 5`, `raise to 12.50`, `half`, `pot` and `all in`."""
    if prompt.kind != "bet":
        return None
    sizes = view.sizes
    match text.lower().replace("-", " ").split():
        case ["f"]:
            return Answer("fold")
        case ["c"]:
            return Answer("call" if view.to_call else "check")
        case ["all", "in"] if sizes is None:
            return Answer("call")
        case ["all", "in"] if sizes and sizes.all_in:
            return Answer("raise", sizes.all_in)
        case ["half" | "pot" as size] if sizes:
            return Answer("raise", sizes.pot if size == "pot" else sizes.half_pot)
        case ["b" | "bet" | "r" | "raise"]:
            return Answer("raise", prompt.choices[-1].min)
        case ["b" | "bet" | "r" | "raise", amount] | ["raise", "to", amount]:
            return Answer("raise", read_chips(amount))
    return None


POKER_SCREEN = Screen(_draw, _narrate, _read)
