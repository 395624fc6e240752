"""How many partners and opponents a social repeats, beside drawing each round by lot, for every size of field.

python benchmarks/social_rotation.py [--rounds 8]

A repeat is needless if it would not be there were the meetings spread evenly over all pairs of players. No plan can
do better than that, and for some sizes none can do as well.
"""

import argparse
import time
from collections import Counter
from itertools import product
from math import comb
from random import Random

from backroom.features.tournaments import rotation

FIELDS = (range(4, 13), range(13, 25), range(25, 129))


def needless_repeats(plan):
    """Of partners, and of opponents."""
    size = len(plan[0])
    tables = [(row[at : at + 2], row[at + 2 : at + 4]) for row in plan for at in range(0, size - 3, 4)]
    partners = Counter(frozenset(team) for table in tables for team in table)
    for met in (partners, Counter(frozenset(two) for table in tables for two in product(*table))):
        times, more_often = divmod(met.total(), comb(size, 2))
        yield sum(comb(count, 2) for count in met.values()) - comb(size, 2) * comb(times, 2) - more_often * times


def main(rounds):
    rotation.warm_up()
    random = Random(0)
    print("The most needless repeats of partners and of opponents in any one field")
    for sizes in FIELDS:
        planned, by_lot, seconds = [], [], []
        for size in sizes:
            began = time.process_time()
            plan = rotation.plan_rounds([0] * size, [], rounds)
            seconds.append(time.process_time() - began)
            planned.append(needless_repeats(plan))
            by_lot.append(needless_repeats([random.sample(range(size), size) for _ in range(rounds)]))
        worst = [[max(column) for column in zip(*found, strict=True)] for found in (planned, by_lot)]
        print(f"{sizes[0]} to {sizes[-1]} players: {worst[0]}, by lot {worst[1]}; at most {1000 * max(seconds):.0f} ms")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--rounds", type=int, default=8)
    main(parser.parse_args().rounds)
