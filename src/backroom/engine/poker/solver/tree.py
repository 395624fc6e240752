"""A game of hidden hands in sequence form, as the flat tables that the solver runs through.

A sequence is one player's own moves so far. It has a row of numbers, one for each class of hand that he may hold.
An image is such a row multiplied by a matrix, which turns his range into a number for each of an opponent's classes.
A payoff to a sequence is an amount times one image of each opponent.
"""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate, chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from backroom.core.native.arrays import Floats, floats

Table = NDArray[np.int32]

STEPS, IMAGES, PAYOFFS = range(3)  # the columns of `Tree.starts`


class Row(NamedTuple):
    """A sequence."""

    player: int
    at: int
    width: int  # a multiple of `MEDIUM`

    @property
    def cells(self) -> slice:
        return slice(self.at, self.at + self.width)


@dataclass(frozen=True)
class Tree:
    roots: tuple[Row, ...]  # by player
    starts: Table  # where each player's part of each table begins, and a last row where they end
    steps: Table  # parents first: the moves (0 for a card), parent, its width, first child, its width, two matrices
    images: Table  # the sequence, its width, the matrix, and the place of the image
    payoffs: Table  # the sequence, its width, and an image of each opponent
    amounts: Floats  # of the payoffs
    matrices: Mapping[tuple[Hashable, bool], int]  # the place of each, by its name and whether it is transposed
    row_cells: int
    image_cells: int
    matrix_cells: int

    @property
    def work(self) -> int:
        """The multiplications in one iteration, roughly."""
        images, payoffs = int((self.images[:, 1] ** 2).sum()), int(self.payoffs[:, 1].sum()) * len(self.roots)
        return images + 2 * payoffs + 12 * self.row_cells

    def packed(self, matrices: Mapping[Hashable, Floats]) -> Floats:
        cells = floats(self.matrix_cells)
        for (name, transposed), at in self.matrices.items():
            matrix = matrices[name].T if transposed else matrices[name]
            cells[at : at + matrix.size] = matrix.ravel()
        return cells


class TreeBuilder:
    """Matrices are only named here, so that one tree serves every board and every pair of ranges."""

    def __init__(self, players: int, width: int) -> None:
        self.row_cells = self._image_cells = self._matrix_cells = 0
        self._matrices: dict[tuple[Hashable, bool], int] = {}
        self._image_places: dict[tuple[int, Hashable], int] = {}
        self._tables: list[list[list[tuple[int, ...]]]] = [[[] for _ in range(players)] for _ in range(3)]
        self._amounts: list[list[float]] = [[] for _ in range(players)]
        self.roots = tuple(self._row(player, width) for player in range(players))

    def choose(self, parent: Row, moves: int) -> list[Row]:
        rows = [self._row(parent.player, parent.width) for _ in range(moves)]
        self._tables[STEPS][parent.player].append((moves, parent.at, parent.width, rows[0].at, parent.width, 0, 0))
        return rows

    def reveal(self, parent: Row, matrix: Hashable, width: int) -> Row:
        """A card is dealt. The matrix gives the chance that a hand of each class goes to each of the new classes."""
        row, size = self._row(parent.player, width), parent.width * width
        there, back = self._matrix(matrix, size), self._matrix(matrix, size, transposed=True)
        self._tables[STEPS][parent.player].append((0, parent.at, parent.width, row.at, width, there, back))
        return row

    def image(self, row: Row, matrix: Hashable) -> int:
        """The matrix has a row for each of this player's classes, and a column for each of his opponent's."""
        place = self._image_places.get((row.at, matrix))
        if place is None:
            place = self._image_places[row.at, matrix] = self._image_cells
            self._image_cells += row.width
            self._tables[IMAGES][row.player].append((row.at, row.width, self._matrix(matrix, row.width**2), place))
        return place

    def pay(self, row: Row, amount: float, images: Sequence[int]) -> None:
        self._tables[PAYOFFS][row.player].append((row.at, row.width, *images))
        self._amounts[row.player].append(amount)

    def finish(self) -> Tree:
        starts = np.array([[0, *accumulate(map(len, table))] for table in self._tables], np.int32).T.copy()
        steps, images, payoffs = (
            np.array([*chain(*table)], np.int32).reshape(-1, columns)
            for table, columns in zip(self._tables, (7, 4, len(self.roots) + 1), strict=True)
        )
        amounts, sizes = np.array([*chain(*self._amounts)], np.float32), (self._image_cells, self._matrix_cells)
        return Tree(self.roots, starts, steps, images, payoffs, amounts, self._matrices, self.row_cells, *sizes)

    def _row(self, player: int, width: int) -> Row:
        self.row_cells += width
        return Row(player, self.row_cells - width, width)

    def _matrix(self, name: Hashable, size: int, *, transposed: bool = False) -> int:
        if (name, transposed) not in self._matrices:
            self._matrices[name, transposed] = self._matrix_cells
            self._matrix_cells += size
        return self._matrices[name, transposed]
