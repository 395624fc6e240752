"""Sorts two ranges into classes on a board, and finds what each class takes from each other and how it may change."""

from collections.abc import Hashable, Sequence
from random import Random

import numpy as np
from numpy.typing import NDArray

from backroom.core.native.arrays import Floats, Ints
from backroom.core.native.simd import MEDIUM
from backroom.engine.poker.holdings import CARD_MASKS, CARDS, MASKS
from backroom.engine.poker.solver import run_outs
from backroom.engine.poker.solver.betting_tree import PAIRS
from backroom.engine.poker.solver.run_outs import AMONG_ALL, COUNT, SQUARE, STANDING, Grades
from backroom.games.cards import Card
from backroom.games.poker.odds.strength import mask_of
from backroom.games.poker.variants import BOARD_CARDS, FLOP_CARDS

WIDTH, LATER_WIDTH = 64, MEDIUM  # the classes on this street, and on those to come

EDGES, UNMODELLED, LATER_PAIRS, LATER_EDGES, CARD = "edges", "unmodelled", "later pairs", "later edges", "card"
"""The names of matrices.

With a player's number: wins less losses at a showdown, and the part of that which the later streets' classes miss.
With the streets ahead: the same for those classes, and how a card moves a hand into them.
"""

_RIVERS_FOR_A_TURN = 4
_STRAY = 1e-4  # the weight of a hand outside a range, beside the average one, so that no class is undefined
_DRAW_STRENGTH = 0.5
_LATER_STANDINGS = 1 - (1 - (np.arange(LATER_WIDTH) + 0.5) / LATER_WIDTH) ** 2


