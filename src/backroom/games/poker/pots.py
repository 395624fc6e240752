"""The main pot and the side pots, the rake that comes out of them, and how chips are shared."""

from collections.abc import Sequence

from backroom.core.records import Record
from backroom.games.poker.deal import Deal, Entrant
from backroom.games.poker.variants import Seat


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
