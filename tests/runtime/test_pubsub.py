import asyncio
from contextlib import closing

import pytest

from backroom.runtime.live.pubsub import PubSub
from backroom.store import notifications
from backroom.store.database import Database
from backroom.store.notifications import post

pytestmark = pytest.mark.anyio


@pytest.fixture
async def two_processes(database_url):
    """A database with its notifications, and another way in to the same room."""
    with closing(Database(database_url)) as database, closing(Database(database_url)) as other:
        pubsub = PubSub(database)
        await pubsub.open()
        yield database, pubsub, other
        await pubsub.close()


async def test_posts_are_heard_from_this_process_and_others_and_none_is_missed(two_processes, monkeypatch):
    database, pubsub, other = two_processes
    heard = []
    pubsub.subscribe("chat:", heard.append)
    with pubsub.watch("chat:a", "lobby") as watch:
        await database.write(post, "chat:a", "door")
        assert heard == ["a"]
        assert await watch.wait(0)  # though it came before the wait
        await other.write(post, "chat:b")
        await pubsub.catch_up()
        assert heard == ["a", "b"]
        assert not await watch.wait(0)
        await other.write(post, "lobby")
        assert await watch.wait(60)

        monkeypatch.setattr(notifications, "KEPT", 1)
        async with pubsub._reading:  # so that it falls behind
            for _ in range(3):
                await other.write(post, "door")
            await other.write(notifications.forget_old)
        assert await watch.wait(60)
        assert heard == ["a", "b", None]

        waiting = asyncio.ensure_future(watch.wait(600))
        pubsub.release_waiters()
        assert not await waiting


async def test_postgresql_is_heard_without_polling(postgres, monkeypatch):
    monkeypatch.setattr("backroom.runtime.live.pubsub.POLL_SECONDS", 3600)
    url = postgres.new_database()
    with closing(Database(url)) as database, closing(Database(url)) as other:
        pubsub = PubSub(database)
        await pubsub.open()
        with pubsub.watch("lobby") as watch:
            async with asyncio.timeout(60):
                while not await watch.wait(0.05):  # until it has begun to listen
                    await other.write(post, "lobby")
        await pubsub.close()
