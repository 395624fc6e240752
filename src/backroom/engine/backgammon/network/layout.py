"""The network's matrices, and the one flat array into which they are packed for play.

The first layer is blocks of 128 sums. A block's first 64 gate its other 64, `relu(a) * b`, and the products of all
blocks feed two layers of 64 and a softmax over the outcomes. Half the blocks see the features as well as the men.
One more block, with a linear output, is the rough network that prunes plays. A small head of its own says how many
backgammons are left under `triple=bar`.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numba.core.registry import cpu_target

from backroom.core.native.arrays import Floats, aligned
from backroom.core.native.simd import WIDE, Weights
from backroom.engine.backgammon.network.features import FEATURES
from backroom.engine.backgammon.network.inputs import SPARSE_ROWS
from backroom.engine.backgammon.outcomes import OUTCOMES

BLOCK = 2 * WIDE
MOST_BLOCKS = 16
ROUGH_WINS, ROUGH_GAMMONS_WON, ROUGH_GAMMONS_LOST, ROUGH_HEADS = range(4)
ON_BAR_BIAS = -2.0  # before its head has learnt anything, about one backgammon in eight has a man on the bar

# Places in the flat array. Each block is its first-layer rows followed by its part of the second layer.
SECOND_BIAS = 0
THIRD = SECOND_BIAS + WIDE
THIRD_BIAS = THIRD + WIDE * WIDE
OUTPUT = THIRD_BIAS + WIDE
ON_BAR = OUTPUT + OUTCOMES * WIDE
ROUGH_OUTPUT = ON_BAR + 2 * WIDE
ROUGH_BLOCK = ROUGH_OUTPUT + ROUGH_HEADS * WIDE
FIRST_BLOCK = ROUGH_BLOCK + SPARSE_ROWS * BLOCK
FEATURES_IN_BLOCK = SPARSE_ROWS * BLOCK
SECOND_IN_BLOCK = FEATURES_IN_BLOCK + FEATURES * BLOCK
BLOCK_SIZE = SECOND_IN_BLOCK + WIDE * WIDE


class Layers(NamedTuple):
    """Inputs by outputs, with any bias as the last row; the output layers are the other way round."""

    featured: Floats  # the sparse rows, then the features
    plain: Floats
    second: Floats
    third: Floats
    output: Floats
    rough: Floats
    rough_output: Floats
    on_bar: Floats  # for a win and for a loss: what `triple=bar` adds to the log odds of a backgammon against a gammon

    @classmethod
    def shapes(cls, blocks: int) -> list[tuple[int, int]]:
        half = blocks // 2 * BLOCK
        first = [(SPARSE_ROWS + FEATURES, half), (SPARSE_ROWS, half)]
        rest = [(blocks * WIDE + 1, WIDE), (WIDE + 1, WIDE), (OUTCOMES, WIDE)]
        return [*first, *rest, (SPARSE_ROWS, BLOCK), (ROUGH_HEADS, WIDE), (2, WIDE)]

    @property
    def blocks(self) -> int:
        return 2 * int(self.plain.shape[1]) // BLOCK


def pack(networks: Sequence[Layers]) -> Weights:
    """A row for each. They are float16 where the processor widens them as it loads: fetching is most of the work."""
    blocks = networks[0].blocks
    packed = aligned(np.float16 if _widens_halves() else np.float32, len(networks), FIRST_BLOCK + blocks * BLOCK_SIZE)
    for flat, layers in zip(packed, networks, strict=True):
        fixed = (layers.second[-1], layers.third, layers.output, layers.on_bar, layers.rough_output, layers.rough)
        flat[:FIRST_BLOCK] = np.concatenate([matrix.ravel() for matrix in fixed])
        firsts = [*np.hsplit(layers.featured, blocks // 2), *np.hsplit(layers.plain, blocks // 2)]
        seconds = np.vsplit(layers.second[:-1], blocks)
        for block, first, second in zip(flat[FIRST_BLOCK:].reshape(blocks, -1), firsts, seconds, strict=True):
            block[: first.size], block[SECOND_IN_BLOCK:] = first.ravel(), second.ravel()
    return packed.view(np.uint16) if packed.dtype == np.float16 else packed


def _widens_halves() -> bool:
    triple, _, features = cpu_target.target_context.codegen().magic_tuple()
    return triple.startswith(("aarch64", "arm64")) or "+f16c" in features
