"""Carries out a group of writes as one transaction, in one of the writer's threads."""

import asyncio
import time
from collections import defaultdict
from collections.abc import Callable, Collection
from contextlib import nullcontext
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Literal

from sqlalchemy import Connection, Engine
from sqlalchemy.exc import DBAPIError, IntegrityError, OperationalError, ProgrammingError
from sqlalchemy.exc import TimeoutError as PoolTimeout

from backroom.store import locks, notifications, pipeline, postgresql
from backroom.store.errors import UNFIT, Conflict, Unavailable, cause_of, unfit_value

Manner = Literal["in turn", "alongside", "in bulk"]
_FIRST_STATEMENT: dict[Manner, str | None] = {"in turn": locks.TAKE_TURN, "alongside": locks.GIVE_WAY, "in bulk": None}


@dataclass(slots=True)
class Job:
    """In bulk, `work` takes the items of all its jobs, and says of each whether it was written."""

    manner: Manner
    work: Callable[..., Any]
    future: asyncio.Future[Any]
    item: Any = None
    queued_at: float = field(default_factory=time.monotonic)
    result: Any = None
    error: Exception | None = None


class GaveWay(Unavailable):
    """Another write held a lock that this one needs. Nothing was kept."""


class Transactions:
    def __init__(self, engine: Engine, origin: str) -> None:
        self._engine, self._origin = engine, origin
        self.author = origin  # of this process's notifications, which it need not read
        # An SQLite connection throws its cache of pages away whenever another has written.
        self._kept = engine.connect() if engine.dialect.name == "sqlite" else None

    def close(self) -> None:
        if self._kept:
            self._kept.close()

    def run(self, jobs: list[Job]) -> Collection[str]:
        """Leaves each job with its result or its error, and gives the topics that may have been committed."""
        topics: Collection[str] = ()
        try:
            with (
                nullcontext(self._kept) if self._kept else self._engine.connect() as connection,
                connection.begin(),
                notifications.gathering(connection, self._origin) as topics,
                pipeline.deferring(connection),
                locks.writing(connection),
            ):
                locks.begin_writing(connection, _FIRST_STATEMENT[jobs[0].manner])
                _carry_out(connection, jobs)
                notifications.publish(connection, topics, self.author)
                if connection.dialect.name == "postgresql":
                    postgresql.commit(connection, self._origin if topics else None)
        except Exception as raised:
            error = _explain(raised)
            _fail(jobs, error)
            if type(error) is not Unavailable:
                return ()
            # The commit may yet land, and must then be heard of as another's would be.
            self.author = f"{self._origin} {time.monotonic_ns()}"
        return topics


def _carry_out(connection: Connection, jobs: list[Job]) -> None:
    in_bulk = defaultdict(list)
    for job in jobs:
        if job.manner == "in bulk":
            in_bulk[job.work].append(job)
    parts = [*in_bulk.values(), *([job] for job in jobs if job.manner != "in bulk")]
    for part in parts:
        run = partial(_run_in_bulk if part[0].manner == "in bulk" else _run_alone, connection, part)
        if len(parts) == 1:
            run()
        elif error := _attempt(connection, run):
            _fail(part, error)


def _run_alone(connection: Connection, jobs: list[Job]) -> None:
    jobs[0].result, jobs[0].error = jobs[0].work(connection), None


def _run_in_bulk(connection: Connection, jobs: list[Job]) -> None:
    for job, written in zip(jobs, jobs[0].work(connection, [job.item for job in jobs]), strict=True):
        job.result = written


def _attempt(connection: Connection, run: Callable[[], None]) -> Exception | None:
    """If it fails, the rest of the transaction stands. Only on SQLite does a transaction have several parts."""
    pipeline.send(connection, "SAVEPOINT job")  # it is never released, since going back finds the latest of its name
    try:
        run()
    except OperationalError:
        raise  # a full disk takes the whole transaction with it
    except Exception as error:
        pipeline.send(connection, "ROLLBACK TO SAVEPOINT job")
        return _explain(error)
    return None


def _fail(jobs: list[Job], error: Exception) -> None:
    for job in jobs:
        if job.manner == "in bulk" and type(error) is not Unavailable:
            job.result = False  # written one by one, only the item that is at fault will fail
        else:
            job.error = error


def _explain(error: Exception) -> Exception:
    if isinstance(error, IntegrityError):
        return Conflict(cause_of(error))
    if isinstance(error, UNFIT):
        return unfit_value()
    if locks.gave_way(error):
        return GaveWay(cause_of(error))
    if isinstance(error, DBAPIError | PoolTimeout) and not isinstance(error, ProgrammingError):
        return Unavailable.because_of(error)
    return error
