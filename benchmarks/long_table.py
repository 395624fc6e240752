"""A table of 10,000 events beside a new one: the time to act, and to be loaded by a room that has just started.

python benchmarks/long_table.py [--game standard] [--events 10000]
"""

import argparse
import tempfile
import time
from statistics import median

import uvloop
from crowd import Party
from wires import Caller, room

TURNS, RESTARTS = 300, 5


def length_of(party):
    return max(table.seq for table in party.seen.values())


async def timed(work):
    began = time.perf_counter()
    await work
    return 1000 * (time.perf_counter() - began)


async def play(port, asked):
    """Each is left where its latest snapshot is as old as the other's."""
    new, long, spare = [await Party().sit(port, asked.game, asked.seats) for _ in range(3)]
    while length_of(long) < asked.events:
        await long.act()
    times = [[await timed(party.act()) for party in (new, long)] for _ in range(TURNS)]
    young = await Party().sit(port, asked.game, asked.seats)
    for party in (young, long, spare):
        while not 45 <= length_of(party) % 100 < 60:
            await party.act()
    for party, column in zip((new, long), zip(*times, strict=True), strict=True):
        print(f"Acting, up to event {length_of(party):>6,}: {median(column):5.1f} ms")
    return spare, young, long


async def load(port, spare, *parties):
    caller = Caller(port)
    await caller.ask("GET", spare.path)  # which pays for whatever is done only once
    return [await timed(caller.ask("GET", party.path)) for party in parties]


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    for name, default in {"game": "standard", "seats": 2, "events": 10_000}.items():
        parser.add_argument(f"--{name}", type=type(default), default=default)
    asked, times = parser.parse_args(), []
    with tempfile.TemporaryDirectory() as folder:
        with room(f"sqlite:///{folder}/room.db") as (port, _):
            spare, *parties = uvloop.run(play(port, asked))
        for _ in range(RESTARTS):
            with room(f"sqlite:///{folder}/room.db") as (port, _):
                times.append(uvloop.run(load(port, spare, *parties)))
    for party, column in zip(parties, zip(*times, strict=True), strict=True):
        print(f"Loading {length_of(party):>6,} events:      {median(column):5.1f} ms")


if __name__ == "__main__":
    main()
