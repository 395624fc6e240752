"""Long logs and large crowds."""

import asyncio
import json

import pytest

from backroom.core.proof import ChanceCommitted
from backroom.runtime import log_reader, repository, streams
from backroom.runtime.encoding import to_text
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


@pytest.mark.parametrize(("first", "last"), [(1, 1), (3, 5), (-4, 2), (8, 10**30), (10**30, 10**31), (-9, -2)])
async def test_a_few_parts_of_a_log_are_read_without_the_rest(driver, long_table, monkeypatch, first, last):
    table_id, log = long_table
    number, wanted, read, read_entry = 0, [], [], log_reader.read_entry
    for event in log:
        number += event["type"] == "chance_committed"
        wanted += [event] if max(first, 1) <= number <= last else []
    monkeypatch.setattr(log_reader, "read_entry", lambda game, row: read.append(row.seq) or read_entry(game, row))
    entries, _ = await driver.club.tables.parts(driver.ann, table_id, ChanceCommitted, first, last)
    assert [entry.seq for entry in entries] == [event["seq"] for event in wanted if event["type"] != "hidden"]
    assert read == [event["seq"] for event in wanted]


async def test_a_log_that_has_not_been_through_a_view_cannot_be_sent(driver):
    table = (await driver.club.table_cache.table(await driver.sit("high-card", driver.ann, driver.ben))).stored.table
    with pytest.raises(TypeError):
        to_text({"events": await driver.database.read(repository.load_entries, table, 0, table.seq)})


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


@pytest.mark.parametrize("types", [(), ("bet",)])
async def test_one_readers_many_long_requests_do_not_hold_up_anothers(driver, long_table, types):
    table_id, answered = long_table[0], []
    await driver.club.tables.show(None, table_id)

    async def read(viewer):
        await driver.club.tables.events(viewer, table_id, 0, None, types)
        answered.append(viewer)

    await asyncio.gather(*map(read, [driver.ann] * 4 + [driver.ben]))
    assert answered.index(driver.ben) <= 1


async def test_a_change_of_name_passes_over_a_table_that_is_still_being_loaded(driver):
    table_id = await driver.sit("high-card", driver.ann, driver.ben)
    await driver.restart()
    shown, _ = await asyncio.gather(
        driver.club.tables.show(None, table_id), driver.club.tables.announce_rename(driver.cy)
    )
    assert shown.seq == (await driver.club.tables.show(None, table_id)).seq
