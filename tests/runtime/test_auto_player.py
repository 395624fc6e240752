"""Bots and clocks."""

import asyncio
import threading

import pytest

from backroom.bots import registry as bots
from backroom.bots.bot import random_bot
from backroom.core.prompts import Answer
from backroom.runtime.live import table_cache
from backroom.runtime.model import deadlines

pytestmark = pytest.mark.anyio


async def time_outs(driver, table_id):
    events = await driver.club.tables.events(None, table_id, 0)
    return [event["participant"] for event in events if event["type"] == "time_ran_out"]


async def test_a_prompt_runs_out_on_time_whatever_others_do(driver):
    table_id = await driver.sit("high-card", driver.ann, driver.ben, action_seconds=5)
    await driver.pass_time(3)
    table = await driver.act(driver.ann, table_id, "fold")
    assert [(each.participant, each.due) for each in table.deadlines] == [(1, driver.wall_time / 1000 + 2)]
    await driver.pass_time(1)
    assert await time_outs(driver, table_id) == []
    await driver.pass_time(1)
    assert await time_outs(driver, table_id) == [1]


@pytest.mark.parametrize(
    ("options", "seconds"),
    [
        ({}, [600] * 2),
        ({"time_limit": 8}, [8] * 2),
        ({"time_limit": 8, "action_seconds": 0}, [8] * 2),
        ({"action_seconds": 0}, []),
    ],
)
async def test_the_shorter_limit_applies(driver, options, seconds):
    table = await driver.club.tables.show(None, await driver.sit("high-card", driver.ann, driver.ben, **options))
    assert [deadline.seconds for deadline in table.deadlines] == seconds


async def test_nobody_is_hurried_who_keeps_only_bots_waiting(driver):
    table_id = await driver.sit("high-card", driver.ann, "bot", time_limit=1, action_seconds=1)
    await driver.pass_time(3)
    assert await time_outs(driver, table_id) == []


async def test_an_absent_opponent_loses_the_match(driver):
    table_id = await driver.sit("standard", driver.ann, driver.ben, action_seconds=2, length=3)
    (absent,) = (await driver.club.tables.show(None, table_id)).waiting_for
    await driver.pass_time(2)
    scores = (await driver.club.tables.show(None, table_id)).result.scores
    assert scores[1 - absent] > scores[absent]


@pytest.mark.parametrize("outage_seconds", [2, 86_400])
async def test_an_outage_is_charged_to_nobody(driver_on_each_database, outage_seconds):
    driver = driver_on_each_database
    table_id = await driver.sit("high-card", driver.ann, driver.ben, action_seconds=5)
    await driver.pass_time(2)
    await driver.restart(outage_seconds)
    await driver.pass_time(2)
    assert driver.club.table_cache.live == {}
    await driver.pass_time(1)
    assert await time_outs(driver, table_id) == [0, 1]


async def test_a_sleeping_machine_is_an_outage_too(driver):
    table_id = await driver.sit("high-card", driver.ann, driver.ben, action_seconds=5)
    driver.wall_time += 3_600_000
    await driver.pass_time(5)
    assert await time_outs(driver, table_id) == []
    await driver.pass_time(1)
    assert await time_outs(driver, table_id) == [0, 1]


async def test_a_table_that_everybody_has_walked_away_from_is_closed(driver, monkeypatch):
    monkeypatch.setattr(deadlines, "SECONDS_TO_ABANDON", 8)
    table_id = await driver.sit("high-card", driver.ann, driver.ben, action_seconds=1)
    await driver.pass_time(7)
    assert not (await driver.club.tables.show(None, table_id)).over
    await driver.pass_time(1)
    assert (await driver.club.tables.show(None, table_id)).ending == "abandoned"


async def test_a_bots_turn_survives_a_restart_with_nobody_looking(driver, monkeypatch):
    interrupted = threading.Event()
    monkeypatch.setattr(bots, "bot_for", lambda game, level: lambda *_: interrupted.wait())
    table_id = await driver.sit("high-card", driver.ann, "bot")
    await driver.close()
    interrupted.set()

    monkeypatch.setattr(bots, "bot_for", lambda game, level: random_bot)
    await driver.open()
    await driver.settle()
    assert await driver.sql("SELECT type FROM events WHERE type = 'bet'") == [("bet",)]
    assert (await driver.club.tables.show(None, table_id)).waiting_for == [0]


