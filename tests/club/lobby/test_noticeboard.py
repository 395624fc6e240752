"""What the lobby shows to all, and what it tells each player."""

import asyncio
import json
from contextlib import aclosing

import pytest

from backroom.club.lobby import presence
from backroom.club.lobby.noticeboard import read_noticeboard
from tests.club.evening import Evening

pytestmark = pytest.mark.anyio


def noticeboard(evening):
    return evening.database.read(read_noticeboard, evening.club.games)


async def arrive(evening, player):
    await evening.club.lobby.inbox(player)
    await evening.club.lobby.look()


async def test_it_lists_free_seats_and_games_but_nothing_private(evening_on_each_database):
    evening = evening_on_each_database
    attended = await evening.sit("standard", evening.ann, "open", length=9)
    away = await evening.sit("euchre", evening.ben, "open", "open", "bot")
    between_people = await evening.sit("standard", evening.ann, evening.cy)
    with_a_bot = await evening.sit("standard", evening.cy, "bot")
    await evening.sit("standard", evening.ann, "open", private=True)
    await evening.sit("standard", evening.ann, evening.ben, private=True)
    await evening.act(evening.cy, await evening.sit("standard", evening.cy, "open"), "close")
    await arrive(evening, evening.ann)

    board = await noticeboard(evening)
    assert [(each.table.id, each.attended, each.table.open_seats) for each in board.open] == [
        (attended, True, 1),
        (away, False, 2),
    ]
    assert (board.open[0].table.options, board.open[1].table.bots) == ({"length": 9}, ["strong"])
    assert [table.id for table in board.playing] == [between_people, with_a_bot]
    assert [(caller.player.name, caller.playing) for caller in board.here] == [("Ann", True)]


async def test_who_is_here_is_shared_between_servers_and_lapses(evening_on_each_database, monkeypatch):
    here = evening_on_each_database
    there = Evening(here.database_url)
    await there.open()
    await arrive(there, here.ben)
    await there.close()  # with no goodbye, as if it were killed
    await arrive(here, here.ann)
    assert [caller.player.name for caller in (await noticeboard(here)).here] == ["Ann", "Ben"]

    monkeypatch.setattr(presence, "LINGER_SECONDS", 0)
    await here.club.lobby.look()
    assert [caller.player.name for caller in (await noticeboard(here)).here] == ["Ben"]
    later = presence.wall_time() + 31_000
    monkeypatch.setattr(presence, "wall_time", lambda: later)
    assert (await noticeboard(here)).here == []


async def test_an_inbox_follows_the_turn_at_tables_where_others_wait(evening):
    await evening.sit("standard", evening.ann, "bot")
    table_id = await evening.sit("standard", evening.ann, evening.ben)
    await evening.play(table_id, evening.ann, evening.ben, until=lambda table: table.prompt)
    lobby = evening.club.lobby
    assert (await lobby.inbox(evening.ben)).turns == []

    async with aclosing(lobby.inboxes(evening.ann, table_id)) as at_that_table:
        assert json.loads(await anext(at_that_table))["turns"] == []
    async with aclosing(lobby.inboxes(evening.ann, None)) as elsewhere, asyncio.timeout(30):
        assert [table["id"] for table in json.loads(await anext(elsewhere))["turns"]] == [table_id]
        await evening.play(table_id, evening.ann, evening.ben, until=lambda table: not table.prompt)
        await lobby.look()
        assert json.loads(await anext(elsewhere))["turns"] == []
    assert [table.id for table in (await lobby.inbox(evening.ben)).turns] == [table_id]
