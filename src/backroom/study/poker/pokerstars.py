"""Writes a hand as the text that PokerStars writes, which tracking programs and forums read."""

import re
import zlib
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from datetime import datetime
from zoneinfo import ZoneInfo

from backroom.core.events import Event, Participant
from backroom.core.records import Record
from backroom.core.stakes import chips_text
from backroom.games.cards import Card
from backroom.games.poker import events
from backroom.games.poker.deal import Deal, Entrant
from backroom.games.poker.levels import level_by_hands
from backroom.games.poker.options import PokerOptions
from backroom.games.poker.variants import CARDS_ON_BOARD, Seat
from backroom.games.poker.view import read_hand
from backroom.study.poker.history import HandHistory

_GAMES = {"holdem": "Hold'em", "omaha": "Omaha", "omaha-hi-lo": "Omaha Hi/Lo"}
_POSTS = {
    "ante": "the ante",
    "small-blind": "small blind",
    "big-blind": "big blind",
    "post": "big blind",
    "straddle": "straddle",
}
_MOVES = {
    "fold": "folds",
    "check": "checks",
    "call": "calls {paid}",
    "bet": "bets {bet}",
    "raise": "raises {by} to {bet}",
}
_ALL_IN = " and is all-in"
_PUNCTUATION = re.compile(r"[\s\x00-\x1f\x7f:\[\]()*']+")  # with which a name could pass for a line of the hand

_ROMAN = ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")
_ROMAN_TENS = ("", "X", "XX", "XXX", "XL", "L", "LX")


class StarsTable(Record):
    """What stays the same from hand to hand."""

    title: str
    seats: int
    options: PokerOptions
    names: Mapping[Participant, str]  # from `distinct_names`


def distinct_names(sittings: Iterable[tuple[Participant, Hashable, str]]) -> dict[Participant, str]:
    """Trackers know a player only by his name. So whoever sat first keeps it, and a later namesake gets a number.

    Each sitting, in their order, comes with who it is and his name.
    """
    names, by_person, taken = {}, dict[Hashable, str](), dict[str, int]()
    for participant, person, name in sittings:
        if person not in by_person:
            name = plain = _plain(name) or "Player"
            while name in taken:
                taken[plain] += 1
                name = f"{plain} {taken[plain]}"
            by_person[person], taken[name] = name, 1
        names[participant] = by_person[person]
    return names


def write_stars(history: HandHistory, table: StarsTable, at: datetime) -> str:
    return "\n".join(_Hand(history, table).lines(at)) + "\n"


