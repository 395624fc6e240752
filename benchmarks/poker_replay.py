"""Replays PHH hands here and in PokerKit, from the text to the finishing stacks, and compares the CPU time.

python benchmarks/poker_replay.py FOLDER [--passes 3]
"""

import argparse
import time
import warnings
from pathlib import Path

from pokerkit import HandHistory

from backroom.study.poker.phh import read_hand, read_tables
from backroom.study.poker.phh_replay import replay

BATCH = 30  # the two take turns, so that both meet the same load on the machine


def by_backroom(data):
    return list(replay(read_hand(read_tables(data)[None])).stacks)


def by_pokerkit(data):
    *_, state = HandHistory.loads(data.decode())
    return state.stacks


def timed(play, files):
    began = time.process_time()
    stacks = [play(data) for data in files]
    return time.process_time() - began, stacks


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--passes", type=int, default=3)
    asked = parser.parse_args()
    files = [path.read_bytes() for path in sorted(asked.folder.glob("*.phh"))]
    warnings.simplefilter("ignore")
    for number in range(1, asked.passes + 1):
        ours = theirs = agreed = 0
        for first in range(0, len(files), BATCH):
            batch = files[first : first + BATCH]
            (our_time, our_stacks), (their_time, their_stacks) = timed(by_backroom, batch), timed(by_pokerkit, batch)
            ours, theirs = ours + our_time, theirs + their_time
            agreed += sum(one == other for one, other in zip(our_stacks, their_stacks, strict=True))
        print(
            f"Pass {number}: Backroom {1000 * ours / len(files):.2f} ms a hand,",
            f"PokerKit {1000 * theirs / len(files):.2f} ms; {theirs / ours:.1f} times as fast.",
            f"{agreed} of {len(files)} agree.",
        )


if __name__ == "__main__":
    main()
