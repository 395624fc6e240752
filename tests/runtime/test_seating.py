import asyncio

import pytest

from backroom.core.errors import BadInput
from backroom.runtime.errors import Anonymous, NotYours, Stale
from backroom.runtime.requests import Action, JoinRequest, NewTable

pytestmark = pytest.mark.anyio


def extras(table):
    return [choice.id for choice in table.extras.choices] if table.extras else []


async def test_a_table_waits_for_its_seats_and_then_is_dealt(driver):
    club, ann, ben = driver.club, driver.ann, driver.ben
    waiting = await club.tables.open_table(ann, NewTable("standard", ("open", "me")))
    assert (waiting.status, waiting.seat, waiting.prompt) == ("waiting", 1, None)
    assert [seat.open for seat in waiting.seats] == [True, False]

    joined = await club.tables.join(ben, waiting.id, JoinRequest())
    assert (joined.status, joined.seat, joined.participant, len(joined.waiting_for)) == ("playing", 0, 1, 1)
    assert await club.tables.join(ben, waiting.id, JoinRequest()) == joined

    over = await driver.act(ben, waiting.id, "leave")
    assert over.result.scores[0] > 0 == over.result.scores[1]  # in the order of sitting down, not of seats


async def test_only_one_of_two_who_race_gets_the_last_seat(driver):
    table_id = await driver.sit("standard", driver.ann, "open")
    joins = [driver.club.tables.join(player, table_id, JoinRequest()) for player in (driver.ben, driver.cy)]
    first, second = await asyncio.gather(*joins, return_exceptions=True)
    assert first.seat == 1
    assert isinstance(second, Stale)


async def test_a_seat_must_exist_and_be_free(driver):
    table_id = await driver.sit("high-card", driver.ann, "open", "open")
    for player, seat, refusal in [(driver.ben, 3, BadInput), (driver.ben, 0, Stale), (driver.ann, 1, Stale)]:
        with pytest.raises(refusal):
            await driver.club.tables.join(player, table_id, JoinRequest(seat))


async def test_the_host_may_start_once_there_are_enough(driver):
    club, ann, ben, cy = driver.club, driver.ann, driver.ben, driver.cy
    table_id = await driver.sit("high-card", ann, *["open"] * 7)
    assert extras(await club.tables.show(ann, table_id)) == ["fill", "fill:weak", "fill:strong", "close"]

    await club.tables.join(cy, table_id, JoinRequest())
    assert extras(await club.tables.join(ben, table_id, JoinRequest(5))) == ["leave"]
    with pytest.raises(BadInput):
        await club.tables.act(ben, table_id, Action("mine", "waiting", "start"))
    await driver.act(cy, table_id, "leave")

    started = await driver.act(ann, table_id, "start")
    assert [(each.name, each.seat) for each in started.participants] == [("Ann", 0), ("Ben", 5)]
    assert started.waiting_for == [0, 1]


async def test_the_host_may_fill_a_chouette_of_eight_with_bots(driver):
    table_id = await driver.sit("chouette", driver.ann, driver.ben, *["open"] * 6)
    filled = await driver.act(driver.ann, table_id, "fill:weak")
    assert filled.status == "playing"
    assert [seat.bot for seat in filled.seats] == [None, None, *["weak"] * 6]


async def test_a_host_with_no_seat_may_close_the_table(driver):
    table = await driver.club.tables.open_table(driver.ann, NewTable("standard", ("open", "open")))
    assert (table.seat, extras(table)) == (None, ["close"])
    closed = await driver.act(driver.ann, table.id, "close")
    assert (closed.over, closed.ending) == (True, "cancelled")
    with pytest.raises(Stale, match="over"):
        await driver.club.tables.join(driver.ben, table.id, JoinRequest())


async def test_a_newcomer_in_an_old_seat_is_a_new_participant(driver):
    club, ann, ben, cy = driver.club, driver.ann, driver.ben, driver.cy
    table_id = await driver.sit("high-card", ann, ben, "bot")
    await driver.act(ann, table_id, "leave")
    table = await club.tables.show(ben, table_id)
    assert table.host
    assert extras(table) == ["leave", "fill", "fill:weak", "fill:strong"]
    with pytest.raises(NotYours):
        await club.tables.act(ann, table_id, Action("late", table.extras.id, "leave"))

    joined = await club.tables.join(cy, table_id, JoinRequest())
    assert (joined.seat, joined.participant, joined.view.card) == (0, 3, None)
    assert "dealt" not in await driver.types(table_id, cy)
    assert (await driver.types(table_id, ann)).count("dealt") == 1


