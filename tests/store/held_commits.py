"""Holds a commit inside PostgreSQL, with all its locks, as a stalled disk or link would."""

import asyncio
from contextlib import contextmanager

import psycopg

_GATE = 7
_WAIT_AT_THE_GATE = f"""
    CREATE FUNCTION wait_at_the_gate() RETURNS trigger LANGUAGE plpgsql SET lock_timeout = 0
    AS 'BEGIN PERFORM pg_advisory_xact_lock_shared({_GATE}); RETURN NULL; END'
"""
_WAITING = f"""
    SELECT count(*) FROM pg_locks JOIN pg_database ON database = pg_database.oid
    WHERE datname = current_database() AND locktype = 'advisory' AND objid = {_GATE} AND NOT granted
"""


@contextmanager
def commits_held(url, table, condition):
    """Those that insert a row which meets the condition. Gives a coroutine function that waits until one is held."""
    with psycopg.connect(url, autocommit=True) as gatekeeper:
        gatekeeper.execute(_WAIT_AT_THE_GATE)
        gatekeeper.execute(
            f"CREATE CONSTRAINT TRIGGER held AFTER INSERT ON {table} INITIALLY DEFERRED"
            f" FOR EACH ROW WHEN ({condition}) EXECUTE FUNCTION wait_at_the_gate()"
        )
        gatekeeper.execute(f"SELECT pg_advisory_lock({_GATE})")

        async def until_one_is_held():
            async with asyncio.timeout(60):
                while not gatekeeper.execute(_WAITING).fetchone()[0]:
                    await asyncio.sleep(0.005)

        yield until_one_is_held
