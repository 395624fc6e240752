"""The slowest action at an ordinary table while something heavy goes on in the same room, beside the first release.

python benchmarks/stalls.py [--peer SRC] [--events 100000] [--spectators 5000] [--seconds 10] [--only CASE ...]
"""

import argparse
import asyncio
import gc
import itertools
import tempfile
import time
from pathlib import Path

import uvloop
from crowd import COMMANDS, READ_TABLE, Party
from wires import Caller, room

from backroom.server.connection_limits import allow_many_sockets

LOG_READERS, HINT_ASKERS, EXPERT_TABLES = 20, 50, 50
PAUSE_SECONDS = 0.05  # between the ordinary table's actions
SECONDS_TO_THINK = 0.3  # for a person at a euchre table


async def slowest(act, seconds, pause=PAUSE_SECONDS):
    """In milliseconds."""
    times, give_up = [], time.perf_counter() + seconds
    while (began := time.perf_counter()) < give_up:
        await act()
        times.append(time.perf_counter() - began)
        await asyncio.sleep(pause)
    return 1000 * max(times)


class AgainstBots:
    """One person, whose action lasts until it is his turn again."""

    longest_silence = 0  # in milliseconds, while a bot was to act

    async def sit(self, port, game, bots, **options):
        self.caller = await Caller(port).become_guest("Ann")
        opening = {"game": game, "seats": ["me", *bots], "options": options}
        self.table = READ_TABLE(await self.caller.ask("POST", "/api/tables", opening))
        self.path = f"/api/tables/{self.table.id}"
        await self._await_turn()
        return self

    async def act(self):
        prompt = self.table.prompt
        action = {"command": str(next(COMMANDS)), "prompt": prompt.id, "choice": prompt.choices[0].id}
        self.table = READ_TABLE(await self.caller.ask("POST", f"{self.path}/actions", action))
        await self._await_turn()

    async def _await_turn(self):
        while not self.table.prompt:
            began = time.perf_counter()
            self.table = READ_TABLE(await self.caller.ask("GET", f"{self.path}?after={self.table.seq}"))
            self.longest_silence = max(self.longest_silence, 1000 * (time.perf_counter() - began))


async def long_logs(port, asked, ordinary):
    party = await Party().sit(port, "holdem", 2)
    while max(table.seq for table in party.seen.values()) < asked.events:
        await party.act(prefer="fold")
    callers = [await Caller(port).become_guest("Ann") for _ in range(LOG_READERS)]

    async def read_whole(caller):
        for after in range(0, asked.events, 50_000):
            await caller.ask("GET", f"{party.path}/events?after={after}")

    began, reading, worst = time.perf_counter(), asyncio.gather(*map(read_whole, callers)), 0
    while not reading.done():
        worst = max(worst, await slowest(ordinary.act, PAUSE_SECONDS))
    await reading
    return worst, f"{LOG_READERS} readers had {asked.events:,} events each in {time.perf_counter() - began:.1f} s"


async def spectators(port, asked, ordinary):
    party, heard = await Party().sit(port, "standard", 2), []
    listen, talker, sockets = Caller(port).listen, next(iter(party.seen)), []

    async def watch():
        return [await listen(f"{party.path}{stream}", heard.append) for stream in ("/stream", "/chat/stream")]

    while missing := min(asked.spectators - len(sockets), 50):
        sockets += await asyncio.gather(*(watch() for _ in range(missing)))

    async def move_and_be_seen():
        heard.clear()
        own.append(await slowest(party.act, 1e-3, pause=0))
        await talker.ask("POST", f"{party.path}/chat", {"text": "Look at that"})
        while len(heard) < 2 * asked.spectators:
            await asyncio.sleep(0.01)

    own = []
    worst, seen = await asyncio.gather(
        slowest(ordinary.act, asked.seconds), slowest(move_and_be_seen, asked.seconds, pause=1)
    )
    for socket in itertools.chain(*sockets):
        socket.transport.close()
        await asyncio.sleep(0.0005)
    return worst, f"its players waited {max(own):.0f} ms, and all its spectators {seen:.0f} ms for a move and a remark"


async def hints(port, asked, ordinary):
    """Each of a crowd asks for hints and hangs up. Then somebody else asks for one."""
    players = [await AgainstBots().sit(port, "euchre", ["bot:club"] * 3) for _ in range(HINT_ASKERS + 1)]
    for player in players:
        while len(player.table.prompt.choices) == 1:
            await player.act()
    patient = players.pop()

    def ask_for_hint(player):
        return player.caller.ask("GET", f"{player.path}/euchre/hint")

    async def ask_and_go():
        asking = [asyncio.create_task(ask_for_hint(player)) for player in players]
        await asyncio.sleep(0.2)
        for player, task in zip(players, asking, strict=True):
            task.cancel()
            player.caller.hang_up()
        await asyncio.gather(*asking, return_exceptions=True)
        waits.append(await slowest(lambda: ask_for_hint(patient), 1e-3, pause=0))

    waits = []
    await asyncio.gather(*map(ask_for_hint, players[:2]))  # which starts the processes
    worst, _ = await asyncio.gather(slowest(ordinary.act, asked.seconds), slowest(ask_and_go, asked.seconds, pause=0.5))
    return worst, f"a hint asked for after {HINT_ASKERS} abandoned ones took {max(waits):.0f} ms"


async def bots(port, asked, ordinary):
    beginner = await AgainstBots().sit(port, "standard", ["bot:beginner"], length=0, cube=False)
    experts = await asyncio.gather(
        *(AgainstBots().sit(port, "euchre", ["bot:expert"] * 3, target=100) for _ in range(EXPERT_TABLES))
    )
    worst, quick, *_ = await asyncio.gather(
        slowest(ordinary.act, asked.seconds),
        slowest(beginner.act, asked.seconds),
        *(slowest(player.act, asked.seconds, SECONDS_TO_THINK) for player in experts),
    )
    own = max(player.longest_silence for player in experts)
    return worst, f"a beginner bot's answer took {quick:.0f} ms, and an expert's {own:.0f} ms"


CASES = {case.__name__: case for case in (bots, hints, long_logs, spectators)}


async def run_cases(port, asked):
    gc.disable()  # in this process only, whose pauses would be charged to the server
    ordinary = await Party().sit(port, "standard", 2)
    await slowest(ordinary.act, 4)  # a room that has just started is still loading its compiled code
    for name in asked.only:
        worst, remark = await CASES[name](port, asked, ordinary)
        print(f"  {name}: the slowest other action took {worst:.0f} ms; {remark}.", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    for name, default in {"events": 100_000, "spectators": 5000, "seconds": 10}.items():
        parser.add_argument(f"--{name}", type=int, default=default)
    parser.add_argument("--peer", type=Path, help="the src folder of a checkout of release 0.1.0")
    parser.add_argument("--only", nargs="+", choices=CASES, default=list(CASES))
    asked = parser.parse_args()
    allow_many_sockets()
    for name, source in {"This room": None, **({"The peer": asked.peer} if asked.peer else {})}.items():
        print(f"{name}:")
        with tempfile.TemporaryDirectory() as folder, room(f"sqlite:///{folder}/room.db", source) as (port, _):
            uvloop.run(run_cases(port, asked))


if __name__ == "__main__":
    main()