async def test_bots_pause_when_the_last_person_leaves_and_resume_for_the_next(driver):
    table_id = await driver.sit("high-card", driver.ann, "bot", "bot")
    left = await driver.act(driver.ann, table_id, "leave")
    await driver.pass_time(2)
    assert left.paused
    assert (await driver.club.tables.show(None, table_id)).view.hands <= 1

    await driver.club.tables.join(driver.ben, table_id, JoinRequest())
    await driver.settle()
    assert (await driver.club.tables.show(None, table_id)).waiting_for == [3]


async def test_a_table_with_rounds_ends_when_the_last_person_leaves(driver):
    table_id = await driver.sit("high-card", driver.ann, "bot", "bot", rounds=5)
    assert (await driver.act(driver.ann, table_id, "leave")).ending == "deserted"


async def test_one_person_may_play_both_sides(driver):
    table_id = await driver.sit("hypergammon", driver.ann, "me", length=1)
    seats = set()

    def note_seat(table):
        seats.add(table.seat)
        assert (table.my_seats, table.deadlines) == ([0, 1], [])
        return table.over

    await driver.play(table_id, driver.ann, until=note_seat)
    assert seats == {0, 1}


async def test_a_private_table_shows_outsiders_only_its_invitation(driver):
    club, ben, cy = driver.club, driver.ben, driver.cy
    table_id = await driver.sit("standard", driver.ann, "open", private=True)
    assert await club.tables.public_tables(ben) == []
    assert (await club.tables.invitation(None, table_id)).seats[0].name == "Ann"
    await club.tables.join(ben, table_id, JoinRequest())
    await driver.act(ben, table_id, "leave")

    for viewer, refusal in [(cy, NotYours), (None, Anonymous)]:
        for look in (
            club.tables.show(viewer, table_id),
            club.tables.events(viewer, table_id, 0),
            club.tables.latest_events(viewer, table_id),
            driver.news(viewer, table_id, 0),
            club.tables.record(viewer, table_id),
            club.tables.invitation(viewer, table_id),
        ):
            with pytest.raises(refusal):
                await look
    assert (await club.tables.record(ben, table_id)).ending == "finished"


async def test_one_who_left_before_the_start_cannot_watch_a_private_table_by_repeating_a_command(driver):
    table_id = await driver.sit("euchre", driver.ann, "open", "open", "open", private=True)
    await driver.club.tables.join(driver.cy, table_id, JoinRequest(command="once"))
    assert (await driver.act(driver.cy, table_id, "leave")).seat is None
    await driver.club.tables.join(driver.ben, table_id, JoinRequest())
    await driver.act(driver.ann, table_id, "fill")
    with pytest.raises(NotYours, match="private"):
        await driver.club.tables.join(driver.cy, table_id, JoinRequest(command="once"))


async def test_the_lists_follow_the_tables(driver_on_each_database):
    driver = driver_on_each_database
    club, ann, ben = driver.club, driver.ann, driver.ben
    playing = await driver.sit("high-card", ann, ben)
    waiting = await driver.sit("standard", ann, "open")
    assert [listing.id for listing in await club.tables.public_tables(None)] == [waiting, playing]

    await driver.act(ann, playing, "fold")
    assert {each.id: each.your_turn for each in await club.tables.unfinished_tables(ann)} == {
        playing: False,
        waiting: False,
    }
    assert {each.id: each.your_turn for each in await club.tables.unfinished_tables(ben)} == {playing: True}

    await driver.act(ben, playing, "leave")
    await driver.act(ann, waiting, "close")
    assert await club.tables.unfinished_tables(ben) == []
    assert [listing.id for listing in await club.tables.unfinished_tables(ann)] == [playing]


async def test_a_new_name_reaches_every_table(driver):
    club, ann = driver.club, driver.ann
    finished, playing = [await driver.sit("standard", ann, driver.ben) for _ in range(2)]
    await driver.act(ann, finished, "leave")
    before = await club.tables.show(None, playing)

    await club.accounts.rename(ann, "  Анна   K ")
    for table_id in (finished, playing):
        assert (await club.tables.show(None, table_id)).seats[0].name == "Анна K"
    assert (await club.tables.show(None, playing)).seq > before.seq
