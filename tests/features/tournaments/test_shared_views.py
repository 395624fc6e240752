"""Those who watch a tournament share the work of reading it."""

import asyncio
import threading

import msgspec
import pytest

from backroom.features.tournaments import commands, views
from backroom.features.tournaments.commands import ExtraTime
from tests.features.tournaments.night import Night

pytestmark = pytest.mark.anyio


async def test_a_crowd_shares_one_reading_of_each_change(driver, monkeypatch):
    night, readings, show = await Night(driver).begin(8, on_boards=True), [], views.show
    monkeypatch.setattr(views, "show", lambda *arguments: readings.append(1) or show(*arguments))
    before = await night.look()
    people = [entrant.players[0] for entrant in before.entrants]
    waits = [asyncio.create_task(night.tournaments.news(each, night.id, before.version, 20)) for each in people]
    await asyncio.sleep(0)
    await night.rule("main-1-1", 1)
    answers = [msgspec.json.decode(each, type=views.TournamentView) for each in await asyncio.gather(*waits)]
    assert len(readings) <= 3  # before, after, and one more for the director if he asked late
    assert answers == [await night.tournaments.show(each, night.id) for each in people]
    assert [(each.you, each.version) for each in answers] == [(n, before.version + 1) for n in range(1, 9)]


async def test_a_stream_of_requests_for_a_tournament_takes_one_reader_at_a_time(driver, monkeypatch):
    night, show, readings, may_end = await Night(driver).announce(2), views.show, [], threading.Event()
    monkeypatch.setattr(views, "show", lambda *asked: readings.append(1) or (may_end.wait(60) and show(*asked)))
    asking = []
    for _ in range(6):
        asking.append(asyncio.ensure_future(night.tournaments.show(None, night.id)))
        await asyncio.sleep(0.01)
    may_end.set()
    assert {shown.id for shown in await asyncio.gather(*asking)} == {night.id}
    assert len(readings) <= 2


async def test_a_waiting_table_is_told_its_own_deadline_and_time_that_is_added(driver):
    night = await Night(driver).begin(4)
    first, second = await night.match("main-1-1"), await night.match("main-1-2")
    await night.direct(commands.add_time, "main-1-1", ExtraTime(600), driver.club.table_admin)
    terms = [await night.tournaments.seat_terms(night.id, table) for table in (first.table, second.table)]
    assert {each.title for each in terms} == {"Friday"}
    assert [each.due for each in terms] == [
        pytest.approx(first.due + 600, abs=2),
        pytest.approx(second.due, abs=2),
    ]
