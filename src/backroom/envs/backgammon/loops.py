"""Compiled loops over the tables of a batch."""

from backroom.core.native.arrays import Floats, Ints
from backroom.core.native.compiler import entry
from backroom.envs.arrays import Flags, Mask, cleared
from backroom.envs.backgammon.observing import observe
from backroom.envs.backgammon.playing import act, begin, is_legal, reward, seat_to_act
from backroom.envs.backgammon.record import ENDED, Tables


@entry
def count_legal(tables: Tables, actions: Ints) -> int:
    """Up to the first that is not."""
    row = 0
    while row < len(tables) and is_legal(tables[row], actions[row]):
        row += 1
    return row


@entry
def act_at_all(tables: Tables, actions: Ints, start: Tables, found: Ints, rewards: Floats, over: Flags) -> None:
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
    for row in range(len(tables)):
        seats[row] = seat_to_act(tables[row])
        observe(tables, row, seats[row], cleared(numbers[row]), cleared(masks[row]))
