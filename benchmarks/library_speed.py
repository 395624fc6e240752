"""The library's ways to judge many positions, in CPU time, and what importing it costs.

python benchmarks/library_speed.py [POSITIONS]
"""

import subprocess
import sys
import time
from itertools import islice

import numpy as np
from positions import seeded_positions

import backroom


def rate(count, work):
    work()
    best = float("inf")
    for _ in range(3):
        began = time.process_time()
        work()
        best = min(best, time.process_time() - began)
    return count / best


def import_seconds(statement):
    program = f"import time; began = time.process_time(); {statement}; print(time.process_time() - began)"
    return min(float(subprocess.check_output([sys.executable, "-c", program])) for _ in range(3))


def main(count=5000):
    texts = list(map(str, islice(seeded_positions(1, share=1), int(count))))
    positions = list(map(backroom.Position, texts))
    array = np.array(positions)
    ways = {
        "evaluate_many, an array": lambda: backroom.evaluate_many(array),
        "evaluate_many, positions": lambda: backroom.evaluate_many(positions),
        "evaluate_many, texts": lambda: backroom.evaluate_many(texts),
        "evaluate, in a loop": lambda: [backroom.evaluate(each, plies=0) for each in positions],
    }
    for name, work in ways.items():
        print(f"{name:26}{rate(len(texts), work):10,.0f} positions a second on one core, at 0 plies")
    for statement in ("import backroom", "import backroom; backroom.Position()"):
        print(f"{statement:38}{1000 * import_seconds(statement):6.0f} ms")


if __name__ == "__main__":
    main(*sys.argv[1:])
