"""The delay clock, correspondence, added time, and stopping by agreement."""

import pytest

from backroom.core.errors import BadInput
from backroom.runtime.actions import extras
from backroom.runtime.errors import Stale
from backroom.runtime.model import deadlines
from backroom.runtime.requests import Action

pytestmark = pytest.mark.anyio

CLOCK = {"bank_seconds": 10, "delay_seconds": 3, "length": 3}


async def mover(driver, table_id):
    """Whoever is to act, and the table as he sees it."""
    (awaited,) = (await driver.club.tables.show(None, table_id)).waiting_for
    player = (driver.ann, driver.ben)[awaited]
    return player, await driver.club.tables.show(player, table_id)


async def move_after(driver, table_id, seconds):
    await driver.pass_time(seconds)
    player, table = await mover(driver, table_id)
    return await driver.act(player, table_id, table.prompt.choices[0].id)


def offered(table):
    return [choice.id for choice in table.extras.choices] if table.extras else []


async def stop(driver, table_id, how):
    await driver.act(driver.ann, table_id, how)
    return await driver.act(driver.ben, table_id, "agree")


async def test_only_time_past_the_delay_comes_out_of_the_bank(driver):
    table_id = await driver.sit("standard", driver.ann, driver.ben, cube=False, **CLOCK)
    assert (await move_after(driver, table_id, 3)).banks == [10, 10]
    table = await move_after(driver, table_id, 7)
    assert table.banks[table.participant] == 6
    assert [(deadline.seconds, deadline.bank) for deadline in table.deadlines] == [(13, 10)]


async def test_the_cube_and_the_play_share_one_delay(driver):
    table_id = await driver.sit("standard", driver.ann, driver.ben, **CLOCK)
    await move_after(driver, table_id, 0)
    rolled = await move_after(driver, table_id, 2)
    assert (rolled.prompt.kind, rolled.deadlines[0].seconds) == ("play", 11)
    assert (await move_after(driver, table_id, 2)).banks[rolled.participant] == 9


async def test_an_empty_bank_loses_the_match_and_an_outage_draws_nothing(driver):
    table_id = await driver.sit("standard", driver.ann, driver.ben, **CLOCK)
    _, table = await mover(driver, table_id)
    await driver.pass_time(6)
    await driver.restart(outage_seconds=500)
    await driver.pass_time(6)
    assert not (await driver.club.tables.show(None, table_id)).over
    await driver.pass_time(1)
    assert (await driver.club.tables.show(None, table_id)).result.scores[1 - table.participant] == 3


async def test_a_chosen_clock_runs_against_a_bot_too(driver):
    table_id = await driver.sit("standard", driver.ann, "bot", **CLOCK)
    await driver.settle()
    assert (await driver.club.tables.show(None, table_id)).deadlines[0].bank == 10


async def test_correspondence_gives_days(driver):
    table_id = await driver.sit("standard", driver.ann, driver.ben, days_per_move=3)
    assert (await driver.club.tables.show(None, table_id)).deadlines[0].seconds == 3 * 86_400
    with pytest.raises(BadInput, match="one clock"):
        await driver.sit("standard", driver.ann, driver.ben, days_per_move=3, **CLOCK)


@pytest.mark.parametrize(("clock", "seconds"), [(CLOCK, 13), ({"action_seconds": 5}, 5)])
async def test_added_time_lengthens_the_running_deadline_and_the_next(driver, clock, seconds):
    table_id = await driver.sit("standard", driver.ann, driver.ben, **clock)
    await driver.database.write(driver.club.table_admin.add_time, table_id, 60)
    assert (await driver.club.tables.show(None, table_id)).deadlines[0].seconds == seconds + 60
    assert (await move_after(driver, table_id, 15)).deadlines[0].seconds == seconds + 60


