"""Turns equity, pot odds, position and stack into a move, in the style of one level."""

from dataclasses import dataclass
from functools import cached_property
from random import Random

from backroom.bots.poker.opponent_ranges import (
    edge_when_called,
    is_short,
    likely_rivals,
    opening_share,
    players_behind,
    read_range,
)
from backroom.bots.poker.pot_odds import is_in_position, pot_odds, realised
from backroom.core.prompts import Answer, Prompt
from backroom.engine.poker.ranges import Field, Weights
from backroom.games.poker.betting import cover, pot_raise
from backroom.games.poker.variants import BOARD_CARDS
from backroom.games.poker.view import PokerView

_COMMITTED = 0.6  # of the stack: a bet so large may as well be all of it
_STEPS_IN_A_BLIND = 10  # bets are round numbers

# Parts of the pot. Bluffs and value bets draw on the same sizes, so that a size tells little.
_BET_SIZES = (0.4, 0.55, 0.66, 0.75, 1.0)
_RAISE_SIZES = (0.66, 0.8, 1.0)


@dataclass(frozen=True)
class Style:
    heed: float  # how far it believes what the betting suggests, from 0 to 1
    boards: int  # sampled for each equity; with few, it misjudges
    looseness: float  # equity that it imagines when it calls
    timidity: float  # equity that it wants to spare before it bets
    limping: float  # how often it only calls with a hand that is worth opening
    bluffing: float  # 1 is the full rate


BEGINNER = Style(heed=0.2, boards=25, looseness=0.1, timidity=0.2, limping=0.75, bluffing=0.3)
CLUB = Style(heed=0.5, boards=80, looseness=0.03, timidity=0.12, limping=0.3, bluffing=0.5)
EXPERT = Style(heed=0.95, boards=800, looseness=0.0, timidity=0.0, limping=0.0, bluffing=1.0)


class Spot:
    def __init__(self, style: Style, view: PokerView, prompt: Prompt, random: Random) -> None:
        assert view.deal
        assert view.seat is not None
        self.style, self.deal, self.random = style, view.deal, random
        self.me, self.to_call = view.deal.at(view.seat), view.to_call or 0
        self.opponents = [each for each in view.deal.live if each.seat != view.seat]
        self.raising = next((choice for choice in prompt.choices if choice.id == "raise"), None)
        self.field = Field(view.variant, view.hand, view.deal.board, random.getrandbits(62))
        self.limit = view.terms.betting == "limit"
        self.raises = sum(act.street == view.street and act.move in ("bet", "raise") for act in view.deal.actions)
        self.depth, self.pot_odds = cover(view.deal, self.me), pot_odds(view.deal, self.me)
        self.in_position = is_in_position(view.deal, self.me)

    @property
    def has_initiative(self) -> bool:
        aggressors = [act.seat for act in self.deal.actions if act.move in ("bet", "raise")]
        return aggressors[-1:] == [self.me.seat]

    @cached_property
    def ranges(self) -> list[Weights]:
        rivals = likely_rivals(self.deal, self.me)
        heed, anything = self.style.heed, self.field.any_hand()
        return [heed * read_range(self.field, self.deal, each.seat) + (1 - heed) * anything for each in rivals]

    @cached_property
    def equity(self) -> float:
        return self.field.equity(self.ranges, self.style.boards)

    def edge_when_called(self, size: float) -> float:
        return edge_when_called(self.field, self.deal, self.ranges, size, self.style.boards)

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def stay(self) -> Answer:
        return Answer("call" if self.to_call else "check")

    def give_up(self) -> Answer:
        return Answer("fold" if self.to_call else "check")

    def raise_by(self, size: float) -> Answer:
        """By so much of the pot, or as near as is allowed."""
        return self.raise_to(pot_raise(self.deal, self.me, size))

    def raise_to(self, total: float) -> Answer:
        if self.raising is None or self.raising.min is None or self.raising.max is None:
            return self.stay()
        step = max(1, self.deal.terms.big_blind // _STEPS_IN_A_BLIND)
        wanted = self.depth if total >= _COMMITTED * self.depth else round(total / step) * step
        return Answer("raise", min(max(wanted, self.raising.min), self.raising.max))


def decide(spot: Spot) -> Answer:
    if not spot.deal.board and not spot.raises:
        return _open(spot)
    return _face_a_bet(spot) if spot.to_call else _bet_or_check(spot)


def _open(spot: Spot) -> Answer:
    """Before the flop, with no raise yet, by the hand's place among all hands."""
    deal, style = spot.deal, spot.style
    limpers = sum(act.move == "call" for act in deal.actions)
    better = 1 - spot.field.standings(spot.field.any_hand(), 0)[0] + spot.random.gauss(0, 0.02 + style.looseness)
    share = opening_share(deal, spot.me.seat)
    shoving = is_short(deal, spot.depth) and deal.terms.betting == "no-limit"
    if better < (min(share, 0.58) if shoving else share) / (1 + 0.3 * limpers) and not spot.chance(style.limping):
        blinds = spot.random.choice((2.2, 2.5, 3.0)) + limpers + (not spot.in_position) / 2
        return spot.raise_to(spot.depth if shoving else blinds * deal.terms.big_blind)
    cheap = spot.pot_odds < 0.2 or (players_behind(deal, spot.me.seat) == 1 and limpers)
    return spot.stay() if better < share + 0.2 * cheap + 3 * style.looseness else spot.give_up()


def _size(spot: Spot, sizes: tuple[float, ...]) -> float:
    if spot.limit:
        return spot.deal.least_raise / (spot.deal.pot + spot.to_call)
    return spot.random.choice(sizes)


def _bet_or_check(spot: Spot) -> Answer:
    size, style = _size(spot, _BET_SIZES), spot.style
    to_come = len(spot.deal.board) < BOARD_CARDS
    edge = spot.edge_when_called(size)
    if edge > style.timidity + (0 if to_come else 0.05):
        trapping = edge > 0.3 and to_come and not spot.in_position and spot.chance(0.15)
        return spot.stay() if trapping else spot.raise_by(max(size, 0.66) if edge > 0.25 else size)
    # A hand that may win by checking makes a poor bluff; a draw, with its second way to win, makes the best.
    rate = (0.45 if spot.equity > 0.25 else 0.3) if to_come else 0.35 if spot.equity < 0.2 else 0.0
    rate *= (1.5 if spot.has_initiative else 0.8) * (1.2 if spot.in_position else 0.7) / len(spot.opponents) ** 2
    can_fold = all(each.stack for each in spot.opponents)
    return spot.raise_by(size) if can_fold and spot.chance(rate * style.bluffing) else spot.stay()


def _face_a_bet(spot: Spot) -> Answer:
    size, style = _size(spot, _RAISE_SIZES), spot.style
    to_come = len(spot.deal.board) < BOARD_CARDS
    if spot.raising and spot.edge_when_called(size) > style.timidity + (
        0.05 if spot.limit else 0.04 + 0.04 * spot.raises
    ):
        return spot.stay() if to_come and spot.chance(0.1) else spot.raise_by(size)
    margin = spot.equity * realised(spot.deal, spot.me) + style.looseness - spot.pot_odds
    deep = spot.depth > 4 * spot.deal.pot and all(each.stack for each in spot.opponents)
    if (
        deep
        and spot.raises == 1
        and len(spot.ranges) == 1
        and abs(margin) < 0.06
        and spot.chance(0.15 * style.bluffing)
    ):
        return spot.raise_by(size)
    return spot.stay() if margin > 0 else spot.give_up()
