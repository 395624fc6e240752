"""Discounted counterfactual regret minimisation (Brown and Sandholm, 2019), for any number of players.

Part of a player's range may follow a fixed strategy, while the rest learns. His opponents then find a restricted Nash
response (Johanson, Zinkevich and Bowling, 2007): it takes from the fixed part only what the rest cannot take back.
"""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from backroom.core.native.arrays import Floats, floats
from backroom.core.native.compiler import entry, inlined
from backroom.core.native.simd import MEDIUM, medium, relu, store
from backroom.engine.poker.solver.tree import IMAGES, PAYOFFS, STEPS, Table, Tree

_TINY = 1e-12  # in place of no regret at all, which makes every move as likely as another
_FAINT = 1e-7  # added to every reach, so that a hand has a strategy even where it never goes


@dataclass(frozen=True)
class Outcome:
    """Each array has a tree's rows."""

    strategy: Floats  # in proportion among the moves of one decision
    reach: Floats  # the part of his range that makes the sequence, fixed strategies included
    values: Floats  # of the sequence, times the chance that his opponents let him make it


def solve(
    tree: Tree,
    matrices: Mapping[Hashable, Floats],
    ranges: Sequence[Floats],
    iterations: int,
    fixed: Iterable[tuple[Sequence[Floats], Floats]] = (),
) -> Outcome:
    """`ranges` are the parts that learn, by player. Each of `fixed` is further ranges, with their strategy."""
    packed = tree.packed(matrices)
    reach, values, regrets, sums, fixed_reach = floats(5, tree.row_cells)
    images, fixed_images = floats(2, tree.image_cells)

    def run(roots: Sequence[Floats], weights: Floats, iterations: int, *, learning: bool = False) -> None:
        for root, weight in zip(tree.roots, roots, strict=True):
            reach[root.cells] = weight
        tables = (tree.starts, tree.steps, tree.images, tree.payoffs, tree.amounts, packed)
        _iterate(*tables, weights, sums, reach, values, images, fixed_images, iterations, learning)

    for roots, strategy in fixed:
        run(roots, strategy, 0)
        fixed_reach += reach
        fixed_images[:] = images
    run(ranges, regrets, iterations, learning=True)
    values[:] = 0  # the roots' have been adding up
    run(ranges, sums, 1)
    return Outcome(sums, reach + fixed_reach, values)


@inlined
def add_product(
    source: Floats, at: int, rows: int, matrices: Floats, matrix: int, to: Floats, place: int, width: int
) -> None:
    """Adds a row times a matrix to another row. Four sums run side by side, so `rows` is a multiple of four."""
    for column in range(0, width, MEDIUM):
        a = medium(to, place + column)
        b = c = d = a * 0.0
        for row in range(0, rows, 4):
            cell = matrix + row * width + column
            a = a + medium(matrices, cell) * source[np.uint64(at + row)]
            b = b + medium(matrices, cell + width) * source[np.uint64(at + row + 1)]
            c = c + medium(matrices, cell + 2 * width) * source[np.uint64(at + row + 2)]
            d = d + medium(matrices, cell + 3 * width) * source[np.uint64(at + row + 3)]
        store(to, place + column, (a + b) + (c + d))


@inlined
def _spread(steps: Table, matrices: Floats, weights: Floats, reach: Floats, sums: Floats, share: float) -> None:
    """Takes a range down a player's sequences, and adds `share` of it to his average strategy."""
    for step in range(len(steps)):
        moves, parent, first, width = steps[step, 0], steps[step, 1], steps[step, 3], steps[step, 4]
        for column in range(0, width, MEDIUM):
            total = medium(weights, first + column) * 0.0
            store(reach, first + column, total)
            if moves:
                for cell in range(first + column, first + moves * width, width):
                    total = total + (relu(medium(weights, cell)) + _TINY)
                scale = (medium(reach, parent + column) + _FAINT) / total
                for cell in range(first + column, first + moves * width, width):
                    here = (relu(medium(weights, cell)) + _TINY) * scale
                    store(reach, cell, here)
                    store(sums, cell, medium(sums, cell) + here * share)
        if not moves:
            add_product(reach, parent, steps[step, 2], matrices, steps[step, 5], reach, first, width)


