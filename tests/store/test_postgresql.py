from contextlib import closing, suppress

import psycopg
import pytest

from backroom.core.errors import BadInput
from backroom.store import players, postgresql
from backroom.store.database import Database
from backroom.store.errors import Unavailable
from backroom.store.locks import TAKE_TURN
from tests.blank_rooms import blank_postgres_room
from tests.silent_proxy import SilentProxy

pytestmark = pytest.mark.anyio


async def test_a_database_in_sql_ascii_holds_every_name(postgres):
    with closing(Database(postgres.new_database("SQL_ASCII"))) as database:
        await database.write(players.enrol, "a", "Hélène もちづき", 0)
        assert [found.name for found in await database.read(players.search, "もち", 5)] == ["Hélène もちづき"]


def test_more_workers_than_there_are_connections_for_are_refused(postgres):
    with closing(Database(blank_postgres_room(postgres))) as database:
        database.check_connections(8)
        with pytest.raises(BadInput, match="9 workers need up to 108 connections, and PostgreSQL allows 100"):
            database.check_connections(9)


def test_a_new_room_refuses_a_narrow_encoding(postgres):
    with pytest.raises(BadInput, match="LATIN1"):
        Database(postgres.new_database("LATIN1"))


async def test_silence_is_a_failure_and_the_room_connects_again(postgres, monkeypatch):
    with SilentProxy(postgres.port) as proxy:
        url = postgres.new_database().replace(f":{postgres.port}/", f":{proxy.port}/")
        with closing(Database(url)) as database:
            settings = await database.write(lambda c: c.connection.driver_connection.info.get_parameters())
            assert settings["tcp_user_timeout"] == "10000"

            proxy.lose_connections()
            with monkeypatch.context() as impatient:
                impatient.setattr(postgresql, "ANSWER_SECONDS", 0.3)
                with pytest.raises(Unavailable, match="not answered"):
                    await database.write(players.enrol, "a", "Ann", 0)
            await database.write(players.enrol, "b", "Bob", 0)
            assert await database.read(players.names, ["b"]) == {"b": "Bob"}


async def test_a_node_that_freezes_halfway_through_a_pipeline_is_put_out(postgres, monkeypatch):
    monkeypatch.setattr(postgresql, "_PATIENCE_SECONDS", 1)
    url = blank_postgres_room(postgres)
    with closing(Database(url)) as database, closing(psycopg.connect(url, application_name="backroom")) as frozen:
        frozen.execute(TAKE_TURN)
        frozen.pgconn.enter_pipeline_mode()
        frozen.pgconn.send_query_params(b"SELECT 1", None)
        frozen.pgconn.send_flush_request()
        frozen.pgconn.flush()
        await database.write(players.enrol, "a", "Ann", 0)


async def test_a_write_that_hides_a_failed_statement_is_not_taken_for_committed(postgres):
    def enrol_twice(connection):
        for _ in range(2):
            with suppress(Exception):
                players.enrol(connection, "a", "Ann", 0)

    with closing(Database(blank_postgres_room(postgres))) as database, pytest.raises(RuntimeError, match="went on"):
        await database.write(enrol_twice)
