"""Follows a hand of hold'em from its start, solving each decision, and narrows every range by what was done.

Nothing here knows anybody's cards. An opponent's range has a part that plays soundly and a part for each habit, so
a line that no sound player would take shifts the weight to the habits for the rest of the hand.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from backroom.bots.poker.opponent_ranges import likelihood
from backroom.core.events import Event
from backroom.core.native.arrays import Floats
from backroom.engine.poker.holdings import HANDS, MASKS
from backroom.engine.poker.ranges import WholeField
from backroom.engine.poker.solver.betting_tree import FOLD, Move, Node, Situation, Solution, move_of
from backroom.engine.poker.solver.board_classes import WIDTH, BoardClasses
from backroom.engine.poker.solver.postflop import board_classes, solve_postflop
from backroom.engine.poker.solver.preflop import SHORT_STACK, charted, solve_preflop, thinned, width_for
from backroom.engine.poker.solver.starting_classes import starting_classes
from backroom.games.cards import Card
from backroom.games.poker import betting, events
from backroom.games.poker.deal import Deal, Entrant
from backroom.games.poker.odds.strength import mask_of
from backroom.games.poker.variants import Seat

# The parts of a range that play soundly, plainly, warily and erratically.
_OWN = (1.0, 0.0, 0.0, 0.0)
_HEADS_UP = (0.55, 0.1, 0.3, 0.05)
_AMONG_MANY = (0.58, 0.1, 0.3, 0.02)  # the sound part folds so much more that the erratic would soon outweigh it
_SHORT = (0.99, 0.004, 0.003, 0.003)

_MOST_SOLUTIONS = {"preflop": 6, "flop": 4, "turn": 4, "river": 4}  # which bounds the work for one decision
_MOST_FOR_A_CROWD = 3  # after so many, others' moves among three or more are only estimated
_RARE = 0.04  # a move that is made less often is only the solver's noise
_OWN_SLIP, _THEIR_SLIP = 0.001, 0.01  # how likely a hand is to make a move that the solution rules out
_TREMBLE = 0.02  # of each range among many, so that the solver has an answer to every move


class Decision(NamedTuple):
    solution: Solution
    node: Node
    classes: NDArray[np.uint8]  # of each hand

    def frequencies(self) -> Floats:
        """By move and hand."""
        chances = self.solution.strategies(self.node)[0]
        chances[chances < _RARE] = 0
        return np.asarray(chances / chances.sum(axis=0))[:, self.classes]

    def values(self) -> Floats:
        """By move and hand, in chips."""
        return self.solution.values(self.node)[:, self.classes]


class SolvedRanges:
    """As the player at `seat` sees them, if he plays as the solver does."""

    def __init__(self, deal: Deal, seat: Seat, prizes: Sequence[int] = ()) -> None:
        """`deal` has its blinds posted, and nothing more."""
        self.deal, self._seat, self._prizes = deal, seat, prizes
        self._ranges = {each.seat: np.outer(self._expected_of(each), np.full(HANDS, 1 / HANDS)) for each in deal.live}
        self._board: BoardClasses | None = None
        self._next: Decision | None = None  # from a solution that foresaw all the moves since
        self._solutions = 0  # in this round

    def range_of(self, seat: Seat) -> NDArray[np.float64]:
        return np.asarray(self._ranges[seat].sum(axis=0))

    def decision(self, move: Move | None = None) -> Decision | None:
        """That of the player whose turn it is, with `move` among his moves. None if the solver cannot say."""
        if self._next and move in (None, *self._next.node.moves):
            return self._next
        him, most = betting.to_act(self.deal), _MOST_SOLUTIONS[self.deal.street]
        assert him
        if len(self.deal.live) > 2:
            most = 0 if self.deal.board else most if him.seat == self._seat else _MOST_FOR_A_CROWD
        if self._solutions >= most:
            return None
        if move is not None and him.seat == self._seat:
            usual = self._solve()
            return usual if move in usual.node.moves else self._solve(move)
        return self._solve(move, is_habit=move is not None)

    def follow(self, event: Event) -> None:
        if isinstance(event, events.Acted):
            self._narrow(event)
        elif isinstance(event, events.BoardDealt):
            self._board, self._next, self._solutions = None, None, 0
            for weights in self._ranges.values():
                weights *= MASKS & mask_of(event.cards) == 0
                weights /= weights.sum()
        self.deal = self.deal.evolve(event)

    def _expected_of(self, him: Entrant) -> tuple[float, ...]:
        if him.seat == self._seat:
            return _OWN
        is_short = min(him.began, self.deal.at(self._seat).began) <= SHORT_STACK * self.deal.price
        return _SHORT if is_short else _HEADS_UP if len(self.deal.entrants) == 2 else _AMONG_MANY

    def _narrow(self, act: events.Acted) -> None:
        move, weights, deal = move_of(self.deal, act), self._ranges[act.seat], self.deal
        if move == FOLD:
            del self._ranges[act.seat]
            self._next = None
            return
        decision = self.decision(move)
        if decision is None:
            field, raises = _public_field(deal.board), Situation.of(deal).raises
            standings = field.standings(field.weights_of(weights.sum(axis=0)), len(deal.board))
            weights *= field.by_holding(likelihood(deal, act, raises, standings))
        elif act.seat == self._seat:
            weights *= decision.frequencies()[decision.node.moves.index(move)] + _OWN_SLIP
        else:
            chances = decision.solution.strategies(decision.node)[:, decision.node.moves.index(move)]
            weights *= chances[:, decision.classes] + _THEIR_SLIP * chances.max(axis=1, keepdims=True)
        weights /= weights.sum()
        child = decision and decision.node.children[decision.node.moves.index(move)]
        self._next = decision._replace(node=child) if decision and child else None

    def _solve(self, extra: Move | None = None, *, is_habit: bool = False) -> Decision:
        self._solutions += 1
        deal = self.deal if self.deal.board else thinned(self.deal)
        situation = replace(Situation.of(deal, self._prizes), extra=extra, is_habit=is_habit)
        ranges = np.array([self._ranges[each.seat] for each in deal.live]).swapaxes(0, 1)
        if self.deal.board:
            self._board = self._board or board_classes(self.deal.board, ranges.sum(axis=0))
            classes = self._board.classes
            solution = solve_postflop(situation, self._board, _by_class(ranges, classes, WIDTH))
            return Decision(solution, solution.root, classes)
        if len(self.deal.live) > 2:
            situation = charted(situation)
            ranges = np.multiply.outer((1 - _TREMBLE, 0, 0, _TREMBLE), ranges.sum(axis=0))
        width = width_for(situation)
        classes = starting_classes(width).classes
        solution = solve_preflop(situation, _by_class(ranges, classes, width))
        return Decision(solution, solution.root, classes)


def _by_class(ranges: NDArray[np.float64], classes: NDArray[np.uint8], width: int) -> Floats:
    totals = [np.bincount(classes, each, width) for each in ranges.reshape(-1, HANDS)]
    return np.array(totals, np.float32).reshape(*ranges.shape[:-1], width)


@lru_cache(maxsize=64)
def _public_field(board: tuple[Card, ...]) -> WholeField:
    field = WholeField((), board, seed=0)
    field.standings(field.any_hand(), len(board))  # which it keeps, so that threads can share it
    return field
