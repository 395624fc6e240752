"""The tree of one round of betting, by the table's own rules, and its solution."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from backroom.core.native.arrays import Floats, Ints
from backroom.core.native.simd import MEDIUM
from backroom.core.records import Record
from backroom.engine.poker.prizes import Prizes
from backroom.engine.poker.solver.cfr import solve
from backroom.engine.poker.solver.habits import HABITS, Habit
from backroom.engine.poker.solver.tree import Row, Tree, TreeBuilder
from backroom.games.poker import betting, events
from backroom.games.poker.betting import cover
from backroom.games.poker.deal import Deal, Entrant

Move = int
"""The total that he raises to, or one of these two. A check is a call of nothing."""

FOLD, CALL = -1, 0

PAIRS = "pairs"
"""With a player's number, the matrix of how likely each pair of classes is, given that no card is in both hands."""

_STEPS_IN_A_BLIND = 10  # bets are round numbers
_MUCH_THE_SAME = 1.7  # the ratio of two bets


class Situation(Record):
    """A turn to act, with nothing that has no bearing on it, so that equal ones are solved once."""

    deal: Deal  # of those who are still in, as players 0, 1 and so on, with the board face down
    raises: int  # in this round, bets too
    raiser: int | None  # the last
    prizes: Prizes | None
    extra: Move | None = None  # a move that he is given beside the solver's own
    is_habit: bool = False  # it is his usual size, so it takes the place of any that is much the same

    @classmethod
    def of(cls, deal: Deal, prizes: Sequence[int] = ()) -> "Situation":
        live, him = deal.live, betting.to_act(deal)
        assert him
        seats = [each.seat for each in live]
        raisers = [act.seat for act in deal.actions if act.street == deal.street and act.move in ("bet", "raise")]
        bare = Deal(
            number=0,
            terms=deal.terms,
            positions=events.Positions(0, 0, 0),
            entrants=tuple(
                Entrant(player, player, 0, each.stack, bet=each.bet, acted_at=each.acted_at)
                for player, each in enumerate(live)
            ),
            seats=tuple(range(len(live))),
            pot=deal.pot,
            board=("??",) * len(deal.board),
            price=deal.price,
            full_price=deal.full_price,
            least_raise=deal.least_raise,
            full_bets=deal.full_bets,
            next_place=seats.index(him.seat),
        )
        raiser = seats.index(raisers[-1]) if raisers and raisers[-1] in seats else None
        others = tuple(sorted(each.stack for each in deal.entrants if each.folded))
        matter = len(deal.entrants) > 2 and any(prizes[1:])  # otherwise every chip is worth as much as another
        return cls(bare, len(raisers), raiser, Prizes(tuple(prizes), others) if matter else None)


def move_of(deal: Deal, act: events.Acted) -> Move:
    """`deal` is as it was before. Any raise that puts everybody all in is the same move."""
    if act.move not in ("bet", "raise"):
        return FOLD if act.move == "fold" else CALL
    him = deal.at(act.seat)
    span = betting.raise_span(deal, him)
    return span.most if span and cover(deal, him) <= act.bet <= span.most else act.bet


def act_of(deal: Deal, him: Entrant, move: Move) -> events.Acted:
    if move > CALL:
        return betting.raise_to(deal, him, move)
    return betting.fold(deal, him) if move == FOLD else betting.check_or_call(deal, him)


