"""The main pot and the side pots, the rake that comes out of them, and the showdown that awards them."""

from collections.abc import Iterator, Mapping, Sequence

from msgspec.structs import replace

from backroom.core.events import Event
from backroom.core.records import Record
from backroom.core.stakes import Raked
from backroom.games.cards import Card
from backroom.games.poker import events
from backroom.games.poker.deal import Deal, Entrant
from backroom.games.poker.ranking import Holding, high_and_low
from backroom.games.poker.variants import Seat

Holdings = dict[Seat, Holding]


class Pot(Record):
    amount: int
    seats: tuple[Seat, ...]  # who can win it, from the button's left


def pots_of(deal: Deal) -> list[Pot]:
    """The chips that have been gathered, the main pot first. What is above every live stake goes to the last."""
    live, total = deal.live, sum(each.ante + each.staked for each in deal.entrants)
    reaches = {each.seat: _reach(deal, each) if len(live) > 1 else total for each in live}
    levels = sorted(set(reaches.values()))
    pots, below = [], 0
    for level in levels:
        reach = total if level == levels[-1] else level
        if reach > below:
            pots.append(Pot(reach - below, tuple(seat for seat, his in reaches.items() if his >= level)))
        below = reach
    return pots


def rake_shares(pots: Sequence[Pot], rake: int) -> list[int]:
    """In proportion, with the remainder from the main pot, or from the next if that is too small."""
    total = sum(pot.amount for pot in pots)
    shares = [rake * pot.amount // total for pot in pots]
    for number, pot in enumerate(pots):
        shares[number] += min(rake - sum(shares), pot.amount - shares[number])
    return shares


def split(amount: int, ways: int) -> list[int]:
    """The odd chips go one each to the first."""
    each, odd = divmod(amount, ways)
    return [each + (place < odd) for place in range(ways)]


def _reach(deal: Deal, him: Entrant) -> int:
    """The most that he can win. Antes are dead money, and buy a part in no side pot."""
    if him.short_ante:
        return sum(min(each.ante, him.ante) for each in deal.entrants)
    return sum(each.ante + min(each.staked, him.staked) for each in deal.entrants)


def showing_order(deal: Deal) -> list[Entrant]:
    """From the last aggressor of the final round, or else from its first to act."""
    return [each for each in deal.round_from(deal.first_to_show) if not each.folded]


def is_beaten(deal: Deal, seat: Seat, cards: tuple[Card, ...]) -> bool:
    """Whether the hands shown so far leave him no share of any pot."""
    shown = {each.seat: each.shown for each in deal.live if each.shown}
    halves = _holdings(deal, {**shown, seat: cards}, deal.board)
    return not any(seat in _best(pot, holdings) for pot in pots_of(deal) for holdings in halves)


def settle(deal: Deal, rake: int = 0) -> list[Event]:
    """Takes the rake and awards the pots one by one, the last side pot first. Of two boards, each decides half."""
    pots, runs = pots_of(deal), len(deal.boards)
    shown = {each.seat: each.shown for each in deal.live if each.shown and len(deal.live) > 1}
    settled: list[Event] = [Raked(rake)] if rake else []
    for place, board in enumerate(deal.boards):
        highs, lows = _holdings(deal, shown, board)
        for number, taken in reversed(list(enumerate(rake_shares(pots, rake)))):
            part = Pot(split(pots[number].amount - taken, runs)[place], pots[number].seats)
            awards = _awards(deal, number, part, highs, lows)
            settled += (replace(each, run=place + 1) for each in awards) if runs > 1 else awards
    return settled


def end_hand(deal: Deal, rake: int = 0) -> events.HandEnded:
    stacks = tuple(events.Stack(each.participant, each.seat, each.stack) for each in deal.entrants)
    return events.HandEnded(deal.number, stacks, rake)


def _holdings(deal: Deal, hands: Mapping[Seat, tuple[Card, ...]], board: tuple[Card, ...]) -> tuple[Holdings, Holdings]:
    made = {seat: high_and_low(deal.variant, cards, board) for seat, cards in hands.items()}
    return {seat: high for seat, (high, _) in made.items()}, {seat: low for seat, (_, low) in made.items() if low}


def _best(pot: Pot, holdings: Holdings) -> Holdings:
    rivals = {seat: holdings[seat] for seat in pot.seats if seat in holdings}
    best = max((holding.strength for holding in rivals.values()), default=0)
    return {seat: holding for seat, holding in rivals.items() if holding.strength == best}


def _awards(deal: Deal, number: int, pot: Pot, highs: Holdings, lows: Holdings) -> Iterator[events.PotAwarded]:
    high, low = _best(pot, highs), _best(pot, lows)
    if not high:
        last_left = max(pot.seats, key=lambda seat: (*deal.mucked, seat).index(seat))
        yield events.PotAwarded(number, "whole", (events.Share(last_left, pot.amount),))
    elif low:
        for_high, for_low = split(pot.amount, 2)
        yield events.PotAwarded(number, "high", _shares(for_high, high))
        yield events.PotAwarded(number, "low", _shares(for_low, low))
    else:
        yield events.PotAwarded(number, "whole", _shares(pot.amount, high))


def _shares(amount: int, winners: Holdings) -> tuple[events.Share, ...]:
    parts = zip(winners.items(), split(amount, len(winners)), strict=True)
    return tuple(
        events.Share(seat, part, holding.name, holding.cards, holding.short_name) for (seat, holding), part in parts
    )
