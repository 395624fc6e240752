"""The classes of hand before the flop, and what each takes from each other."""

from collections.abc import Hashable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from backroom.core.native.arrays import Floats
from backroom.engine.poker.holdings import CARDS, COMBINATIONS, KIND_COUNT, KINDS
from backroom.engine.poker.solver.betting_tree import PAIRS
from backroom.games.poker.odds.strength import RANK_COUNT

EDGES = "edges"
"""With a depth, the matrix of wins less losses, as parts of half the pot."""

DEEPEST = 4
"""The depth where there is most betting to come. At 0 there is none, and the edges are exact."""

EVERY_KIND, MERGED = 176, 80  # widths

_MOST_HANDS = 23  # that one deck can deal, as a history may
_STRETCH = 0.3  # by which deep betting widens the gap between the better hand and the worse
_MERGED_SUITED, _MERGED_OFFSUIT = 39, 28
_ROWS, _COLUMNS = np.divmod(np.arange(KIND_COUNT), RANK_COUNT)


@dataclass(frozen=True)
class StartingClasses:
    classes: NDArray[np.uint8]  # of each hand
    strengths: Floats  # the part of all hands that each class is ahead of
    matrices: dict[Hashable, Floats]


@cache
def starting_equities() -> NDArray[np.float64]:
    """The share of the pot that the row's kind takes from the column's, all in."""
    stored = np.load(Path(__file__).with_name("starting-equities.npy")).astype(np.float64)
    return np.asarray((stored + 1 - stored.T) / 2)


@cache
def starting_classes(width: int) -> StartingClasses:
    equities, pairs, playing = starting_equities(), _free_pairs(), _playability()
    of_kind = np.arange(KIND_COUNT) if width == EVERY_KIND else _merged(equities, playing)
    members = np.eye(width)[of_kind]
    sizes = np.maximum(COMBINATIONS @ members, 1)

    def averaged(matrix: NDArray[np.float64]) -> Floats:
        summed = np.einsum("ka,kb->ab", members, np.einsum("kj,jb->kb", matrix * pairs, members))
        return np.asarray(summed / np.outer(sizes, sizes) / pairs.sum() * len(KINDS) ** 2, np.float32)

    matrices: dict[Hashable, Floats] = dict.fromkeys(((PAIRS, n) for n in range(_MOST_HANDS)), averaged(np.ones(1)))
    for depth in range(DEEPEST + 1):
        lead = (equities - 0.5) + depth / DEEPEST * (_STRETCH * (equities - 0.5) + playing[:, None] - playing)
        matrices[EDGES, depth] = averaged(2 * lead.T)
    strengths = (_standings(equities @ COMBINATIONS) * COMBINATIONS) @ members / sizes
    return StartingClasses(of_kind[KINDS].astype(np.uint8), strengths.astype(np.float32), matrices)


def _free_pairs() -> NDArray[np.float64]:
    """For each two kinds, the pairs of hands that share no card."""
    holding = np.zeros((KIND_COUNT, CARDS.max() + 1))
    np.add.at(holding, (KINDS[:, None], CARDS), 1)
    sharing = np.einsum("ac,bc->ab", holding, holding) - np.diag(COMBINATIONS)
    return np.asarray(np.outer(COMBINATIONS, COMBINATIONS) - sharing)


def _playability() -> NDArray[np.float64]:
    """The part of a deep pot that a kind takes beyond its equity. These are estimates, and not solved.

    Hands that flop draws, sets and top pairs get to the showdown; the rest often fold the better hand.
    """
    high, low = np.minimum(_ROWS, _COLUMNS), np.maximum(_ROWS, _COLUMNS)  # from 0 for an ace
    connected = np.clip(0.053 - 0.014 * (low - high), 0, 1) + 0.015 * ((high == 0) & (low >= 9))
    unpaired = 0.07 * (_ROWS < _COLUMNS) + connected + np.clip(0.06 - 0.008 * low, 0, 1)
    return np.where(high == low, 0.075 + 0.25 * 0.65**high, unpaired)


def _standings(scores: NDArray[np.float64]) -> NDArray[np.float64]:
    return np.asarray(((scores[:, None] > scores) @ COMBINATIONS + COMBINATIONS / 2) / len(KINDS))


def _merged(equities: NDArray[np.float64], playing: NDArray[np.float64]) -> NDArray[np.int64]:
    """Each pair is a class. Suited and offsuit kinds are merged apart, the weak ones most."""
    played = COMBINATIONS * (_standings(equities @ COMBINATIONS) > 0.7)
    scores, classes, first = equities @ played / played.sum() + playing / 2, _ROWS.copy(), RANK_COUNT
    for family, count in ((_ROWS < _COLUMNS, _MERGED_SUITED), (_ROWS > _COLUMNS, _MERGED_OFFSUIT)):
        places = np.argsort(np.argsort(-scores[family]))
        classes[family] = first + np.minimum(places, (count * (places / family.sum()) ** 0.6).astype(int))
        first += count
    return classes
