"""What is stored, and that it comes back."""

import asyncio

import pytest

from backroom.core.errors import BadInput
from backroom.games.registry import GAMES
from backroom.runtime import repository as table_repository
from backroom.runtime.errors import Stale
from backroom.runtime.live import table_cache
from backroom.runtime.model.events import ROOM_EVENTS
from backroom.runtime.model.table import Table
from backroom.runtime.requests import Action, NewTable
from backroom.server.club import Club
from backroom.store import logs
from backroom.store.errors import Unavailable

pytestmark = pytest.mark.anyio


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_games_events_and_options_do_not_clash_with_the_rooms(game):
    def tags(kinds):
        return {kind.__struct_config__.tag for kind in kinds}

    assert not tags(game.event_types) & {"hidden", *tags(ROOM_EVENTS)}
    assert not {name for kind in game.event_types for name in kind.__struct_fields__} & {"seq", "at", "version"}
    assert not set(game.options_type.__struct_fields__) & {"private", "action_seconds", "advice_seconds"}


@pytest.mark.parametrize("key", GAMES)
async def test_every_game_comes_back_from_its_snapshot_and_from_its_log(driver, monkeypatch, key):
    monkeypatch.setattr(table_repository, "SNAPSHOT_EVERY", 20)
    table_id = await driver.sit(key, driver.ann, *["bot"] * (GAMES[key].seats[0] - 1), advice_seconds=0)
    await driver.play(table_id, driver.ann, until=lambda table: table.seq > 30 or table.over)
    in_memory = driver.club.table_cache.live[table_id].stored

    assert await driver.sql("SELECT count(*) FROM snapshots") == [(in_memory.table.seq >= 20,)]
    assert await driver.database.read(table_repository.load, GAMES, table_id) == in_memory
    await driver.sql("DELETE FROM snapshots")
    assert await driver.database.read(table_repository.load, GAMES, table_id) == in_memory


@pytest.mark.parametrize(
    ("harm", "is_used"), [("seq = seq", True), ("code = 'older'", False), ("body = '{\"seating\": 3'", False)]
)
async def test_a_snapshot_saves_replaying_unless_it_is_old_or_damaged(driver, monkeypatch, harm, is_used):
    table_id = await driver.sit("high-card", driver.ann, "me", rounds=20)
    before = await driver.play(table_id, driver.ann)
    await driver.sql(f"UPDATE snapshots SET {harm}")
    await driver.restart()

    replayed, evolve = [], Table.evolve
    monkeypatch.setattr(Table, "evolve", lambda table, event: replayed.append(event) or evolve(table, event))
    assert await driver.club.tables.show(driver.ann, table_id) == before
    assert (len(replayed) < table_repository.SNAPSHOT_EVERY) == is_used


async def test_an_idle_table_leaves_memory_and_comes_back(driver, monkeypatch):
    table_id = await driver.sit("standard", driver.ann, driver.ben)
    before = await driver.club.tables.show(driver.ann, table_id)
    await driver.pass_time(1)
    assert list(driver.club.table_cache.live) == [table_id]
    monkeypatch.setattr(table_cache, "IDLE_SECONDS", 0)
    await driver.pass_time(1)
    assert driver.club.table_cache.live == {}
    assert await driver.club.tables.show(driver.ann, table_id) == before


async def test_a_repeated_command_does_nothing_even_at_once_or_for_a_new_prompt(driver_on_each_database):
    driver = driver_on_each_database
    club, ann = driver.club, driver.ann
    table_id = await driver.sit("high-card", ann, driver.ben)
    await asyncio.gather(*(club.tables.act(ann, table_id, Action("once", "0-0", "fold")) for _ in range(3)))
    await club.tables.act(driver.ben, table_id, Action("once", "0-1", "fold"))  # commands are each player's own
    assert (await club.tables.act(ann, table_id, Action("once", "1-0", "fold"))).prompt.id == "1-0"
    assert (await driver.types(table_id)).count("bet") == 2


async def test_a_refused_command_is_not_remembered(driver):
    table_id = await driver.sit("high-card", driver.ann, driver.ben)
    with pytest.raises(BadInput, match="from 1 to 10"):
        await driver.club.tables.act(driver.ann, table_id, Action("again", "0-0", "bet", 11, nonce="lost"))
    table = await driver.club.tables.act(driver.ann, table_id, Action("again", "0-0", "bet", 10))
    assert (table.prompt, table.chance.nonces) == (None, 0)


async def test_a_repeated_opening_gives_the_same_table(driver_on_each_database):
    club, ann = driver_on_each_database.club, driver_on_each_database.ann
    asked = NewTable("standard", ("me", "open"), command="open", commitment=await club.tables.promise(ann))
    tables = [
        *await asyncio.gather(*(club.tables.open_table(ann, asked) for _ in range(2))),
        await club.tables.open_table(ann, asked),
    ]
    assert [listing.id for listing in await club.tables.unfinished_tables(ann)] * 3 == [table.id for table in tables]


async def test_an_action_that_cannot_be_stored_is_neither_answered_nor_seen(driver, monkeypatch):
    def fail(*_):
        raise Unavailable

    table_id = await driver.sit("high-card", driver.ann, driver.ben)
    before = await driver.club.tables.show(driver.ben, table_id)
    watching = asyncio.create_task(driver.club.tables.show(driver.ben, table_id, before.seq, 0.2))
    action = Action("retried", "0-0", "fold")
    with monkeypatch.context() as broken:
        broken.setattr(logs, "append", fail)
        with pytest.raises(Unavailable):
            await driver.club.tables.act(driver.ann, table_id, action)
    assert await watching == before
    assert (await driver.club.tables.act(driver.ann, table_id, action)).waiting_for == [1]


async def test_a_commit_whose_answer_was_lost_is_found_and_not_repeated(driver, monkeypatch):
    table_id = await driver.sit("high-card", driver.ann, driver.ben)
    write, action = driver.database.write_in_bulk, Action("retried", "0-0", "fold")

    async def write_and_lose_the_answer(work, item):
        await write(work, item)
        raise Unavailable

    with monkeypatch.context() as broken:
        broken.setattr(driver.database, "write_in_bulk", write_and_lose_the_answer)
        with pytest.raises(Unavailable):
            await driver.club.tables.act(driver.ann, table_id, action)
    assert (await driver.club.tables.act(driver.ann, table_id, action)).waiting_for == [1]
    assert (await driver.types(table_id)).count("bet") == 1


async def test_the_store_settles_a_race_between_two_processes(driver_on_each_database):
    driver = driver_on_each_database
    table_id = await driver.sit("high-card", driver.ann, driver.ben, driver.cy)
    other = Club(driver.database, driver.club.tables.games)
    await other.tables.show(None, table_id)

    await driver.club.tables.act(driver.ann, table_id, Action("here", "0-0", "fold"))
    with pytest.raises(Stale):
        await other.tables.act(driver.ann, table_id, Action("there", "0-0", "bet", 5))
    await other.tables.act(driver.ben, table_id, Action("there", "0-1", "fold"))
    assert (await driver.club.tables.act(driver.cy, table_id, Action("here", "0-2", "fold"))).view.hands == 1


async def test_a_token_is_stored_only_as_a_digest(driver):
    player, token = await driver.club.accounts.add_guest(None)
    assert token not in str(await driver.sql("SELECT * FROM tokens"))
    await driver.restart()
    assert (await driver.club.accounts.token_cache.recognise(token)).person.id == player.id
    assert await driver.club.accounts.token_cache.recognise(token[:-1]) is None
