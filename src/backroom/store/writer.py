"""The one thread that writes. Whatever queued up during a commit shares the next, and so its one fsync."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass
from queue import SimpleQueue
from typing import Any, TypeVar

from sqlalchemy import Connection, Engine
from sqlalchemy.exc import IntegrityError, OperationalError

from backroom.store.connecting import begin_writing
from backroom.store.errors import Conflict, Unavailable

T = TypeVar("T")
_LARGEST_GROUP = 200


@dataclass
class _Job:
    work: Callable[[Connection], Any]
    future: Future[Any]
    result: Any = None
    error: Exception | None = None


class Writer:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._queue: SimpleQueue[_Job | None] = SimpleQueue()
        self._thread = threading.Thread(target=self._run, name="store-writer", daemon=True)
        self._thread.start()

    def submit(self, work: Callable[[Connection], T]) -> Future[T]:
        """The future is settled only after the commit. If `work` raises, none of it is kept."""
        job = _Job(work, Future())
        self._queue.put(job)
        return job.future

    def close(self) -> None:
        """Finishes what is queued."""
        self._queue.put(None)
        self._thread.join()

    def _run(self) -> None:
        while True:
            group = [self._queue.get()]
            while len(group) < _LARGEST_GROUP and not self._queue.empty():
                group.append(self._queue.get())
            self._write([job for job in group if job and job.future.set_running_or_notify_cancel()])
            if None in group:
                return

    def _write(self, jobs: list[_Job]) -> None:
        if not jobs:
            return
        try:
            with self._engine.begin() as connection:
                begin_writing(connection)
                for job in jobs:
                    _attempt(connection, job)
        except Exception as error:
            for job in jobs:
                job.error = Unavailable(str(error))
        for job in jobs:
            if job.error is None:
                job.future.set_result(job.result)
            else:
                job.future.set_exception(job.error)


def _attempt(connection: Connection, job: _Job) -> None:
    connection.exec_driver_sql("SAVEPOINT job")  # plain SQL, at less than half the cost of `begin_nested`
    try:
        job.result = job.work(connection)
    except OperationalError:
        raise  # a full disk or a lost connection takes the whole transaction with it
    except Exception as error:
        connection.exec_driver_sql("ROLLBACK TO SAVEPOINT job")
        job.error = Conflict(str(error)) if isinstance(error, IntegrityError) else error
    connection.exec_driver_sql("RELEASE SAVEPOINT job")
