"""What a local best response (Lisý and Bowling, 2016) takes from a level, heads-up at no-limit hold'em, 100 deep.

python benchmarks/poker_best_response.py [--hands 500] [--levels master expert] [--from-street turn]

It keeps the level's range by Bayes's rule. At each turn it makes the move that is best if the hand is then checked
down, given how often the level would fold. Before `--from-street` it only checks and calls, as in the paper. Its
winnings are a lower bound on the level's exploitability.

The master tells it exactly how every hand is played. Any other level has to be asked about one hand at a time, so it
is asked about a sample, and each hand is taken to play as those of like strength did. That can only flatter the level.
"""

import argparse
import time
from random import Random
from statistics import fmean, stdev

import numpy as np
from msgspec.structs import replace
from poker_luck import gain_against_master, gain_of_seats, play_hand, shares_against

from backroom.bots.poker.levels import LEVELS
from backroom.bots.poker.master import solved_ranges
from backroom.core.prompts import Answer, Choice, Prompt
from backroom.engine.poker.holdings import HANDS, MASKS
from backroom.engine.poker.ranges import WholeField
from backroom.engine.poker.solver.betting_tree import CALL, FOLD, move_of
from backroom.games.poker import betting
from backroom.games.poker.odds.strength import mask_of
from backroom.games.poker.starting_hands import HANDS as CARDS_OF_HANDS
from backroom.games.poker.variants import STREETS
from backroom.games.registry import GAMES

STREET_NAMES = list(STREETS.values())
SIZES = (0.33, 1, 2)  # parts of the pot, and all in
RAISE = 1  # of any size, for a level that is only sampled
ASKED = 16  # hands


def exact_strategy(view, weights):
    decision = solved_ranges(view.deal, view.seat).decision()
    return dict(zip(decision.node.moves, decision.frequencies(), strict=True)) if decision else None


def sampled_strategy(bot, view, weights, random):
    deal, him = view.deal, view.deal.at(view.seat)
    span, owed = betting.raise_span(deal, him), betting.to_call(deal, him)
    choices = (Choice("call", ""), *([Choice("raise", "", span.least, span.most)] if span else []))
    field = WholeField((), deal.board, seed=0)
    standings = field.by_holding(field.standings(field.weights_of(weights), len(deal.board)))
    order, marks = np.argsort(standings), (np.arange(ASKED) + random.random()) / ASKED
    moves = []
    for hand in order[np.searchsorted(np.cumsum(weights[order]), marks * weights.sum())]:
        asked = replace(view, hand=CARDS_OF_HANDS[hand], to_call=owed)
        choice = bot(asked, Prompt("", view.seat, "bet", choices), random).choice
        moves.append({"fold": FOLD, "raise": RAISE}.get(choice, CALL))
    nearness = np.exp(-(((standings[:, None] - marks) * ASKED / 1.5) ** 2))
    return {move: (nearness @ np.equal(moves, move) + 0.01) / nearness.sum(axis=1) for move in (FOLD, CALL, RAISE)}


class LocalBestResponse:
    """It plays one hand. `opponent` is the level, which it watches."""

    def __init__(self, level, from_street, random):
        self.level, self.from_street, self.random, self.weights = level, from_street, random, np.ones(HANDS)

    def strategy(self, view, weights):
        exact = exact_strategy(view, weights) if self.level == "master" else None
        return exact or sampled_strategy(LEVELS[self.level], view, weights, self.random)

    def opponent(self, view, prompt, random):
        """It learns from the level's move, and nothing from its cards."""
        answer, deal = LEVELS[self.level](view, prompt, random), view.deal
        self.weights *= MASKS & mask_of(deal.board) == 0
        strategy = self.strategy(replace(view, hand=()), self.weights)
        move = FOLD if answer.choice == "fold" else CALL
        if answer.amount:
            move = move_of(deal, betting.raise_to(deal, deal.at(view.seat), answer.amount))
        self.weights *= strategy.get(move, strategy.get(RAISE))
        return answer

    def __call__(self, view, prompt, random):
        deal, owed = view.deal, view.to_call
        staying = Answer("call" if owed else "check")
        if STREET_NAMES.index(deal.street) < STREET_NAMES.index(self.from_street):
            return staying
        weights = self.weights * (MASKS & mask_of(view.hand + deal.board) == 0)
        shares, me = shares_against(view.hand, deal.board, 100, self.random), deal.at(view.seat)
        values = {staying: np.average(shares, weights=weights) * (deal.pot + owed) - owed}
        if owed:
            values[Answer("fold")] = 0
        if span := betting.raise_span(deal, me):
            totals = (min(max(betting.pot_raise(deal, me, size), span.least), span.most) for size in SIZES)
            for total in {*totals, span.most}:
                after = deal.evolve(betting.raise_to(deal, me, total))
                strategy = self.strategy(replace(view, deal=after, seat=1 - view.seat, hand=()), weights)
                folds = np.minimum(strategy[FOLD], 1)
                called = shares * (after.pot + total - deal.price) - (total - me.bet)
                values[Answer("raise", total)] = np.average(folds * deal.pot + (1 - folds) * called, weights=weights)
        return max(values, key=values.get)


def winnings(level, hands, from_street, seed):
    """In big blinds a hand, with the standard error."""
    random, gains = Random(seed), []
    for number in range(hands):
        seat, response = number % 2, LocalBestResponse(level, from_street, random)
        table = play_hand(GAMES["holdem"], {}, [response, response.opponent][:: 1 - 2 * seat], number // 2, seed)
        is_exact = level == "master"
        gains.append(gain_against_master(table, seat, random) if is_exact else gain_of_seats(table, [seat], random))
    pairs = [fmean(gains[at : at + 2]) for at in range(0, hands, 2)]
    return fmean(pairs), stdev(pairs) / len(pairs) ** 0.5


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--hands", type=int, default=500)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--levels", nargs="+", choices=LEVELS, default=["master", "expert"])
    parser.add_argument("--from-street", choices=STREET_NAMES, default="turn")
    asked = parser.parse_args()
    for level in asked.levels:
        began = time.process_time()
        mean, error = winnings(level, asked.hands, asked.from_street, asked.seed)
        seconds = time.process_time() - began
        print(f"{level} gives up {mean:+.2f} ± {error:.2f} big blinds a hand, over {asked.hands:,}; {seconds:.0f} s")


if __name__ == "__main__":
    main()
