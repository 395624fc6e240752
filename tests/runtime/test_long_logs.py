"""Long logs and large crowds."""

import asyncio
import json

import pytest

from backroom.runtime import log_reader, streams
from backroom.runtime.live import followers

pytestmark = pytest.mark.anyio


@pytest.fixture
async def long_table(driver, monkeypatch):
    """With the whole of its log as Ann sees it. Slices are short from then on, and nothing recent is in memory."""
    table_id = await driver.sit("high-card", driver.ann, driver.ben)
    await driver.play(table_id, driver.ann, driver.ben, until=lambda table: table.view.hands == 8)
    log = await driver.club.tables.events(driver.ann, table_id, 0)
    await driver.restart()
    for name, events in {"SLICE": 7, "LATEST_EVENTS": 20, "_LONG": 30, "_ENCODED_AT_ONCE": 9}.items():
        monkeypatch.setattr(log_reader, name, events)
    return table_id, json.loads(json.dumps(log))


async def test_slices_add_up_to_the_log(driver, long_table):
    table_id, log = long_table
    for after in (-5, 0, 1, len(log) - 14, len(log), len(log) + 5):
        assert (await driver.news(driver.ann, table_id, after))["events"] == log[max(after, 0) :]


async def test_tails_begin_with_a_round_and_lead_back_to_the_start(driver, long_table):
    table_id, log = long_table
    held, before = [], None
    while before != 1:
        tail = json.loads(await driver.club.tables.latest_events(driver.ann, table_id, before))
        held, before = tail + held, tail[0]["seq"]
        assert before == 1 or (tail[0]["type"] == "chance_committed" and 20 <= len(tail) < 50)
    assert held == log


async def test_asking_by_type_tells_nothing_of_hidden_events(driver, long_table):
    table_id, log = long_table
    types = sorted({event["type"] for event in log})
    assert "hidden" in types
    found = await driver.club.tables.events(driver.ann, table_id, 3, len(log) - 2, types)
    assert [event["seq"] for event in found] == [event["seq"] for event in log[3:-3] if event["type"] != "hidden"]
    bets = await driver.club.tables.events(driver.ann, table_id, 0, None, ["bet"])
    assert bets == [event for event in log if event["type"] == "bet"]


async def test_spectators_share_one_message_and_hear_after_the_players(driver, monkeypatch):
    table_id = await driver.sit("high-card", driver.ann, driver.ben)
    viewers = [None] * 3 * followers._WOKEN_AT_ONCE + [driver.cy, driver.ben]
    sockets = [driver.club.tables.follow(viewer, table_id, 0, for_page=True) for viewer in viewers]
    first = [await anext(socket) for socket in sockets]
    assert len(set(first[:-1])) == 1
    assert first[-1] != first[0]

    built, heard, to_text = [], [], streams.to_text
    monkeypatch.setattr(streams, "to_text", lambda message: built.append(message) or to_text(message))

    async def listen(viewer, socket):
        await anext(socket)
        heard.append(viewer)

    listening = asyncio.gather(*map(listen, viewers, sockets))
    await asyncio.sleep(0)
    await driver.act(driver.ann, table_id, "fold")
    await listening
    assert (len(built), heard[0]) == (2, driver.ben)