class BoardClasses:
    """It depends on nothing private, so both players, and every hand that either may hold, share one solution."""

    def __init__(self, board: Sequence[Card], ranges: Floats) -> None:
        known = mask_of(board)
        is_free = MASKS & known == 0
        weights = is_free * (ranges / (ranges * is_free).sum(axis=1, keepdims=True) + _STRAY / is_free.sum())
        in_play = (0.45 * weights.sum(axis=0) + 0.1 * is_free / is_free.sum()).astype(np.float32)
        turns, boards = _boards_to_come(known)
        grades, sums = run_outs.graded(boards, in_play)
        sums /= np.maximum(sums[COUNT], 1)

        self.streets_ahead = BOARD_CARDS - len(board)
        if self.streets_ahead:
            self.classes = _by_strength_and_promise(sums, in_play, 3 if len(board) == FLOP_CARDS else 2)
        else:
            self.classes = _by_strength_and_blockers(sums, in_play)
        within = np.array([each / np.maximum(self.totals(each), 1e-30)[self.classes] for each in weights], np.float32)
        pairs = self._free_pairs(within)
        pairs /= self.totals(weights[0]) @ pairs @ self.totals(weights[1])
        if self.streets_ahead:
            unblocked = 1 - 2 * self.streets_ahead / len(turns)  # the part of the boards that a hand is dealt on
            edges = pairs * run_outs.edges(grades, self.classes, within, WIDTH) / (len(boards) * unblocked**2)
        else:
            edges = pairs * self._river_edges(sums[AMONG_ALL], within)
        self.matrices: dict[Hashable, Floats] = {(PAIRS, 0): pairs, (PAIRS, 1): pairs.T}
        self.matrices |= {(EDGES, 0): -edges, (EDGES, 1): edges.T}

        sizes = np.maximum(self.totals(in_play), 1e-30)
        self.strengths = (self.totals(in_play * sums[AMONG_ALL]) / sizes).astype(np.float32)
        if self.streets_ahead:
            self._add_later_streets(turns, grades, in_play, edges)
            order = np.argsort(sums[STANDING])
            later = np.interp(_LATER_STANDINGS, [*sums[STANDING, order[::40]], 1], [*np.sort(sums[AMONG_ALL])[::40], 1])
            drawing = np.r_[[_DRAW_STRENGTH] * run_outs.DRAWS, later[run_outs.DRAWS :]]
            ahead = [drawing, later] if self.streets_ahead == 2 else [later]
            self.strengths = np.concatenate([self.strengths, *ahead], dtype=np.float32)

    def totals(self, weights: Floats) -> NDArray[np.float64]:
        return np.asarray(np.bincount(self.classes, weights, WIDTH), np.float64)

    def _free_pairs(self, within: Floats) -> Floats:
        cells, cards = (self.classes.astype(int)[:, None] * len(CARD_MASKS) + CARDS).ravel(), len(CARD_MASKS)
        first, second = (np.bincount(cells, each.repeat(2), WIDTH * cards).reshape(WIDTH, cards) for each in within)
        return np.asarray(1 - first @ second.T + np.diag(self.totals(within[0] * within[1])), np.float32)

    def _river_edges(self, strengths: Floats, within: Floats) -> Floats:
        distinct, places = np.unique(strengths, return_inverse=True)
        cells, size = self.classes.astype(int) * len(distinct) + places, WIDTH * len(distinct)
        first, second = (np.bincount(cells, each, size).reshape(WIDTH, -1).astype(np.float32) for each in within)
        lead = 2 * second.cumsum(axis=1) - second - second.sum(axis=1, keepdims=True)
        return np.asarray(np.einsum("ag,bg->ab", first, lead))

    def _add_later_streets(self, turns: Ints, grades: Grades, in_play: Floats, edges: Floats) -> None:
        labels = [self.classes[None], grades // 2]
        if self.streets_ahead == 2:
            labels.insert(1, run_outs.turn_labels(turns, in_play))
        modelled = np.sign(np.arange(LATER_WIDTH)[:, None] - np.arange(LATER_WIDTH)).astype(np.float32)
        for ahead in range(self.streets_ahead, 0, -1):
            rows = WIDTH if ahead == 1 else LATER_WIDTH
            counts = run_outs.changes(labels[ahead - 1], labels[ahead], in_play, rows)[:rows, :LATER_WIDTH] + 1e-12
            card = self.matrices[CARD, ahead] = counts / counts.sum(axis=1, keepdims=True)
            self.matrices[LATER_EDGES, ahead] = -modelled
            modelled = card @ modelled @ card.T
        self.matrices[LATER_PAIRS] = np.ones((LATER_WIDTH, LATER_WIDTH), np.float32)
        self.matrices |= {(UNMODELLED, 0): modelled - edges, (UNMODELLED, 1): (edges - modelled).T}


def _boards_to_come(known: int) -> tuple[Ints, Ints]:
    """The boards with one more card, and whole ones. From the flop those are a sample, with every card in as many."""
    cards = CARD_MASKS[CARD_MASKS & known == 0].tolist()
    if known.bit_count() == BOARD_CARDS:
        return np.array([known]), np.array([known])
    Random(known).shuffle(cards)
    turns = np.array(cards) | known
    if known.bit_count() > FLOP_CARDS:
        return turns, turns
    return turns, np.concatenate([turns | np.roll(turns, step + 1) for step in range(_RIVERS_FOR_A_TURN)])


def _by_strength_and_blockers(sums: Floats, weights: Floats) -> Grades:
    """Bands of like strength, the best merged least, each split by whether a hand's cards make strong ones rarer."""
    distinct, places = np.unique(sums[AMONG_ALL], return_inverse=True)
    heights = 0.4 * places / len(distinct) + 0.6 * (1 - np.sqrt(1.00001 - sums[STANDING]))
    band = (heights * (WIDTH // 2)).astype(int)
    blocked = np.bincount(CARDS.ravel(), (weights * (sums[STANDING] ** 2 - 1 / 3)).repeat(2))[CARDS].sum(axis=1)
    usual = np.bincount(band, weights * blocked) / np.maximum(np.bincount(band, weights), 1e-30)
    return np.asarray(2 * band + (blocked > usual[band]), np.uint8)


def _by_strength_and_promise(sums: Floats, weights: Floats, kinds: int) -> Grades:
    """Bands of like equity, each split by how much its hands' standing depends on the cards to come."""
    bands, standings = WIDTH // kinds, sums[STANDING]
    band = np.minimum(bands * (1 - (1 - _quantiles(standings, weights)) ** 0.6), bands - 1).astype(int)
    within = _quantiles(band + sums[SQUARE] - standings**2, weights)
    sizes = np.bincount(band, weights / weights.sum(), bands)
    kind = kinds * (within - (np.cumsum(sizes) - sizes)[band]) / np.maximum(sizes, 1e-30)[band]
    return np.asarray(band * kinds + np.clip(kind.astype(int), 0, kinds - 1), np.uint8)


def _quantiles(scores: NDArray[np.floating], weights: Floats) -> NDArray[np.float64]:
    order, quantiles = np.argsort(scores, kind="stable"), np.empty(len(scores))
    running = np.cumsum(weights[order], dtype=np.float64)
    quantiles[order] = (running - weights[order] / 2) / running[-1]
    return quantiles
