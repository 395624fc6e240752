"""The delay clock, correspondence, added time, and stopping by agreement."""

import pytest

from backroom.club import deadlines, pausing
from backroom.club.errors import Stale
from backroom.club.requests import Action
from backroom.core.errors import BadInput

pytestmark = pytest.mark.anyio

CLOCK = {"bank_seconds": 10, "delay_seconds": 3, "length": 3}


async def mover(evening, table_id):
    """Whoever is to act, and the table as he sees it."""
    (awaited,) = (await evening.club.show(None, table_id)).waiting_for
    player = (evening.ann, evening.ben)[awaited]
    return player, await evening.club.show(player, table_id)


async def move_after(evening, table_id, seconds):
    await evening.pass_time(seconds)
    player, table = await mover(evening, table_id)
    return await evening.act(player, table_id, table.prompt.choices[0].id)


def offered(table):
    return [choice.id for choice in table.extras.choices] if table.extras else []


async def stop(evening, table_id, how):
    await evening.act(evening.ann, table_id, how)
    return await evening.act(evening.ben, table_id, "agree")


async def test_only_time_past_the_delay_comes_out_of_the_bank(evening):
    table_id = await evening.sit("standard", evening.ann, evening.ben, cube=False, **CLOCK)
    assert (await move_after(evening, table_id, 3)).banks == [10, 10]
    table = await move_after(evening, table_id, 7)
    assert table.banks[table.participant] == 6
    assert [(deadline.seconds, deadline.bank) for deadline in table.deadlines] == [(13, 10)]


async def test_the_cube_and_the_play_share_one_delay(evening):
    table_id = await evening.sit("standard", evening.ann, evening.ben, **CLOCK)
    await move_after(evening, table_id, 0)
    rolled = await move_after(evening, table_id, 2)
    assert (rolled.prompt.kind, rolled.deadlines[0].seconds) == ("play", 11)
    assert (await move_after(evening, table_id, 2)).banks[rolled.participant] == 9


async def test_an_empty_bank_loses_the_match_and_an_outage_draws_nothing(evening):
    table_id = await evening.sit("standard", evening.ann, evening.ben, **CLOCK)
    _, table = await mover(evening, table_id)
    await evening.pass_time(6)
    await evening.restart(outage_seconds=500)
    await evening.pass_time(6)
    assert not (await evening.club.show(None, table_id)).over
    await evening.pass_time(1)
    assert (await evening.club.show(None, table_id)).result.scores[1 - table.participant] == 3


async def test_a_chosen_clock_runs_against_a_bot_too(evening):
    table_id = await evening.sit("standard", evening.ann, "bot", **CLOCK)
    await evening.settle()
    assert (await evening.club.show(None, table_id)).deadlines[0].bank == 10


async def test_correspondence_gives_days(evening):
    table_id = await evening.sit("standard", evening.ann, evening.ben, days_per_move=3)
    assert (await evening.club.show(None, table_id)).deadlines[0].seconds == 3 * 86_400
    with pytest.raises(BadInput, match="one clock"):
        await evening.sit("standard", evening.ann, evening.ben, days_per_move=3, **CLOCK)


@pytest.mark.parametrize(("clock", "seconds"), [(CLOCK, 13), ({"action_seconds": 5}, 5)])
async def test_added_time_lengthens_the_running_deadline_and_the_next(evening, clock, seconds):
    table_id = await evening.sit("standard", evening.ann, evening.ben, **clock)
    await evening.database.write(evening.club.arranger.add_time, table_id, 60)
    assert (await evening.club.show(None, table_id)).deadlines[0].seconds == seconds + 60
    assert (await move_after(evening, table_id, 15)).deadlines[0].seconds == seconds + 60


async def test_a_pause_needs_both_and_stops_play_and_clock(evening):
    table_id = await evening.sit("standard", evening.ann, evening.ben, **CLOCK)
    player, before = await mover(evening, table_id)
    assert not (await evening.act(evening.ann, table_id, "pause")).paused
    await evening.pass_time(5)
    table = await evening.act(evening.ben, table_id, "agree")
    assert (table.paused, table.recess.kind, table.deadlines, offered(table)) == (True, "pause", [], ["resume"])
    with pytest.raises(Stale):
        await evening.club.act(player, table_id, Action("early", before.prompt.id, before.prompt.choices[0].id))
    await evening.restart()
    await evening.pass_time(20)
    assert (await evening.act(evening.ann, table_id, "resume")).paused
    await evening.act(evening.ben, table_id, "resume")
    _, after = await mover(evening, table_id)
    assert (after.prompt, after.banks[after.participant]) == (before.prompt, 8)


@pytest.mark.parametrize(("how", "kind"), [("pause", "pause"), ("adjourn", "adjournment")])
async def test_nobody_can_make_a_stop_last(evening, monkeypatch, how, kind):
    monkeypatch.setitem(deadlines.LONGEST_RECESS, kind, 8)
    monkeypatch.setitem(deadlines.NOTICE_TO_RESUME, kind, 2)
    table_id = await evening.sit("standard", evening.ann, evening.ben)
    for gives_notice, seconds in ((False, 8), (True, 2)):
        await stop(evening, table_id, how)
        if gives_notice:
            await evening.act(evening.ben, table_id, "resume")
        await evening.pass_time(seconds - 1)
        assert (await evening.club.show(None, table_id)).paused
        await evening.pass_time(1)
        assert not (await evening.club.show(None, table_id)).paused


async def test_a_player_cannot_go_on_asking(evening):
    table_id = await evening.sit("standard", evening.ann, evening.ben)
    for _ in range(pausing.MOST_PROPOSALS):
        await evening.act(evening.ann, table_id, "pause")
        assert (await evening.act(evening.ben, table_id, "disagree")).proposal is None
    assert "pause" not in offered(await evening.club.show(evening.ann, table_id))
    assert "pause" in offered(await evening.club.show(evening.ben, table_id))


async def test_one_who_is_removed_during_an_adjournment_walks_out(evening):
    table_id = await evening.sit("standard", evening.ann, evening.ben)
    waiting = await evening.sit("standard", evening.ann, "open")
    await stop(evening, table_id, "adjourn")
    await evening.database.write(evening.club.arranger.remove_everywhere, evening.ann)
    assert (await evening.club.show(None, table_id)).result.scores == (0, 5)
    assert (await evening.club.show(None, waiting)).ending == "cancelled"
