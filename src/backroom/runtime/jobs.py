"""The one queue for slow work. Jobs run in processes of low priority, so that no table waits for them."""

import asyncio
import io
import os
import pickle
import time
import traceback
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from multiprocessing import get_context
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import Any, ParamSpec, TypeVar

from backroom.core.errors import BadInput
from backroom.runtime.errors import Busy, Denial
from backroom.runtime.turns import Turns
from backroom.study.child_process import end_with_parent

P = ParamSpec("P")
T = TypeVar("T")

WORKERS = 2  # for jobs that somebody waits for
MOST_JOBS, MOST_JOBS_EACH = 64, 8  # waiting or running
LONGEST_JOB_SECONDS = 600  # the first may have to compile
IDLE_SECONDS = 300
_REST_SECONDS = 0.001


class JobFailed(Exception):
    """By a fault of our own, or because the process was killed."""


class JobQueue:
    """A job is a module's function, with arguments that can be pickled. `BadInput` and `Denial` come back as raised."""

    def __init__(self) -> None:
        self._workers = [_Worker(f"jobs-{number}", niceness=5) for number in range(WORKERS)]
        self._background = _Worker("background-jobs", niceness=10)
        self._turns = Turns(self._workers)
        self._jobs: Counter[str] = Counter()

    async def run(self, asker: str, job: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        """For work that somebody waits for. Askers take turns, and a job cancelled while it waits never runs."""
        if self._jobs[asker] >= MOST_JOBS_EACH:
            raise Busy("The engine is still working on your earlier questions.")
        if self._jobs.total() >= MOST_JOBS:
            raise Busy("The engine has too much to do; try again in a moment.")
        self._jobs[asker] += 1
        try:
            return await self._turns.take(asker, lambda worker: worker.run(job, *args, **kwargs))
        finally:
            self._jobs -= Counter([asker])

    async def run_in_background(self, job: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        """For work that nobody waits for, which gets only the time that tables and other jobs leave over.

        It is never refused, so a caller keeps its backlog in the store, and hands over one job at a time.
        """
        return await self._background.run(job, *args, **kwargs)

    def close(self) -> None:
        for worker in (*self._workers, self._background):
            worker.close()


class _RestingBuffer(io.BytesIO):
    """Pickling a long log would hold the GIL, and so every table, to its end. This lets go after each 64 KB."""

    def write(self, frame: Any, /) -> int:
        if self.tell():
            time.sleep(_REST_SECONDS)
        return super().write(frame)


class _Worker:
    """A process that does one job at a time. It starts when it is needed, and ends when it is idle."""

    def __init__(self, name: str, niceness: int) -> None:
        self._name, self._niceness, self._is_closed = name, niceness, False
        self._thread = ThreadPoolExecutor(1, thread_name_prefix=name)  # which waits on the pipe
        self._running: tuple[BaseProcess, Connection] | None = None

    async def run(self, job: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        answer: T | Exception = await asyncio.wrap_future(self._thread.submit(self._send, (job, args, kwargs)))
        if isinstance(answer, Exception):
            raise answer
        return answer

    def close(self) -> None:
        self._is_closed = True
        if running := self._running:
            running[0].kill()
        self._thread.shutdown(cancel_futures=True)
        self._end()

    def _send(self, job: object) -> Any:
        pickle.dump(job, pickled := _RestingBuffer())
        for _ in range(2):  # the process may have just left for want of work
            if self._is_closed:
                break
            _, pipe = self._running = self._running or self._start()
            with suppress(EOFError, OSError):
                pipe.send_bytes(pickled.getvalue())
                if not self._is_closed and pipe.poll(LONGEST_JOB_SECONDS):
                    return pipe.recv()
                break
            self._end()
        self._end()
        return JobFailed(f"The process {self._name} gave no answer.")

    def _start(self) -> tuple[BaseProcess, Connection]:
        context = get_context("spawn")
        ours, theirs = context.Pipe()
        process = context.Process(target=_work, args=(theirs,), name=self._name, daemon=True)
        process.start()
        theirs.close()
        if hasattr(os, "setpriority") and process.pid:  # from here, so that even its imports give way to the tables
            with suppress(OSError):
                os.setpriority(os.PRIO_PROCESS, process.pid, os.getpriority(os.PRIO_PROCESS, 0) + self._niceness)
        return process, ours

    def _end(self) -> None:
        if self._running:
            (process, pipe), self._running = self._running, None
            process.kill()
            process.join()
            pipe.close()


def _work(pipe: Connection) -> None:
    end_with_parent()
    with suppress(EOFError, OSError):
        while pipe.poll(IDLE_SECONDS):
            job, args, kwargs = pipe.recv()
            try:
                answer = job(*args, **kwargs)
            except (BadInput, Denial) as error:
                answer = error
            except Exception:
                answer = JobFailed(traceback.format_exc())
            pipe.send(answer)