def allowed_raises(deal: Deal, him: Entrant, totals: Iterable[float], committing: float) -> list[Move]:
    """The nearest that the rules allow. One of `committing` of the stack may as well be all of it."""
    if (span := betting.raise_span(deal, him)) is None:
        return []
    step, most = max(1, deal.terms.big_blind // _STEPS_IN_A_BLIND), cover(deal, him)
    moves = set()
    for total in totals:
        nearest = min(max(round(total / step) * step, span.least), span.most)
        moves.add(span.most if nearest >= committing * most and span.most >= most else nearest)
    return sorted(moves)


@dataclass(frozen=True)
class Node:
    """A decision in the round."""

    player: int
    moves: tuple[Move, ...]
    rows: tuple[Row, ...]  # of those moves
    reaches: tuple[Row, ...]  # each player's sequence on the way here
    children: tuple["Node | None", ...]  # none where the round ends, or must be solved again


@dataclass(frozen=True)
class BettingTree:
    tree: Tree
    root: Node
    round_cells: int  # the rows of this round come before those of later streets
    terms: Floats  # for each `MEDIUM` cells, what turns a habit into its weight on their move
    strength_rows: Ints  # and which `MEDIUM` strengths are those of their classes

    @cached_property
    def work(self) -> int:
        return self.tree.work

    def strategy_of(self, habit: Habit, strengths: Floats) -> Floats:
        base, staying, passive, aggressive, odds, raises = self.terms
        stay, aggression = habit(strengths.reshape(-1, MEDIUM)[self.strength_rows], odds, raises)
        weights: Floats = (base + staying * stay) * (passive + aggressive * aggression)
        return weights.astype(np.float32, copy=False).ravel()


class RoundBuilder(ABC):
    """A subclass says which moves there are, and what follows the round."""

    def __init__(self, situation: Situation, width: int) -> None:
        self.situation, deal = situation, situation.deal
        self.builder = TreeBuilder(len(deal.entrants), width)
        self._notes: list[tuple[float, ...]] = []
        self._chips = deal.pot + sum(each.stack for each in deal.entrants)
        # Gains are counted from wherever leaves most of them at 0, which saves their work.
        dead = deal.pot - sum(each.bet for each in deal.entrants)
        self.start = [each.stack + (each.bet + dead / 2) * (len(deal.entrants) == 2) for each in deal.entrants]
        self._worth_at_start = self._worth(self.start)

    @abstractmethod
    def moves(self, deal: Deal, him: Entrant, raises: int) -> list[Move]:
        """In rising order."""

    @abstractmethod
    def end_round(self, deal: Deal, rows: Sequence[Row]) -> None: ...

    def add_later_streets(self) -> None:
        return

    def is_over(self, deal: Deal) -> bool:
        """Whether the rest of the round is of no interest."""
        return False

    def build(self) -> BettingTree:
        root = self._node(self.situation.deal, self.builder.roots, self.situation.raises, is_root=True)
        assert root
        round_cells = self.builder.row_cells
        if len(root.reaches) > 2:  # what follows the first decision is too rough to be played from
            root, round_cells = replace(root, children=(None,) * len(root.moves)), root.rows[-1].cells.stop
        self.add_later_streets()
        notes, blocks = np.array(self._notes), np.zeros((self.builder.row_cells // MEDIUM, 7), np.float32)
        blocks[notes[:, 0].astype(int)] = notes[:, 1:]
        terms = blocks[:, 1:].T.copy()[..., None]
        return BettingTree(self.builder.finish(), root, round_cells, terms, blocks[:, 0].astype(np.int64))

    def gains(self, stacks: Sequence[float]) -> list[float]:
        return [now - before for now, before in zip(self._worth(stacks), self._worth_at_start, strict=True)]

    def choose(self, row: Row, moves: Sequence[Move], odds: float, raises: int, strengths_at: int = 0) -> list[Row]:
        """Adds a decision, with what a habit needs to know of it."""
        rows, sizes = self.builder.choose(row, len(moves)), sum(move > CALL for move in moves)
        base, staying = (0, 1) if odds else (1, 0)
        for move, each in zip(moves, rows, strict=True):
            if move == FOLD:
                terms: tuple[float, ...] = (1, -1, 1, 0)
            else:
                terms = (base, staying, 0, 1 / sizes) if move > CALL else (base, staying, 1, -min(sizes, 1))
            for block in range(each.width // MEDIUM):
                self._notes.append((each.at // MEDIUM + block, strengths_at // MEDIUM + block, *terms, odds, raises))
        return rows

    def _worth(self, stacks: Sequence[float]) -> Sequence[float]:
        prizes = self.situation.prizes
        return prizes.worth(stacks, self._chips + sum(prizes.others)) if prizes else stacks

    def _node(self, deal: Deal, reaches: tuple[Row, ...], raises: int, *, is_root: bool = False) -> Node | None:
        while (him := betting.to_act(deal)) and not self.is_over(deal):
            moves = self.moves(deal, him, raises)
            if is_root or len(moves) > 1:
                break
            deal = deal.evolve(act_of(deal, him, moves[0]))
        else:
            self.end_round(deal, reaches)
            return None
        moves = self._with_extra(moves, him) if is_root else moves
        owed = betting.to_call(deal, him)
        rows, children = self.choose(reaches[him.seat], moves, owed / (deal.pot + owed), raises), []
        for move, row in zip(moves, rows, strict=True):
            after = (*reaches[: him.seat], row, *reaches[him.seat + 1 :])
            children.append(self._node(deal.evolve(act_of(deal, him, move)), after, raises + (move > CALL)))
        return Node(him.seat, tuple(moves), tuple(rows), reaches, tuple(children))

    def _with_extra(self, moves: list[Move], him: Entrant) -> list[Move]:
        extra, deal = self.situation.extra, self.situation.deal
        if extra is None:
            return moves
        if self.situation.is_habit and CALL < extra < cover(deal, him):
            rise = extra - deal.price
            alike = [m for m in moves if CALL < m < cover(deal, him) and (m - deal.price) / rise > 1 / _MUCH_THE_SAME]
            moves = [m for m in moves if m not in alike or (m - deal.price) / rise > _MUCH_THE_SAME]
        return sorted({*moves, extra})


class Solution:
    """A solved round. What it gives has a row for each move of a node, and a column for each class."""

    def __init__(
        self, tree: BettingTree, matrices: Mapping[Hashable, Floats], strengths: Floats, ranges: Floats, iterations: int
    ) -> None:
        """`ranges` are by way of playing, player and class. The first way learns, and the others are the habits."""
        habits = [tree.strategy_of(habit, strengths) for habit in HABITS]
        fixed = [(list(roots), habit) for roots, habit in zip(ranges[1:], habits, strict=True) if roots.any()]
        whole = solve(tree.tree, matrices, list(ranges[0]), iterations, fixed)
        self.root, kept = tree.root, slice(tree.round_cells)
        self._reach, self._values = whole.reach[kept].copy(), whole.values[kept].copy()
        self._strategies = np.stack([each[kept] for each in (whole.strategy, *habits)])
        self._pairs = [matrices[PAIRS, player] for player in range(ranges.shape[1])]

    def strategies(self, node: Node) -> Floats:
        """For each way of playing."""
        weights = _at(node, self._strategies) + np.float32(1e-20)
        chances: Floats = weights / weights.sum(axis=-2, keepdims=True)
        return chances

    def values(self, node: Node) -> Floats:
        """In chips, from a level that is the same for all the moves."""
        rivals = (row for row in node.reaches if row.player != node.player)
        chance = np.prod([self._reach[row.cells] @ self._pairs[row.player] for row in rivals], axis=0)
        values: Floats = _at(node, self._values) / np.maximum(chance, 1e-20)
        return values


def _at(node: Node, cells: Floats) -> Floats:
    first, last = node.rows[0], node.rows[-1]
    return cells[..., first.at : last.at + last.width].reshape(*cells.shape[:-1], len(node.rows), first.width)
