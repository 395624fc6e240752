"""Compiled loops over the tables of a batch."""

import numpy as np
from numpy.typing import NDArray

from backroom.core.native.arrays import Floats, Ints
from backroom.core.native.compiler import entry
from backroom.envs.backgammon.observing import SIZE, Mask, observe
from backroom.envs.backgammon.playing import act, begin, is_legal, reward, seat_to_act
from backroom.envs.backgammon.record import ACTIONS, ENDED, Tables


@entry
def count_legal(tables: Tables, actions: Ints) -> int:
    """Up to the first that is not."""
    row = 0
    while row < len(tables) and is_legal(tables[row], actions[row]):
        row += 1
    return row


@entry
def act_at_all(
    tables: Tables, actions: Ints, start: Tables, found: Ints, rewards: Floats, over: NDArray[np.bool_]
) -> None:
    for row in range(len(tables)):
        table = tables[row]
        act(table, actions[row], found)
        if table.task == ENDED:
            for seat in range(2):
                rewards[row, seat] = reward(table.length, table.scores[seat], table.scores[1 - seat])
            over[row] = True
            begin(tables, row, start, found)


@entry
def observe_all(tables: Tables, numbers: Floats, masks: Mask, seats: Ints) -> None:
    """Each row is cleared just before it is written, so that it goes out to memory only once."""
    for row in range(len(tables)):
        own_numbers, mask = numbers[row], masks[row]
        for at in range(SIZE):
            own_numbers[at] = 0
        for at in range(ACTIONS):
            mask[at] = 0
        seats[row] = seat_to_act(tables[row])
        observe(tables, row, seats[row], own_numbers, mask)
