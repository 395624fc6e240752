"""The worth of each choice that a player has, on nothing but what he could know."""

from collections.abc import Iterable
from functools import cache

import numpy as np
from msgspec.structs import replace

from backroom.core.native.arrays import Ints, ints
from backroom.core.native.chance import seeded
from backroom.core.records import Record
from backroom.engine.euchre.knowledge import Knowledge
from backroom.engine.euchre.masks import mask_of
from backroom.engine.euchre.sampler import sample_layouts
from backroom.engine.euchre.solver import Terms, Trick
from backroom.engine.euchre.trials import MOST_POINTS, USUAL_DISCARD, Trial, try_auction, try_contract, try_play
from backroom.games.cards import SUITS, Card
from backroom.games.euchre.deal import DEFEND_ALONE, KEEP, PASS, REDEAL, Contract, Deal, open_calls
from backroom.games.euchre.events import CardPlayed
from backroom.games.euchre.rules import SEATS, TRICKS, Scoring, makers_gain, team_of
from backroom.games.euchre.state import EuchreView

_GAINS = range(-MOST_POINTS, MOST_POINTS + 1)

# How often the dealer's team gains or loses so many points on a deal that is played, as
# benchmarks/euchre_self_play.py counts them.
_DEALERS_GAINS: dict[Scoring, dict[int, float]] = {
    "house": {4: 0.06, 2: 0.35, 1: 0.21, -1: 0.12, -2: 0.23, -4: 0.03},
    "standard": {4: 0.04, 2: 0.17, 1: 0.43, -1: 0.18, -2: 0.16, -4: 0.01},
}


class Valuation(Record):
    """Of one choice, for the chooser's team."""

    choice: str
    points: float  # expected from this deal, less the opponents'
    winning_chance: float  # of the game
    worth: float  # the winning chance, scaled so that scoring a point is 1 and giving one away is -1


def value_choices(view: EuchreView, choices: Iterable[str], samples: int, seed: int) -> list[Valuation]:
    """In the order given. Every choice is tried on the same layouts, so that luck tells little between them."""
    knowledge = Knowledge(view)
    layouts = sample_layouts(knowledge.clues, knowledge.auction, samples, seeded(seed))
    stakes = _StakesOfDeals(knowledge) if view.options.deals else _Stakes(knowledge)
    return [
        stakes.of_redeal() if choice == REDEAL.id else stakes.of_tally(choice, tally_of(choice, knowledge, layouts))
        for choice in choices
    ]


def tally_of(choice: str, knowledge: Knowledge, layouts: Ints) -> Ints:
    """Counts the layouts by what the choice leads to in each."""
    trial = Trial(layouts, knowledge.seat, _gains(knowledge.view.options.scoring), ints(len(SEATS)), ints(len(_GAINS)))
    deal, auction, contract = knowledge.deal, knowledge.auction, knowledge.deal.contract
    if choice in (KEEP.id, PASS.id):
        try_auction(trial, auction._replace(passes=auction.passes + (choice == PASS.id)))
    elif contract is None:
        call = next(call for call in open_calls(deal, knowledge.view.options) if call.id == choice)
        contract = Contract(call.trump, knowledge.seat, call.ordered, call.alone)
        try_contract(trial, auction, _terms(contract), USUAL_DISCARD)
    elif deal.phase == "defend":
        contract = replace(contract, lone_defender=knowledge.seat if choice == DEFEND_ALONE.id else None)
        try_contract(trial, auction, _terms(contract), USUAL_DISCARD)
    elif deal.phase == "discard":
        try_contract(trial, auction, _terms(contract), mask_of([choice]))
    else:
        _try_card(trial, deal, contract, choice)
    return trial.tally


def _try_card(trial: Trial, deal: Deal, contract: Contract, card: Card) -> None:
    deal = deal.evolve(CardPlayed(trial.viewer, card))
    waiting, best = deal.yet_to_play, deal.trick.best(contract.trump)
    led = deal.trick.plays[0].card
    trick = Trick(waiting[0] if waiting else best.seat, len(waiting), mask_of([led]), mask_of([best.card]), best.seat)
    won = deal.tricks_of_team(contract.maker)
    try_play(trial, _terms(contract), mask_of(play.card for play in deal.plays), trick, won, len(deal.tricks) - won)


def _terms(contract: Contract) -> Terms:
    return Terms(SUITS.index(contract.trump), contract.maker, sum(1 << seat for seat in contract.sitting_out))


