"""What a game says about chips, which are whole hundredths. The room moves them in its ledger at a stakes table.

Chips reach a table as a `Sitter`'s buy-in or by the events here, and leave it only by the events here. A game
that is over must have paid out all that it holds.
"""

import re
from typing import Annotated

from msgspec import Meta

from backroom.core.errors import BadInput
from backroom.core.events import Event, Participant
from backroom.core.records import Record

CHIP = 100
MOST_CHIPS = 10**7 * CHIP  # in one buy-in, grant or cap
_BASIS = 10_000

Chips = Annotated[int, Meta(ge=0, le=MOST_CHIPS)]


def chips_text(amount: int) -> str:
    return f"{'-' if amount < 0 else ''}{abs(amount) // CHIP:,}.{abs(amount) % CHIP:02}"


def read_chips(text: str) -> int:
    """As people write an amount: 12, 12.5 or 1,200.50."""
    match = re.fullmatch(r"([0-9]{1,3}(?:,[0-9]{3}){1,3}|[0-9]{1,12})(?:\.([0-9]{1,2}))?", text.strip())
    if match is None:
        raise BadInput(f"An amount of chips looks like 200 or 12.50, not {text[:40]!r}.")
    return int(match[1].replace(",", "")) * CHIP + int((match[2] or "").ljust(2, "0"))


class BuyIn(Record):
    """What one may sit down with."""

    least: int
    usual: int
    most: int

    def read(self, asked: int | None) -> int:
        if asked is None:
            return self.usual
        if not self.least <= asked <= self.most:
            allowed = " to ".join(chips_text(each) for each in sorted({self.least, self.most}))
            raise BadInput(f"The buy-in here is {allowed}, not {chips_text(asked)}.")
        return asked


class Rake(Record):
    basis_points: Annotated[int, Meta(ge=0, le=_BASIS // 5)] = 0  # hundredths of one per cent
    caps: Annotated[tuple[Chips, ...], Meta(min_length=1, max_length=8)] = (0,)  # for 2 players, 3, and so on

    def take(self, amount: int, players: int = 2) -> int:
        """Rounded down. The last cap serves for any more players."""
        return min(amount * self.basis_points // _BASIS, self.caps[min(max(players - 2, 0), len(self.caps) - 1)])


class RakeSchedule(Record):
    low_limit: Rake = Rake(500, (100,))  # limit poker with bets up to 1/2
    high_limit: Rake = Rake(500, (100, 100, 200, 200, 300))
    big_bet: Rake = Rake(500, (100, 200, 300, 300, 400))  # no-limit and pot-limit
    tables: Rake = Rake(500, (1000,))


NO_RAKE = RakeSchedule(Rake(), Rake(), Rake(), Rake())


class ToppedUp(Event):
    """From a participant's account to the table. If he has too little, the whole action is refused."""

    participant: Participant
    amount: int


class CashedOut(Event):
    """From the table to a participant's account: his stack as he leaves, or a prize."""

    participant: Participant
    amount: int


class Raked(Event):
    amount: int


class HousePaid(Event):
    """From the house to the table, where the house is the opponent. What the house wins is negative."""

    amount: int
