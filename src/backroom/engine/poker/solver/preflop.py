"""Solves the betting before the flop, for any positions, stacks, antes and prizes.

A hand that sees the flop is paid by its equity, adjusted for position and for how it plays. With more than two players
in the pot, the shares are put together from those of each two.
"""

from collections.abc import Sequence
from functools import lru_cache
from math import log1p

import numpy as np
from msgspec.structs import replace

from backroom.core.native.arrays import Floats
from backroom.engine.poker.solver.betting_tree import (
    CALL,
    FOLD,
    PAIRS,
    BettingTree,
    Move,
    RoundBuilder,
    Situation,
    Solution,
    allowed_raises,
)
from backroom.engine.poker.solver.starting_classes import DEEPEST, EDGES, EVERY_KIND, MERGED, starting_classes
from backroom.engine.poker.solver.tree import Row
from backroom.games.poker import betting
from backroom.games.poker.betting import cover
from backroom.games.poker.deal import Deal, Entrant

SHORT_STACK = 12  # big blinds, at which he moves all in or folds

_WORK_HEADS_UP, _WORK_AMONG_MANY = 2.5e8, 1.2e8
_FEWEST_ITERATIONS, _MOST_ITERATIONS = 50, 250
_SHALLOW = 25  # big blinds
_CHARTED_STACKS = (30, 40, 60, 100, 160)  # big blinds
_COMMITTING = 0.4
_MOST_RAISES, _MOST_RAISES_AMONG_THREE = 4, 2  # that are looked ahead to
_NEWCOMERS = 2  # who may put in chips, beside the last raiser
_KEPT_BEHIND = 2
_FEW_PLAYERS = 4  # so that what the others do after he folds has a bearing on his prize
_POSITION = 0.055  # the part of a deep pot that acting last is worth
_DEEP_POTS, _POTS_IN_LIMIT = 12, 2.5  # left to bet


def width_for(situation: Situation) -> int:
    """Three deep stacks, or many short ones, make a large tree, which can afford fewer classes."""
    deal = situation.deal
    deep = sum(each.stack + each.bet > _SHALLOW * deal.terms.big_blind for each in deal.entrants)
    return (
        MERGED
        if len(deal.entrants) > 2
        and (deep > 1 or len(deal.entrants) > _FEW_PLAYERS or deal.terms.betting != "no-limit")
        else EVERY_KIND
    )


def thinned(deal: Deal) -> Deal:
    """Once somebody is in, only two more who owe chips are kept: those with most in the pot, or the last to act."""
    him = betting.to_act(deal)
    if him is None or not any(act.paid for act in deal.actions):
        return deal
    owing = [each for each in deal.round_from(deal.next_place) if not each.folded and betting.to_call(deal, each)]
    dropped = sorted((each for each in owing if each is not him), key=lambda each: each.bet)[:-_KEPT_BEHIND]
    entrants = (replace(each, folded=True) if each in dropped else each for each in deal.entrants)
    return replace(deal, entrants=tuple(entrants))


def charted(situation: Situation) -> Situation:
    """While the bets are small, deep stacks all count as one usual depth, so that a few solutions serve every table."""
    deal, blind = situation.deal, situation.deal.terms.big_blind
    totals, least = [each.stack + each.bet for each in deal.entrants], _CHARTED_STACKS[0] * blind
    most = cover(deal, deal.entrants[deal.next_place])
    depth = blind * min(_CHARTED_STACKS, key=lambda stack: abs(stack * blind / most - 1))
    if min(most, depth) < max(least, 12 * max(deal.price, situation.extra or 0)):
        return situation
    if situation.prizes and min(*totals, *situation.prizes.others) < least:
        return situation
    entrants = tuple(
        replace(each, stack=depth - each.bet) if total >= least else each
        for each, total in zip(deal.entrants, totals, strict=True)
    )
    return replace(situation, deal=replace(deal, entrants=entrants), prizes=None)


def solve_preflop(situation: Situation, ranges: Floats) -> Solution:
    """`ranges` are by way of playing, player and class."""
    return _solved(situation, ranges.astype(np.float32).tobytes())


@lru_cache(maxsize=256)
def _solved(situation: Situation, ranges: bytes) -> Solution:
    width = width_for(situation)
    classes, tree = starting_classes(width), _tree(situation)
    work = _WORK_HEADS_UP if len(situation.deal.entrants) == 2 else _WORK_AMONG_MANY
    iterations = min(max(int(work / tree.work), _FEWEST_ITERATIONS), _MOST_ITERATIONS)
    roots = np.frombuffer(ranges, np.float32).reshape(-1, len(situation.deal.entrants), width)
    return Solution(tree, classes.matrices, classes.strengths, roots, iterations)


