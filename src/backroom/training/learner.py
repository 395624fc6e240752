"""A network that is being trained."""

import numpy as np

from backroom.core.native.arrays import Floats, Ints, floats
from backroom.core.native.simd import WIDE
from backroom.engine.backgammon.network.features import FEATURES
from backroom.engine.backgammon.network.forward import Network
from backroom.engine.backgammon.network.inputs import BIAS_ROW, SPARSE_ROWS, rows_in_use
from backroom.engine.backgammon.network.layout import BLOCK, Layers, pack
from backroom.games.backgammon.variants import Variant
from backroom.training.gradients import encode, gradients
from backroom.training.soap import Soap

BATCH = 2048
SHRINK = 0.03  # weight decay
STEADINESS = 0.01  # how fast the average that plays follows the weights that learn
GATE_BIAS = -0.4  # most gates start shut, and a shut gate costs nothing in the next layer


def untrained(blocks: int, random: np.random.Generator) -> Layers:
    shapes = Layers.shapes(blocks)
    spreads = (0.12, 0.12, shapes[2][0] ** -0.5, 0.1, 0.03, 0.12, 0.03, 0)
    layers = Layers(*(random.normal(0, s, shape).astype(np.float32) for shape, s in zip(shapes, spreads, strict=True)))
    for first in (layers.featured, layers.plain):
        first[BIAS_ROW].reshape(-1, 2, BLOCK // 2)[:, 0] += GATE_BIAS
    return layers


def widened(layers: Layers, blocks: int, random: np.random.Generator) -> Layers:
    """The same judge with more blocks. The new ones have no say until training gives them one."""
    added = untrained(blocks - layers.blocks, random)
    silent = np.zeros((added.blocks // 2 * WIDE, WIDE), np.float32)
    after_featured, after_plain = np.vsplit(layers.second[:-1], 2)
    return layers._replace(
        featured=np.hstack([layers.featured, added.featured]),
        plain=np.hstack([layers.plain, added.plain]),
        second=np.vstack([after_featured, silent, after_plain, silent, layers.second[-1:]]),
    )


class Learner:
    """Keeps only the rows that its variant uses, which makes each step much cheaper."""

    def __init__(self, variant: Variant, layers: Layers) -> None:
        sparse = rows_in_use(variant.flags, variant.has_waiting_men)
        featured, every = np.concatenate([sparse, SPARSE_ROWS + np.arange(FEATURES)]), slice(None)
        self._rows: list[Ints | slice] = [featured, sparse, every, every, every, sparse, every, every]
        self._column_of_row = np.searchsorted(sparse, np.arange(SPARSE_ROWS))
        self._rules, self._dense = variant.flags, floats(BATCH, len(featured))
        self._live = Layers(*(matrix[rows].copy() for matrix, rows in zip(layers, self._rows, strict=True)))
        self._steady = [matrix.copy() for matrix in self._live]
        self._optimisers = [Soap(matrix) for matrix in self._live]
        self._network = Network.over(pack([layers]))  # for its scratch space

    def layers(self) -> Layers:
        """The moving average of the weights, which plays better than the latest of them."""
        layers = Layers(*(np.zeros(shape, np.float32) for shape in Layers.shapes(self._live.blocks)))
        for matrix, rows, steady in zip(layers, self._rows, self._steady, strict=True):
            matrix[rows] = steady
        return layers

    def step(self, boards: Ints, targets: Floats, rate: float) -> float:
        """Learns from one batch, and returns its mean squared error in equity."""
        encode(self._network, self._rules, boards, self._column_of_row, self._dense)
        slopes, misfit = gradients(self._live, self._dense, targets)
        for optimiser, slope, steady in zip(self._optimisers, slopes, self._steady, strict=True):
            optimiser.step(slope, rate)
            optimiser.matrix *= 1 - rate * SHRINK
            steady += max(STEADINESS, 10 / (10 + optimiser.steps)) * (optimiser.matrix - steady)
        return misfit
