import asyncio
import os
import time
from contextlib import closing
from types import SimpleNamespace

import pytest

from backroom.core.errors import BadInput
from backroom.games.backgammon.variants import variant_named
from backroom.runtime import jobs
from backroom.runtime.errors import Busy
from backroom.runtime.jobs import JobFailed, JobQueue
from backroom.runtime.turns import Turns

pytestmark = pytest.mark.anyio


@pytest.fixture
def queue(monkeypatch):
    monkeypatch.setattr(jobs, "WORKERS", 1)
    with closing(JobQueue()) as queue:
        yield queue


async def test_it_reports_errors_and_outlives_a_crash(queue):
    first = await queue.run("ann", os.getpid)
    with pytest.raises(BadInput, match="no variant"):
        await queue.run("ann", variant_named, "chess")
    with pytest.raises(JobFailed, match="ZeroDivisionError"):
        await queue.run("ann", divmod, 1, 0)
    os.kill(first, 9)
    assert await queue.run("ann", os.getpid) not in (first, os.getpid())


async def test_a_large_job_is_handed_over_with_rests_and_a_small_one_with_none(queue, monkeypatch):
    rests = []
    monkeypatch.setattr(jobs, "time", SimpleNamespace(sleep=rests.append))
    assert (await queue.run("ann", sum, [1, 2]), rests) == (3, [])
    assert await queue.run("ann", sum, list(range(200_000))) == sum(range(200_000))
    assert len(rests) > 10


async def test_it_is_bounded_for_each_asker_and_for_all_and_askers_take_turns(queue, monkeypatch):
    monkeypatch.setattr(jobs, "MOST_JOBS_EACH", 3)
    monkeypatch.setattr(jobs, "MOST_JOBS", 4)
    crowd = [queue.run(asker, time.monotonic) for asker in ("ann", "ann", "ann", "ann", "ben", "cy")]
    first, second, third, too_many, bens, cys = await asyncio.gather(*crowd, return_exceptions=True)
    assert first < bens < second < third
    assert (type(too_many), type(cys)) == (Busy, Busy)
    assert await queue.run("cy", abs, -1) == 1


async def test_a_job_that_is_given_up_while_it_waits_never_runs(queue, tmp_path):
    running = asyncio.create_task(queue.run("ann", os.mkdir, tmp_path / "begun"))
    waiting = asyncio.create_task(queue.run("ben", os.mkdir, tmp_path / "waiting"))
    await asyncio.sleep(0)
    running.cancel()
    waiting.cancel()
    assert await queue.run("cy", os.listdir, tmp_path) == ["begun"]


async def test_giving_up_a_running_job_does_not_get_its_asker_a_second_worker():
    turns, begun, finish = Turns("ab"), [], asyncio.Event()

    async def work(worker):
        begun.append(worker)
        await finish.wait()

    first = asyncio.create_task(turns.take("ann", work))
    await asyncio.sleep(0.01)
    first.cancel()
    second = asyncio.create_task(turns.take("ann", work))
    await asyncio.sleep(0.01)
    assert len(begun) == 1
    finish.set()
    await second
    assert len(begun) == 2


async def test_background_work_holds_nobody_up_and_has_a_lower_priority(queue):
    background = await queue.run_in_background(os.nice, 0)
    endless = asyncio.create_task(queue.run_in_background(time.sleep, 600))
    assert os.nice(0) <= await queue.run("ann", os.nice, 0) <= background
    assert background == min(os.nice(0) + 10, 19)
    assert not endless.done()
    endless.cancel()
