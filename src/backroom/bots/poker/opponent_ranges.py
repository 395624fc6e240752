"""The range of hands that each opponent's betting suggests. Nothing is remembered from one hand to the next."""

from collections.abc import Sequence

import numpy as np

from backroom.engine.poker.ranges import Field, Weights
from backroom.games.poker.deal import Deal, Entrant
from backroom.games.poker.events import Acted
from backroom.games.poker.variants import CARDS_ON_BOARD, Seat

_OPENING = (0.3, 0.6, 0.45, 0.3, 0.23, 0.19, 0.16, 0.14, 0.12)  # by the players yet to act
_OPENING_HEADS_UP = 0.85
_SHORT_STACK = 12  # big blinds
# The part of all players who raise with anything. In limit it costs little to find out.
_MANIACS = {"limit": 0.1, "pot-limit": 0.02, "no-limit": 0.02}
_WILD_SIZE, _WILD_WHEN_SOUND = 10, 0.01  # a deep bet of so many pots, and how often a sound player's is one
_VAGUENESS = 0.06  # of the line between the hands that make a move and those that do not


def players_behind(deal: Deal, seat: Seat) -> int:
    """Who acts after him in the first orbit before the flop."""
    last = deal.positions.big_blind if deal.straddler is None else deal.straddler
    return (deal.seats.index(last) - deal.seats.index(seat)) % len(deal.seats)


def opening_share(deal: Deal, seat: Seat) -> float:
    """The part of all hands that is worth the first raise from his position."""
    behind = players_behind(deal, seat)
    return _OPENING_HEADS_UP if behind and len(deal.seats) == 2 else _OPENING[min(behind, len(_OPENING) - 1)]


def is_short(deal: Deal, chips: int) -> bool:
    return chips <= _SHORT_STACK * deal.terms.big_blind


def read_range(field: Field, deal: Deal, seat: Seat) -> Weights:
    """Each move makes the hands that would have made it likelier, and the players too: he may be a maniac."""
    weights, maniac, raises, street = field.any_hand(), _MANIACS[deal.terms.betting], 0, "preflop"
    for act in deal.actions:
        if act.street != street:
            raises, street = 0, act.street
        if act.seat == seat:
            weights = weights * likelihood(deal, act, raises, field.standings(weights, CARDS_ON_BOARD[act.street]))
            as_maniac = maniac * (0.9 if act.move in ("bet", "raise") else 0.02 if act.move == "check" else 0.3)
            as_sound = (1 - maniac) * weights.sum() * (_WILD_WHEN_SOUND if _is_wild(deal, act) else 1)
            maniac = as_maniac / (as_maniac + as_sound)
            weights /= weights.sum()
        raises += act.move in ("bet", "raise")
    return (1 - maniac) * weights + maniac * field.any_hand()


def likely_rivals(deal: Deal, him: Entrant) -> list[Entrant]:
    """Those who will probably see the next card: before the flop, most who have yet to act will fold."""
    opponents, acted = [each for each in deal.live if each.seat != him.seat], {act.seat for act in deal.actions}
    return [each for each in opponents if each.seat in acted or not each.stack] or opponents[:1]


def edge_when_called(field: Field, deal: Deal, ranges: Sequence[Weights], size: float, boards: int) -> float:
    """The player's equity beyond a fair share, against the hands that would call a bet of so much of the pot."""
    calling = [each * _best(field.standings(each, len(deal.board)), 1 / (1 + size), 0.03) for each in ranges[:3]]
    fair = 1 / (len(calling) + 1)
    return (field.equity(calling, boards) - fair) / (2 * fair)


def _is_wild(deal: Deal, act: Acted) -> bool:
    return act.paid > _WILD_SIZE * act.pot and not is_short(deal, act.bet)


def likelihood(deal: Deal, act: Acted, raises: int, standings: Weights) -> Weights:
    """How likely each hand was to make the move, after so many bets and raises in its round."""
    size = act.paid / max(act.pot, 1)
    if act.move == "check":
        return 1 - 0.55 * _best(standings, 0.25, 0)
    if act.move == "call":
        return _best(standings, min(0.85, 1 / (1 + size)), 0.05) * (1 - 0.5 * _best(standings, 0.1, 0))
    if act.street == "preflop" and not raises:
        big = act.bet > 5 * deal.terms.big_blind and not is_short(deal, act.bet)
        return _best(standings, opening_share(deal, act.seat) * (0.4 if big else 1), 0.03)
    share = (0.2 if raises else 0.45) / (0.7 + 0.5 * min(size, 3))
    return _best(standings, share, 0.04 if raises else 0.14)


def _best(standings: Weights, share: float, otherwise: float) -> Weights:
    """About 1 for the best `share` of the hands, and `otherwise` for the rest, which are bluffs and whims."""
    odds_against: Weights = np.exp((1 - share - standings) / _VAGUENESS)
    return otherwise + (1 - otherwise) / (1 + odds_against)
