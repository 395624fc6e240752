"""Every game is played at once while servers are killed at random moments.

BACKROOM_FULL_TESTS=1 pytest -s tests/faults/test_kills.py    makes 50 kills on each database
"""

import asyncio
import os
from contextlib import ExitStack, closing
from random import Random

import pytest

from backroom.store.database import Database
from tests.faults import audit, crowd
from tests.room_process import RoomProcess, start_together

pytestmark = pytest.mark.anyio

KILLS = 50 if os.environ.get("BACKROOM_FULL_TESTS") else 2
LONGEST_LIFE_SECONDS = 3 if KILLS > 2 else 0.5
PATIENCE_SECONDS = 300


async def until(condition):
    async with asyncio.timeout(PATIENCE_SECONDS):
        while not await condition():
            await asyncio.sleep(crowd.PAUSE_SECONDS)


async def until_all_have_acted(parties, times):
    goals = [party.actions + times for party in parties]

    async def have_acted():
        return all(party.actions >= goal for party, goal in zip(parties, goals, strict=True))

    try:
        await until(have_acted)
    except TimeoutError:
        stuck = [party.game.key for party, goal in zip(parties, goals, strict=True) if party.actions < goal]
        pytest.fail(f"These do not play on: {stuck}")


async def leave_a_clock_running(line):
    """Gives a test of whether it has run out."""
    tokens = [(await line.get(None, "POST", "/api/guests"))["token"] for _ in range(2)]
    table = await crowd.Party(line, "standard", 2, action_seconds=2).sit(tokens)

    async def has_run_out():
        return (await line.get(None, "GET", f"/api/tables/{table['id']}"))["over"]

    return has_run_out


async def kill_again_and_again(nodes, line, random):
    """The last to be killed stays dead if it has company, so that the other must take over from it."""
    clocks = []
    for kills_left in reversed(range(KILLS)):
        await asyncio.sleep(random.uniform(0, LONGEST_LIFE_SECONDS))
        clocks.append(await leave_a_clock_running(line))
        await asyncio.sleep(random.uniform(0, 0.1))
        victim = random.choice(nodes)
        victim.kill()
        if kills_left or len(nodes) == 1:
            await asyncio.to_thread(victim.start)
    return clocks


async def test_kills_lose_no_answered_action_repeat_none_and_stop_no_table(tmp_path, database_url):
    random, stopping = Random(1), asyncio.Event()
    with ExitStack() as stack:
        nodes = [RoomProcess(tmp_path, database_url) for _ in range(2 if "postgresql" in database_url else 1)]
        for node in nodes:
            stack.callback(node.kill)
        start_together(nodes)  # on an empty database, which one of them must migrate
        line = crowd.Line([node.url for node in nodes], random)
        parties = crowd.gather(line)

        async with asyncio.TaskGroup() as playing:
            for party in parties:
                playing.create_task(party.play(stopping))
            await until_all_have_acted(parties, 1)
            for has_run_out in await kill_again_and_again(nodes, line, random):
                await until(has_run_out)
            await until_all_have_acted(parties, 3)
            stopping.set()

        diaries = {table_id: diary for party in parties for table_id, diary in party.diaries.items()}
        for table_id, diary in diaries.items():
            audit.check_diary(diary, await line.get(None, "GET", f"/api/tables/{table_id}/events"))
        await line.close()

    with closing(Database(database_url)) as database:
        for_stakes = await database.write(audit.check_ledger)
    assert for_stakes >= len(parties) - 1  # all but euchre
    assert [line for node in nodes for line in node.complaints()] == []
    actions = sum(party.actions for party in parties)
    print(f"\n{KILLS} kills: {actions} answered actions at {len(diaries)} tables, {for_stakes} of them for stakes")