@inlined
def _project(table: Table, matrices: Floats, reach: Floats, fixed: Floats, images: Floats) -> None:
    for image in range(len(table)):
        width, place = table[image, 1], table[image, 3]
        for cell in range(place, place + width, MEDIUM):
            store(images, cell, medium(fixed, cell))
        add_product(reach, table[image, 0], width, matrices, table[image, 2], images, place, width)


@inlined
def _pay(payoffs: Table, amounts: Floats, images: Floats, values: Floats) -> None:
    for payoff in range(len(payoffs)):
        for column in range(0, payoffs[payoff, 1], MEDIUM):
            product = medium(images, payoffs[payoff, 2] + column) * amounts[payoff]
            for factor in range(3, payoffs.shape[1]):
                product = product * medium(images, payoffs[payoff, factor] + column)
            cell = payoffs[payoff, 0] + column
            store(values, cell, medium(values, cell) + product)


@inlined
def _clear(steps: Table, values: Floats) -> None:
    for step in range(len(steps)):
        first, width = steps[step, 3], steps[step, 4]
        for cell in range(first, first + max(steps[step, 0], 1) * width, MEDIUM):
            store(values, cell, medium(values, cell) * 0.0)


@inlined
def _gather(steps: Table, matrices: Floats, weights: Floats, values: Floats, kept: float) -> None:
    """Takes the values up a player's sequences. Unless `kept` is 0, it adds to his regrets, keeping so much of them."""
    for step in range(len(steps) - 1, -1, -1):
        moves, parent, first, width = steps[step, 0], steps[step, 1], steps[step, 3], steps[step, 4]
        if not moves:
            add_product(values, first, width, matrices, steps[step, 6], values, parent, steps[step, 2])
        for column in range(0, width if moves else 0, MEDIUM):
            total = value = medium(weights, first + column) * 0.0
            for cell in range(first + column, first + moves * width, width):
                weight = relu(medium(weights, cell)) + _TINY
                total, value = total + weight, value + weight * medium(values, cell)
            value = value / total
            store(values, parent + column, medium(values, parent + column) + value)
            for cell in range(first + column, first + moves * width if kept else 0, width):
                old = medium(weights, cell)
                store(weights, cell, old * 0.5 + relu(old) * (kept - 0.5) + (medium(values, cell) - value))


@entry
def _iterate(
    starts: Table,
    steps: Table,
    image_table: Table,
    payoffs: Table,
    amounts: Floats,
    matrices: Floats,
    weights: Floats,
    sums: Floats,
    reach: Floats,
    values: Floats,
    images: Floats,
    fixed: Floats,
    iterations: int,
    learning: bool,
) -> None:
    """The players take turns. Each plays in proportion to his positive weights, which are regrets if he is learning."""
    for iteration in range(iterations + 1):
        growth = iteration * np.sqrt(iteration)
        kept = growth / (growth + 1) if learning else 0.0
        share = (iteration / iterations) ** 2 if learning and 4 * iteration > iterations else 0.0
        for player in range(len(starts) - 1):
            here, there = starts[player], starts[player + 1]
            own = steps[here[STEPS] : there[STEPS]]
            if iteration:
                paid = slice(here[PAYOFFS], there[PAYOFFS])
                _clear(own, values)
                _pay(payoffs[paid], amounts[paid], images, values)
                _gather(own, matrices, weights, values, kept)
            _spread(own, matrices, weights, reach, sums, share)
            _project(image_table[here[IMAGES] : there[IMAGES]], matrices, reach, fixed, images)
