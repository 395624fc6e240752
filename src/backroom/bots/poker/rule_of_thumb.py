"""The master's play where nothing is solved: in Omaha, and after the flop among three or more.

It keeps enough of its range to leave a bluff with no profit, and bluffs in proportion to its value bets.
"""

from collections.abc import Sequence

import numpy as np

from backroom.bots.poker.opponent_ranges import edge_when_called, is_short, opening_share, players_behind
from backroom.bots.poker.pot_odds import is_in_position, pot_odds, realised
from backroom.engine.poker.prizes import prize_shares
from backroom.engine.poker.ranges import Field, Weights
from backroom.engine.poker.solver.betting_tree import CALL, FOLD, Move, allowed_raises
from backroom.games.poker import betting
from backroom.games.poker.betting import cover
from backroom.games.poker.deal import Deal, Entrant
from backroom.games.poker.variants import BOARD_CARDS

Mixture = dict[Move, float]
"""How often each move is made."""

_BOARDS = 800  # sampled for each equity
_BET, _RAISE, _ALL_IN = 0.66, 0.9, 100  # parts of the pot; one size tells nothing
_COMMITTING = 0.6
_SLOW_PLAY = 0.12  # how often a strong hand only checks or calls, which protects the weaker ones that do
_BLUFFS = {"flop": 2.0, "turn": 1.5, "river": 1.0}  # beside the river's number, since an early bluff may improve
_DRAWS = (0.2, 0.6)  # the part of its range that bluffs before the river


class RuleOfThumb:
    def __init__(
        self, deal: Deal, me: Entrant, field: Field, own: Weights, theirs: Sequence[Weights], prizes: Sequence[int]
    ) -> None:
        """`own` is the range that his play suggests, and `theirs` are those of the likely rivals."""
        self.deal, self.me, self.field, self.own, self.theirs, self.prizes = deal, me, field, own, theirs, prizes
        self.owed, self.to_come = betting.to_call(deal, me), len(deal.board) < BOARD_CARDS
        self.bets = [act for act in deal.actions if act.street == deal.street and act.move in ("bet", "raise")]
        self.standings = field.standings(own, len(deal.board))

    def mixture(self) -> Mixture:
        if not self.deal.board and not self.bets:
            return self._open()
        return self._face_a_bet() if self.owed else self._bet_or_check()

    def _open(self) -> Mixture:
        deal, limpers = self.deal, sum(act.move == "call" for act in self.deal.actions)
        better, share = 1 - self.standings[0], opening_share(deal, self.me.seat)
        shoving = deal.terms.betting == "no-limit" and is_short(deal, cover(deal, self.me))
        if better < (min(share, 0.6) if shoving else share) / (1 + 0.3 * limpers):
            return self._raising(_ALL_IN if shoving else _RAISE, 1)
        is_cheap = pot_odds(deal, self.me) < 0.26 and (limpers or players_behind(deal, self.me.seat) == 1)
        return {CALL if not self.owed or (not shoving and better < share + 0.2 * is_cheap) else FOLD: 1}

    def _bet_or_check(self) -> Mixture:
        size, rivals = self._size(_BET), len(self.theirs)
        if self._edge_when_called(size) > (0 if self.to_come else 0.04):
            return self._raising(_BET, 1 - _SLOW_PLAY * (self.to_come or not is_in_position(self.deal, self.me)))
        if not all(each.stack for each in self.deal.live):
            return {CALL: 1}
        # A value bet is ahead of half of the hands that call.
        beaten = np.prod([self.field.standings(each, len(self.deal.board)) for each in self.theirs], axis=0)
        value = float(self.own @ (beaten > 1 - 0.5 / (1 + size)))
        bluffs = value * size / (1 + size) * _BLUFFS.get(self.deal.street, 0) / rivals
        lowest, highest = _DRAWS if self.to_come else (0, 2 * bluffs)
        is_fit = lowest <= self.standings[0] < highest
        return self._raising(_BET, min(1, bluffs / (highest - lowest))) if is_fit else {CALL: 1}

    def _face_a_bet(self) -> Mixture:
        size, premium = self._size(_RAISE), self._risk_premium()
        caution = 0.05 if self.deal.terms.betting == "limit" else 0.04 + 0.04 * len(self.bets)
        equity = self.field.equity(self.theirs, _BOARDS)
        if equity > premium + 0.5 / len(self.theirs) and self._edge_when_called(size) > caution + premium:
            return self._raising(_RAISE, 1 - _SLOW_PLAY * self.to_come)
        folding = 1 if premium > 0.03 else self._share_to_fold()
        has_the_odds = equity * realised(self.deal, self.me) > pot_odds(self.deal, self.me) + premium
        if has_the_odds or self.standings[0] > folding:
            return {CALL: 1}
        is_deep = cover(self.deal, self.me) > 4 * self.deal.pot and all(each.stack for each in self.deal.live)
        if is_deep and len(self.bets) == len(self.theirs) == 1 and self.standings[0] > folding - 0.1:
            return self._raising(_RAISE, 0.3, otherwise=FOLD)
        return {FOLD: 1}

    def _share_to_fold(self) -> float:
        """All who face the bet may together fold as often as makes a bluff break even."""
        if not self.bets:
            return 1
        bet = self.bets[-1]
        since = self.deal.actions[self.deal.actions.index(bet) + 1 :]
        is_anybody_all_in = any(not each.stack for each in self.deal.live if each.seat != bet.seat)
        if is_anybody_all_in or any(act.move == "call" for act in since):  # no bluff can win now
            return 1
        risked = bet.paid - max(0, bet.bet - self.me.bet - self.owed)
        return float((risked / (bet.pot + risked)) ** (1 / (len(since) + len(self.deal.live) - 1)))

    def _risk_premium(self) -> float:
        """The equity beyond the pot odds that the prizes demand of a call."""
        deal, me = self.deal, self.deal.seats.index(self.me.seat)
        if len(deal.entrants) == 2 or not any(self.prizes[1:]):
            return 0
        rivals = (each for each in deal.live if each.seat != self.me.seat)
        bettor = deal.entrants.index(max(rivals, key=lambda each: each.bet))

        def worth(gain: float) -> float:
            stacks: list[float] = [each.stack for each in deal.entrants]
            stacks[me], stacks[bettor] = stacks[me] + gain, stacks[bettor] + deal.pot - gain
            return prize_shares(stacks, self.prizes)[me]

        odds = pot_odds(deal, self.me)
        folded, lost, won = worth(0), worth(-self.owed), worth(self.owed / odds - self.owed)
        return max(0, (folded - lost) / (won - lost) - odds) if won > lost else 0

    def _edge_when_called(self, size: float) -> float:
        return edge_when_called(self.field, self.deal, self.theirs, size, _BOARDS)

    def _size(self, wanted: float) -> float:
        return self.deal.least_raise / (self.deal.pot + self.owed) if self.deal.terms.betting == "limit" else wanted

    def _raising(self, size: float, often: float, otherwise: Move = CALL) -> Mixture:
        moves = allowed_raises(self.deal, self.me, [betting.pot_raise(self.deal, self.me, size)], _COMMITTING)
        return {otherwise: 1 - often, moves[0]: often} if moves else {otherwise: 1}
