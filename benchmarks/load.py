"""A crowd of browsers in one room process while a review runs, beside the first release or a bare FastAPI route.

python benchmarks/load.py [--tables 2000] [--rates 750 900] [--seconds 30] [--programs] [--game holdem --seats 6]
    [--db URL] [--bare] [--peer SRC [--peer-tables 1000] [--peer-rates 200 300]] [--minutes 30]

Actions fall due at a steady rate whether or not the room keeps up. Each is timed from the moment that it was due
until it has been answered and has come down every player's socket. A room's capacity is the highest of the rates
at which 99 actions in 100 took under 100 ms.
"""

import argparse
import asyncio
import gc
import itertools
import tempfile
import time
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import msgspec
import psutil
import uvloop
from crowd import PageParty, Party
from wires import Caller, cpu_seconds, room, server

from backroom.server.connection_limits import allow_many_sockets

WARMING_SECONDS, PATIENCE_SECONDS = 3, 120
AT_ONCE = 20  # tables being opened
ACTIONS_TO_REVIEW = 1500
GOOD_P99_MS = 100
TABLE_LIFE_SECONDS = 600  # in a long run


@dataclass
class Run:
    times: list[float]
    seconds: float
    cpu: float
    megabytes: float

    def percentile(self, part):
        return 1000 * sorted(self.times)[int(part / 100 * (len(self.times) - 1))]

    @property
    def cpu_each(self):
        return 1000 * self.cpu / len(self.times)

    def __str__(self):
        times = ", ".join(f"p{part} {self.percentile(part):.1f}" for part in (50, 90, 99, 100))
        rate = len(self.times) / self.seconds
        return f"{rate:.0f} a second; {times} ms; {self.cpu_each:.2f} ms of CPU each; {self.megabytes:.0f} MB"


async def drive(acts, process, rate, seconds):
    """`acts` has no end."""
    times = []

    async def act_when(due):
        await next(acts)()
        times.append(time.perf_counter() - due)

    cpu, began = cpu_seconds(process), time.perf_counter()
    async with asyncio.timeout(seconds + PATIENCE_SECONDS), asyncio.TaskGroup() as tasks:
        for number in range(round(rate * seconds)):
            due = began + number / rate
            while (early := due - time.perf_counter()) > 0:
                await asyncio.sleep(max(early, 0.001))
            tasks.create_task(act_when(due))
    return Run(times, time.perf_counter() - began, cpu_seconds(process) - cpu, process.memory_info().rss / 2**20)


async def measure(acts, process, rates, seconds):
    """By rate, until one is too much."""
    gc.disable()  # in this process only, whose pauses would be charged to the server
    await drive(acts, process, rates[0], WARMING_SECONDS)
    runs = {}
    for rate in rates:
        run = runs[rate] = await drive(acts, process, rate, seconds)
        print(f"  {run}", flush=True)
        if run.percentile(99) >= GOOD_P99_MS:
            break
    return runs


def capacity(runs):
    return max((rate for rate, run in runs.items() if run.percentile(99) < GOOD_P99_MS), default=0)


async def keep_replacing(parties, sit):
    """Parties leave and new ones come, so that whatever a closed socket or a dropped table leaves behind adds up."""
    for place in itertools.cycle(range(len(parties))):
        await asyncio.sleep(TABLE_LIFE_SECONDS / len(parties))
        new = await sit()
        old, parties[place] = parties[place], new
        async with old.turn:
            old.leave()


async def keep_a_review_running(port, started):
    """Keeps the reviewer busy with one match. A new guest brings it each time, or it would be recognised."""
    party = await Party().sit(port, "standard", 2)
    for _ in range(ACTIONS_TO_REVIEW):
        await party.act()
    asker = next(iter(party.seen))
    review = msgspec.json.decode(await asker.ask("POST", f"{party.path}/review"))
    match = await asker.ask("GET", f"/api/reviews/{review['id']}/match.json")
    while True:
        review = msgspec.json.decode(await asker.ask("GET", f"/api/reviews/{review['id']}"))
        if review["reviewed"]:
            started.set()
            if review["progress"] > 0.5:
                asker.hang_up()
                asker = await Caller(port).become_guest("Ann")
                review = msgspec.json.decode(await asker.ask("POST", "/api/reviews", msgspec.Raw(match)))
        await asyncio.sleep(1)


