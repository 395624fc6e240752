"""People who do whatever they are offered, in any order, while time passes and the room restarts."""

import os
import secrets
from contextlib import suppress
from random import Random

import pytest

from backroom.runtime import repository as table_repository
from backroom.runtime.errors import Stale
from backroom.runtime.live import bot_threads
from backroom.runtime.requests import JoinRequest

pytestmark = pytest.mark.anyio

SEEDS = 40 if os.environ.get("BACKROOM_FULL_TESTS") else 1
TABLES = [
    ("chouette", 8, {"cubes": "individual", "variant": "hypergammon"}),
    ("chouette", 5, {"cubes": "single", "variant": "hypergammon", "rounds": 3}),
    ("partnership", 6, {"variant": "hypergammon"}),
    ("hypergammon", 2, {"length": 0}),
    ("high-card", 4, {}),
]


async def do_something(driver, table_id, player, random):
    table = await driver.club.tables.show(player, table_id)
    prompt = table.extras if random.random() < (0.1 if table.status == "playing" else 0.3) else table.prompt
    if table.seat is None:
        with suppress(Stale):
            await driver.club.tables.join(player, table_id, JoinRequest(random.randrange(len(table.seats))))
    elif prompt and (choice := random.choice(prompt.choices)).id != "close":
        await driver.act(player, table_id, choice.id, choice.min)
    else:
        await driver.pass_time(random.choice([0, 0, 1]))


@pytest.mark.parametrize("seed", range(SEEDS))
@pytest.mark.parametrize(("game", "seats", "options"), TABLES)
async def test_every_offer_is_accepted_and_the_store_agrees(driver, monkeypatch, caplog, game, seats, options, seed):
    random = Random(seed)
    monkeypatch.setattr(secrets, "token_bytes", random.randbytes)
    monkeypatch.setattr(bot_threads, "Random", lambda: Random(seed))
    players = [driver.ann, driver.ben, driver.cy, await driver.guest("Di")]
    table_id = await driver.sit(
        game, driver.ann, *["open"] * (seats - 1), action_seconds=4, advice_seconds=1, **options
    )
    for step in range(200):
        await do_something(driver, table_id, random.choice(players), random)
        await driver.settle()
        if step % 50 == 49:
            in_memory = (await driver.club.table_cache.table(table_id)).stored
            assert await driver.database.read(table_repository.load, driver.club.tables.games, table_id) == in_memory
            await driver.restart(outage_seconds=100)

    table = await driver.club.tables.show(None, table_id)
    assert table.status != "waiting"
    assert caplog.text == ""
    if table.over:
        assert len(table.result.scores) == len(table.participants)
        assert sum(table.result.scores) == 0
