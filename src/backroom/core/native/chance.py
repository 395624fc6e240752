"""A fast generator (SplitMix64) for simulations. Its state is the first number of an array that the caller owns.

Dice that people play with come from the checkable source instead.
"""

import numpy as np

from backroom.core.native.arrays import Ints
from backroom.core.native.compiler import kernel

_GOLDEN = np.uint64(0x9E3779B97F4A7C15)
_FIRST_MIXER, _SECOND_MIXER = np.uint64(0xBF58476D1CE4E5B9), np.uint64(0x94D049BB133111EB)


def seeded(seed: int, stream: int = 0) -> Ints:
    """A state. Each stream of a seed is independent of the others."""
    return np.random.SeedSequence([seed, stream]).generate_state(1, np.uint64).view(np.int64)


@kernel
def scramble(number: int) -> int:
    bits = np.uint64(number)
    bits = (bits ^ bits >> np.uint64(30)) * _FIRST_MIXER
    bits = (bits ^ bits >> np.uint64(27)) * _SECOND_MIXER
    return np.int64(bits ^ bits >> np.uint64(31))  # type: ignore[return-value]


@kernel
def below(state: Ints, bound: int) -> int:
    """From 0 to `bound` - 1, for a bound under 2**31."""
    state[0] = np.int64(np.uint64(state[0]) + _GOLDEN)  # unsigned, since LLVM takes it that a signed sum never wraps
    return (scramble(state[0]) & 0xFFFFFFFF) * bound >> 32


@kernel
def fraction(state: Ints) -> float:
    """Strictly between 0 and 1."""
    return (below(state, 1 << 24) + 0.5) / (1 << 24)