async def load_the_room(port, process, asked, new_party, tables, rates):
    async def sit():
        return await new_party().sit(port, asked.game, asked.seats)

    async def act(place):
        await parties[place].act()

    parties = []
    while missing := min(tables - len(parties), AT_ONCE):
        parties += await asyncio.gather(*(sit() for _ in range(missing)))
    acts, beside = itertools.cycle([partial(act, place) for place in range(tables)]), []
    async with asyncio.TaskGroup() as tasks:
        if asked.review:
            started = asyncio.Event()
            beside.append(tasks.create_task(keep_a_review_running(port, started)))
            await started.wait()
        before = sum(map(cpu_seconds, process.children()))
        if asked.minutes:
            beside.append(tasks.create_task(keep_replacing(parties, sit)))
            runs = await endure(acts, process, rates[0], asked)
        else:
            runs = await measure(acts, process, rates, asked.seconds)
        for task in beside:
            task.cancel()
    if asked.review:
        print(f"  The review used {sum(map(cpu_seconds, process.children())) - before:.1f} s of CPU meanwhile.")
    return runs


async def endure(acts, process, rate, asked):
    gc.disable()
    runs = []
    for _ in range(round(60 * asked.minutes / asked.seconds)):
        runs.append(await drive(acts, process, rate, asked.seconds))
        print(f"  {runs[-1]}", flush=True)
    slowest, last_third = max(run.percentile(100) for run in runs), runs[len(runs) * 2 // 3 - 1 :]
    growth = last_third[-1].megabytes - last_third[0].megabytes
    print(f"  The slowest action took {slowest:.0f} ms. Memory grew by {growth:.0f} MB in the last third of the run.")


async def load_the_bare_route(port, process, asked):
    async def add_row(caller, turn):
        async with turn:
            await caller.ask("POST", "/rows/24-18-13-11")

    acts = itertools.cycle([partial(add_row, Caller(port), asyncio.Lock()) for _ in range(asked.tables)])
    return await measure(acts, process, asked.rates[:1], asked.seconds)


def seconds_to_restart(database_url):
    began = time.perf_counter()
    with room(database_url) as (port, _):
        uvloop.run(Caller(port).ask("GET", "/healthz"))
        return time.perf_counter() - began


def read_arguments():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    for name, default in {"tables": 2000, "peer-tables": 1000, "seconds": 30, "game": "standard", "seats": 2}.items():
        parser.add_argument(f"--{name}", type=type(default), default=default)
    parser.add_argument("--rates", type=int, nargs="+", default=[500, 750, 1000, 1250, 1500])
    parser.add_argument("--peer-rates", type=int, nargs="+", default=[200, 250, 300, 350, 400, 500])
    parser.add_argument("--peer", type=Path, help="the src folder of a checkout of release 0.1.0")
    parser.add_argument("--bare", action="store_true", help="also drive a FastAPI route that commits one row")
    parser.add_argument("--programs", action="store_true", help="act by request, and choose from the list of plays")
    parser.add_argument("--review", action=argparse.BooleanOptionalAction, default=True)
    parser.add_argument("--minutes", type=float, help="keep to the first rate for so long, as tables come and go")
    parser.add_argument("--db", help="an empty database; by default SQLite under TMPDIR, which must be on a disk")
    return parser.parse_args()


def main():
    asked = read_arguments()
    allow_many_sockets()
    with tempfile.TemporaryDirectory(prefix="backroom-load-") as folder:
        database_url = asked.db or f"sqlite:///{folder}/room.db"
        print(f"This room, with {asked.tables} tables of {asked.game}, on {psutil.cpu_count()} cores:")
        with room(database_url) as (port, process):
            new_party = Party if asked.programs else PageParty
            ours = uvloop.run(load_the_room(port, process, asked, new_party, asked.tables, asked.rates))
        if asked.minutes:
            return
        print(f"  A restart answered /healthz in {seconds_to_restart(database_url):.1f} s.")
        if asked.bare:
            print("A bare route:")
            with server(Path(__file__).with_name("bare_route.py"), f"{folder}/bare.db") as (port, process):
                uvloop.run(load_the_bare_route(port, process, asked))
        if asked.peer:
            print(f"The peer, with {asked.peer_tables} tables:")
            with room(f"sqlite:///{folder}/peer.db", asked.peer) as (port, process):
                new_party = partial(Party, pages=not asked.programs)
                peers = uvloop.run(load_the_room(port, process, asked, new_party, asked.peer_tables, asked.peer_rates))
            print(f"The capacity is {capacity(ours)} actions a second, and the peer's is {capacity(peers)}.")


if __name__ == "__main__":
    main()
