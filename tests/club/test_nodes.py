"""Two clubs that share one room. tests/faults has them as real processes."""

import asyncio
import threading

import pytest

from backroom.bots import registry as bots
from backroom.bots.bot import random_bot
from backroom.club import clock, floor
from backroom.club.club import Club
from backroom.club.errors import Stale
from backroom.club.requests import Action
from backroom.store import leases
from backroom.store.database import Database
from tests.club.evening import ALL_GAMES, Evening

pytestmark = pytest.mark.anyio


async def second_node(first):
    second = Evening(first.database_url)
    second.database = Database(first.database_url)
    second.club = Club(second.database, ALL_GAMES)
    second.club.floor.node.name = "second"
    first.wall_time += 1
    await second.club.floor.open()
    await first.club.floor.beat()
    return second


@pytest.fixture
async def nodes(evening):
    second = await second_node(evening)
    yield evening, second
    await second.close()


async def pass_time(first, seconds, *beating):
    for _ in range(seconds):
        first.wall_time += 1000
        for node in beating:
            await node.club.floor.beat()
            await node.settle()


async def test_players_of_one_table_may_be_on_different_nodes(evening_on_each_database):
    first = evening_on_each_database
    second, ann, ben = await second_node(first), first.ann, first.ben
    table_id = await first.sit("high-card", ann, ben)
    before = await second.club.show(ben, table_id)
    listening = asyncio.ensure_future(second.club.news(ben, table_id, before.seq, 60))
    after = await first.act(ann, table_id, "fold")
    assert (await second.club.show(ann, table_id)) == after
    assert (await listening)[0] == await first.club.events(ben, table_id, before.seq)

    same = Action("once", before.prompt.id, "fold")
    answers = await asyncio.gather(first.club.act(ben, table_id, same), second.club.act(ben, table_id, same))
    assert answers[0] == answers[1]
    assert answers[0].seq > after.seq
    with pytest.raises(Stale):
        await second.club.act(ben, table_id, Action("twice", before.prompt.id, "fold"))

    await first.club.rename(ann, "Annie")
    assert (await second.club.show(ben, table_id)).seats[0].name == "Annie"
    await second.close()


async def test_a_node_keeps_its_bots_until_it_falls_silent(nodes, monkeypatch):
    first, second = nodes
    asked, hung = threading.Event(), threading.Event()
    monkeypatch.setattr(bots, "bot_for", lambda game, level: lambda *_: asked.set() or hung.wait())
    try:
        table_id = await second.sit("high-card", first.ann, "bot")
        await asyncio.to_thread(asked.wait)
        monkeypatch.setattr(bots, "bot_for", lambda game, level: random_bot)
        await pass_time(first, leases.LEASE // 1000, first)
        assert (await first.club.show(None, table_id)).waiting_for == [0, 1]
        await pass_time(first, 1, first)
        assert (await first.club.show(None, table_id)).waiting_for == [0]
    finally:
        hung.set()


async def test_a_clock_runs_on_while_any_node_does_and_fires_once(evening):
    second = await second_node(evening)
    table_id = await evening.sit("high-card", evening.ann, evening.ben, action_seconds=5)
    await pass_time(evening, 2, evening, second)
    assert [node.club.floor.node.is_senior for node in (evening, second)] == [True, False]
    await evening.close()
    await pass_time(evening, 1, second)
    assert second.club.floor.node.is_senior
    evening.wall_time += 500
    await evening.open()  # which is no outage, since the room stayed open
    await pass_time(evening, 1, evening, second)
    assert "time_ran_out" not in await evening.types(table_id)
    evening.wall_time -= 500
    await pass_time(evening, 1, evening, second)
    assert (await evening.types(table_id)).count("time_ran_out") == 2
    await second.close()


async def test_a_machine_whose_clock_is_wrong_costs_no_player_any_time(nodes, monkeypatch):
    first, second = nodes
    table_id = await first.sit("high-card", first.ann, first.ben, action_seconds=5)
    for _ in range(5):
        assert "time_ran_out" not in await first.types(table_id)
        first.wall_time += 1000
        with monkeypatch.context() as fast:
            fast.setattr(clock, "wall_time", lambda: first.wall_time + 3_600_000)
            await second.club.floor.beat()
        await first.club.floor.beat()
        await first.settle()
    await pass_time(first, 1, first)
    assert (await first.types(table_id)).count("time_ran_out") == 2


async def test_an_idle_table_leaves_memory_and_comes_back_as_it_was(evening, monkeypatch):
    table = await evening.club.show(evening.ann, await evening.sit("standard", evening.ann, evening.ben))
    await evening.pass_time(1)
    assert list(evening.club.floor.live) == [table.id]
    monkeypatch.setattr(floor, "IDLE_SECONDS", 0)
    await evening.pass_time(1)
    assert evening.club.floor.live == {}
    assert await evening.club.show(evening.ann, table.id) == table
