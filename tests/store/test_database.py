import asyncio
import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import psycopg
import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory

from backroom.core.errors import BadInput
from backroom.store import heartbeat, migrating, players, postgresql, schema, writer
from backroom.store.database import Database
from backroom.store.errors import Conflict, Unavailable
from backroom.store.locks import WRITERS_LOCK
from tests.blank_rooms import blank_postgres_room

pytestmark = pytest.mark.anyio


@pytest.fixture
def database(database_url):
    with closing(Database(database_url)) as opened:
        yield opened


def add_player(connection, player, name="Ann"):
    players.enrol(connection, player, name, 0)


def ask(connection, sql):
    return connection.exec_driver_sql(sql).scalar()


async def test_the_migrations_make_the_schema(database):
    def differences(connection):
        return compare_metadata(MigrationContext.configure(connection), schema.metadata)

    assert await database.read(differences) == []
    assert ScriptDirectory(str(migrating.SCRIPTS)).get_current_head() == migrating.NEWEST_REVISION


async def test_the_writing_connection_is_durable(database):
    if database.name.startswith("sqlite"):
        assert await database.write(ask, "PRAGMA journal_mode") == "wal"
        assert await database.write(ask, "PRAGMA synchronous") == 2
        assert await database.write(ask, "PRAGMA fullfsync") == 1
        assert await database.write(ask, "PRAGMA foreign_keys") == 1
    else:
        assert await database.write(ask, "SHOW synchronous_commit") == "on"


async def test_postgresql_commits_durably_whatever_its_default(postgres):
    url = postgres.new_database()
    with psycopg.connect(url, autocommit=True) as owner:
        owner.execute(f"ALTER DATABASE {url.rpartition('/')[2]} SET synchronous_commit = off")
    with closing(Database(url)) as database:
        assert await database.write(ask, "SHOW synchronous_commit") == "on"
        with pytest.raises(Unavailable):
            await database.write(ask, "SELECT pg_terminate_backend(pg_backend_pid())")
        assert await database.write(ask, "SHOW synchronous_commit") == "on"  # on a new connection too


async def test_a_node_that_freezes_in_its_turn_to_write_is_put_out(postgres, monkeypatch):
    url, begun, thawed = blank_postgres_room(postgres), threading.Event(), threading.Event()

    def add_and_freeze(connection):
        add_player(connection, "a")
        begun.set()
        thawed.wait()

    with closing(Database(url)) as frozen, closing(Database(url)) as other:
        lost = asyncio.ensure_future(frozen.write(add_and_freeze))
        try:
            assert await asyncio.to_thread(begun.wait, 60)
            with monkeypatch.context() as impatient:
                impatient.setattr(postgresql, "_PATIENCE_SECONDS", 1)
                await other.write(add_player, "b")
        finally:
            thawed.set()
        with pytest.raises(Unavailable):
            await lost
        assert set(await frozen.read(players.names, ["a", "b"])) == {"b"}


async def test_a_value_that_cannot_be_stored_is_bad_input(database):
    with pytest.raises(BadInput, match="cannot store"):
        await database.write(heartbeat.beat, 2**70, 0)


async def test_the_queue_of_writes_is_limited(tmp_path, monkeypatch):
    monkeypatch.setattr(writer, "LONGEST_QUEUE", 3)
    begun, gate = threading.Event(), threading.Event()
    with closing(Database(f"sqlite:///{tmp_path / 'room.db'}")) as database:
        first = asyncio.ensure_future(database.write(lambda _: begun.set() or gate.wait()))
        await asyncio.to_thread(begun.wait)
        rest = asyncio.gather(*(database.write(add_player, name) for name in "abcd"), return_exceptions=True)
        await asyncio.sleep(0)
        gate.set()
        assert [type(result) for result in await rest] == [type(None)] * 3 + [Unavailable]
        await first


