"""What the lobby shows to all, and what it tells each player."""

import asyncio
import json
from contextlib import aclosing

import pytest

from backroom.features.lobby import presence
from backroom.features.lobby.overview import read_overview
from tests.club_driver import ClubDriver

pytestmark = pytest.mark.anyio


def overview(driver):
    return driver.database.read(read_overview, driver.club.tables.games)


async def arrive(driver, player):
    await driver.club.lobby.inbox(player)
    await driver.club.lobby.look()


async def test_it_lists_free_seats_and_games_but_nothing_private(driver_on_each_database):
    driver = driver_on_each_database
    attended = await driver.sit("standard", driver.ann, "open", length=9)
    away = await driver.sit("euchre", driver.ben, "open", "open", "bot")
    between_people = await driver.sit("standard", driver.ann, driver.cy)
    with_a_bot = await driver.sit("standard", driver.cy, "bot")
    await driver.sit("standard", driver.ann, "open", private=True)
    await driver.sit("standard", driver.ann, driver.ben, private=True)
    await driver.act(driver.cy, await driver.sit("standard", driver.cy, "open"), "close")
    await arrive(driver, driver.ann)

    board = await overview(driver)
    assert [(each.table.id, each.attended, each.table.open_seats) for each in board.open] == [
        (attended, True, 1),
        (away, False, 2),
    ]
    assert (board.open[0].table.options, board.open[1].table.bots) == ({"length": 9}, ["strong"])
    assert [table.id for table in board.playing] == [between_people, with_a_bot]
    assert [(online.player.name, online.playing) for online in board.here] == [("Ann", True)]


async def test_who_is_here_is_shared_between_servers_and_lapses(driver_on_each_database, monkeypatch):
    here = driver_on_each_database
    there = ClubDriver(here.database_url)
    await there.open()
    await arrive(there, here.ben)
    await there.close()  # with no goodbye, as if it were killed
    await arrive(here, here.ann)
    assert [online.player.name for online in (await overview(here)).here] == ["Ann", "Ben"]

    monkeypatch.setattr(presence, "LINGER_SECONDS", 0)
    await here.club.lobby.look()
    assert [online.player.name for online in (await overview(here)).here] == ["Ben"]
    later = presence.wall_time() + 31_000
    monkeypatch.setattr(presence, "wall_time", lambda: later)
    assert (await overview(here)).here == []


async def test_an_inbox_follows_the_turn_at_tables_where_others_wait(driver):
    await driver.sit("standard", driver.ann, "bot")
    table_id = await driver.sit("standard", driver.ann, driver.ben)
    await driver.play(table_id, driver.ann, driver.ben, until=lambda table: table.prompt)
    lobby = driver.club.lobby
    assert (await lobby.inbox(driver.ben)).turns == []

    async with aclosing(lobby.inboxes(driver.ann, table_id)) as at_that_table:
        assert json.loads(await anext(at_that_table))["turns"] == []
    async with aclosing(lobby.inboxes(driver.ann, None)) as elsewhere, asyncio.timeout(30):
        assert [table["id"] for table in json.loads(await anext(elsewhere))["turns"]] == [table_id]
        await driver.play(table_id, driver.ann, driver.ben, until=lambda table: not table.prompt)
        await lobby.look()
        assert json.loads(await anext(elsewhere))["turns"] == []
    assert [table.id for table in (await lobby.inbox(driver.ben)).turns] == [table_id]


async def test_those_at_a_private_table_are_not_called_free(driver_on_each_database):
    driver = driver_on_each_database
    await driver.sit("standard", driver.ann, "bot", private=True)
    await driver.sit("standard", driver.ben, "open", private=True)
    for player in (driver.ann, driver.ben):
        await arrive(driver, player)
    assert {each.player.name: each.playing for each in (await overview(driver)).here} == {"Ann": True, "Ben": False}


async def test_nobody_is_called_to_a_table_in_its_break(driver):
    players, schedule = (driver.ann, driver.ben), "1/2 1m, break 5m, 2/4"
    table_id = await driver.sit("holdem", *players, format="sit-and-go", schedule=schedule)
    await driver.pass_time(61)
    await driver.act(driver.ann, table_id, "fold")
    table = await driver.club.tables.show(driver.ann, table_id)
    assert (table.view.tournament.in_break, table.prompt.kind) == ("on", "go-on")
    assert (await driver.club.lobby.inbox(driver.ann)).turns == []
