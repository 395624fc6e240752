"""Two nodes on PostgreSQL: what may commit at once, and what must wait. Each is shown by order, and not by time."""

import asyncio
import threading
import time
from contextlib import contextmanager

import pytest
from sqlalchemy import Engine, event

from backroom.features.admin.players import PlayerChange
from backroom.features.tournaments import commands, scheduler
from backroom.runtime import repository
from backroom.runtime.errors import NotYours
from backroom.runtime.requests import JoinRequest
from backroom.store import notifications, players, postgresql
from backroom.store.errors import Unavailable
from tests.blank_rooms import blank_room
from tests.club_driver import open_driver
from tests.faults import audit
from tests.features.tournaments.night import Night
from tests.runtime.test_nodes import second_node
from tests.store.held_commits import commits_held

pytestmark = pytest.mark.anyio

SERIOUS = {"stakes": True, "stake": 100, "rated": True, "length": 3}
WAITING_FOR_A_ROW = "SELECT count(*) FROM pg_locks WHERE locktype = 'transactionid' AND NOT granted"


@pytest.fixture(params=["postgresql"])
async def first(request, monkeypatch):
    driver = await open_driver(blank_room(request), monkeypatch)
    yield driver
    await driver.close()


@pytest.fixture
async def second(first):
    driver = await second_node(first)
    yield driver
    await driver.close()


@contextmanager
def round_trips(database):
    """Of its writes: every statement that is not deferred."""
    trips = []

    def note(connection, _cursor, sql, _values, context, _many):
        is_its_write = connection.engine is database._engine and threading.current_thread().name == "store-writer"
        if is_its_write and not context.execution_options.get("deferred"):
            trips.append(sql)

    event.listen(Engine, "before_cursor_execute", note)
    try:
        yield trips
    finally:
        event.remove(Engine, "before_cursor_execute", note)


async def until_it_has_given_way(node):
    async with asyncio.timeout(60):
        while not node.database.writes.retries:
            await asyncio.sleep(0.005)


@pytest.mark.parametrize(("options", "choice"), [({"length": 0}, "resign:1"), (SERIOUS, "leave")], ids=["move", "end"])
async def test_a_held_commit_delays_no_other_table_and_is_heard_of_though_it_lands_late(first, second, options, choice):
    held_table = await first.sit("standard", first.ann, first.ben, **options)
    before = await second.club.tables.show(None, held_table)
    with commits_held(first.database_url, "events", f"NEW.table_id = '{held_table}'") as until_one_is_held:
        held = asyncio.ensure_future(first.act(first.ann, held_table, choice))
        await until_one_is_held()

        await second.club.table_cache.beat()
        di = await second.guest("Di")
        await second.act(di, await second.sit("high-card", di, first.cy), "fold")
        for node in (second, first):
            assert (await node.act(di, await node.sit("standard", di, first.cy, **SERIOUS), "leave")).over
        assert (await second.club.tables.show(None, held_table)).seq == before.seq
        assert not held.done()
    assert (await held).seq == (await second.club.tables.show(None, held_table)).seq > before.seq


async def test_the_clocks_stand_still_while_a_nodes_moves_are_stuck(first, monkeypatch):
    table = await first.sit("high-card", first.ann, first.ben)
    monkeypatch.setattr(postgresql, "STALLED_SECONDS", 0)
    with commits_held(first.database_url, "events", "true") as until_one_is_held:
        held = asyncio.ensure_future(first.act(first.ann, table, "fold"))
        await until_one_is_held()
        with pytest.raises(Unavailable, match="under way"):
            await first.club.table_cache.beat()
    await held
    await first.club.table_cache.beat()


async def test_a_move_on_another_node_is_followed_without_loading_the_table(first, second, monkeypatch):
    table = await first.sit("high-card", first.ann, first.ben, action_seconds=60)
    before = await second.club.tables.show(first.ann, table)
    monkeypatch.setattr(repository, "load", None)
    assert await first.act(first.ann, table, "fold") == await second.club.tables.show(first.ann, table)
    on_each = [await node.club.tables.events(first.ben, table, before.seq) for node in (first, second)]
    assert on_each[0] == on_each[1] != []


async def test_tables_that_share_players_and_close_at_once_lose_no_chip_and_no_rating(first, second):
    company = [(first.ann, first.ben), (first.ben, first.cy), (first.cy, first.ann), (first.ben, first.ann)] * 2
    tables = [await first.sit("standard", *pair, **SERIOUS) for pair in company]
    ends = zip((first, second) * 4, company, tables, strict=True)
    await asyncio.gather(*(node.act(pair[0], table, "leave") for node, pair, table in ends))
    assert await first.database.read(audit.check_ledger) == await first.database.read(audit.check_ratings) == 8


