"""The threads that write, and their queues.

SQLite has one thread. Whatever queued up during a commit shares the next, and so its one fsync. PostgreSQL has a
queue for each manner of writing, so that none waits for another, and only writes in bulk share a commit.
"""

import asyncio
import threading
import time
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import dataclass, field
from queue import SimpleQueue
from typing import Any, get_args

from sqlalchemy import Engine

from backroom.store import postgresql
from backroom.store.errors import Unavailable
from backroom.store.sqlite import Checkpointer
from backroom.store.transactions import GaveWay, Job, Manner, Transactions

LONGEST_QUEUE = 10_000
_LARGEST_GROUP = 200
_CROWD = 3  # writes in one commit, from which it pays to wait for more, since a large group costs each much less CPU
_CROWD_SECONDS = 0.1  # for which a crowd is taken to last
_GATHERING_SECONDS = 0.02  # from the beginning of one commit to that of the next, in a crowd


@dataclass
class WriteCounts:
    """Since the process started."""

    writes: int = 0
    commits: int = 0
    failed_commits: int = 0
    retries: int = 0
    seconds: float = 0


@dataclass(frozen=True)
class _Queue:
    threads: int
    largest_group: int
    jobs: SimpleQueue[Job | None] = field(default_factory=SimpleQueue)  # none stops a thread


class Writer:
    def __init__(self, engine: Engine, origin: str) -> None:
        self.transactions = Transactions(engine, origin)
        self.on_posted: Callable[[Collection[str]], None] = lambda topics: None  # called on the event loop
        self.tally, self._tallying = WriteCounts(), threading.Lock()
        self._closing = False
        self._under_way_since: dict[_Queue, float] = {}
        self._checkpointer = Checkpointer(engine) if engine.dialect.name == "sqlite" else None
        self._queue_for: dict[Manner, _Queue] = (
            dict.fromkeys(get_args(Manner), _Queue(1, _LARGEST_GROUP))
            if engine.dialect.name == "sqlite"
            else {"in turn": _Queue(1, 1), "alongside": _Queue(4, 1), "in bulk": _Queue(1, _LARGEST_GROUP)}
        )
        self._queues = set(self._queue_for.values())
        self._threads = {
            threading.Thread(target=self._run, args=(queue,), name="store-writer", daemon=True): queue
            for queue in self._queues
            for _ in range(queue.threads)
        }
        for thread in self._threads:
            thread.start()

    @property
    def queued(self) -> int:
        return sum(queue.jobs.qsize() for queue in self._queues)

    @property
    def seconds_in_bulk_commit(self) -> float:
        """For how long the one in hand has been under way."""
        now = time.perf_counter()
        return now - self._under_way_since.get(self._queue_for["in bulk"], now)

    def submit(self, manner: Manner, work: Callable[..., Any], item: object = None) -> asyncio.Future[Any]:
        """The future is settled only after the commit. If `work` raises, none of it is kept."""
        jobs = self._queue_for[manner].jobs
        if jobs.qsize() >= LONGEST_QUEUE:
            raise Unavailable("Too many writes are waiting.")
        job = Job(manner, work, asyncio.get_running_loop().create_future(), item)
        jobs.put(job)
        return job.future

    def close(self) -> None:
        """Finishes what is queued."""
        self._closing = True
        for queue in self._threads.values():
            queue.jobs.put(None)
        for thread in self._threads:
            thread.join()
        self.transactions.close()

    def _run(self, queue: _Queue) -> None:
        crowded_until = 0.0
        while True:
            group = [queue.jobs.get()]
            while len(group) < queue.largest_group and not queue.jobs.empty():
                group.append(queue.jobs.get())
            began = time.perf_counter()
            if jobs := [job for job in group if job and not job.future.cancelled()]:
                self._write(jobs, queue)
            if None in group:
                return
            if len(group) >= _CROWD:
                crowded_until = began + _CROWD_SECONDS
            if began < crowded_until and queue.jobs.qsize() < queue.largest_group:
                time.sleep(max(0, began + _GATHERING_SECONDS - time.perf_counter()))

    def _write(self, jobs: list[Job], queue: _Queue) -> None:
        began = self._under_way_since[queue] = time.perf_counter()
        topics = self.transactions.run(jobs)
        self._under_way_since.pop(queue, None)
        again = self._may_try_again(jobs[0])
        self._count(jobs, time.perf_counter() - began, again)
        if again:
            queue.jobs.put(jobs[0])  # at the back, so that it holds up no write that needs other locks
            return
        for loop in {job.future.get_loop() for job in jobs}:
            with suppress(RuntimeError):  # the loop has closed
                loop.call_soon_threadsafe(self._settle, jobs, topics)
        if self._checkpointer:
            self._checkpointer.run_if_due()

    def _may_try_again(self, job: Job) -> bool:
        has_time = time.monotonic() - job.queued_at < postgresql.LOCK_SECONDS and not self._closing
        return isinstance(job.error, GaveWay) and has_time

    def _count(self, jobs: list[Job], seconds: float, again: bool) -> None:
        with self._tallying:
            self.tally.seconds += seconds
            if again:
                self.tally.retries += 1
            else:
                self.tally.writes += len(jobs)
                self.tally.commits += 1
                self.tally.failed_commits += isinstance(jobs[0].error, Unavailable)

    def _settle(self, jobs: list[Job], topics: Collection[str]) -> None:
        loop = asyncio.get_running_loop()
        for job in jobs:
            if job.future.get_loop() is not loop or job.future.cancelled():
                continue
            if job.error is None:
                job.future.set_result(job.result)
            else:
                job.future.set_exception(job.error)
        if topics:
            self.on_posted(topics)
