"""Members and operators for tests, put straight into a room's database, at none of argon2's cost."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from backroom.club.clock import wall_time
from backroom.club.opening import new_id
from backroom.club.people import credentials, names
from backroom.store import players
from backroom.store.database import Database


def add_member(connection, name, operator=False):
    """Gives his id and token. No guest can have his name afterwards, so keep clear of Ann, Ben and Cy."""
    player = new_id()
    names.claim(connection, name)
    players.enrol(connection, player, name, wall_time(), kind="member", operator=operator)
    return player, credentials.sign_in(connection, player, "A test")


def write_to(database_url, work, *arguments):
    """As `backroom admin` would. It has a thread of its own, since Playwright keeps a loop running in this one."""
    with closing(Database(database_url)) as database, ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, database.write(work, *arguments)).result()


def make_member(database_url, name, operator=False):
    return write_to(database_url, add_member, name, operator)
