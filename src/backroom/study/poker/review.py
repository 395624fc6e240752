"""Reviews one player's decisions in a finished hand. Each is judged on what he could know when he made it."""

from typing import Literal

import numpy as np

from backroom.bots.poker.master import Judgement
from backroom.bots.poker.pot_odds import pot_in_reach, pot_odds
from backroom.bots.poker.rewind import since_posted
from backroom.core.records import Record
from backroom.engine.poker.holdings import KINDS, number_of
from backroom.engine.poker.ranges import Weights, WholeField
from backroom.engine.poker.solver.betting_tree import Move, act_of, move_of
from backroom.games.cards import Card
from backroom.games.poker import betting, events
from backroom.games.poker.deal import Deal
from backroom.games.poker.variants import Street
from backroom.study.poker.sitting import PlayedHand

Mark = Literal["doubtful", "error", "blunder"]

MARKS: tuple[tuple[Mark, float], ...] = (("blunder", 5), ("error", 1), ("doubtful", 0.25))  # from so many big blinds

_NOISE = 0.03  # of the pot: a smaller cost is within the solver's own error
_BOARDS = 8000  # sampled for an equity


class BetOption(Record):
    move: events.Move
    amount: int  # that a call pays, or that a bet or raise comes to
    frequency: float  # with which the master does it, holding these cards
    cost: float | None  # in chips, beside the master's play; none by a rule of thumb


class BetReview(Record):
    action: int  # its place among the hand's actions, from 0
    street: Street
    board: tuple[Card, ...]
    pot: int
    pot_in_reach: int  # without what is bet beyond his stack
    to_call: int
    pot_odds: float  # the equity that a call needs, if no more were bet
    equity: float  # against the likely ranges
    rivals: int  # whose ranges those are
    left_out: int  # the other opponents, who have yet to act and will probably fold
    likely: tuple[float, ...]  # at hold'em against one, how likely each place in the grid is, beside the likeliest
    solved: bool  # and not a rule of thumb
    made: BetOption
    options: tuple[BetOption, ...]  # with the one that he made, the master's favourite first
    mark: Mark | None


class HandReview(Record):
    number: int
    decisions: tuple[BetReview, ...]


def review_hand(hand: PlayedHand) -> HandReview:
    """It is given no other player's cards, and no card of the board before that card was dealt."""
    deal, decisions = hand.start, []
    for event in since_posted(hand.start, hand.end):
        if isinstance(event, events.Acted):
            actor = betting.to_act(deal)
            if actor is None or actor.seat != event.seat:  # a history with unknown stacks has hidden an all-in
                break
            if event.seat == hand.seat and not event.absent:
                decisions.append(_review_decision(deal, event, hand))
        deal = deal.evolve(event)
    return HandReview(hand.number, tuple(decisions))


def _review_decision(deal: Deal, act: events.Acted, hand: PlayedHand) -> BetReview:
    judgement, made = Judgement(deal, act.seat, hand.hole, hand.prizes, seed=0), move_of(deal, act)
    mixture, me, field, rivals = judgement.mixture(), judgement.me, judgement.field, judgement.rivals_ranges()
    costs = _costs(judgement, mixture, made, number_of(hand.hole)) if judgement.solved else {}

    def option(move: Move) -> BetOption:
        acted = act if move == made else act_of(deal, me, move)
        amount = acted.bet if acted.move in ("bet", "raise") else acted.paid
        return BetOption(acted.move, amount, round(mixture.get(move, 0), 3), costs.get(move))

    moves = sorted({*mixture, made}, key=lambda move: (-mixture.get(move, 0), costs.get(move, 0), move))
    return BetReview(
        action=len(deal.actions),
        street=deal.street,
        board=deal.board,
        pot=deal.pot,
        pot_in_reach=pot_in_reach(deal, me),
        to_call=betting.to_call(deal, me),
        pot_odds=round(pot_odds(deal, me), 3),
        equity=round(field.equity(rivals, _BOARDS), 3),
        rivals=len(rivals),
        left_out=len(deal.live) - 1 - len(rivals),
        likely=_grid(field, rivals[0]) if isinstance(field, WholeField) and len(rivals) == 1 else (),
        solved=bool(costs),
        made=option(made),
        options=tuple(map(option, moves)),
        mark=_mark(costs.get(made, 0), deal),
    )


def _costs(judgement: Judgement, mixture: dict[Move, float], made: Move, holding: int) -> dict[Move, float]:
    """Whatever the master sometimes does costs nothing, since in equilibrium all such moves are worth the same."""
    decision = judgement.ranges.decision(made) if judgement.ranges else None
    if decision is None:
        return {}
    values = dict(zip(decision.node.moves, decision.values()[:, holding].tolist(), strict=True))
    values = {judgement.allowed(move): value for move, value in values.items()} | values
    par = sum(often * values.get(move, max(values.values())) for move, often in mixture.items())
    return {move: 0.0 if mixture.get(move) else round(max(0.0, par - value), 2) for move, value in values.items()}


def _mark(cost: float, deal: Deal) -> Mark | None:
    if cost < _NOISE * deal.pot:
        return None
    return next((mark for mark, blinds in MARKS if cost >= blinds * deal.terms.big_blind), None)


def _grid(field: WholeField, weights: Weights) -> tuple[float, ...]:
    totals, possible = (np.bincount(KINDS, field.by_holding(each)) for each in (weights, field.any_hand()))
    likelihoods = totals / np.maximum(possible, 1e-12)
    return tuple((likelihoods / likelihoods.max()).round(2).tolist())
