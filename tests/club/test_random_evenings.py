"""People who do whatever they are offered, in any order, while time passes and the room restarts."""

import os
import secrets
from contextlib import suppress
from random import Random

import pytest

from backroom.club import archive, attendant
from backroom.club.errors import Stale
from backroom.club.requests import Joining

pytestmark = pytest.mark.anyio

SEEDS = 40 if os.environ.get("BACKROOM_FULL_TESTS") else 1
TABLES = [
    ("chouette", 8, {"cubes": "individual", "variant": "hypergammon"}),
    ("chouette", 5, {"cubes": "single", "variant": "hypergammon", "rounds": 3}),
    ("partnership", 6, {"variant": "hypergammon"}),
    ("hypergammon", 2, {"length": 0}),
    ("high-card", 4, {}),
]


async def do_something(evening, table_id, player, random):
    table = await evening.club.show(player, table_id)
    prompt = table.extras if random.random() < (0.1 if table.status == "playing" else 0.3) else table.prompt
    if table.seat is None:
        with suppress(Stale):
            await evening.club.join(player, table_id, Joining(random.randrange(len(table.seats))))
    elif prompt and (choice := random.choice(prompt.choices)).id != "close":
        await evening.act(player, table_id, choice.id, choice.min)
    else:
        await evening.pass_time(random.choice([0, 0, 1]))


@pytest.mark.parametrize("seed", range(SEEDS))
@pytest.mark.parametrize(("game", "seats", "options"), TABLES)
async def test_every_offer_is_accepted_and_the_store_agrees(evening, monkeypatch, caplog, game, seats, options, seed):
    random = Random(seed)
    monkeypatch.setattr(secrets, "token_bytes", random.randbytes)
    monkeypatch.setattr(attendant, "Random", lambda: Random(seed))
    players = [evening.ann, evening.ben, evening.cy, await evening.guest("Di")]
    table_id = await evening.sit(
        game, evening.ann, *["open"] * (seats - 1), action_seconds=4, advice_seconds=1, **options
    )
    for step in range(200):
        await do_something(evening, table_id, random.choice(players), random)
        await evening.settle()
        if step % 50 == 49:
            in_memory = (await evening.club.floor.table(table_id)).stored
            assert await evening.database.read(archive.load, evening.club.games, table_id) == in_memory
            await evening.restart(outage_seconds=100)

    table = await evening.club.show(None, table_id)
    assert table.status != "waiting"
    assert caplog.text == ""
    if table.over:
        assert len(table.result.scores) == len(table.participants)
        assert sum(table.result.scores) == 0
