"""What it costs when all 128 entrants of a Swiss watch it, at one result a second, beside another version of the room.

python benchmarks/tournament_watchers.py [--beside SRC] [--results 20] [--on-boards]

SRC is the src folder of the other version, as from `git archive`. The tournament is played up to the end of its sixth
round once, and each room opens a copy. Half of the results come before the last round is drawn, and half after.
Meanwhile somebody acts at another table, which is in the CPU time too: ten times a second, and every 10 ms while a
result is being entered.
"""

import argparse
import asyncio
import itertools
import os
import re
import shutil
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from unittest.mock import patch

import msgspec
from wires import Caller, cpu_seconds, room

ENTRANTS, ROUNDS = 128, 7
VERSION = re.compile(rb'"version":(\d+)')


@contextmanager
def opened(folder, source):
    with patch.dict(os.environ, {"PYTHONPATH": source or ""}), room(f"sqlite:///{folder}/room.db") as server:
        yield server


def caller(port, headers):
    person = Caller(port)
    person.headers = headers
    return person


async def enter_result(director, path, tournament):
    match = next(each for each in tournament["rounds"][-1]["pairings"] if not each["how"])
    ruling = {"winner": match["sides"][sum(match["sides"]) % 2], "loser_score": 2}
    return msgspec.json.decode(await director.ask("PUT", f"{path}/matches/{match['id']}/result", ruling))


async def prepare(port, results, on_boards):
    """Gives the tournament's address, and the headers of its director and its entrants."""
    director = Caller(port)
    account = {"name": "The director", "password": "six and five again"}
    cookie = await sign_up(director, account)
    director.headers += cookie
    plan = {"title": "Open", "game": "standard", "format": "swiss", "on_boards": on_boards, "no_show_minutes": 600}
    path = "/api/tournaments/" + msgspec.json.decode(await director.ask("POST", "/api/tournaments", plan))["id"]
    entrants = [await Caller(port).become_guest(f"Entrant {number}") for number in range(ENTRANTS)]
    for entrant in entrants:
        await entrant.ask("PUT", f"{path}/entry")
    tournament = msgspec.json.decode(await director.ask("POST", f"{path}/start"))
    for _ in range((ROUNDS - 1) * ENTRANTS // 2 - results // 2):
        tournament = await enter_result(director, path, tournament)
    return path, director.headers, [entrant.headers for entrant in entrants]


async def sign_up(person, account):
    """A member signs in by a cookie, which these cheap clients do not otherwise read."""
    cookies = []
    person.on_header = lambda name, value: name.lower() == b"set-cookie" and cookies.append(value.decode())
    await person.ask("POST", "/api/account", account)
    return f"cookie: {cookies[0].partition(';')[0]}\r\n"


async def poll(entrant, path, version, sizes):
    while True:
        answer = await entrant.ask("GET", f"{path}?after={version}")
        version = int(VERSION.search(answer)[1])
        sizes.append(len(answer))


async def play_elsewhere(port, waits, entering):
    player = await Caller(port).become_guest("Ann")
    opening = {"game": "euchre", "seats": ["me"] * 4, "options": {"target": 100}}
    table = msgspec.json.decode(await player.ask("POST", "/api/tables", opening))
    for command in itertools.count():
        prompt, began = table["prompt"], time.perf_counter()
        action = {"command": str(command), "prompt": prompt["id"], "choice": prompt["choices"][0]["id"]}
        table = msgspec.json.decode(await player.ask("POST", f"/api/tables/{table['id']}/actions", action))
        waits.append(time.perf_counter() - began)
        await asyncio.sleep(0.01)
        with suppress(TimeoutError):
            await asyncio.wait_for(entering.wait(), 0.09)


async def measure(name, server, prepared, results, *, by_stream):
    (port, process), (path, directing, entered) = server, prepared
    director, entrants = caller(port, directing), [caller(port, each) for each in entered]
    tournament, sizes, waits = msgspec.json.decode(await director.ask("GET", path)), [], []
    tasks = [asyncio.create_task(play_elsewhere(port, waits, entering := asyncio.Event()))]
    for entrant in entrants:
        if by_stream:
            await entrant.listen(f"{path}/stream", lambda message: sizes.append(len(message)))
        else:
            tasks.append(asyncio.create_task(poll(entrant, path, tournament["version"], sizes)))
    await settle(process)
    sizes.clear()
    waits.clear()
    cpu, began = cpu_seconds(process), time.perf_counter()
    for done in range(1, results + 1):
        entering.set()
        tournament = await enter_result(director, path, tournament)
        entering.clear()
        await asyncio.sleep(began + done - time.perf_counter())
    share = (cpu_seconds(process) - cpu) / (time.perf_counter() - began)
    for task in tasks:
        assert task.cancel(), task.exception()
    sent = sum(sizes) / results / ENTRANTS / 1000
    print(f"{name:<28}{share:6.0%}{sent:12.1f} KB{len(sizes) / results / ENTRANTS:12.2f}{1000 * max(waits):12.0f} ms")


async def settle(process):
    """A room loads its compiled code after it has opened."""
    for _ in range(15):
        before = cpu_seconds(process)
        await asyncio.sleep(1)
        if cpu_seconds(process) - before < 0.2:
            return


def main(beside, results, on_boards):
    runs = [("Long polls", None, False), ("Streams, as pages use", None, True)]
    with tempfile.TemporaryDirectory() as folder:
        (first := Path(folder, "first")).mkdir()
        with opened(first, beside) as (port, _):
            prepared = asyncio.run(prepare(port, results, on_boards))
        print(f"{'For each result and watcher':<28}{'CPU':>6}{'Sent':>15}{'Messages':>12}{'Slowest action':>15}")
        for number, (name, source, by_stream) in enumerate(
            [("The other version", beside, False)] * bool(beside) + runs
        ):
            with opened(shutil.copytree(first, Path(folder, str(number))), source) as server:
                asyncio.run(measure(name, server, prepared, results, by_stream=by_stream))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--beside", metavar="SRC")
    parser.add_argument("--results", type=int, default=20)
    parser.add_argument("--on-boards", action="store_true", help="so that no table opens or closes")
    main(**vars(parser.parse_args()))
