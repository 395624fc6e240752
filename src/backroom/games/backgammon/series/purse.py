"""The chips at a table with a stake. A player's stack, as a game begins, is what he has put up for it."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Self

from msgspec.structs import replace

from backroom.core.events import Event, Joined, Participant
from backroom.core.records import Record
from backroom.core.stakes import CashedOut, Rake


class Debt(Record):
    payer: Participant
    payee: Participant
    points: int


class ChipsPaid(Event):
    """The debts of a money game or a match are settled."""

    gains: tuple[int, ...]  # by participant, after the rake
    rakes: tuple[int, ...]


class Purse(Record):
    stake: int  # for a point, or for the match
    rake: Rake
    stacks: tuple[int, ...]  # by participant
    winnings: tuple[int, ...]
    debts: tuple[Debt, ...] = ()

    def evolve(self, event: Event, debts: Iterable[Debt]) -> Self:
        match event:
            case Joined():
                return replace(self, stacks=(*self.stacks, event.sitter.buy_in), winnings=(*self.winnings, 0))
            case ChipsPaid():
                stacks, winnings = _plus(self.stacks, event.gains), _plus(self.winnings, event.gains)
                return replace(self, stacks=stacks, winnings=winnings, debts=())
            case CashedOut():
                taken = [-event.amount if each == event.participant else 0 for each in range(len(self.stacks))]
                return replace(self, stacks=_plus(self.stacks, taken))
        return replace(self, debts=(*self.debts, *debts))

    def has_debts_with(self, participant: Participant) -> bool:
        return any(participant in (debt.payer, debt.payee) for debt in self.debts)

    def cost_to(self, participant: Participant, debts: Iterable[Debt]) -> int:
        """What these further debts would take from his stack, as things stand."""
        owing = replace(self, debts=(*self.debts, *debts))
        return self.payment().gains[participant] - owing.payment().gains[participant]

    def payment(self) -> ChipsPaid:
        gains, claims = [0] * len(self.stacks), self._claims()
        while claims:
            # One who is both owed and owing, as a box can be, collects before he pays.
            payer = min(claims, key=lambda one: any(one in payees for payees in claims.values()))
            owed = claims.pop(payer)
            paid = _in_proportion(list(owed.values()), self.stacks[payer] + gains[payer])
            for payee, amount in zip(owed, paid, strict=True):
                gains[payer] -= amount
                gains[payee] += amount
        rakes = tuple(self.rake.take(max(gain, 0)) for gain in gains)
        return ChipsPaid(_plus(gains, [-rake for rake in rakes]), rakes)

    def _claims(self) -> dict[Participant, dict[Participant, int]]:
        """By payer and payee. Nobody can claim more from one opponent than he put up himself."""
        points: Counter[tuple[Participant, Participant]] = Counter()
        for debt in self.debts:
            points[debt.payer, debt.payee] += debt.points
            points[debt.payee, debt.payer] -= debt.points
        claims: dict[Participant, dict[Participant, int]] = {}
        for (payer, payee), net in sorted((+points).items()):
            claims.setdefault(payer, {})[payee] = min(net * self.stake, self.stacks[payee])
        return claims


def _in_proportion(owed: Sequence[int], means: int) -> Sequence[int]:
    """What each gets of too little. The odd hundredths go one each to the first."""
    if sum(owed) <= means:
        return owed
    shares = [amount * means // sum(owed) for amount in owed]
    odd = means - sum(shares)
    return [share + (place < odd) for place, share in enumerate(shares)]


def _plus(amounts: Sequence[int], others: Sequence[int]) -> tuple[int, ...]:
    return tuple(amount + other for amount, other in zip(amounts, others, strict=True))