@lru_cache(maxsize=32)
def _tree(situation: Situation) -> BettingTree:
    return _PreflopBuilder(situation, width_for(situation)).build()


class _PreflopBuilder(RoundBuilder):
    def moves(self, deal: Deal, him: Entrant, raises: int) -> list[Move]:
        owed, raiser = betting.to_call(deal, him), self.situation.raiser
        entered = {act.seat for act in deal.actions if act.paid} - {raiser}
        if len(entered) >= _NEWCOMERS and him.seat not in entered and him.seat != raiser:
            return [FOLD if owed else CALL]
        limpers = sum(each.acted_at is not None for each in deal.live)
        short = deal.terms.betting == "no-limit" and cover(deal, him) <= SHORT_STACK * deal.price
        is_covered = him.stack <= owed or betting.raise_span(deal, him) is None
        may_call = raises or limpers or not owed or is_covered or (him.bet and not short)  # he never limps in first
        moves = [FOLD] * (owed > 0) + [CALL] * bool(may_call)
        contesting = sum(each.bet > 0 and each.acted_at is not None and each is not him for each in deal.live)
        if raises - self.situation.raises >= (_MOST_RAISES_AMONG_THREE if contesting > 1 else _MOST_RAISES):
            return moves
        totals = self._reraises(deal, him, raises) if raises else self._opening_raises(deal, him, limpers)
        return moves + allowed_raises(deal, him, [him.stack + him.bet] if short and not raises else totals, _COMMITTING)

    def _opening_raises(self, deal: Deal, him: Entrant, limpers: int) -> list[float]:
        is_early = deal.live[-1] is not him and him.bet > 0
        if cover(deal, him) <= _SHALLOW * deal.price:
            return [deal.price * (2 + limpers + is_early / 2), him.stack + him.bet]
        return [deal.price * (2.5 + limpers + is_early / 2)]

    def _reraises(self, deal: Deal, him: Entrant, raises: int) -> list[float]:
        pots = cover(deal, him) / deal.pot
        is_early = any(each.bet == deal.price and each.seat > him.seat for each in deal.live)
        fraction = 0.65 if raises > 1 else (1.0 if pots > 10 else 0.8) + 0.35 * is_early
        all_in = [him.stack + him.bet] * (pots <= (7 if raises > 1 else 10))
        return [betting.pot_raise(deal, him, fraction), *all_in]

    def is_over(self, deal: Deal) -> bool:
        """Only the first player's decision is taken from a tree of more than two, so it can stop when he folds."""
        first, players = deal.actions[:1], len(deal.entrants)
        if not first or first[0].move != "fold" or players == 2:
            return False
        return not (self.situation.prizes and players <= _FEW_PLAYERS)

    def end_round(self, deal: Deal, rows: Sequence[Row]) -> None:
        live = [max(deal.live, key=lambda each: each.bet)] if self.is_over(deal) else deal.live
        gains = {each.seat: self.gains(_stacks_if_won(deal, live, each)) for each in live}
        depth = _depth(deal, live)
        pairs = [self.builder.image(row, (PAIRS, row.player)) for row in rows]
        for player, row in enumerate(rows):
            if row == self.builder.roots[player]:
                continue
            others = [image for rival, image in enumerate(pairs) if rival != player]
            losses = [theirs[player] for winner, theirs in gains.items() if winner != player] or [gains[player][player]]
            amount = sum(losses) / len(losses)
            if player in gains and len(live) > 1:
                at_stake, place = gains[player][player] - amount, list(gains).index(player) / (len(live) - 1)
                amount += at_stake * (1 + 2 * _POSITION * depth / DEEPEST * (2 * place - 1)) / len(live)
                for rival in gains.keys() - {player}:
                    images = list(others)
                    images[rival - (rival > player)] = self.builder.image(rows[rival], (EDGES, depth))
                    self.builder.pay(row, at_stake / 2 / (len(live) - 1) ** 0.85, images)
            if amount:
                self.builder.pay(row, amount, others)


def _stacks_if_won(deal: Deal, live: Sequence[Entrant], winner: Entrant) -> list[float]:
    """What he cannot match goes back to those who are still in."""
    stacks: list[float] = [each.stack for each in deal.entrants]
    for each in live:
        stacks[each.seat] += max(0, each.bet - winner.bet)
    stacks[winner.seat] += deal.pot - sum(max(0, each.bet - winner.bet) for each in deal.entrants)
    return stacks


def _depth(deal: Deal, live: Sequence[Entrant]) -> int:
    pots = sorted([0, *(each.stack for each in live)])[-2] / deal.pot
    pots = min(pots, _POTS_IN_LIMIT if deal.terms.betting == "limit" else _DEEP_POTS)
    return round(DEEPEST * log1p(pots) / log1p(_DEEP_POTS))