async def test_a_pause_needs_both_and_stops_play_and_clock(driver):
    table_id = await driver.sit("standard", driver.ann, driver.ben, **CLOCK)
    player, before = await mover(driver, table_id)
    assert not (await driver.act(driver.ann, table_id, "pause")).paused
    await driver.pass_time(5)
    table = await driver.act(driver.ben, table_id, "agree")
    assert (table.paused, table.recess.kind, table.deadlines) == (True, "pause", [])
    assert offered(table) == ["resume", "leave"]
    with pytest.raises(Stale):
        await driver.club.tables.act(player, table_id, Action("early", before.prompt.id, before.prompt.choices[0].id))
    await driver.restart()
    await driver.pass_time(20)
    assert (await driver.act(driver.ann, table_id, "resume")).paused
    await driver.act(driver.ben, table_id, "resume")
    _, after = await mover(driver, table_id)
    assert (after.prompt, after.banks[after.participant]) == (before.prompt, 8)


@pytest.mark.parametrize(("how", "kind"), [("pause", "pause"), ("adjourn", "adjournment")])
async def test_nobody_can_make_a_stop_last(driver, monkeypatch, how, kind):
    monkeypatch.setitem(deadlines.LONGEST_RECESS, kind, 8)
    monkeypatch.setitem(deadlines.NOTICE_TO_RESUME, kind, 2)
    table_id = await driver.sit("standard", driver.ann, driver.ben)
    for gives_notice, seconds in ((False, 8), (True, 2)):
        await stop(driver, table_id, how)
        if gives_notice:
            await driver.act(driver.ben, table_id, "resume")
        await driver.pass_time(seconds - 1)
        assert (await driver.club.tables.show(None, table_id)).paused
        await driver.pass_time(1)
        assert not (await driver.club.tables.show(None, table_id)).paused


async def test_a_player_may_leave_during_a_stop_which_lasts_while_two_others_stay(driver):
    cy = await driver.guest("Cy")
    table_id = await driver.sit("holdem", driver.ann, driver.ben, cy)
    await stop(driver, table_id, "adjourn")
    await driver.act(cy, table_id, "agree")
    table = await driver.act(driver.ann, table_id, "leave")
    assert (table.my_seats, table.recess.kind, table.deadlines) == ([], "adjournment", [])
    assert (await driver.act(driver.ben, table_id, "leave")).recess is None


async def test_leaving_an_adjourned_match_concedes_it(driver):
    table_id = await driver.sit("standard", driver.ann, driver.ben)
    await stop(driver, table_id, "adjourn")
    assert (await driver.act(driver.ann, table_id, "leave")).result.scores == (0, 5)


async def test_a_player_cannot_go_on_asking(driver):
    table_id = await driver.sit("standard", driver.ann, driver.ben)
    for _ in range(extras.MOST_PROPOSALS):
        await driver.act(driver.ann, table_id, "pause")
        assert (await driver.act(driver.ben, table_id, "disagree")).proposal is None
    assert "pause" not in offered(await driver.club.tables.show(driver.ann, table_id))
    assert "pause" in offered(await driver.club.tables.show(driver.ben, table_id))


async def test_an_adjournment_outlasts_a_removal_that_leaves_two_people(driver):
    table_id = await driver.sit("holdem", driver.ann, driver.ben, driver.cy)
    for player, choice in ((driver.ann, "adjourn"), (driver.ben, "agree"), (driver.cy, "agree")):
        await driver.act(player, table_id, choice)
    await driver.database.write(driver.club.table_admin.remove_everywhere, driver.ann)
    assert (await driver.club.tables.show(None, table_id)).recess.kind == "adjournment"


async def test_one_who_is_removed_during_an_adjournment_walks_out(driver):
    table_id = await driver.sit("standard", driver.ann, driver.ben)
    waiting = await driver.sit("standard", driver.ann, "open")
    await stop(driver, table_id, "adjourn")
    await driver.database.write(driver.club.table_admin.remove_everywhere, driver.ann)
    assert (await driver.club.tables.show(None, table_id)).result.scores == (0, 5)
    assert (await driver.club.tables.show(None, waiting)).ending == "cancelled"
