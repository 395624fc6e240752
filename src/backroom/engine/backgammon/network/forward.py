"""Runs the network. The sums of one board are kept, and boards a play away are judged by what differs.

Where there is a specialist, the board that is kept decides who judges, so one network compares all of a throw's plays.
"""

import math
from typing import NamedTuple

from backroom.core.native.arrays import Floats, Ints, floats, ints
from backroom.core.native.bits import lowest
from backroom.core.native.compiler import inlined, kernel
from backroom.core.native.simd import (
    WIDE,
    Narrow,
    Weights,
    Wide,
    exp,
    greatest,
    lane,
    nonzero,
    relu,
    store,
    total,
    wide,
    with_lane,
    zeros,
)
from backroom.engine.backgammon.network.features import FEATURES, describe
from backroom.engine.backgammon.network.inputs import BIAS_ROW, EMPTY, MOST_ACTIVE, list_changes, list_task
from backroom.engine.backgammon.network.layout import (
    BLOCK,
    BLOCK_SIZE,
    FEATURES_IN_BLOCK,
    FIRST_BLOCK,
    MOST_BLOCKS,
    ON_BAR,
    ON_BAR_BIAS,
    OUTPUT,
    ROUGH_BLOCK,
    ROUGH_GAMMONS_LOST,
    ROUGH_GAMMONS_WON,
    ROUGH_OUTPUT,
    ROUGH_WINS,
    SECOND_BIAS,
    SECOND_IN_BLOCK,
    THIRD,
    THIRD_BIAS,
)
from backroom.engine.backgammon.outcomes import DRAW, OUTCOMES, WIN_BACKGAMMON, WIN_GAMMON
from backroom.engine.backgammon.phases import ORDINARY, phase_of
from backroom.games.backgammon.kernel.board import PLANES, Board, board_at, put_board, same
from backroom.games.backgammon.kernel.flags import PINS, TRIPLE_ON_BAR
from backroom.games.backgammon.kernel.stages import OPPONENTS_TURN

_NEVER = -1e4  # the logit of the spare lane
_JUDGE = PLANES


class Network(NamedTuple):
    """Shared weights, with one thread's scratch space."""

    weights: Weights
    prepared: Ints  # one row: the board that `sums` are of, and which network they are from
    sums: Floats  # the rough block's, then each other block's
    rows: Ints
    scales: Floats
    features: Floats
    active: Floats  # a layer's outputs, on their way to the next

    @classmethod
    def over(cls, weights: Weights) -> "Network":
        sums, active = floats((MOST_BLOCKS + 1) * BLOCK), floats(MOST_BLOCKS * WIDE)
        return cls(weights, ints(1, PLANES + 1), sums, ints(MOST_ACTIVE), floats(MOST_ACTIVE), floats(FEATURES), active)


@kernel
def _blocks(network: Network) -> int:
    return int(network.weights.shape[1] - FIRST_BLOCK) // BLOCK_SIZE


@inlined
def origin(network: Network) -> int:
    """Where the weights of the network that now judges begin."""
    return int(network.prepared[0, _JUDGE] * network.weights.shape[1])


@inlined
def _add_rows(network: Network, count: int, first: int, sums: Wide) -> Wide:
    for i in range(count):
        sums = sums + wide(network.weights, first + network.rows[i] * BLOCK) * network.scales[i]
    return sums


@inlined
def _add_features(network: Network, first: int, sums: Wide) -> Wide:
    for i in range(FEATURES):
        sums = sums + wide(network.weights, first + FEATURES_IN_BLOCK + i * BLOCK) * network.features[i]
    return sums


@inlined
def _feed(network: Network, at: int, first: int, sums: Wide) -> Wide:
    """Adds a layer's rows for those active outputs that are not zero: fewer than half of them."""
    alive = nonzero(wide(network.active, at))
    while alive:
        i = lowest(alive)
        alive &= alive - 1
        sums = sums + wide(network.weights, first + i * WIDE) * network.active[at + i]
    return sums