async def test_a_failed_write_keeps_nothing_and_spoils_no_other_in_its_group(database):
    def add_then_fail(connection):
        add_player(connection, "b")
        raise KeyError("b")

    def add_then_clash(connection):
        add_player(connection, "c")
        add_player(connection, "a")

    gate = threading.Event()
    works = [lambda _: gate.wait(), lambda c: add_player(c, "a"), add_then_fail, add_then_clash]
    writes = [asyncio.ensure_future(database.write(work)) for work in [*works, lambda c: add_player(c, "d")]]
    await asyncio.sleep(0)
    gate.set()
    results = await asyncio.gather(*writes, return_exceptions=True)

    assert [type(result) for result in results[1:]] == [type(None), KeyError, Conflict, type(None)]
    assert set(await database.read(players.names, list("abcd"))) == {"a", "d"}


async def test_a_full_disk_is_reported_and_writing_resumes_when_there_is_room(tmp_path):
    with closing(Database(f"sqlite:///{tmp_path / 'room.db'}")) as database:

        def add_on_a_full_disk(connection):
            ask(connection, "PRAGMA max_page_count = 1")
            try:
                add_player(connection, "a", "A" * 100_000)
            finally:
                ask(connection, "PRAGMA max_page_count = 1000000")

        with pytest.raises(Unavailable, match="full"):
            await database.write(add_on_a_full_disk)
        await database.write(add_player, "b")
        assert set(await database.read(players.names, ["a", "b"])) == {"b"}


async def test_only_a_long_silence_is_an_outage(database):
    beats = [5000, 6000, 8500, 20_000, 21_000]
    stopped = [(await database.write(heartbeat.beat, now, 3000)).stopped for now in beats]
    assert stopped == [0, 0, 0, 11_500, 11_500]


async def test_a_newer_database_is_refused(database_url):
    with closing(Database(database_url)) as database:
        await database.write(lambda c: c.exec_driver_sql("UPDATE alembic_version SET version_num = '9999'"))
    with pytest.raises(BadInput, match="newer version"):
        Database(database_url)


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ("CREATE TABLE alembic_version (version_num); INSERT INTO alembic_version VALUES ('9999')", "newer version"),
        ("CREATE TABLE alembic_version (version_num); INSERT INTO alembic_version VALUES ('0008')", "first release"),
        ("CREATE TABLE recipes (name)", "not Backroom's"),
    ],
)
def test_a_refused_file_is_untouched(tmp_path, script, cause):
    path = tmp_path / "other.db"
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)
    before = path.read_bytes()
    with pytest.raises(BadInput, match=cause):
        Database(f"sqlite:///{path}")
    assert path.read_bytes() == before
    assert list(tmp_path.iterdir()) == [path]


def test_opening_waits_for_another_nodes_migration(postgres):
    """Alembic is not safe for threads, so here the other node is played by a connection that holds the lock."""
    url = postgres.new_database()
    with psycopg.connect(url) as other, ThreadPoolExecutor(1) as threads:
        other.execute("SELECT pg_advisory_xact_lock(%s)", [WRITERS_LOCK])
        opening = threads.submit(Database, url)
        while not other.execute("SELECT count(*) FROM pg_locks WHERE NOT granted").fetchone()[0]:
            assert not opening.done()
        other.commit()
        opening.result().close()


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("room.db", "looks like"),
        ("mysql://127.0.0.1/room", "not mysql"),
        ("sqlite://", "must name a file"),
        ("sqlite:///:memory:", "must name a file"),
        ("sqlite:///FOLDER/absent/room.db", "unable to open"),
        ("sqlite:///FOLDER/notes.txt", "not a database"),
    ],
)
def test_a_bad_url_gets_its_cause(tmp_path, url, cause):
    (tmp_path / "notes.txt").write_text("Bring the dice on Tuesday. " * 20)
    with pytest.raises(BadInput, match=cause):
        Database(url.replace("FOLDER", str(tmp_path)))


def test_a_failure_to_connect_does_not_show_the_password(postgres):
    with pytest.raises(BadInput, match="does not exist") as refusal:
        Database(f"postgresql://tester:hunter2@127.0.0.1:{postgres.port}/absent")
    assert "hunter2" not in str(refusal.value)