async def test_an_action_gives_way_to_a_write_that_locks_in_another_order(first, second):
    table = await first.sit("standard", first.ann, first.ben, **SERIOUS)
    has_locked, may_go_on = threading.Event(), threading.Event()

    def lock_a_player_and_then_close_his_table(connection):
        players.lock(connection, [first.ann])
        players.find(connection, first.ann)
        has_locked.set()
        may_go_on.wait(60)
        second.club.table_admin.close_all(connection, [table])

    closing = asyncio.ensure_future(second.database.write(lock_a_player_and_then_close_his_table))
    await asyncio.to_thread(has_locked.wait, 60)
    leaving = asyncio.ensure_future(first.act(first.ann, table, "leave"))
    await until_it_has_given_way(first)
    may_go_on.set()
    await closing
    await asyncio.gather(leaving, return_exceptions=True)
    assert leaving.exception().code in ("table-over", "prompt-closed")
    assert (await first.types(table)).count("table_closed") == 1
    assert first.database.writes.failed_commits == second.database.writes.failed_commits == 0


async def test_a_player_who_sits_down_as_he_is_banned_gets_no_seat(first, second):
    table = await first.sit("standard", first.ann, "open")
    with commits_held(first.database_url, "audit_log", "true") as until_one_is_held:
        banning = asyncio.ensure_future(second.club.admin.change_player(None, first.ben, PlayerChange(banned=True)))
        await until_one_is_held()
        joining = asyncio.ensure_future(first.club.tables.join(first.ben, table, JoinRequest()))
        await until_it_has_given_way(first)
    await banning
    with pytest.raises(NotYours, match="banned"):
        await joining


async def test_a_ruling_and_a_result_that_come_together_are_both_kept(first, second):
    night = await Night(first).begin(4)
    table = await night.sit("main-1-1")
    with commits_held(first.database_url, "results", f"NEW.table_id = '{table}'") as until_one_is_held:
        ending = asyncio.ensure_future(second.act(night.players[4], table, "leave"))
        await until_one_is_held()
        ruling = asyncio.ensure_future(night.rule("main-1-2", 2))
        while not await first.database.read(lambda c: c.exec_driver_sql(WAITING_FOR_A_ROW).scalar()):
            assert not ruling.done()
    await asyncio.gather(ending, ruling)
    assert (await night.match("main-2-1")).sides == (1, 2)


async def test_a_node_hears_of_its_own_commit_that_lands_after_it_had_given_up(first):
    def enrol(connection):
        players.enrol(connection, "late", "Di", 0)
        notifications.post(connection, "door")

    with first.club.table_cache.pubsub.watch("door") as watch:
        with commits_held(first.database_url, "players", "true") as until_one_is_held:
            writing = asyncio.ensure_future(first.database.write(enrol))
            await until_one_is_held()
            first.database._remote.cut()
            with pytest.raises(Unavailable):
                await writing
            await watch.wait(0)
        assert await watch.wait(60)
    assert await first.database.read(players.names, ["late"]) == {"late": "Di"}


async def test_a_group_of_moves_is_two_round_trips_and_a_tournament_starts_and_stops_in_a_few(first):
    tables = [await first.sit("high-card", first.ann, first.ben) for _ in range(8)]
    commits = first.database.writes.commits
    with round_trips(first.database) as trips:
        await asyncio.gather(*(first.act(first.ann, table, "fold") for table in tables))
    assert len(trips) == 2 * (first.database.writes.commits - commits) < 16

    night = await Night(first).announce(24, format="swiss")
    for command, open_tables in ((scheduler.start, 12), (commands.cancel, 0)):
        with round_trips(first.database) as trips:
            await night.direct(command)
        assert await night.tables("waiting") == open_tables
        assert len(trips) <= 20


async def test_an_ordinary_write_that_is_the_victim_of_a_deadlock_is_tried_again(first, second):
    has_locked, attempts = threading.Event(), []

    def lock_ben_and_then_ann(connection):
        for setting in ("lock_timeout", "deadlock_timeout"):  # so that the other is the one to give way
            connection.exec_driver_sql(f"SET LOCAL {setting} = '1min'")
        for player in (first.ben, first.ann):
            players.lock(connection, [player])
            players.find(connection, player)
            has_locked.set()
            while not attempts:
                time.sleep(0.005)

    def lock_ann_and_then_ben(connection):
        connection.exec_driver_sql("SET LOCAL deadlock_timeout = '10ms'")
        players.rename(connection, first.ann, "Anna")
        attempts.append(1)
        while len(attempts) == 1 and not connection.exec_driver_sql(WAITING_FOR_A_ROW).scalar():
            time.sleep(0.005)
        players.rename(connection, first.ben, "Benno")

    other = asyncio.ensure_future(second.database.write_alongside(lock_ben_and_then_ann))
    await asyncio.to_thread(has_locked.wait, 60)
    await asyncio.gather(first.database.write(lock_ann_and_then_ben), other)
    assert (len(attempts), first.database.writes.failed_commits) == (2, 0)
    assert await first.database.read(players.names, [first.ann, first.ben]) == {first.ann: "Anna", first.ben: "Benno"}