@kernel
def prepare(network: Network, rules: int, board: Board) -> None:
    if same(board, board_at(network.prepared, 0)):
        return
    put_board(network.prepared, 0, board)
    network.prepared[0, _JUDGE] = len(network.weights) > 1 and phase_of(rules, board) != ORDINARY
    count = list_changes(EMPTY, board, network.rows, network.scales)
    for block in range(_blocks(network) + 1):
        first = origin(network) + (FIRST_BLOCK + (block - 1) * BLOCK_SIZE if block else ROUGH_BLOCK)
        for half in range(0, BLOCK, WIDE):
            bias = wide(network.weights, first + half + BIAS_ROW * BLOCK)
            store(network.sums, block * BLOCK + half, _add_rows(network, count, first + half, bias))


@inlined
def _list_inputs(network: Network, rules: int, board: Board, task: int) -> int:
    count = list_changes(board_at(network.prepared, 0), board, network.rows, network.scales)
    return count if task == OPPONENTS_TURN else list_task(rules, board, task, network.rows, network.scales, count)


@kernel
def rough_readout(network: Network, gammon_won: float, gammon_lost: float) -> Wide:
    """What turns the rough block into an equity, where a gammon is worth so much more than a win."""
    first = origin(network) + ROUGH_OUTPUT
    wins = wide(network.weights, first + ROUGH_WINS * WIDE)
    won = wide(network.weights, first + ROUGH_GAMMONS_WON * WIDE)
    lost = wide(network.weights, first + ROUGH_GAMMONS_LOST * WIDE)
    return wins + won * gammon_won - lost * gammon_lost


@inlined
def rough_equity(network: Network, rules: int, board: Board, task: int, readout: Wide) -> float:
    count, first = _list_inputs(network, rules, board, task), origin(network) + ROUGH_BLOCK
    gates = _add_rows(network, count, first, wide(network.sums, 0))
    values = _add_rows(network, count, first + WIDE, wide(network.sums, WIDE))
    return total(relu(gates) * values * readout)


@kernel
def predict(network: Network, rules: int, board: Board, task: int) -> Narrow:
    """The chances of the side that has just played, with `task` to follow."""
    count, blocks, base = _list_inputs(network, rules, board, task), _blocks(network), origin(network)
    describe(rules, board, network.features)
    for block in range(blocks):
        first, at = base + FIRST_BLOCK + block * BLOCK_SIZE, (block + 1) * BLOCK
        gates = _add_rows(network, count, first, wide(network.sums, at))
        if 2 * block < blocks:
            gates = _add_features(network, first, gates)
        store(network.active, block * WIDE, relu(gates))
        values = _add_rows(network, count, first + WIDE, wide(network.sums, at + WIDE))
        if 2 * block < blocks:
            values = _add_features(network, first + WIDE, values)
        store(network.active, block * WIDE, values * wide(network.active, block * WIDE))

    second = wide(network.weights, base + SECOND_BIAS)
    for block in range(blocks):
        second = _feed(network, block * WIDE, base + FIRST_BLOCK + block * BLOCK_SIZE + SECOND_IN_BLOCK, second)
    store(network.active, 0, relu(second))
    last = relu(_feed(network, 0, base + THIRD, wide(network.weights, base + THIRD_BIAS))) + wide(network.active, 0)

    logits = zeros() + _NEVER
    for outcome in range(OUTCOMES):
        logits = with_lane(logits, outcome, total(last * wide(network.weights, base + OUTPUT + outcome * WIDE)))
    odds = with_lane(exp(logits - greatest(logits)), OUTCOMES, 0.0)
    if not rules & PINS:  # only pins make draws common, and a chance that is all but nothing takes long to learn
        odds = with_lane(odds, DRAW, 0.0)
    for side in range(2 if rules & TRIPLE_ON_BAR else 0):
        gammon, backgammon = lane(odds, WIN_GAMMON + side), lane(odds, WIN_BACKGAMMON + side)
        shift = ON_BAR_BIAS + total(last * wide(network.weights, base + ON_BAR + side * WIDE))
        share = backgammon / (backgammon + gammon * math.exp(-shift))
        odds = with_lane(odds, WIN_GAMMON + side, (gammon + backgammon) * (1 - share))
        odds = with_lane(odds, WIN_BACKGAMMON + side, (gammon + backgammon) * share)
    return odds * (1 / total(odds))
