"""Every game is played at once, with stakes, ratings and tournaments, while servers are killed and links are cut.

BACKROOM_FULL_TESTS=1 pytest -s tests/faults/test_kills.py    makes 50 kills on each database
BACKROOM_KILLS=10 pytest -s tests/faults/test_kills.py        makes that many
"""

import asyncio
import os
from contextlib import ExitStack, closing
from random import Random

import pytest
from sqlalchemy import make_url

from backroom.store.database import Database
from tests.faults import audit, crowd
from tests.people import add_member
from tests.room_process import RoomProcess, start_together
from tests.silent_proxy import SilentProxy

pytestmark = pytest.mark.anyio

KILLS = int(os.environ.get("BACKROOM_KILLS") or (50 if os.environ.get("BACKROOM_FULL_TESTS") else 1))
LONGEST_LIFE_SECONDS = 1.5 if KILLS > 1 else 0.4
LONGEST_CUT_SECONDS = 6 if KILLS > 1 else 0.3  # a lease lasts for 4
ALL_AT_ONCE, IN_SILENCE = 10, 25  # every so many kills take every server, or come with a link that goes silent
PATIENCE_SECONDS = 300
LINK_FAILED = "The database failed"


async def until(condition):
    async with asyncio.timeout(PATIENCE_SECONDS):
        while not await condition():
            await asyncio.sleep(4 * crowd.PAUSE_SECONDS)


async def until_all_have_acted(parties, times):
    for party in parties:
        party.owes = times

    async def have_acted():
        return all(party.owes <= 0 for party in parties)

    try:
        await until(have_acted)
    except TimeoutError:
        pytest.fail(f"These do not play on: {[party.game.key for party in parties if party.owes > 0]}")


async def until_all_have_finished_one(parties):
    async def have_finished():
        for party in parties:
            party.owes = 0 if party.finished else 10
        return all(party.finished for party in parties)

    await until(have_finished)


async def leave_a_clock_running(line):
    """Gives a test of whether it has run out."""
    table = await crowd.Party(line, "standard", await line.guests(2), action_seconds=2).sit()

    async def has_run_out():
        return (await line.get(None, "GET", f"/api/tables/{table['id']}"))["over"]

    return has_run_out


async def amid_play(line, seconds, fault):
    """The crowd rests between faults, which saves most of the test's CPU."""
    line.is_busy = True
    await asyncio.sleep(seconds)
    fault()
    await asyncio.sleep(0.2)
    line.is_busy = False


async def cut_and_restore(links, line, random, number):
    """The links of some of the servers, or of all."""
    chosen = random.sample(links, random.randint(1, len(links)))
    if number % IN_SILENCE == 3:
        await amid_play(line, 0.3, chosen[0].lose_connections)
        return
    await amid_play(line, random.uniform(0.1, 0.4), lambda: [link.cut() for link in chosen])
    await asyncio.sleep(LONGEST_CUT_SECONDS * random.random() ** 4)
    for link in chosen:
        link.restore()


async def kill_again_and_again(nodes, links, line, random):
    """The last to be killed stays dead if it has company, so that the others must take over from it."""
    clocks = []
    for number in range(1, KILLS + 1):
        if links:
            await cut_and_restore(links, line, random, number)
        clocks.append(await leave_a_clock_running(line))
        victims = nodes if number % ALL_AT_ONCE == ALL_AT_ONCE // 2 else [random.choice(nodes)]
        life = random.uniform(0.1, LONGEST_LIFE_SECONDS)
        await amid_play(line, life, lambda victims=victims: [victim.kill() for victim in victims])
        if number < KILLS or victims == nodes:
            await asyncio.to_thread(start_together, victims)
    return clocks


def start_nodes(stack, folder, database_url):
    """Three, each with a link of its own to PostgreSQL. The short run on SQLite has one, as a real room there has."""
    address = make_url(database_url)
    links = [stack.enter_context(SilentProxy(address.port)) for _ in range(3)] if address.port else []
    urls = [str(address.set(port=link.port)) for link in links] or [database_url] * (3 if KILLS > 1 else 1)
    nodes = [RoomProcess(folder, url) for url in urls]
    for node in nodes:
        stack.callback(node.kill)
    start_together(nodes)  # on an empty database, which one of them must migrate
    return nodes, links


async def test_kills_lose_no_answered_action_repeat_none_and_stop_no_table(tmp_path, database_url):
    random = Random(1)
    with ExitStack() as stack:
        nodes, links = start_nodes(stack, tmp_path, database_url)
        database = stack.enter_context(closing(Database(database_url)))
        line = crowd.Line([node.url for node in nodes], random)
        others, regulars = await crowd.gather(line, (await database.write(add_member, "Olga", True))[1])
        parties = others + regulars

        async with asyncio.TaskGroup() as playing:
            for party in parties:
                playing.create_task(party.play())
            await until_all_have_acted(parties, 1)
            clocks = await kill_again_and_again(nodes, links, line, random)
            await until_all_have_finished_one(regulars)
            for has_run_out in clocks:
                await until(has_run_out)
            await until_all_have_acted(parties, 3)
            line.stopping = True

        diaries = {table_id: diary for party in parties for table_id, diary in party.diaries.items()}
        for table_id, diary in diaries.items():
            audit.check_diary(diary, await line.get(None, "GET", f"/api/tables/{table_id}/events"))
        await line.close()
        for node in nodes:
            node.kill()
        for_stakes, rated, tournaments = [
            await database.read(check) for check in (audit.check_ledger, audit.check_ratings, audit.check_tournaments)
        ]

    assert for_stakes >= len(others) - 1  # all but euchre
    assert rated >= 3 * tournaments + 2 >= 5
    assert [line for node in nodes for line in node.complaints() if not (links and LINK_FAILED in line)] == []
    print(
        f"\n{KILLS} kills: {sum(party.actions for party in parties)} answered actions at {len(diaries)} tables,"
        f" {for_stakes} of them for stakes and {rated} rated, and {tournaments} tournaments played to the end"
    )
