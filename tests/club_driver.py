"""A club for a test to drive."""

import asyncio
import json
import uuid
from contextlib import aclosing
from random import Random

from backroom.bots import registry as bots
from backroom.bots.bot import random_bot
from backroom.games.registry import GAMES
from backroom.runtime import clock
from backroom.runtime.live import table_cache
from backroom.runtime.requests import Action, JoinRequest, NewTable
from backroom.server.club import Club
from backroom.store.database import Database
from tests.runtime.high_card import HighCard

ALL_GAMES = {**GAMES, "high-card": HighCard()}


class ClubDriver:
    """A club in this process, with three guests, bots that play at random, and a clock that the test moves."""

    def __init__(self, database_url):
        self.database_url = database_url
        self.wall_time = 1_000_000_000_000

    async def open(self):
        self.database = Database(self.database_url)
        self.club = Club(self.database, ALL_GAMES)
        await self.club.table_cache.open()

    async def close(self):
        await self.club.table_cache.close()
        self.database.close()

    async def restart(self, outage_seconds=0):
        await self.close()
        self.wall_time += outage_seconds * 1000
        await self.open()

    async def guest(self, name):
        return (await self.club.accounts.add_guest(name))[0].id

    async def sit(self, game, *company, **options):
        """Opens a table for the first of the company. The rest are players, who join, or words for a seat."""
        words = ["me", *(each if each in ("me", "open") or each.startswith("bot") else "open" for each in company[1:])]
        table = await self.club.tables.open_table(company[0], NewTable(game, tuple(words), options))
        for seat, player in enumerate(company[1:], 1):
            if words[seat] != player:
                await self.club.tables.join(player, table.id, JoinRequest(seat))
        return table.id

    async def act(self, player, table_id, choice, amount=None, nonce=None):
        table = await self.club.tables.show(player, table_id)
        prompts = [each for each in (table.prompt, table.extras, table.seating) if each]
        prompt = next(each for each in prompts if choice in [offered.id for offered in each.choices])
        return await self.club.tables.act(
            player, table_id, Action(uuid.uuid4().hex, prompt.id, choice, amount, nonce=nonce)
        )

    async def play(self, table_id, *players, until=lambda table: table.over):
        """Plays at random for these players, with a nonce each time."""
        random = Random(0)
        while True:
            await self.settle()
            tables = {player: await self.club.tables.show(player, table_id) for player in players}
            if until(tables[players[0]]):
                return tables[players[0]]
            player = next(player for player in players if tables[player].prompt)
            answer = random_bot(None, tables[player].prompt, random)
            await self.act(player, table_id, answer.choice, answer.amount, nonce=uuid.uuid4().hex)

    async def settle(self):
        """Waits until the bots and the clocks have nothing more to do."""
        here = self.club.table_cache
        async with asyncio.timeout(60):
            while here._waking or any(here.auto_player.is_at(live) for live in here.live.values()):
                await asyncio.sleep(0.001)

    async def pass_time(self, seconds):
        for _ in range(seconds):
            self.wall_time += 1000
            await self.club.table_cache.beat()
            await self.settle()

    async def news(self, viewer, table_id, after):
        """A stream's first message."""
        async with aclosing(self.club.tables.follow(viewer, table_id, after)) as messages:
            return json.loads(await anext(messages))

    async def types(self, table_id, viewer=None):
        return [event["type"] for event in await self.club.tables.events(viewer, table_id, 0)]

    async def sql(self, statement):
        def run(connection):
            result = connection.exec_driver_sql(statement)
            return result.all() if result.returns_rows else None

        return await self.database.write(run)


async def open_driver(database_url, monkeypatch):
    driver = ClubDriver(database_url)
    monkeypatch.setattr(clock, "wall_time", lambda: driver.wall_time)
    monkeypatch.setattr(table_cache, "BEAT_SECONDS", 3600)
    monkeypatch.setattr(bots, "bot_for", lambda game, level: random_bot)
    monkeypatch.setattr(bots, "hurried_bot", lambda game, level, haste: bots.bot_for(game, level))
    monkeypatch.setattr(bots, "is_instant", lambda game, level: level == "weak")
    monkeypatch.setattr(bots, "levels", lambda game: ["weak", "strong"])
    monkeypatch.setattr(bots, "default_level", lambda game: "strong")
    await driver.open()
    driver.ann, driver.ben, driver.cy = [await driver.guest(name) for name in ("Ann", "Ben", "Cy")]
    return driver
