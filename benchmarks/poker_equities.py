"""Exact equities here and in the fastest libraries on PyPI, from the text to the figures, on one thread.

python benchmarks/poker_equities.py [--seconds 0.2] [--seed 1] [--slow]

Each question is drawn at random and asked once. The peers are xiapl and poker-equity; install them with pip.
"""

import argparse
import time
from contextlib import suppress
from importlib.util import find_spec
from random import Random

import backroom
from backroom.games.cards import RANKS, STANDARD_DECK

BOARDS = {"preflop": 0, "flop": 3, "turn": 4, "river": 5}
EVERY_HAND = ",".join(["22+,32s,32o", *(f"{rank}2{suited}+" for rank in RANKS[2:] for suited in "so")])

# The game and what each player holds. Then the streets, and those on which a peer takes seconds or gives up.
KINDS = [
    ("holdem", ["hand"] * 2, "preflop flop turn river", ""),
    ("holdem", ["hand"] * 6, "preflop flop turn", ""),
    ("holdem", ["hand", "random"], "flop turn river", "preflop"),
    ("holdem", ["hand", "narrow"], "flop turn river", "preflop"),
    ("holdem", ["narrow", "wide"], "flop turn river", ""),
    ("holdem", ["wide", "random"], "flop turn river", ""),
    ("holdem", ["hand", "narrow", "narrow"], "flop river", ""),
    ("omaha", ["hand"] * 2, "flop turn river", "preflop"),
    ("omaha", ["hand"] * 4, "flop", "preflop"),
    ("omaha", ["hand", "random"], "river", ""),
    ("omaha-hi-lo", ["hand"] * 2, "flop turn", "preflop"),
]


def by_backroom(game, hands, board):
    return backroom.hand_equities(hands, board, game)[0].equity


def xiapl():
    from xiapl import simulation
    from xiapl.card import Card
    from xiapl.range import Range
    from xiapl.utils import cards_to_mask

    exact, games = simulation.SimulationOptions.exact(), {"holdem": "Holdem", "omaha": "Plo"}
    games = {key: getattr(simulation.GameType, name) for key, name in games.items()}
    exact.threads = 1

    def mask(text):
        return cards_to_mask([Card.from_string(text[at : at + 2]) for at in range(0, len(text), 2)])

    def ask(game, hands, board):
        if game in games and all(hand and "," not in hand for hand in hands):
            found = simulation.calculate_equity([mask(hand) for hand in hands], mask(board), exact, game=games[game])
            return found.players[0].equity
        if game == "holdem" and len(hands) == 2:
            ranges = [Range.from_string(hand or EVERY_HAND) for hand in hands]
            only_totals = simulation.RangeEquityMode.AggregateOnly
            with suppress(RuntimeError):  # it refuses what would take too much memory
                return simulation.calculate_range_equity(*ranges, mask(board), exact, only_totals).hero_aggregate_equity
        return None

    return ask


def poker_equity():
    from poker_equity import exact_from_text

    def ask(game, hands, board):
        if game == "holdem" and board and len(hands) == 2 and any("," in hand or not hand for hand in hands):
            return None  # xiapl is far quicker at these
        unknown = "**" if game == "holdem" else "****"
        found = exact_from_text(game.replace("-", "_"), [hand or unknown for hand in hands], board)
        return found and found["players"][0]["equity"]

    return ask


def some_range(random, width):
    """Pairs from some rank up, and the best kickers of the top ranks."""
    if width == "narrow":
        return f"{random.choice('789TJ') * 2}+,A{random.choice('9TJQ')}s+,A{random.choice('JQK')}o+"
    kickers = (f"{RANKS[top]}{RANKS[random.randrange(top - 1)]}{suited}+" for top in range(7, 13) for suited in "so")
    return ",".join([f"{random.choice('23456') * 2}+", *kickers])


def question(random, game, holdings, street):
    deck, size = random.sample(STANDARD_DECK.cards, 52), 2 if game == "holdem" else 4
    hands = [
        "".join(deck.pop() for _ in range(size))
        if kind == "hand"
        else ""
        if kind == "random"
        else some_range(random, kind)
        for kind in holdings
    ]
    return game, hands, "".join(deck[: BOARDS[street]])


def timed(ask, questions):
    began = time.process_time()
    answers = [ask(*each) for each in questions]
    return time.process_time() - began, answers


def compare(peers, draw, seconds):
    """They take turns at batches that grow, until the slowest has had its time."""
    spent, asked, widest, size = dict.fromkeys(["Backroom", *peers], 0.0), 0, 0, 1
    by_backroom(*draw())  # which loads the compiled code
    while max(spent.values()) < seconds:
        questions = [draw() for _ in range(size)]
        took, ours = timed(by_backroom, questions)
        spent["Backroom"] += took
        for name in spent.keys() & peers.keys():
            took, theirs = timed(peers[name], questions)
            spent[name] += took
            if None in theirs:
                del spent[name]
            else:
                widest = max(widest, *(abs(one - other) for one, other in zip(ours, theirs, strict=True)))
        asked, size = asked + size, min(2 * size, 500)
    return {name: 1e6 * took / asked for name, took in spent.items()}, asked, widest


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=0.2, help="for the slowest, at each kind of question")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--slow", action="store_true", help="also the questions on which a peer takes seconds")
    asked = parser.parse_args()
    peers = {peer.__name__: peer() for peer in (xiapl, poker_equity) if find_spec(peer.__name__)}
    random = Random(asked.seed)
    for game, holdings, quick, slow in KINDS:
        for street in f"{slow * asked.slow} {quick}".split():
            times, count, widest = compare(peers, lambda: question(random, game, holdings, street), asked.seconds)  # noqa: B023
            ours = times.pop("Backroom")
            theirs = ", ".join(f"{name} {took:,.1f}" for name, took in times.items())
            ratio = (
                f"{min(times.values()) / ours:.1f} times as fast; they differ by {widest:.0e}"
                if times
                else "no peer answers"
            )
            print(f"{game}, {' v '.join(holdings)}, {street} ({count}): {ours:,.1f} µs; {theirs}; {ratio}", flush=True)


if __name__ == "__main__":
    main()
