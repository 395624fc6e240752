"""The room with PostgreSQL 5 ms away, beside the first release, and what an action costs each process.

python benchmarks/database.py [--peer SRC] [--tables 100] [--seconds 10] [--delay-ms 5] [--only CASE ...]

It starts a PostgreSQL of its own, with fsync on, under TMPDIR. The link is slow only while something is being timed.
"""

import argparse
import asyncio
import gc
import itertools
import statistics
import tempfile
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

import msgspec
import psutil
import psycopg
import uvloop
from crowd import Party
from load import Run, drive
from slow_link import slow_link
from stalls import slowest
from wires import Caller, cpu_seconds, room

from tests.postgres_server import PostgresServer, find_programs
from tests.store.held_commits import commits_held

ENTRANTS, HELD_SECONDS, WARMING_SECONDS = 128, 1, 2
STEADY_RATE = 300  # at which costs are measured, since a busier room has larger groups and so lower costs


class Bench:
    def __init__(self, asked, source, postgres, link):
        self.asked, self.source, self.postgres, (self.link_port, self.delay) = asked, source, postgres, link

    def new_database(self):
        """Its address, and its address by way of the link."""
        url = self.postgres.new_database()
        return url, url.replace(f":{self.postgres.port}/", f":{self.link_port}/")

    @contextmanager
    def far_away(self):
        self.delay.value = self.asked.delay_ms / 1000
        try:
            yield
        finally:
            self.delay.value = 0

    async def seat(self, *ports):
        """With several ports, the two players of each table use different ones."""
        parties = []
        while missing := min(self.asked.tables - len(parties), 20):
            parties += await asyncio.gather(*(Party().sit(ports[0], "standard", 2, *ports[1:]) for _ in range(missing)))
        return parties


async def throughput(bench):
    """Every table acts again as soon as both its players have heard of its last action."""

    async def play(party, until):
        while (began := time.perf_counter()) < until:
            await party.act()
            times.append(time.perf_counter() - began)

    with room(bench.new_database()[1], bench.source) as (port, process):
        parties = await bench.seat(port)
        with bench.far_away():
            for seconds in (WARMING_SECONDS, bench.asked.seconds):
                times, cpu, began = [], cpu_seconds(process), time.perf_counter()
                await asyncio.gather(*(play(party, began + seconds) for party in parties))
        return Run(times, time.perf_counter() - began, cpu_seconds(process) - cpu, process.memory_info().rss / 2**20)


async def held_commit(bench):
    url, far_url = bench.new_database()
    with room(far_url, bench.source) as (first, _), room(far_url, bench.source) as (second, _):
        held, other = await Party().sit(first, "standard", 2), await Party().sit(second, "standard", 2)
        await slowest(other.act, WARMING_SECONDS)
        with bench.far_away():
            usual = await slowest(other.act, HELD_SECONDS, pause=0)
            with commits_held(url, "events", f"NEW.table_id = '{held.path.rpartition('/')[2]}'") as until_one_is_held:
                acting = asyncio.create_task(held.act())
                await until_one_is_held()
                timing = asyncio.create_task(slowest(other.act, HELD_SECONDS, pause=0))
                await asyncio.sleep(HELD_SECONDS)
            await acting
            return f"the slowest action on the other server took {await timing:.0f} ms, and before it {usual:.0f} ms"


async def swiss(bench):
    with room(bench.new_database()[1], bench.source) as (port, _):
        return await _start_a_swiss(bench, port)


async def swiss_on_sqlite(bench):
    with tempfile.TemporaryDirectory() as folder, room(f"sqlite:///{folder}/room.db", bench.source) as (port, _):
        return await _start_a_swiss(bench, port)


async def _start_a_swiss(bench, port):
    director, other = Caller(port), await Party().sit(port, "standard", 2)
    member = msgspec.json.decode(
        await director.ask("POST", "/api/account", {"name": "Olga", "password": "six and five"})
    )
    director.headers += f"authorization: Bearer {member['token']}\r\n"
    plan = {"title": "Friday", "game": "standard", "format": "swiss"}
    path = f"/api/tournaments/{msgspec.json.decode(await director.ask('POST', '/api/tournaments', plan))['id']}"
    for number in range(ENTRANTS):
        await (await Caller(port).become_guest(f"Player {number}")).ask("PUT", f"{path}/entry", {})
    with bench.far_away():
        began, worst = time.perf_counter(), 0
        starting = asyncio.create_task(director.ask("POST", f"{path}/start"))
        while not starting.done():
            worst = max(worst, await slowest(other.act, 1e-3, pause=0))
        await starting
        took = 1000 * (time.perf_counter() - began)
        worst = max(worst, await slowest(other.act, 1, pause=0))
    return f"it started in {took:.0f} ms, and the slowest other action took {worst:.0f} ms"


