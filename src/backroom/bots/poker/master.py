"""The strongest level: it solves what it can, and goes by a rule of thumb elsewhere."""

from collections.abc import Sequence
from functools import cached_property
from random import Random

from backroom.bots.poker.opponent_ranges import likely_rivals, read_range
from backroom.bots.poker.rewind import as_posted, since_posted
from backroom.bots.poker.rule_of_thumb import Mixture, RuleOfThumb
from backroom.bots.poker.solved_ranges import SolvedRanges
from backroom.core.prompts import Answer, Prompt
from backroom.engine.poker.holdings import number_of
from backroom.engine.poker.ranges import Field, Weights, WholeField
from backroom.engine.poker.solver.betting_tree import CALL, FOLD, Move, allowed_raises
from backroom.games.cards import Card
from backroom.games.poker import betting
from backroom.games.poker.deal import Deal
from backroom.games.poker.variants import Seat
from backroom.games.poker.view import PokerView


class Judgement:
    """What the master makes of one player's turn, from that player's cards and what all can see."""

    def __init__(
        self, deal: Deal, seat: Seat, hand: Sequence[Card], prizes: Sequence[int], seed: int, *, solving: bool = True
    ) -> None:
        self.deal, self.me, self._hand, self._prizes, self._seed = deal, deal.at(seat), hand, prizes, seed
        self.ranges = solved_ranges(deal, seat, prizes) if solving and not deal.variant.omaha else None
        self.solved = self.ranges.decision() if self.ranges else None

    def mixture(self) -> Mixture:
        if self.solved is None:
            own = self._range_of(self.me.seat)
            return RuleOfThumb(self.deal, self.me, self.field, own, self.rivals_ranges(), self._prizes).mixture()
        mixture: Mixture = {}
        frequencies = self.solved.frequencies()[:, number_of(self._hand)]
        for move, often in zip(self.solved.node.moves, frequencies, strict=True):
            allowed = self.allowed(move)
            mixture[allowed] = mixture.get(allowed, 0) + float(often)
        return mixture

    def allowed(self, move: Move) -> Move:
        """A solution for rounded stacks may have a raise that the true ones do not allow."""
        span = betting.raise_span(self.deal, self.me)
        if move <= CALL or (span and span.least <= move <= span.most):
            return move
        return next(iter(allowed_raises(self.deal, self.me, [move], 1)), CALL)

    @cached_property
    def field(self) -> Field:
        if self.ranges:
            return WholeField(self._hand, self.deal.board, self._seed)
        return Field(self.deal.variant, self._hand, self.deal.board, self._seed)

    def rivals_ranges(self) -> list[Weights]:
        return [self._range_of(each.seat) for each in likely_rivals(self.deal, self.me)]

    def _range_of(self, seat: Seat) -> Weights:
        if self.ranges and isinstance(self.field, WholeField):
            return self.field.weights_of(self.ranges.range_of(seat))
        return read_range(self.field, self.deal, seat)


def decide(view: PokerView, prompt: Prompt, random: Random, *, solving: bool = True) -> Answer:
    """Without `solving`, which is for a busy room, it goes by its rule of thumb everywhere."""
    assert view.deal
    assert view.seat is not None
    prizes = view.tournament.prizes if view.tournament else ()
    mixture = Judgement(view.deal, view.seat, view.hand, prizes, random.getrandbits(62), solving=solving).mixture()
    move = random.choices(list(mixture), list(mixture.values()))[0]
    if move > CALL:
        return Answer("raise", move)
    return Answer("check" if not view.to_call else "fold" if move == FOLD else "call")


def solved_ranges(deal: Deal, seat: Seat, prizes: Sequence[int] = ()) -> SolvedRanges:
    """The master remembers nothing, so it goes through the hand again. The solutions that it needs are cached."""
    ranges = SolvedRanges(as_posted(deal), seat, prizes)
    for event in since_posted(ranges.deal, deal):
        ranges.follow(event)
    return ranges
