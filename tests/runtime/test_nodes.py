"""Two clubs that share one room. tests/faults has them as real processes."""

import asyncio
import json
import math
import threading

import pytest

from backroom.bots import registry as bots
from backroom.bots.bot import random_bot
from backroom.runtime import clock
from backroom.runtime.errors import Stale
from backroom.runtime.live import table_cache
from backroom.runtime.requests import Action
from backroom.server.club import Club
from backroom.store import leases
from backroom.store.database import Database
from tests.club_driver import ALL_GAMES, ClubDriver

pytestmark = pytest.mark.anyio


async def second_node(first):
    second = ClubDriver(first.database_url)
    second.database = Database(first.database_url)
    second.club = Club(second.database, ALL_GAMES)
    second.club.table_cache.node.name = "second"
    first.wall_time += 1
    await second.club.table_cache.open()
    await first.club.table_cache.beat()
    return second


@pytest.fixture
async def nodes(driver):
    second = await second_node(driver)
    yield driver, second
    await second.close()


async def pass_time(first, seconds, *beating):
    for _ in range(seconds):
        first.wall_time += 1000
        for node in beating:
            await node.club.table_cache.beat()
            await node.settle()


async def test_players_of_one_table_may_be_on_different_nodes(driver_on_each_database):
    first = driver_on_each_database
    second, ann, ben = await second_node(first), first.ann, first.ben
    table_id = await first.sit("high-card", ann, ben)
    before = await second.club.tables.show(ben, table_id)
    stream = second.club.tables.follow(ben, table_id, before.seq)
    await anext(stream)
    listening = asyncio.ensure_future(anext(stream))
    after = await first.act(ann, table_id, "fold")
    assert (await second.club.tables.show(ann, table_id)) == after
    assert json.loads(await listening) == await first.news(ben, table_id, before.seq)

    same = Action("once", before.prompt.id, "fold")
    answers = await asyncio.gather(
        first.club.tables.act(ben, table_id, same), second.club.tables.act(ben, table_id, same)
    )
    assert answers[0] == answers[1]
    assert answers[0].seq > after.seq
    with pytest.raises(Stale):
        await second.club.tables.act(ben, table_id, Action("twice", before.prompt.id, "fold"))

    await first.club.accounts.rename(ann, "Annie")
    assert (await second.club.tables.show(ben, table_id)).seats[0].name == "Annie"
    await second.close()


async def test_a_move_that_is_heard_of_while_its_table_is_being_read_is_not_missed(nodes, monkeypatch):
    first, second = nodes
    table_id = await first.sit("high-card", first.ann, first.ben)
    cache, read = second.club.table_cache, second.database.read
    live = await cache.table(table_id)
    seq = live.stored.table.seq

    async def read_just_before_a_move(*work):
        monkeypatch.setattr(second.database, "read", read)
        found = await read(*work)
        await first.act(first.ann, table_id, "fold")
        await cache.pubsub.catch_up()
        return found

    live.doubt()
    monkeypatch.setattr(second.database, "read", read_just_before_a_move)
    async with asyncio.timeout(20):
        assert (await cache.table_after(table_id, seq, math.inf)).stored.table.seq > seq


async def test_a_node_keeps_its_bots_until_it_falls_silent(nodes, monkeypatch):
    first, second = nodes
    asked, hung = threading.Event(), threading.Event()
    monkeypatch.setattr(bots, "bot_for", lambda game, level: lambda *_: asked.set() or hung.wait())
    try:
        table_id = await second.sit("high-card", first.ann, "bot")
        await asyncio.to_thread(asked.wait)
        monkeypatch.setattr(bots, "bot_for", lambda game, level: random_bot)
        await pass_time(first, leases.LEASE // 1000, first)
        assert (await first.club.tables.show(None, table_id)).waiting_for == [0, 1]
        await pass_time(first, 1, first)
        assert (await first.club.tables.show(None, table_id)).waiting_for == [0]
    finally:
        hung.set()


async def test_a_clock_runs_on_while_any_node_does_and_fires_once(driver):
    second = await second_node(driver)
    table_id = await driver.sit("high-card", driver.ann, driver.ben, action_seconds=5)
    await pass_time(driver, 2, driver, second)
    assert [node.club.table_cache.node.is_senior for node in (driver, second)] == [True, False]
    await driver.close()
    await pass_time(driver, 1, second)
    assert second.club.table_cache.node.is_senior
    driver.wall_time += 500
    await driver.open()  # which is no outage, since the room stayed open
    await pass_time(driver, 1, driver, second)
    assert "time_ran_out" not in await driver.types(table_id)
    driver.wall_time -= 500
    await pass_time(driver, 1, driver, second)
    assert (await driver.types(table_id)).count("time_ran_out") == 2
    await second.close()


async def test_a_machine_whose_clock_is_wrong_costs_no_player_any_time(nodes, monkeypatch):
    first, second = nodes
    table_id = await first.sit("high-card", first.ann, first.ben, action_seconds=5)
    for _ in range(5):
        assert "time_ran_out" not in await first.types(table_id)
        first.wall_time += 1000
        with monkeypatch.context() as fast:
            fast.setattr(clock, "wall_time", lambda: first.wall_time + 3_600_000)
            await second.club.table_cache.beat()
        await first.club.table_cache.beat()
        await first.settle()
    await pass_time(first, 1, first)
    assert (await first.types(table_id)).count("time_ran_out") == 2


async def test_an_idle_table_leaves_memory_and_comes_back_as_it_was(driver, monkeypatch):
    table = await driver.club.tables.show(driver.ann, await driver.sit("standard", driver.ann, driver.ben))
    await driver.pass_time(1)
    assert list(driver.club.table_cache.live) == [table.id]
    monkeypatch.setattr(table_cache, "IDLE_SECONDS", 0)
    await driver.pass_time(1)
    assert driver.club.table_cache.live == {}
    assert await driver.club.tables.show(driver.ann, table.id) == table
