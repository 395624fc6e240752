"""The lines of a pay table, and which five cards make each."""

from collections import Counter
from collections.abc import Iterable

from backroom.core.records import Record
from backroom.games.cards.card import RANKS, Rank

HAND = 5
MOST_COINS = 5

_EVERY_RANK = "".join(RANKS)
_STRAIGHTS = tuple(frozenset(("A" + _EVERY_RANK)[low : low + HAND]) for low in range(10))


class Pattern:
    """All that matters of five cards, but for whether they are of one suit."""

    def __init__(self, naturals: Iterable[Rank]) -> None:
        """The ranks of the cards that are not wild."""
        self.counts = Counter(naturals)
        self.wilds = HAND - self.counts.total()
        all_differ = len(self.counts) + self.wilds == HAND
        self.straights = [ranks for ranks in _STRAIGHTS if ranks.issuperset(self.counts)] if all_differ else []


class Line(Record):
    """A winning hand. It must meet every condition that is given."""

    key: str
    name: str
    pay: int  # for each coin
    pay_at_five: int | None = None  # for each coin, where five coins earn a bonus
    alike: int = 0  # cards of one rank
    and_pair: bool = False  # and two of another
    straight: bool = False
    flush: bool = False
    of: str = _EVERY_RANK  # the ranks that may be alike, or in the straight
    kickers: str = _EVERY_RANK  # the ranks that the other cards may have
    wilds: int | None = None  # exactly so many

    def pay_for(self, coins: int) -> int:
        """For each coin."""
        return self.pay_at_five if coins == MOST_COINS and self.pay_at_five is not None else self.pay

    def is_made_by(self, pattern: Pattern, suited: bool) -> bool:
        if (self.flush and not suited) or self.wilds not in (None, pattern.wilds):
            return False
        if self.straight:
            return any(ranks.issubset(self.of) for ranks in pattern.straights)
        if not self.alike:
            return True
        for rank, count in pattern.counts.items():
            spare_wilds = pattern.wilds - max(0, self.alike - count)
            if spare_wilds >= 0 and rank in self.of and self._fits_beside(rank, pattern, spare_wilds):
                return True
        return pattern.wilds >= self.alike

    def _fits_beside(self, rank: Rank, pattern: Pattern, spare_wilds: int) -> bool:
        others = {other: count for other, count in pattern.counts.items() if other != rank}
        if self.and_pair and max(others.values(), default=0) + spare_wilds < 2:
            return False
        return all(other in self.kickers for other in others)
