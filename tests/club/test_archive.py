"""What is stored, and that it comes back."""

import asyncio

import pytest

from backroom.club import archive, floor
from backroom.club.club import Club
from backroom.club.errors import Stale
from backroom.club.events import ROOM_EVENTS
from backroom.club.requests import Action, Opening
from backroom.club.table import Table
from backroom.core.errors import BadInput
from backroom.games.registry import GAMES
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
async def test_every_game_comes_back_from_its_snapshot_and_from_its_log(evening, monkeypatch, key):
    monkeypatch.setattr(archive, "SNAPSHOT_EVERY", 20)
    table_id = await evening.sit(key, evening.ann, *["bot"] * (GAMES[key].seats[0] - 1), advice_seconds=0)
    await evening.play(table_id, evening.ann, until=lambda table: table.seq > 30 or table.over)
    in_memory = evening.club.floor.live[table_id].stored

    assert await evening.sql("SELECT count(*) FROM snapshots") == [(in_memory.table.seq >= 20,)]
    assert await evening.database.read(archive.load, GAMES, table_id) == in_memory
    await evening.sql("DELETE FROM snapshots")
    assert await evening.database.read(archive.load, GAMES, table_id) == in_memory


@pytest.mark.parametrize(
    ("harm", "is_used"), [("seq = seq", True), ("code = 'older'", False), ("body = '{\"seating\": 3'", False)]
)
async def test_a_snapshot_saves_replaying_unless_it_is_old_or_damaged(evening, monkeypatch, harm, is_used):
    table_id = await evening.sit("high-card", evening.ann, "me", rounds=20)
    before = await evening.play(table_id, evening.ann)
    await evening.sql(f"UPDATE snapshots SET {harm}")
    await evening.restart()

    replayed, evolve = [], Table.evolve
    monkeypatch.setattr(Table, "evolve", lambda table, event: replayed.append(event) or evolve(table, event))
    assert await evening.club.show(evening.ann, table_id) == before
    assert (len(replayed) < archive.SNAPSHOT_EVERY) == is_used


async def test_an_idle_table_leaves_memory_and_comes_back(evening, monkeypatch):
    table_id = await evening.sit("standard", evening.ann, evening.ben)
    before = await evening.club.show(evening.ann, table_id)
    await evening.pass_time(1)
    assert list(evening.club.floor.live) == [table_id]
    monkeypatch.setattr(floor, "IDLE_SECONDS", 0)
    await evening.pass_time(1)
    assert evening.club.floor.live == {}
    assert await evening.club.show(evening.ann, table_id) == before


async def test_a_repeated_command_does_nothing_even_at_once_or_for_a_new_prompt(evening_on_each_database):
    evening = evening_on_each_database
    club, ann = evening.club, evening.ann
    table_id = await evening.sit("high-card", ann, evening.ben)
    await asyncio.gather(*(club.act(ann, table_id, Action("once", "0-0", "fold")) for _ in range(3)))
    await club.act(evening.ben, table_id, Action("once", "0-1", "fold"))  # commands are each player's own
    assert (await club.act(ann, table_id, Action("once", "1-0", "fold"))).prompt.id == "1-0"
    assert (await evening.types(table_id)).count("bet") == 2


async def test_a_refused_command_is_not_remembered(evening):
    table_id = await evening.sit("high-card", evening.ann, evening.ben)
    with pytest.raises(BadInput, match="from 1 to 10"):
        await evening.club.act(evening.ann, table_id, Action("again", "0-0", "bet", 11, nonce="lost"))
    table = await evening.club.act(evening.ann, table_id, Action("again", "0-0", "bet", 10))
    assert (table.prompt, table.chance.nonces) == (None, 0)


async def test_a_repeated_opening_gives_the_same_table(evening_on_each_database):
    club, ann = evening_on_each_database.club, evening_on_each_database.ann
    asked = Opening("standard", ("me", "open"), command="open", commitment=await club.promise(ann))
    tables = [
        *await asyncio.gather(*(club.open_table(ann, asked) for _ in range(2))),
        await club.open_table(ann, asked),
    ]
    assert [listing.id for listing in await club.unfinished_tables(ann)] * 3 == [table.id for table in tables]


async def test_an_action_that_cannot_be_stored_is_neither_answered_nor_seen(evening, monkeypatch):
    def fail(*_):
        raise Unavailable

    table_id = await evening.sit("high-card", evening.ann, evening.ben)
    before = await evening.club.show(evening.ben, table_id)
    watching = asyncio.create_task(evening.club.show(evening.ben, table_id, before.seq, 0.2))
    action = Action("retried", "0-0", "fold")
    with monkeypatch.context() as broken:
        broken.setattr(logs, "append", fail)
        with pytest.raises(Unavailable):
            await evening.club.act(evening.ann, table_id, action)
    assert await watching == before
    assert (await evening.club.act(evening.ann, table_id, action)).waiting_for == [1]


async def test_a_commit_whose_answer_was_lost_is_found_and_not_repeated(evening, monkeypatch):
    table_id = await evening.sit("high-card", evening.ann, evening.ben)
    write, action = evening.database.write, Action("retried", "0-0", "fold")

    async def write_and_lose_the_answer(work):
        await write(work)
        raise Unavailable

    with monkeypatch.context() as broken:
        broken.setattr(evening.database, "write", write_and_lose_the_answer)
        with pytest.raises(Unavailable):
            await evening.club.act(evening.ann, table_id, action)
    assert (await evening.club.act(evening.ann, table_id, action)).waiting_for == [1]
    assert (await evening.types(table_id)).count("bet") == 1


async def test_the_store_settles_a_race_between_two_processes(evening_on_each_database):
    evening = evening_on_each_database
    table_id = await evening.sit("high-card", evening.ann, evening.ben, evening.cy)
    other = Club(evening.database, evening.club.games)
    await other.show(None, table_id)

    await evening.club.act(evening.ann, table_id, Action("here", "0-0", "fold"))
    with pytest.raises(Stale):
        await other.act(evening.ann, table_id, Action("there", "0-0", "bet", 5))
    await other.act(evening.ben, table_id, Action("there", "0-1", "fold"))
    assert (await evening.club.act(evening.cy, table_id, Action("here", "0-2", "fold"))).view.hands == 1


async def test_a_token_is_stored_only_as_a_digest(evening):
    player, token = await evening.club.guests.admit(None)
    assert token not in str(await evening.sql("SELECT * FROM tokens"))
    await evening.restart()
    assert (await evening.club.guests.doorman.recognise(token)).person.id == player.id
    assert await evening.club.guests.doorman.recognise(token[:-1]) is None
