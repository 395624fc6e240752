"""The poker solver: its distance from equilibrium on rivers, its ranges before the flop, and its slowest decisions.

python benchmarks/poker_solver.py [--rivers 100] [--hands 20]
"""

import argparse
import time
from random import Random
from statistics import fmean

from msgspec.structs import replace

from backroom.bots.poker.levels import LEVELS, POKER_BOTS
from backroom.engine.poker.solver.betting_tree import FOLD
from backroom.games.cards import STANDARD_DECK
from tests.bots.poker.solving import by_move, forget_solutions
from tests.engine.poker.rivers import exploitability, seeded_river
from tests.games.poker.scene import Scene

DEEP = 10_000


def played(scene):
    return f"{1 - by_move(scene)[FOLD].mean():.1%}"


def slowest_decisions(hands, random):
    """Nine uneven stacks in a sit-and-go, who call and raise far too much. Nothing that was solved before is kept."""
    for _ in range(hands):
        scene = Scene(*[1000] * 9, format="sit-and-go", ante=10)
        players = (replace(each, chips=random.randrange(500, 15_000)) for each in scene.state.players)
        scene.state = replace(scene.state, players=tuple(players))
        folding = random.random()
        scene.deal(board=" ".join(random.sample(STANDARD_DECK.cards, 5)))
        while scene.state.running:
            if random.random() < 0.1:
                forget_solutions()
                began = time.thread_time()
                LEVELS["master"](scene.view(scene.turn), scene.prompts[0], random)
                yield 1000 * (time.thread_time() - began)
            if scene.span and random.random() < 0.3:
                scene.play(min(scene.span[0] + 10, scene.span[1]))
            else:
                is_folding = len(scene.state.deal.live) > 2 and random.random() < folding
                scene.play("check" if "check" in scene.choices else "fold" if is_folding else "call")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rivers", type=int, default=100)
    parser.add_argument("--hands", type=int, default=20)
    asked = parser.parse_args()
    POKER_BOTS.warm_up()
    shoved, called = played(Scene(1000, 1000).deal()), played(Scene(1000, 1000).deal().play(1000))
    print(f"Heads-up at 10 big blinds, it shoves {shoved} and calls {called}.")
    opens = (played(Scene(*[DEEP] * 6).deal().play(*["fold"] * folds)) for folds in range(5))
    print("Six-handed at 100, from the first seat to the small blind, it enters with", ", ".join(opens))
    gaps = [exploitability(*seeded_river(seed)) for seed in range(asked.rivers)]
    over = sum(gap >= 0.01 for gap in gaps)
    print(f"{len(gaps)} rivers: {fmean(gaps):.2%} of the pot on average, {max(gaps):.2%} at most, and {over} over 1%.")
    times = list(slowest_decisions(asked.hands, Random(1)))
    print(f"{len(times)} decisions at a wild table, uncached: {fmean(times):.0f} ms, and {max(times):.0f} at most.")


if __name__ == "__main__":
    main()
