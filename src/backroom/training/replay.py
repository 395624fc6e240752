"""The replay buffer: recent boards with their targets."""

import numpy as np

from backroom.core.native.arrays import Floats, Ints, floats
from backroom.core.native.simd import NARROW
from backroom.engine.backgammon.outcomes import OUTCOMES
from backroom.games.backgammon.kernel.generator import new_rows

CAPACITY = 1_000_000
LEAST_WINDOW = 16_384


class Replay:
    def __init__(self, random: np.random.Generator) -> None:
        self._boards, self._targets, self._random = new_rows(CAPACITY), floats(CAPACITY, NARROW), random
        self.added = 0

    def add(self, boards: Ints, targets: Floats) -> None:
        places = (self.added + np.arange(len(boards))) % CAPACITY
        chances = np.maximum(targets[:, :OUTCOMES], 0)  # a negative target makes the cross-entropy unbounded
        self._boards[places], self._targets[places] = boards, targets
        self._targets[places, :OUTCOMES] = chances / chances.sum(1, keepdims=True)
        self.added += len(boards)

    def sample(self, count: int, latest: int | None = None) -> tuple[Ints, Floats]:
        """By default from the latest quarter: early targets go stale quickly, and later ones slowly."""
        window = min(latest or LEAST_WINDOW + self.added // 4, self.added, CAPACITY)
        places = (self.added - 1 - self._random.integers(0, window, count)) % CAPACITY
        return self._boards[places], self._targets[places]
