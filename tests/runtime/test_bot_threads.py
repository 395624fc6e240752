"""Bots in a busy room."""

import asyncio
import threading

import pytest

from backroom.bots import registry as bots
from backroom.bots.bot import random_bot
from backroom.runtime.live import bot_threads

pytestmark = pytest.mark.anyio


class Searches:
    """Stands for the strong bots, which think until they are told to stop."""

    def __init__(self):
        self.hastes, self.may_end = [], threading.Event()

    def bot(self, game, level, haste):
        if level == "strong":
            self.hastes.append(haste)
            self.may_end.wait(20)
        return random_bot


@pytest.fixture
def searches(driver, monkeypatch):
    searches = Searches()
    monkeypatch.setattr(bots, "levels", lambda game: ["weak", "middling", "strong"])
    monkeypatch.setattr(bots, "hurried_bot", searches.bot)
    yield searches
    searches.may_end.set()


async def await_bot(driver, player, table_id):
    async with asyncio.timeout(10):
        table = await driver.club.tables.show(player, table_id)
        while 1 in table.waiting_for:
            table = await driver.club.tables.show(player, table_id, table.seq, 10)


async def fill_the_threads(driver):
    for _ in range(bot_threads.THREADS):
        await driver.sit("high-card", await driver.guest("Dee"), "bot:strong")


async def test_a_players_many_tables_take_one_thread_and_leave_the_rest(driver, searches):
    for _ in range(bot_threads.THREADS + 1):
        await driver.sit("high-card", driver.ann, "bot:strong")
    await await_bot(driver, driver.ben, await driver.sit("high-card", driver.ben, "bot:middling"))
    assert len(searches.hastes) == 1


async def test_an_instant_bot_waits_for_no_search(driver, searches):
    await fill_the_threads(driver)
    await await_bot(driver, driver.ben, await driver.sit("high-card", driver.ben, "bot:weak"))
    assert searches.hastes == [0] * bot_threads.THREADS


async def test_a_bot_that_has_waited_hurries_and_one_whose_table_has_closed_never_thinks(driver, searches, monkeypatch):
    await fill_the_threads(driver)
    await driver.sit("high-card", driver.ann, "bot:strong")
    closed = await driver.sit("high-card", driver.ben, "bot:strong")
    await driver.act(driver.ben, closed, "leave")
    monkeypatch.setattr(bot_threads, "SECONDS_TO_HURRY", 1e-6)
    searches.may_end.set()
    await driver.settle()
    assert [haste > 0 for haste in searches.hastes] == [False] * bot_threads.THREADS + [True]


@pytest.mark.parametrize(("game", "level"), [("euchre", "expert"), ("standard", "master")])
async def test_no_hurry_takes_a_bot_below_its_floor(game, level):
    assert bots.hurried_bot(game, level, 0) is bots.bot_for(game, level)
    assert bots.hurried_bot(game, level, 1000) is bots.bots_of(game).hurried[level][-1]
    assert bots.hurried_bot(game, "beginner", 1000) is bots.bot_for(game, "beginner")
