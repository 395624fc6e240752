"""The arrays that compiled code works in."""

import math
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

Ints = NDArray[np.int64]
Floats = NDArray[np.float32]

_CACHE_LINE = 64


def ints(*shape: int) -> Ints:
    return np.zeros(shape, np.int64)


def floats(*shape: int) -> Floats:
    return aligned(np.float32, *shape)


def aligned(kind: DTypeLike, *shape: int) -> NDArray[Any]:
    """Zeros that begin on a cache line, so that no vector load straddles two."""
    size = math.prod(shape)
    spare = np.zeros(size + _CACHE_LINE, kind)
    first = -spare.ctypes.data % _CACHE_LINE // spare.itemsize
    return spare[first : first + size].reshape(shape)
