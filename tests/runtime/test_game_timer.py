"""A game's own timer, as a sit-and-go's levels use it, with the chips of a home game at stake."""

import pytest

from backroom.runtime.errors import Stale
from backroom.runtime.requests import JoinRequest
from tests.faults.audit import check_ledger

pytestmark = pytest.mark.anyio

TIMED = {"format": "sit-and-go", "schedule": "1/2 5s, 2/4 5s, break 30s, 10/20", "action_seconds": 0}


def somebody_is_broke(table):
    return table.view.deal.outcome and not all(each.stack for each in table.view.players)


async def standing(driver, table_id):
    tournament = (await driver.club.tables.show(None, table_id)).view.tournament
    return tournament.level, tournament.in_break


async def test_neither_an_outage_nor_a_pause_uses_up_a_level(driver):
    table_id = await driver.sit("holdem", driver.ann, driver.ben, **TIMED)
    await driver.pass_time(2)
    await driver.restart(outage_seconds=500)
    await driver.pass_time(1)
    await driver.act(driver.ann, table_id, "pause")
    assert (await driver.act(driver.ben, table_id, "agree")).timer.left == 2
    await driver.pass_time(9)
    await driver.act(driver.ann, table_id, "resume")
    await driver.act(driver.ben, table_id, "resume")
    await driver.pass_time(1)
    assert await standing(driver, table_id) == (1, None)
    await driver.pass_time(1)
    assert await standing(driver, table_id) == (2, None)


async def test_a_break_outlasts_the_time_to_go_on_and_a_restart(driver):
    table_id = await driver.sit("holdem", driver.ann, driver.ben, **TIMED)
    await driver.pass_time(12)
    assert await standing(driver, table_id) == (2, "due")
    await driver.act(driver.ann, table_id, "fold")
    await driver.restart(outage_seconds=500)
    await driver.pass_time(29)
    assert await standing(driver, table_id) == (2, "on")
    await driver.pass_time(1)
    assert await standing(driver, table_id) == (3, None)
    assert "time_ran_out" not in await driver.types(table_id)


async def test_late_entries_and_rebuys_are_all_paid_out_and_nobody_enters_twice(driver):
    options = {"format": "sit-and-go", "starting_stack": 3, "rebuys": 1, "late_entry": True, "stakes": True}
    table_id = await driver.sit("holdem", driver.ann, driver.ben, "open", **options)
    await driver.act(driver.ann, table_id, "start")
    await driver.club.tables.join(driver.cy, table_id, JoinRequest())
    await driver.act(driver.cy, table_id, "leave")
    await driver.act(driver.ann, table_id, "fold")
    with pytest.raises(Stale, match="cannot enter it again"):
        await driver.club.tables.join(driver.cy, table_id, JoinRequest())
    table = await driver.play(table_id, driver.ann, driver.ben, until=somebody_is_broke)
    await driver.restart()
    broke = next(each for each in table.view.players if not each.stack)
    await driver.act((driver.ann, driver.ben)[broke.participant], table_id, "rebuy", 1000)
    table = await driver.play(table_id, driver.ann, driver.ben)
    assert sum(table.result.scores) == 0
    assert table.view.tournament.prizes[0] >= 4000
    assert await driver.database.read(check_ledger)