@cache
def _gains(scoring: Scoring) -> Ints:
    gains = ints(2, 2, TRICKS + 1)
    for alone, lone_defender, tricks in np.ndindex(gains.shape):
        gain = makers_gain(scoring, tricks, alone=bool(alone), lone_defender=bool(lone_defender))
        gains[alone, lone_defender, tricks] = gain
    return gains


class _Stakes:
    """What each result of this deal would mean for the game."""

    def __init__(self, knowledge: Knowledge) -> None:
        view, team = knowledge.view, team_of(knowledge.seat)
        self._scoring = view.options.scoring
        self._needed, self._needed_by_others = (view.options.target - view.scores[each] for each in (team, 1 - team))
        self._dealing = team_of(knowledge.deal.dealer) == team
        self._ahead = self._needed < self._needed_by_others
        self._by_gain = {gain: self._trailers_chance(gain, dealing=not self._dealing) for gain in _GAINS}

    def of_tally(self, choice: str, tally: Ints) -> Valuation:
        return self._valuation(choice, *_expected(tally, self._by_gain))

    def of_redeal(self) -> Valuation:
        return self._valuation(REDEAL.id, 0.0, self._trailers_chance(0, dealing=self._dealing))

    def _valuation(self, choice: str, points: float, trailers_chance: float) -> Valuation:
        won, lost = self._by_gain[1], self._by_gain[-1]
        worth = (2 * trailers_chance - won - lost) / (won - lost)
        return Valuation(choice, points, 1 - trailers_chance if self._ahead else trailers_chance, worth)

    def _trailers_chance(self, gain: int, *, dealing: bool) -> float:
        """A far leader's own chance would round to 1 whatever he did."""
        ours, theirs = self._needed - max(gain, 0), self._needed_by_others - max(-gain, 0)
        if self._ahead:
            return winning_chance(self._scoring, theirs, ours, dealing=not dealing)
        return winning_chance(self._scoring, ours, theirs, dealing=dealing)


class _StakesOfDeals:
    """Over a fixed number of deals every point counts, as it does at a social, so a choice is worth its points."""

    def __init__(self, knowledge: Knowledge) -> None:
        view, team = knowledge.view, team_of(knowledge.seat)
        scoring, dealing = view.options.scoring, team_of(knowledge.deal.dealer) == team
        lead, left = view.scores[team] - view.scores[1 - team], view.options.deals - view.deals_counted
        self._by_gain = {gain: chance_of_leading(scoring, lead + gain, left - 1, not dealing) for gain in _GAINS}
        self._dealt_again = chance_of_leading(scoring, lead, left, dealing)

    def of_tally(self, choice: str, tally: Ints) -> Valuation:
        points, chance = _expected(tally, self._by_gain)
        return Valuation(choice, points, chance, points)

    def of_redeal(self) -> Valuation:
        return Valuation(REDEAL.id, 0.0, self._dealt_again, 0.0)


def _expected(tally: Ints, chance_by_gain: dict[int, float]) -> tuple[float, float]:
    """The points, and the chance."""
    shares = dict(zip(_GAINS, (tally / tally.sum()).tolist(), strict=True)).items()
    return sum(gain * share for gain, share in shares), sum(chance_by_gain[gain] * share for gain, share in shares)


def chance_of_leading(scoring: Scoring, lead: int, deals: int, dealing: bool) -> float:
    """After so many more deals, for a team that leads by so much. To finish level is half of it."""
    dealers = np.array([_DEALERS_GAINS[scoring].get(gain, 0.0) for gain in _GAINS])
    shares = np.ones(1)
    for deal in range(deals):
        shares = np.convolve(shares, dealers if dealing == (deal % 2 == 0) else dealers[::-1])
    leads = lead + np.arange(len(shares)) - deals * MOST_POINTS
    return float(np.average((np.sign(leads) + 1) / 2, weights=shares))


@cache
def winning_chance(scoring: Scoring, needed: int, needed_by_others: int, *, dealing: bool) -> float:
    """Before a deal, for a team that needs so many more points."""
    if needed <= 0 or needed_by_others <= 0:
        return float(needed <= 0)
    chance, shares = 0.0, _DEALERS_GAINS[scoring]
    for dealers_gain, share in shares.items():
        gain = dealers_gain if dealing else -dealers_gain
        ours, theirs = needed - max(gain, 0), needed_by_others - max(-gain, 0)
        chance += share * winning_chance(scoring, ours, theirs, dealing=not dealing)
    return chance / sum(shares.values())
