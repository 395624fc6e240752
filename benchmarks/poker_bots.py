"""A level of poker bot against simple players and the other levels, 100 big blinds deep.

python benchmarks/poker_bots.py [--hands 500] [--level master] [--games holdem] [--betting no-limit] [--against tight]

With `--players 6` the two take alternate seats. Each deal is played twice with the seats exchanged, and the luck of
the board is taken out.
"""

import argparse
import time
from random import Random
from statistics import fmean, stdev

from poker_luck import gain_against_master, gain_of_seats, play_hand

from backroom.bots.poker.levels import LEVELS, POKER_BOTS
from backroom.core.prompts import Answer
from backroom.games.cards import RANKS
from backroom.games.poker.ranking import HAND_RANKS, hand_rank
from backroom.games.poker.variants import VARIANTS
from backroom.games.registry import GAMES

BETTING = ("limit", "pot-limit", "no-limit")


def always_call(view, prompt, random):
    return Answer("call" if view.to_call else "check")


def always_raise(view, prompt, random):
    return Answer("raise", prompt.choices[-1].min) if view.sizes else always_call(view, prompt, random)


def always_all_in(view, prompt, random):
    """Or as much as the limit allows."""
    return Answer("raise", prompt.choices[-1].max) if view.sizes else always_call(view, prompt, random)


def tight(view, prompt, random):
    """Raises the pot with a strong hand, calls with a fair one, and never bluffs."""
    grade = _made_grade(view) if view.deal.board else _starting_grade(view)
    if grade == 2 and view.sizes:
        return Answer("raise", view.sizes.pot)
    return always_call(view, prompt, random) if grade or not view.to_call else Answer("fold")


def _starting_grade(view):
    ranks = [card[0] for card in view.hand]
    pair = max((RANKS.index(rank) + 2 for rank in ranks if ranks.count(rank) == 2), default=0)
    high_cards = sum(rank in "TJQKA" for rank in ranks)
    suited_ace = any(ace[0] == "A" and ace != card and ace[1] == card[1] for ace in view.hand for card in view.hand)
    if view.variant.omaha:
        low = view.variant.hi_lo and "A" in ranks and ("2" in ranks or "3" in ranks)
        return 2 if pair >= 13 or high_cards == 4 else int(low or pair >= 10 or high_cards == 3 or suited_ace)
    return 2 if pair >= 10 or ranks in (["A", "K"], ["A", "Q"]) else int(bool(pair) or high_cards == 2 or suited_ace)


def _made_grade(view):
    high, low = view.reading.high, view.reading.low
    height = HAND_RANKS[::-1].index(hand_rank(high))  # 0 is high card
    own = any(card in view.hand for card in high.cards[: 2 if height == 1 else 4])
    top_pair = height == 1 and RANKS.index(high.cards[0][0]) >= max(RANKS.index(card[0]) for card in view.deal.board)
    if view.variant.omaha:
        return 2 if height >= 4 else int((own and (height >= 2 or top_pair)) or low is not None)
    return 0 if not own and height < 4 else 2 if height >= 2 else int(top_pair)


OPPONENTS = {"always-call": always_call, "always-raise": always_raise, "always-all-in": always_all_in, "tight": tight}


def lead(key, betting, level, opponent, players, hands, seed):
    """In big blinds a hand for each of the level's seats, with the standard error, and the seconds of each decision."""
    random, gains, seconds = Random(seed), [], []

    def timed(view, prompt, whims):
        began = time.thread_time()
        answer = LEVELS[level](view, prompt, whims)
        seconds.append(time.thread_time() - began)
        return answer

    for number in range(hands):
        seats = range(number % 2, players, 2)
        bots = [timed if seat in seats else opponent for seat in range(players)]
        table = play_hand(GAMES[key], {"betting": betting}, bots, number // 2, seed)
        if (key, level, players) == ("holdem", "master", 2):
            gains.append(-gain_against_master(table, 1 - seats[0], random))
        else:
            gains.append(gain_of_seats(table, seats, random) / len(seats))
    pairs = [fmean(gains[at : at + 2]) for at in range(0, hands, 2)]
    return fmean(pairs), stdev(pairs) / len(pairs) ** 0.5, seconds


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--hands", type=int, default=500)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--players", type=int, choices=(2, 4, 6, 8), default=2)
    parser.add_argument("--level", choices=LEVELS, default="master")
    parser.add_argument("--games", nargs="+", choices=VARIANTS, default=list(VARIANTS))
    parser.add_argument("--betting", nargs="+", choices=BETTING, default=BETTING)
    parser.add_argument("--against", nargs="+", choices=[*OPPONENTS, *LEVELS], default=list(OPPONENTS))
    asked, seconds = parser.parse_args(), []
    POKER_BOTS.warm_up()
    began = time.process_time()
    print(f"{asked.level}: big blinds a hand, over {asked.hands:,} each. A star marks under two standard errors.\n")
    print("| Game | Betting |", " | ".join(asked.against), "|\n|" + "---|" * (2 + len(asked.against)))
    for key in asked.games:
        for betting in asked.betting:
            cells = []
            for name in asked.against:
                opponent = {**OPPONENTS, **LEVELS}[name]
                mean, error, times = lead(key, betting, asked.level, opponent, asked.players, asked.hands, asked.seed)
                cells.append(f"{mean:+.2f} ± {error:.2f}{'' if mean > 2 * error else ' *'}")
                seconds += times
            print(f"| {GAMES[key].name} | {betting} |", " | ".join(cells), "|", flush=True)
    mean, most = 1000 * fmean(seconds), 1000 * max(seconds)
    print(f"\n{len(seconds):,} decisions took {mean:.1f} ms on average, and {most:.0f} ms at most.")
    print(f"{time.process_time() - began:.0f} s of CPU")


if __name__ == "__main__":
    main()