async def test_a_slow_bot_holds_up_nobody_and_sees_only_its_own_view(driver, monkeypatch):
    decided, views = threading.Event(), []

    def slow_bot(view, prompt, random):
        views.append(view)
        decided.wait()
        return Answer("bet", 1)

    monkeypatch.setattr(bots, "bot_for", lambda game, level: slow_bot)
    table_id = await driver.sit("high-card", driver.ann, "bot", rounds=1)
    async with asyncio.timeout(20):
        assert (await driver.act(driver.ann, table_id, "fold")).waiting_for == [1]
    decided.set()
    await driver.settle()
    (shown,) = [event for event in await driver.club.tables.events(None, table_id, 0) if event["type"] == "shown"]
    assert [view.card for view in views] == [shown["cards"][1]]


@pytest.mark.parametrize("fault", [lambda *_: 1 / 0, lambda *_: Answer("cheat"), lambda *_: None])
async def test_a_broken_bot_plays_on_and_harms_no_other_table(driver, monkeypatch, caplog, fault):
    monkeypatch.setattr(bots, "bot_for", lambda game, level: fault if level == "weak" else random_bot)
    broken = await driver.sit("high-card", driver.ann, "bot:weak", rounds=2)
    sound = await driver.sit("high-card", driver.ann, "bot:strong", rounds=2)
    for table_id in (broken, sound):
        await driver.play(table_id, driver.ann)
    assert (await time_outs(driver, broken), await time_outs(driver, sound)) == ([], [])
    assert f"The weak bot failed at table {broken}" in caplog.text


async def chouette_where_a_bot_waits_for_ann(driver):
    while True:  # the dice decide who is captain
        table_id = await driver.sit("chouette", driver.ann, *["bot"] * 4, advice_seconds=3, cube=False)
        await driver.settle()
        table = await driver.club.tables.show(driver.ann, table_id)
        if table.deadlines:
            assert table.deadlines[0].kind == "advice"
            return table


async def test_a_bot_captain_waits_briefly_for_advice(driver):
    table = await chouette_where_a_bot_waits_for_ann(driver)
    await driver.pass_time(2)
    assert (await driver.club.tables.show(None, table.id)).seq == table.seq
    await driver.pass_time(1)
    assert "played" in [event["type"] for event in await driver.club.tables.events(None, table.id, table.seq)]


async def test_advice_ends_the_wait(driver):
    table = await chouette_where_a_bot_waits_for_ann(driver)
    streamed = (await driver.news(driver.ann, table.id, table.seq))["table"]["extras"]["choices"]
    (advice, *_) = [choice.id for choice in table.extras.choices if choice.id not in [one["id"] for one in streamed]]
    assert advice in [
        node.choice for node in (await driver.club.tables.guide(driver.ann, table.id, table.extras.id)).nodes
    ]

    await driver.act(driver.ann, table.id, advice)
    await driver.settle()
    assert "played" in [event["type"] for event in await driver.club.tables.events(None, table.id, table.seq)]


async def test_bots_advise_a_person_who_is_captain_once_each(driver):
    for _ in range(40):  # the dice decide who is captain
        table_id = await driver.sit("chouette", driver.ann, *["bot"] * 3, advice_seconds=0, cube=False)
        await driver.settle()
        table = await driver.club.tables.show(driver.ann, table_id)
        if table.prompt and table.prompt.kind == "play" and table.prompt.participant == table.view.captain:
            break
    partners = set(table.view.order) - {table.view.box, table.view.captain}
    assert {advice.participant for advice in table.view.advice} == partners
    assert {advice.choice for advice in table.view.advice} <= {choice.id for choice in table.prompt.choices}
    await driver.pass_time(5)
    assert (await driver.club.tables.show(None, table_id)).seq == table.seq


async def test_a_broken_bot_takes_a_double_and_plays_the_match_out(driver, monkeypatch):
    monkeypatch.setattr(bots, "bot_for", lambda game, level: lambda *_: 1 / 0)
    table_id = await driver.sit("standard", driver.ann, "bot", length=3, position="9 8 7 | 9 8 7")
    await driver.play(table_id, driver.ann, until=lambda table: table.prompt.kind == "cube")
    await driver.act(driver.ann, table_id, "double")
    await driver.play(table_id, driver.ann, until=lambda table: table.view.last_game)
    types = await driver.types(table_id)
    assert "taken" in types
    assert not {"time_ran_out", "walked_out", "dropped"} & set(types)


async def test_a_room_whose_beats_have_stopped_is_not_healthy(driver, monkeypatch):
    assert driver.club.table_cache.healthy
    monkeypatch.setattr(table_cache, "LONGEST_SILENCE_SECONDS", 0)
    assert not driver.club.table_cache.healthy
