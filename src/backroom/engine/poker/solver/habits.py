"""Three ways in which people stray from equilibrium. The solver takes part of an opponent's range to follow each."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from backroom.core.native.arrays import Floats

Habit = Callable[[Floats, Floats, Floats], tuple[Floats, Floats]]
"""How often he stays in against a bet, and how often he bets or raises if he stays.

It is given his hand's strength among all hands, from 0 to 1, the pot odds, and the bets and raises so far.
"""


def _above(strength: Floats, line: NDArray[np.floating] | float, vagueness: float) -> Floats:
    share: Floats = 1 / (1 + np.exp((line - strength) / vagueness))
    return share


def _betting_its_hand(strength: Floats, raises: Floats) -> Floats:
    betting, raising = 0.05 + 0.7 * _above(strength, 0.68, 0.05), 0.005 + 0.5 * _above(strength, 0.93, 0.02)
    return np.where(raises, raising, betting)


def plain(strength: Floats, odds: Floats, raises: Floats) -> tuple[Floats, Floats]:
    """He looks only at his own cards: bets good ones, calls with fair ones, raises with the best, and seldom bluffs."""
    return _above(strength, 0.38 + 0.5 * odds, 0.04), _betting_its_hand(strength, raises)


def wary(strength: Floats, odds: Floats, raises: Floats) -> tuple[Floats, Floats]:
    """He bets more freely, but believes what another's bet says, and a raise still more."""
    staying = _above(strength, 0.37 + 0.65 * odds + 0.1 * np.minimum(raises, 3), 0.04)
    return staying, np.maximum(_betting_its_hand(strength, raises), 0.3 * (raises == 0))


def erratic(strength: Floats, odds: Floats, raises: Floats) -> tuple[Floats, Floats]:
    """He may do anything with any cards."""
    return np.full_like(strength, 0.7), np.where(raises, 0.3, 0.6)


HABITS: tuple[Habit, ...] = (plain, wary, erratic)
