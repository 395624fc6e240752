"""What a good partner does not do, unless it clearly pays.

A search with open cards finds many plays equal that are not equal to a person across the table. So each lapse has a
price in points, which the play must be seen to earn.
"""

from collections.abc import Callable

from backroom.bots.euchre.reading import Reading
from backroom.games.cards.card import Card
from backroom.games.euchre.choices import DEFEND_ALONE
from backroom.games.euchre.scoring import TRICKS, makers_gain
from backroom.games.euchre.seats import team_of
from backroom.games.euchre.view import EuchreView


def takes_partners_sure_trick(reading: Reading, card: Card) -> bool:
    best = reading.best
    return best is not None and reading.partner_is_winning and reading.is_sure(best.card) and reading.takes_over(card)


def trumps_partners_high_card(reading: Reading, card: Card) -> bool:
    """It is not sure, since it may yet be trumped."""
    best = reading.best
    if best is None or not reading.partner_is_winning or reading.is_trump(best.card):
        return False
    return reading.is_trump(card) and reading.is_highest_left(best.card)


def wastes_a_high_card(reading: Reading, card: Card) -> bool:
    """A lower card of its suit would do as much for this trick, or a plain card would for a trump that cannot win."""
    cheaper = [other for other in reading.cards if reading.cost(other) < reading.cost(card)]
    same_suit = [other for other in cheaper if reading.suit(other) == reading.suit(card)]
    if reading.deal.phase == "discard" or not reading.takes_over(card):
        return bool(cheaper if reading.is_trump(card) else same_suit)
    return reading.best is not None and any(reading.takes_over(other) and reading.is_sure(other) for other in same_suit)


def leads_trump_into_the_makers(reading: Reading, card: Card) -> bool:
    return _leads_trump(reading, card) and reading.is_defending


def draws_only_partners_trumps(reading: Reading, card: Card) -> bool:
    if not _leads_trump(reading, card) or any(map(reading.may_hold_trump, reading.opponents)):
        return False
    return reading.may_hold_trump(reading.partner)


def _leads_trump(reading: Reading, card: Card) -> bool:
    return reading.deal.phase == "play" and reading.best is None and reading.is_trump(card)


_PRICES: dict[Callable[[Reading, Card], bool], float] = {
    takes_partners_sure_trick: 0.15,
    trumps_partners_high_card: 0.04,
    wastes_a_high_card: 0.15,
    leads_trump_into_the_makers: 0.04,
    draws_only_partners_trumps: 0.08,
}


def price_of_lapses(reading: Reading, card: Card) -> float:
    return sum(price for lapse, price in _PRICES.items() if lapse(reading, card))


def goes_alone_for_nothing(view: EuchreView, choice: str) -> bool:
    """Whether it sends partner away, though whatever it could win with him would win the game too."""
    assert view.seat is not None
    needed, scoring = view.options.target - view.scores[team_of(view.seat)], view.options.scoring
    if choice == DEFEND_ALONE.id:
        return needed <= -makers_gain(scoring, 1, alone=True)
    return "-alone" in choice and all(
        min(needed, makers_gain(scoring, tricks, alone=True)) <= makers_gain(scoring, tricks, alone=False)
        for tricks in range(TRICKS + 1)
    )
