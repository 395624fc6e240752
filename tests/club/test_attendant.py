"""Bots and clocks."""

import asyncio
import threading

import pytest

from backroom.bots import registry as bots
from backroom.bots.bot import random_bot
from backroom.club import deadlines
from backroom.core.prompts import Answer

pytestmark = pytest.mark.anyio


async def time_outs(evening, table_id):
    events = await evening.club.events(None, table_id, 0)
    return [event["participant"] for event in events if event["type"] == "time_ran_out"]


async def test_a_prompt_runs_out_on_time_whatever_others_do(evening):
    table_id = await evening.sit("high-card", evening.ann, evening.ben, action_seconds=5)
    await evening.pass_time(3)
    table = await evening.act(evening.ann, table_id, "fold")
    assert [(each.participant, each.due) for each in table.deadlines] == [(1, evening.wall_time / 1000 + 2)]
    await evening.pass_time(1)
    assert await time_outs(evening, table_id) == []
    await evening.pass_time(1)
    assert await time_outs(evening, table_id) == [1]


@pytest.mark.parametrize(
    ("options", "seconds"),
    [
        ({}, [600] * 2),
        ({"time_limit": 8}, [8] * 2),
        ({"time_limit": 8, "action_seconds": 0}, [8] * 2),
        ({"action_seconds": 0}, []),
    ],
)
async def test_the_shorter_limit_applies(evening, options, seconds):
    table = await evening.club.show(None, await evening.sit("high-card", evening.ann, evening.ben, **options))
    assert [deadline.seconds for deadline in table.deadlines] == seconds


async def test_nobody_is_hurried_who_keeps_only_bots_waiting(evening):
    table_id = await evening.sit("high-card", evening.ann, "bot", time_limit=1, action_seconds=1)
    await evening.pass_time(3)
    assert await time_outs(evening, table_id) == []


async def test_an_absent_opponent_loses_the_match(evening):
    table_id = await evening.sit("standard", evening.ann, evening.ben, action_seconds=2, length=3)
    (absent,) = (await evening.club.show(None, table_id)).waiting_for
    await evening.pass_time(2)
    scores = (await evening.club.show(None, table_id)).result.scores
    assert scores[1 - absent] > scores[absent]


@pytest.mark.parametrize("outage_seconds", [2, 86_400])
async def test_an_outage_is_charged_to_nobody(evening_on_each_database, outage_seconds):
    evening = evening_on_each_database
    table_id = await evening.sit("high-card", evening.ann, evening.ben, action_seconds=5)
    await evening.pass_time(2)
    await evening.restart(outage_seconds)
    await evening.pass_time(2)
    assert evening.club.floor.live == {}
    await evening.pass_time(1)
    assert await time_outs(evening, table_id) == [0, 1]


async def test_a_sleeping_machine_is_an_outage_too(evening):
    table_id = await evening.sit("high-card", evening.ann, evening.ben, action_seconds=5)
    evening.wall_time += 3_600_000
    await evening.pass_time(5)
    assert await time_outs(evening, table_id) == []
    await evening.pass_time(1)
    assert await time_outs(evening, table_id) == [0, 1]


async def test_a_table_that_everybody_has_walked_away_from_is_closed(evening, monkeypatch):
    monkeypatch.setattr(deadlines, "SECONDS_TO_ABANDON", 8)
    table_id = await evening.sit("high-card", evening.ann, evening.ben, action_seconds=1)
    await evening.pass_time(7)
    assert not (await evening.club.show(None, table_id)).over
    await evening.pass_time(1)
    assert (await evening.club.show(None, table_id)).ending == "abandoned"


async def test_a_bots_turn_survives_a_restart_with_nobody_looking(evening, monkeypatch):
    interrupted = threading.Event()
    monkeypatch.setattr(bots, "bot_for", lambda game, level: lambda *_: interrupted.wait())
    table_id = await evening.sit("high-card", evening.ann, "bot")
    await evening.close()
    interrupted.set()

    monkeypatch.setattr(bots, "bot_for", lambda game, level: random_bot)
    await evening.open()
    await evening.settle()
    assert await evening.sql("SELECT type FROM events WHERE type = 'bet'") == [("bet",)]
    assert (await evening.club.show(None, table_id)).waiting_for == [0]


async def test_a_slow_bot_holds_up_nobody_and_sees_only_its_own_view(evening, monkeypatch):
    decided, views = threading.Event(), []

    def slow_bot(view, prompt, random):
        views.append(view)
        decided.wait()
        return Answer("bet", 1)

    monkeypatch.setattr(bots, "bot_for", lambda game, level: slow_bot)
    table_id = await evening.sit("high-card", evening.ann, "bot", rounds=1)
    async with asyncio.timeout(20):
        assert (await evening.act(evening.ann, table_id, "fold")).waiting_for == [1]
    decided.set()
    await evening.settle()
    (shown,) = [event for event in await evening.club.events(None, table_id, 0) if event["type"] == "shown"]
    assert [view.card for view in views] == [shown["cards"][1]]


@pytest.mark.parametrize("fault", [lambda *_: 1 / 0, lambda *_: Answer("cheat"), lambda *_: None])
async def test_a_broken_bot_is_timed_out_and_harms_no_other_table(evening, monkeypatch, caplog, fault):
    monkeypatch.setattr(bots, "bot_for", lambda game, level: fault if level == "weak" else random_bot)
    broken = await evening.sit("high-card", evening.ann, "bot:weak", rounds=2)
    sound = await evening.sit("high-card", evening.ann, "bot:strong", rounds=2)
    for table_id in (broken, sound):
        await evening.play(table_id, evening.ann)
    assert (await time_outs(evening, broken), await time_outs(evening, sound)) == ([1, 1], [])
    assert f"The weak bot failed at table {broken}" in caplog.text


async def chouette_where_a_bot_waits_for_ann(evening):
    while True:  # the dice decide who is captain
        table_id = await evening.sit("chouette", evening.ann, *["bot"] * 4, advice_seconds=3, cube=False)
        await evening.settle()
        table = await evening.club.show(evening.ann, table_id)
        if table.deadlines:
            assert table.deadlines[0].kind == "advice"
            return table


async def test_a_bot_captain_waits_briefly_for_advice(evening):
    table = await chouette_where_a_bot_waits_for_ann(evening)
    await evening.pass_time(2)
    assert (await evening.club.show(None, table.id)).seq == table.seq
    await evening.pass_time(1)
    assert "played" in [event["type"] for event in await evening.club.events(None, table.id, table.seq)]


async def test_advice_ends_the_wait(evening):
    table = await chouette_where_a_bot_waits_for_ann(evening)
    _, streamed = await evening.club.news(evening.ann, table.id, table.seq, 0)
    (advice, *_) = [choice.id for choice in table.extras.choices if choice not in streamed.extras.choices]
    assert advice in [node.choice for node in (await evening.club.guide(evening.ann, table.id, table.extras.id)).nodes]

    await evening.act(evening.ann, table.id, advice)
    await evening.settle()
    assert "played" in [event["type"] for event in await evening.club.events(None, table.id, table.seq)]
