"""The network's backward pass, over a batch of boards written out as dense rows."""

import numpy as np

from backroom.core.native.arrays import Floats, Ints
from backroom.core.native.compiler import entry
from backroom.core.native.simd import WIDE
from backroom.engine.backgammon.network.features import FEATURES, describe
from backroom.engine.backgammon.network.forward import Network
from backroom.engine.backgammon.network.inputs import BIAS_ROW, EMPTY, list_changes, list_task
from backroom.engine.backgammon.network.layout import BLOCK, ON_BAR_BIAS, Layers
from backroom.engine.backgammon.outcomes import OUTCOMES, WIN_BACKGAMMON, WIN_GAMMON
from backroom.games.backgammon.kernel.board import board_at
from backroom.training.selfplay import TASK, UNDER_BAR_RULE

# From the chances to the rough network's three outputs, and from those to an equity for money.
_TO_ROUGH = np.array([[1, 0, 0], [-1, 0, 0], [1, 1, 0], [-1, 0, 1], [1, 2, 0], [-1, 0, 2], [0, 0, 0]], np.float32)
_TO_EQUITY = np.array([1, 1, -1], np.float32)
_ROUGH_EMPHASIS = (np.outer(_TO_EQUITY, _TO_EQUITY) + 0.3 * np.eye(3)).astype(np.float32)
WORTH = _TO_ROUGH @ _TO_EQUITY
_GAMMONS, _BACKGAMMONS = slice(WIN_GAMMON, WIN_GAMMON + 2), slice(WIN_BACKGAMMON, WIN_BACKGAMMON + 2)


@entry
def encode(network: Network, rules: int, boards: Ints, column_of_row: Ints, dense: Floats) -> None:
    """Fills a row of `dense` for each board: the sparse inputs in use, then the features."""
    rows, scales = network.rows, network.scales
    for n in range(len(boards)):
        board, inputs = board_at(boards, n), dense[n]
        for column in range(len(inputs)):
            inputs[column] = 0
        count = list_task(rules, board, boards[n, TASK], rows, scales, list_changes(EMPTY, board, rows, scales))
        for i in range(count):
            inputs[column_of_row[rows[i]]] += scales[i]
        inputs[column_of_row[BIAS_ROW]] = 1
        describe(rules, board, inputs[-FEATURES:])


@entry
def _gate(sums: Floats, products: Floats, first: int) -> None:
    for n in range(len(sums)):
        for block in range(sums.shape[1] // BLOCK):
            pairs, out = sums[n, block * BLOCK :], products[n, first + block * WIDE :]
            for i in range(WIDE):
                out[i] = max(pairs[i], np.float32(0)) * pairs[WIDE + i]


@entry
def _ungate(sums: Floats, slopes: Floats, first: int) -> None:
    """Turns `sums` into their own gradient."""
    for n in range(len(sums)):
        for block in range(sums.shape[1] // BLOCK):
            pairs, slope = sums[n, block * BLOCK :], slopes[n, first + block * WIDE :]
            for i in range(WIDE):
                live = slope[i] * np.float32(pairs[i] > 0)
                pairs[i], pairs[WIDE + i] = live * pairs[WIDE + i], live * pairs[i]


def _with_bias(inputs: Floats, slopes: Floats) -> Floats:
    return np.vstack([inputs.T @ slopes, slopes.sum(0)])


def _rough_gradients(layers: Layers, men: Floats, targets: Floats) -> tuple[Floats, Floats]:
    """Of the squared error of the equity, and less so of its three parts."""
    sums, products = men @ layers.rough, np.empty((len(men), WIDE), np.float32)
    _gate(sums, products, 0)
    misses = products @ layers.rough_output.T - targets @ _TO_ROUGH
    slopes: Floats = misses @ _ROUGH_EMPHASIS
    _ungate(sums, slopes @ layers.rough_output, 0)
    return men.T @ sums, slopes.T @ products


def _on_bar_slopes(layers: Layers, last: Floats, odds: Floats, targets: Floats) -> tuple[Floats, Floats]:
    """For the head of `triple=bar`; and the main head's targets, which that rule tells only of all big wins."""
    under_rule, targets = targets[:, [UNDER_BAR_RULE]] > 0, targets[:, :OUTCOMES].copy()
    big_wins, gammons, backgammons = (
        targets[:, _GAMMONS] + targets[:, _BACKGAMMONS],
        odds[:, _GAMMONS],
        odds[:, _BACKGAMMONS],
    )
    on_bar = backgammons / (backgammons + gammons * np.exp(-ON_BAR_BIAS - last @ layers.on_bar.T))
    slopes = under_rule * (big_wins * on_bar - targets[:, _BACKGAMMONS])
    np.copyto(targets[:, _BACKGAMMONS], big_wins * backgammons / (gammons + backgammons), where=under_rule)
    targets[:, _GAMMONS] = big_wins - targets[:, _BACKGAMMONS]
    return slopes, targets


def gradients(layers: Layers, dense: Floats, targets: Floats) -> tuple[Layers, float]:
    """Of the cross-entropy with the target chances; and the mean squared error of the equity."""
    men, half = dense[:, :-FEATURES], layers.blocks // 2 * WIDE
    featured, plain, products = dense @ layers.featured, men @ layers.plain, np.empty((len(men), 2 * half), np.float32)
    _gate(featured, products, 0)
    _gate(plain, products, half)
    second = np.maximum(products @ layers.second[:-1] + layers.second[-1], 0)
    third = np.maximum(second @ layers.third[:-1] + layers.third[-1], 0)
    last = second + third
    logits = last @ layers.output.T
    odds = np.exp(np.maximum(logits - logits.max(1, keepdims=True), -30))  # any less would be slow denormals

    d_on_bar, targets = _on_bar_slopes(layers, last, odds, targets)
    d_logits = odds / odds.sum(1, keepdims=True) - targets
    d_last = d_logits @ layers.output + d_on_bar @ layers.on_bar
    d_third = d_last * (third > 0)
    d_second = (d_last + d_third @ layers.third[:-1].T) * (second > 0)
    d_products = d_second @ layers.second[:-1].T
    _ungate(featured, d_products, 0)
    _ungate(plain, d_products, half)
    first = dense.T @ featured, men.T @ plain
    rest = _with_bias(products, d_second), _with_bias(second, d_third), d_logits.T @ last
    rough = _rough_gradients(layers, men, targets)
    return Layers(*first, *rest, *rough, d_on_bar.T @ last), float(np.mean((d_logits @ WORTH) ** 2))
