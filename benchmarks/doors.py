"""Times each public function, command, environment and route, beside a peer where there is one.

python benchmarks/doors.py [PATTERN] [--seed N] [--rounds N] [--pgx PYTHON]

A door is a line of tests/public_surface.txt. The inputs come from a new seed each time, so nothing is tuned to them.
The worst gaps are listed first, and the doors that were not timed last.
"""

import argparse
import re
import secrets
import sys
from contextlib import ExitStack
from random import Random

from door_timings import commands, environments, library, routes
from door_timings.inputs import Inputs
from door_timings.surface import public_doors
from door_timings.timing import Untimed

from backroom import BadInput

UNITS = {"s": 1, "ms": 1e-3, "µs": 1e-6, "ns": 1e-9}


def read_arguments():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("pattern", nargs="?", default="", type=re.compile, help="only the doors that match it")
    parser.add_argument("--seed", type=int, default=secrets.randbelow(10**6))
    parser.add_argument("--rounds", type=int, default=3, help="in each, we and the peer take a turn")
    parser.add_argument("--pgx", metavar="PYTHON", help="a Python that has pgx and jax")
    return parser.parse_args()


def measured(case, inputs, rounds):
    seeds = [f"{inputs.seed} {case.doors} {case.input} {number}" for number in range(rounds)]
    works = [case.work, *case.peers.values()]
    turns = [[work(Random(seed)) for work in works] for seed in seeds]
    return [sum(each.seconds for each in own) / sum(each.count for each in own) for own in zip(*turns, strict=True)]


def in_units(seconds):
    name = next((name for name, unit in UNITS.items() if seconds >= unit), "ns")
    return f"{seconds / UNITS[name]:.3g} {name}"


def report(timed):
    """A row for each peer, the worst gap first, and then the rest, the slowest first."""
    rows = []
    for case, (ours, *theirs) in timed:
        start = f"| {', '.join(f'`{door}`' for door in case.doors)} | {case.input} | {in_units(ours)} |"
        for peer, seconds in zip(case.peers, theirs, strict=True):
            rows.append(((0, seconds / ours), f"{start} {peer} | {in_units(seconds)} | {seconds / ours:.3g} |"))
        if not theirs:
            rows.append(((1, -ours), f"{start} | | |"))
    print("| Door | Input | Time | Peer | Its time | Times as fast |\n" + "|---" * 6 + "|")
    print(*(row for _, row in sorted(rows)), sep="\n")


def main():
    asked = read_arguments()
    wanted, timed, failed = set(filter(asked.pattern.search, public_doors())), [], {}
    with ExitStack() as stack:
        inputs = Inputs(asked.seed, stack, asked.pgx)
        for case in (case for group in (library, environments, routes, commands) for case in group.cases(inputs)):
            if wanted.isdisjoint(case.doors):
                continue
            print(case.doors[0], "-", case.input, file=sys.stderr)
            try:
                timed.append((case, measured(case, inputs, asked.rounds)))
            except (Untimed, BadInput) as reason:
                failed |= dict.fromkeys(case.doors, f"{case.input}: {reason}")
    report(timed)
    lacking = dict.fromkeys(wanted.difference(*(case.doors for case, _ in timed)), "it has no case") | failed
    print(f"\nSeed {asked.seed}. Of {len(wanted)} doors, {len(lacking)} were not timed in full.")
    print(*(f"- `{door}` ({why})" for door, why in sorted(lacking.items())), sep="\n")


if __name__ == "__main__":
    main()
