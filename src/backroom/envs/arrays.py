"""The arrays that environments give, and the seeds of those that are compiled."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from backroom.core.native.arrays import Ints
from backroom.core.native.compiler import inlined

Mask = NDArray[np.int8]
Flags = NDArray[np.bool_]
Observation = dict[str, NDArray[Any]]


@inlined
def cleared(row: NDArray[Any]) -> NDArray[Any]:
    """A batch clears each row just before it writes it, so that the row goes out to memory only once."""
    for at in range(len(row)):
        row[at] = 0
    return row


def chances(seed: int, count: int) -> Ints:
    """A generator's state for each table. The first ones are the same whatever the count."""
    return np.random.SeedSequence(seed % 2**64).generate_state(count, np.uint64).view(np.int64).reshape(count, 1)
