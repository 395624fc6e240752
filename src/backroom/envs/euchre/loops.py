"""Compiled loops over the tables of a batch."""

from backroom.core.native.arrays import Floats, Ints
from backroom.core.native.compiler import entry
from backroom.envs.arrays import Flags, Mask, cleared
from backroom.envs.euchre.observing import observe
from backroom.envs.euchre.playing import PLAYERS, Tables, act, begin, is_legal, reward
from backroom.envs.euchre.rule_tables import NONE, Bids


@entry
def count_legal(tables: Tables, actions: Ints, bids: Bids) -> int:
    """Up to the first that is not."""
    row = 0
    while row < len(tables) and is_legal(tables[row], actions[row], bids):
        row += 1
    return row


@entry
def act_at_all(tables: Tables, actions: Ints, bids: Bids, rewards: Floats, over: Flags) -> None:
    for row in range(len(tables)):
        table = tables[row]
        act(table, actions[row], bids)
        if table.turn == NONE:
            for seat in range(PLAYERS):
                lead = table.scores[seat % 2] - table.scores[1 - seat % 2]
                rewards[row, seat] = reward(lead, table.target, table.deals)
            over[row] = True
            begin(tables, row, bids)


@entry
def observe_all(tables: Tables, bids: Bids, numbers: Floats, masks: Mask, seats: Ints) -> None:
    for row in range(len(tables)):
        seats[row] = tables[row].turn
        observe(tables, row, seats[row], bids, cleared(numbers[row]), cleared(masks[row]))