async def writer_on_sqlite(bench):
    with tempfile.TemporaryDirectory() as folder, room(f"sqlite:///{folder}/room.db", bench.source) as (port, process):

        def by_thread():
            return {thread.id: thread.user_time + thread.system_time for thread in process.threads()}

        acts = itertools.cycle(party.act for party in await bench.seat(port))
        await drive(acts, process, STEADY_RATE, WARMING_SECONDS)
        before, run, after = by_thread(), await drive(acts, process, STEADY_RATE, bench.asked.seconds), by_thread()
        writer = max(after[thread] - before.get(thread, 0) for thread in after if thread != process.pid)
        return f"{1000 * writer / len(run.times):.3f} ms of the writer's CPU for each action; {run}"


async def costs(bench):
    """With no delay: first on one server, and then with each table's players on two, as they are with workers."""
    url, found = bench.new_database()[0], []
    with ExitStack() as stack:
        rooms = []
        for _ in range(2):
            rooms.append(stack.enter_context(room(url, bench.source)))
            ports, processes = zip(*rooms, strict=True)
            acts = itertools.cycle(party.act for party in await bench.seat(*ports))
            await drive(acts, processes[0], STEADY_RATE, WARMING_SECONDS)
            before = _totals(url, processes, bench.postgres)
            run = await drive(acts, processes[0], STEADY_RATE, bench.asked.seconds)
            after = _totals(url, processes, bench.postgres)
            ours, theirs, stored, logged = ((b - a) / len(run.times) for a, b in zip(before, after, strict=True))
            found.append(
                f"on {len(rooms)}, an action took {1000 * ours:.2f} ms of the servers' CPU and {1000 * theirs:.2f} of"
                f" PostgreSQL's, stored {stored:.0f} bytes and logged {logged:.0f}; p99 {run.percentile(99):.0f} ms"
            )
    return "\n    ".join(found)


def _totals(url, processes, postgres):
    postmaster = psutil.Process(int((postgres.folder / "data/postmaster.pid").read_text().split()[0]))
    theirs = sum(postmaster.cpu_times()[:4]) + sum(map(cpu_seconds, postmaster.children()))
    sizes = "pg_total_relation_size('events') + pg_total_relation_size('commands'), pg_current_wal_lsn() - '0/0'"
    with psycopg.connect(url) as connection:
        return sum(map(cpu_seconds, processes)), theirs, *map(int, connection.execute(f"SELECT {sizes}").fetchone())


def _round_trip_ms(bench):
    with psycopg.connect(bench.new_database()[1], autocommit=True) as connection, bench.far_away():
        times = []
        for _ in range(21):
            began = time.perf_counter()
            connection.execute("SELECT 1")
            times.append(time.perf_counter() - began)
        return 1000 * statistics.median(times)


CASES = {case.__name__: case for case in (throughput, held_commit, swiss, swiss_on_sqlite, writer_on_sqlite, costs)}


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    for name, default in {"tables": 100, "seconds": 10, "delay-ms": 5}.items():
        parser.add_argument(f"--{name}", type=int, default=default)
    parser.add_argument("--peer", type=Path, help="the src folder of a checkout of release 0.1.0")
    parser.add_argument("--only", nargs="+", choices=CASES, default=list(CASES))
    asked = parser.parse_args()
    gc.disable()  # in this process only, whose pauses would be charged to the server
    with PostgresServer(find_programs(), fsync=True) as postgres, slow_link(postgres.port) as link:
        ours, peer = Bench(asked, None, postgres, link), Bench(asked, asked.peer, postgres, link)
        print(f"A round trip takes {_round_trip_ms(ours):.1f} ms.")
        for name in asked.only:
            print(f"{name}:\n  This room: {uvloop.run(CASES[name](ours))}", flush=True)
            if asked.peer and name != "costs":
                print(f"  The peer:  {uvloop.run(CASES[name](peer))}", flush=True)


if __name__ == "__main__":
    main()
