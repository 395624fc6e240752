"""A player's holds beside perfect play, with the luck left out."""

from collections.abc import Sequence

from backroom.core.records import Record
from backroom.engine.videopoker.odds import odds_of
from backroom.engine.videopoker.values import value_holds
from backroom.games.cards.card import Card
from backroom.games.videopoker.events import CardsDrawn
from backroom.games.videopoker.lines import MOST_COINS
from backroom.games.videopoker.machines import Machine
from backroom.games.videopoker.pay_table import PayTable


class WrongHold(Record):
    number: int  # of the hand
    held: tuple[Card, ...]
    best: tuple[Card, ...]
    cost: float  # in coins, on average


class HoldsReport(Record):
    """The sums are in coins, so reports add up. A player's own return is `(perfect - cost) / bet`."""

    through: int  # the last `seq` that it covers
    best_return: float  # the machine's, at five coins, in per cent
    hands: int
    bet: int
    won: int
    perfect: float  # what perfect play returns on such bets in the long run
    cost: float
    mistakes: list[WrongHold]


def mistake_in(machine: Machine, drawn: CardsDrawn) -> WrongHold | None:
    holds = value_holds(PayTable.of(machine, drawn.coins), drawn.dealt)
    made = next(hold for hold in holds if hold.cards == drawn.held)
    cost = (holds[0].value - made.value) * drawn.coins
    return WrongHold(drawn.number, drawn.held, holds[0].cards, cost) if cost else None


def report_on(machine: Machine, hands: Sequence[CardsDrawn], through: int) -> HoldsReport:
    mistakes = [mistake for drawn in hands if (mistake := mistake_in(machine, drawn))]
    return HoldsReport(
        through=through,
        best_return=100 * _perfect_return(machine, MOST_COINS),
        hands=len(hands),
        bet=sum(drawn.coins for drawn in hands),
        won=sum(drawn.won for drawn in hands),
        perfect=sum(drawn.coins * _perfect_return(machine, drawn.coins) for drawn in hands),
        cost=sum(mistake.cost for mistake in mistakes),
        mistakes=mistakes,
    )


def _perfect_return(machine: Machine, coins: int) -> float:
    """Every bet short of the largest pays alike, so one analysis serves for them all."""
    return odds_of(PayTable.of(machine, coins if coins == MOST_COINS else 1)).percent / 100
