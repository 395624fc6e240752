import asyncio
import gc
import weakref

import pytest

from backroom.server import gc_schedule

pytestmark = pytest.mark.anyio


class Knot:
    def __init__(self):
        self.itself = self


@pytest.fixture
async def collector(monkeypatch):
    monkeypatch.setattr(gc_schedule, "COLLECT_EVERY_SECONDS", 0)
    monkeypatch.setattr(gc_schedule, "COLLECTIONS_PER_HEAP_CHECK", 1)
    monkeypatch.setattr(gc_schedule, "_census", lambda: (100, 1))
    task = asyncio.create_task(gc_schedule.collect_on_a_timer())
    await let_it_collect()
    yield
    task.cancel()
    await asyncio.gather(task, return_exceptions=True)
    assert gc.isenabled()


async def let_it_collect():
    for _ in range(3):
        await asyncio.sleep(0)


async def test_young_garbage_goes_at_the_next_collection(collector):
    knot = weakref.ref(Knot())
    assert knot()
    await let_it_collect()
    assert not knot()


async def test_old_garbage_goes_once_the_heap_has_grown(collector, monkeypatch):
    held = [Knot()]
    await let_it_collect()
    knot = weakref.ref(held.pop())
    await let_it_collect()
    assert knot()
    monkeypatch.setattr(gc_schedule, "_census", lambda: (150, 1))
    await let_it_collect()
    assert not knot()


async def test_growth_that_clients_explain_waits_until_they_have_gone(collector, monkeypatch):
    held = [Knot()]
    await let_it_collect()
    knot = weakref.ref(held.pop())
    monkeypatch.setattr(gc_schedule, "_census", lambda: (150, 2))
    await let_it_collect()
    assert knot()
    monkeypatch.setattr(gc_schedule, "_census", lambda: (150, 1))
    await let_it_collect()
    assert not knot()
