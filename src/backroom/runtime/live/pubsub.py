"""Word that something in the store has changed, whichever process changed it.

A topic carries no data, and may be heard when nothing changed: whoever hears it reads the store again.
"""

import asyncio
import logging
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress

from backroom.store import notifications
from backroom.store.database import Database
from backroom.store.errors import Unavailable

log = logging.getLogger(__name__)

POLL_SECONDS = 0.25

Callback = Callable[[str | None], None]


@contextmanager
def surviving_faults(what: str) -> Iterator[None]:
    """Goes round one turn of a background loop, which must outlive any fault."""
    try:
        yield
    except Unavailable:
        pass  # the heartbeat reports it
    except Exception:
        log.exception("%s failed, and will be tried again.", what)


class Watch:
    def __init__(self, pubsub: "PubSub") -> None:
        self._pubsub, self.posted = pubsub, asyncio.Event()

    async def wait(self, seconds: float) -> bool:
        """Whether a topic was posted since the watch began or last waited. False at once if the room is closing."""
        if not self._pubsub.closing:
            with suppress(TimeoutError):
                async with asyncio.timeout(seconds):
                    await self.posted.wait()
        posted = self.posted.is_set() and not self._pubsub.closing
        self.posted.clear()
        return posted


class PubSub:
    def __init__(self, database: Database) -> None:
        self._database = database
        self.closing = False
        self._watches: dict[str, set[Watch]] = {}
        self._callbacks: list[tuple[str, Callback, bool | None]] = []
        self._position = notifications.Position()
        self._readings_begun = self._last_good_reading = 0
        self._reading = asyncio.Lock()
        database.on_posted(self._spread_own)

    @contextmanager
    def watch(self, *topics: str) -> Iterator[Watch]:
        """Enter it before reading the store, and nothing committed after that reading can be missed."""
        watch = Watch(self)
        for topic in topics:
            self._watches.setdefault(topic, set()).add(watch)
        try:
            yield watch
        finally:
            for topic in set(topics):
                self._watches[topic].remove(watch)
                if not self._watches[topic]:
                    del self._watches[topic]

    def subscribe(self, prefix: str, callback: Callback, *, own: bool | None = None) -> None:
        """Calls back with the rest of each topic that begins so, or with None when any may have been missed.

        For this process's own writes, that happens before the write returns. `own` chooses only those, or only others.
        """
        self._callbacks.append((prefix, callback, own))

    async def open(self) -> None:
        self._position = await self._database.read(notifications.position)
        self._following = asyncio.create_task(self._follow())

    def release_waiters(self) -> None:
        self.closing = True
        self._wake_watches(self._watches)

    async def close(self) -> None:
        self.release_waiters()
        self._following.cancel()
        await asyncio.gather(self._following, return_exceptions=True)

    async def catch_up(self) -> None:
        """Hears all that other processes committed before the call. Calls that come together share one reading."""
        too_early = self._readings_begun
        async with self._reading:
            if self._last_good_reading > too_early:
                return
            self._readings_begun += 1
            news = await self._database.read_news(self._position)
            self._position, self._last_good_reading = news.position, self._readings_begun
            self._spread(news.topics, own=False)

    async def _follow(self) -> None:
        hinted, loop = asyncio.Event(), asyncio.get_running_loop()
        with self._database.listening(lambda: loop.call_soon_threadsafe(hinted.set)):
            while True:
                with suppress(TimeoutError):
                    async with asyncio.timeout(POLL_SECONDS):
                        await hinted.wait()
                hinted.clear()
                with suppress(Unavailable):  # the heartbeat reports it
                    await self.catch_up()

    def _spread_own(self, topics: Collection[str]) -> None:
        self._spread(topics, own=True)

    def _spread(self, topics: Collection[str] | None, *, own: bool) -> None:
        for prefix, callback, wants_own in self._callbacks:
            if wants_own in (None, own):
                for rest in [None] if topics is None else [t[len(prefix) :] for t in topics if t.startswith(prefix)]:
                    try:
                        callback(rest)
                    except Exception:
                        log.exception("A subscriber to %r failed.", prefix)
        self._wake_watches(self._watches if topics is None else topics)

    def _wake_watches(self, topics: Collection[str]) -> None:
        for topic in topics:
            for watch in self._watches.get(topic, ()):
                watch.posted.set()
