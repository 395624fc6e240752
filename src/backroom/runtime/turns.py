"""Shares a few workers fairly among those who ask for them."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from typing import Generic, TypeVar
from weakref import WeakValueDictionary

W = TypeVar("W")
T = TypeVar("T")


class Places:
    """A lock for each asker, which is kept only while it is in use."""

    def __init__(self) -> None:
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    def of(self, asker: str) -> asyncio.Lock:
        return self._locks.setdefault(asker, asyncio.Lock())


class Turns(Generic[W]):
    """Each asker has one place in the line, however much he asks, and so one worker at most."""

    def __init__(self, workers: Iterable[W]) -> None:
        self._free: asyncio.LifoQueue[W] = asyncio.LifoQueue()  # so a second worker starts only in a crowd
        for worker in workers:
            self._free.put_nowait(worker)
        self._places = Places()

    async def take(self, asker: str, work: Callable[[W], Awaitable[T]]) -> T:
        """Work that is cancelled while it waits never begins. Once begun, it keeps its asker's place to its end."""
        place = self._places.of(asker)
        await place.acquire()
        try:
            worker = await self._free.get()
        except asyncio.CancelledError:
            place.release()
            raise

        def give_back(done: asyncio.Future[T]) -> None:
            self._free.put_nowait(worker)
            place.release()
            if not done.cancelled():
                done.exception()  # which asyncio would log, if the asker has gone

        running = asyncio.ensure_future(work(worker))
        running.add_done_callback(give_back)
        return await asyncio.shield(running)