class _Hand:
    def __init__(self, history: HandHistory, table: StarsTable) -> None:
        self._history, self._table, self._deal = history, table, history.deal
        self._names = {each.seat: table.names[each.participant] for each in history.deal.entrants}
        self._runs = ("FIRST ", "SECOND ") if history.deal.second_board else ("",)

    def lines(self, at: datetime) -> Iterator[str]:
        deal, names = self._deal, self._names
        by_seat = sorted(deal.entrants, key=lambda each: each.seat)
        yield from self._heading(at)
        yield from (
            f"Seat {each.seat + 1}: {names[each.seat]} ({self._amount(each.began)} in chips)" for each in by_seat
        )
        yield from self._play()
        yield from (self._place(each) for each in self._history.places)
        yield "*** SUMMARY ***"
        yield f"Total pot {self._amount(deal.pot)} | Rake {self._amount(self._history.rake)}"
        if deal.second_board:
            yield "Hand was run twice"
        yield from (f"{run}Board {_cards(board)}" for run, board in zip(self._runs, deal.boards, strict=True) if board)
        yield from (
            f"Seat {each.seat + 1}: {names[each.seat]}{self._roles(each)} {self._fate(each)}" for each in by_seat
        )

    def _amount(self, chips: int) -> str:
        """A tournament's chips are not money."""
        return _figure(chips) if self._table.options.tournament else f"${_figure(chips)}"

    def _heading(self, at: datetime) -> Iterator[str]:
        deal, terms, options = self._deal, self._deal.terms, self._table.options
        game = f"{_GAMES[terms.variant]} {terms.betting.replace('-', ' ').title()}"
        bets = (terms.small_bet, terms.big_bet) if terms.betting == "limit" else (terms.small_blind, terms.big_blind)
        stakes, title = "/".join(map(self._amount, bets)), _plain(self._table.title)
        if options.tournament:
            tens, ones = divmod(deal.level or level_by_hands(options, deal.number - 1) + 1, 10)
            number, level = zlib.crc32(title.encode()), f"Level {_ROMAN_TENS[tens]}{_ROMAN[ones]} ({stakes})"
            game, title = f"Tournament #{number}, ${_figure(options.entry)}+$0 USD {game} - {level}", f"{number} 1"
        else:
            game = f"{game} ({stakes} USD)"
        # Trackers tell hands apart by number alone, so it is made from the time as well.
        hand, eastern = f"{int(at.timestamp())}{deal.number % 10_000:04}", at.astimezone(ZoneInfo("America/New_York"))
        yield f"PokerStars Hand #{hand}: {game} - {eastern:%Y/%m/%d %H:%M:%S} ET"
        yield f"Table '{title}' {self._table.seats}-max Seat #{deal.positions.button + 1} is the button"

    def _play(self) -> Iterator[str]:
        """Hands that were tabled before the river are listed at the showdown, as the format has it."""
        start, *rest = self._history.events
        assert isinstance(start, events.HandStarted)
        deal, betting, ending = Deal.begin(start), [], []
        for event in rest:
            if isinstance(event, events.CardsShown | events.Mucked | events.PotAwarded):
                ending.append(event)
            elif line := self._line(event, deal):
                betting.append(line)
            deal = deal.evolve(event)
        betting.insert(sum(isinstance(event, events.Posted) for event in rest), "*** HOLE CARDS ***")
        yield from betting
        for board, run in enumerate(self._runs):
            if len(deal.live) > 1:
                yield f"*** {run}SHOW DOWN ***"
            for event in ending:
                yield from self._at_the_end(event, board)

    def _line(self, event: Event, before: Deal) -> str | None:
        match event:
            case events.Posted():
                all_in = _ALL_IN if 0 < event.amount == before.at(event.seat).stack else ""
                return f"{self._names[event.seat]}: posts {_POSTS[event.kind]} {self._amount(event.amount)}{all_in}"
            case events.HoleCardsDealt():
                return f"Dealt to {self._names[event.seat]} {_cards(event.cards)}"
            case events.Acted():
                amounts = {"paid": event.paid, "bet": event.bet, "by": event.bet - before.price}
                move = _MOVES[event.move].format_map({name: self._amount(chips) for name, chips in amounts.items()})
                return f"{self._names[event.seat]}: {move}{_ALL_IN if event.all_in else ''}"
            case events.BetReturned():
                return f"Uncalled bet ({self._amount(event.amount)}) returned to {self._names[event.seat]}"
            case events.BoardDealt():
                return _street(self._runs[0] if before.runs else "", event, before.board)
            case events.SecondBoardDealt():
                return _street(self._runs[-1], event, before.boards[-1])
        return None

    def _at_the_end(self, event: events.CardsShown | events.Mucked | events.PotAwarded, board: int) -> list[str]:
        names = self._names
        if isinstance(event, events.CardsShown):
            return [
                f"{names[event.seat]}: shows {_cards(event.cards)} ({self._holding(event.seat, event.cards, board)})"
            ]
        if isinstance(event, events.Mucked):
            return [f"{names[event.seat]}: mucks hand"]
        if event.run not in (0, board + 1):
            return []
        side_pots = max(award.pot for award in self._deal.awards)
        side = f"side pot-{event.pot}" if side_pots > 1 else "side pot"
        pot = side if event.pot else "main pot" if side_pots else "pot"
        return [f"{names[share.seat]} collected {self._amount(share.amount)} from {pot}" for share in event.shares]

    def _place(self, placed: events.Placed) -> str:
        name, prize = self._table.names[placed.participant], f"${_figure(placed.prize)}"
        if placed.provisional:
            return f"{name} finished the tournament"
        if placed.place == 1:
            return f"{name} wins the tournament and receives {prize} - congratulations!"
        place = f"{placed.place}{ {2: 'nd', 3: 'rd'}.get(placed.place, 'th') }"
        return f"{name} finished the tournament in {place} place" + f" and received {prize}." * bool(placed.prize)

    def _holding(self, seat: Seat, cards: tuple[Card, ...], board: int) -> str:
        reading = read_hand(self._deal, seat, cards, board)
        return f"HI: {reading.high.name}; LO: {reading.low.name}" if reading.low else reading.high.name

    def _roles(self, him: Entrant) -> str:
        at = self._deal.positions
        roles = {"button": at.button, "small blind": at.small_blind, "big blind": at.big_blind}
        return "".join(f" ({role})" for role, seat in roles.items() if seat == him.seat)

    def _fate(self, him: Entrant) -> str:
        if him.folded:
            street = next(act.street for act in reversed(self._deal.actions) if act.seat == him.seat)
            return "folded before Flop" if street == "preflop" else f"folded on the {street.capitalize()}"
        if not him.shown or len(self._deal.live) == 1:
            return f"collected ({self._amount(him.won)})" if him.won else "mucked"
        outcomes = ", and ".join(self._outcome(him, board) for board in range(len(self._runs)))
        return f"showed {_cards(him.shown)} and {outcomes}"

    def _outcome(self, him: Entrant, board: int) -> str:
        shares = (share for award in self._deal.awards if award.run in (0, board + 1) for share in award.shares)
        won = sum(share.amount for share in shares if share.seat == him.seat)
        return f"{f'won ({self._amount(won)})' if won else 'lost'} with {self._holding(him.seat, him.shown, board)}"


def _street(run: str, dealt: events.BoardDealt | events.SecondBoardDealt, board: Sequence[Card]) -> str:
    earlier = board[: CARDS_ON_BOARD[dealt.street] - len(dealt.cards)]
    return f"*** {run}{dealt.street.upper()} *** {' '.join(map(_cards, filter(None, (earlier, dealt.cards))))}"


def _plain(text: str) -> str:
    """A name begins lines, so it must not begin as a spreadsheet's formula does."""
    return _PUNCTUATION.sub(" ", text).lstrip('=+-@" ').rstrip()


def _figure(chips: int) -> str:
    return chips_text(chips).replace(",", "").removesuffix(".00")


def _cards(cards: Sequence[Card]) -> str:
    return f"[{' '.join(cards)}]"
