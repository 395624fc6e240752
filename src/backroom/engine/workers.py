"""Where long work is done: on this machine's threads or processes, or on a cluster.

Whoever has such work splits it into jobs that depend on nothing but their arguments, and takes the results in the
order that it asked. So the answer is the same wherever a job ran, and however often.
"""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Protocol, TypeVar

T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)

_JOBS_AHEAD = 4  # for each worker


class Job(Protocol[T_co]):
    """What is used of a `concurrent.futures.Future`."""

    def result(self) -> T_co: ...
    def done(self) -> bool: ...
    def cancel(self) -> object: ...


class Submitter(Protocol):
    """What is used of a `concurrent.futures.Executor`. To leave the process, `work` must be fit to pickle."""

    def submit(self, work: Callable[[], T], /) -> Job[T]: ...


@dataclass(frozen=True)
class Workers:
    executor: Submitter
    width: int  # the jobs that can run at once

    @property
    def backlog(self) -> int:
        """Enough jobs to keep them all busy, and few enough to keep the memory small."""
        return _JOBS_AHEAD * self.width

    def in_order(self, work: Iterable[Callable[[], T]]) -> Iterator[T]:
        started = deque[Job[T]]()
        for each in work:
            started.append(self.executor.submit(each))
            if len(started) >= self.backlog:
                yield started.popleft().result()
        while started:
            yield started.popleft().result()


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def on_this_machine(
    width: int | None = None, pool: Callable[[int], Executor] = ThreadPoolExecutor
) -> Iterator[Workers]:
    """One for each core, unless told otherwise. Jobs that have not begun are dropped at the end."""
    width = width or cores()
    executor = pool(width)
    try:
        yield Workers(executor, width)
    finally:
        executor.shutdown(cancel_futures=True)
