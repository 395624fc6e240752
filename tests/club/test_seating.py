import asyncio

import pytest

from backroom.club.errors import Anonymous, NotYours, Stale
from backroom.club.requests import Action, Joining, Opening
from backroom.core.errors import BadInput

pytestmark = pytest.mark.anyio


def extras(table):
    return [choice.id for choice in table.extras.choices] if table.extras else []


async def test_a_table_waits_for_its_seats_and_then_is_dealt(evening):
    club, ann, ben = evening.club, evening.ann, evening.ben
    waiting = await club.open_table(ann, Opening("standard", ("open", "me")))
    assert (waiting.status, waiting.seat, waiting.prompt) == ("waiting", 1, None)
    assert [seat.open for seat in waiting.seats] == [True, False]

    joined = await club.join(ben, waiting.id, Joining())
    assert (joined.status, joined.seat, joined.participant, len(joined.waiting_for)) == ("playing", 0, 1, 1)
    assert await club.join(ben, waiting.id, Joining()) == joined

    over = await evening.act(ben, waiting.id, "leave")
    assert over.result.scores[0] > 0 == over.result.scores[1]  # in the order of sitting down, not of seats


async def test_only_one_of_two_who_race_gets_the_last_seat(evening):
    table_id = await evening.sit("standard", evening.ann, "open")
    joins = [evening.club.join(player, table_id, Joining()) for player in (evening.ben, evening.cy)]
    first, second = await asyncio.gather(*joins, return_exceptions=True)
    assert first.seat == 1
    assert isinstance(second, Stale)


async def test_a_seat_must_exist_and_be_free(evening):
    table_id = await evening.sit("high-card", evening.ann, "open", "open")
    for player, seat, refusal in [(evening.ben, 3, BadInput), (evening.ben, 0, Stale), (evening.ann, 1, Stale)]:
        with pytest.raises(refusal):
            await evening.club.join(player, table_id, Joining(seat))


async def test_the_host_may_start_once_there_are_enough(evening):
    club, ann, ben, cy = evening.club, evening.ann, evening.ben, evening.cy
    table_id = await evening.sit("high-card", ann, *["open"] * 7)
    assert extras(await club.show(ann, table_id)) == ["fill", "fill:weak", "fill:strong", "close"]

    await club.join(cy, table_id, Joining())
    assert extras(await club.join(ben, table_id, Joining(5))) == ["leave"]
    with pytest.raises(BadInput):
        await club.act(ben, table_id, Action("mine", "waiting", "start"))
    await evening.act(cy, table_id, "leave")

    started = await evening.act(ann, table_id, "start")
    assert [(each.name, each.seat) for each in started.participants] == [("Ann", 0), ("Ben", 5)]
    assert started.waiting_for == [0, 1]


async def test_the_host_may_fill_a_chouette_of_eight_with_bots(evening):
    table_id = await evening.sit("chouette", evening.ann, evening.ben, *["open"] * 6)
    filled = await evening.act(evening.ann, table_id, "fill:weak")
    assert filled.status == "playing"
    assert [seat.bot for seat in filled.seats] == [None, None, *["weak"] * 6]


async def test_a_host_with_no_seat_may_close_the_table(evening):
    table = await evening.club.open_table(evening.ann, Opening("standard", ("open", "open")))
    assert (table.seat, extras(table)) == (None, ["close"])
    closed = await evening.act(evening.ann, table.id, "close")
    assert (closed.over, closed.ending) == (True, "cancelled")
    with pytest.raises(Stale, match="over"):
        await evening.club.join(evening.ben, table.id, Joining())


async def test_a_newcomer_in_an_old_seat_is_a_new_participant(evening):
    club, ann, ben, cy = evening.club, evening.ann, evening.ben, evening.cy
    table_id = await evening.sit("high-card", ann, ben, "bot")
    await evening.act(ann, table_id, "leave")
    table = await club.show(ben, table_id)
    assert table.host
    assert extras(table) == ["leave", "fill", "fill:weak", "fill:strong"]
    with pytest.raises(NotYours):
        await club.act(ann, table_id, Action("late", table.extras.id, "leave"))

    joined = await club.join(cy, table_id, Joining())
    assert (joined.seat, joined.participant, joined.view.card) == (0, 3, None)
    assert "dealt" not in await evening.types(table_id, cy)
    assert (await evening.types(table_id, ann)).count("dealt") == 1


async def test_bots_pause_when_the_last_person_leaves_and_resume_for_the_next(evening):
    table_id = await evening.sit("high-card", evening.ann, "bot", "bot")
    left = await evening.act(evening.ann, table_id, "leave")
    await evening.pass_time(2)
    assert left.paused
    assert (await evening.club.show(None, table_id)).view.hands <= 1

    await evening.club.join(evening.ben, table_id, Joining())
    await evening.settle()
    assert (await evening.club.show(None, table_id)).waiting_for == [3]


async def test_a_table_with_rounds_ends_when_the_last_person_leaves(evening):
    table_id = await evening.sit("high-card", evening.ann, "bot", "bot", rounds=5)
    assert (await evening.act(evening.ann, table_id, "leave")).ending == "deserted"


async def test_one_person_may_play_both_sides(evening):
    table_id = await evening.sit("hypergammon", evening.ann, "me", length=1)
    seats = set()

    def note_seat(table):
        seats.add(table.seat)
        assert (table.my_seats, table.deadlines) == ([0, 1], [])
        return table.over

    await evening.play(table_id, evening.ann, until=note_seat)
    assert seats == {0, 1}


async def test_a_private_table_shows_outsiders_only_its_invitation(evening):
    club, ben, cy = evening.club, evening.ben, evening.cy
    table_id = await evening.sit("standard", evening.ann, "open", private=True)
    assert await club.public_tables(ben) == []
    assert (await club.invitation(None, table_id)).seats[0].name == "Ann"
    await club.join(ben, table_id, Joining())
    await evening.act(ben, table_id, "leave")

    for viewer, refusal in [(cy, NotYours), (None, Anonymous)]:
        for look in (
            club.show(viewer, table_id),
            club.events(viewer, table_id, 0),
            club.news(viewer, table_id, 0, 0),
            club.record(viewer, table_id),
            club.invitation(viewer, table_id),
        ):
            with pytest.raises(refusal):
                await look
    assert (await club.record(ben, table_id)).ending == "finished"


async def test_the_lists_follow_the_tables(evening_on_each_database):
    evening = evening_on_each_database
    club, ann, ben = evening.club, evening.ann, evening.ben
    playing = await evening.sit("high-card", ann, ben)
    waiting = await evening.sit("standard", ann, "open")
    assert [listing.id for listing in await club.public_tables(None)] == [waiting, playing]

    await evening.act(ann, playing, "fold")
    assert {each.id: each.your_turn for each in await club.unfinished_tables(ann)} == {playing: False, waiting: False}
    assert {each.id: each.your_turn for each in await club.unfinished_tables(ben)} == {playing: True}

    await evening.act(ben, playing, "leave")
    await evening.act(ann, waiting, "close")
    assert await club.unfinished_tables(ben) == []
    assert [listing.id for listing in await club.unfinished_tables(ann)] == [playing]


async def test_a_new_name_reaches_every_table(evening):
    club, ann = evening.club, evening.ann
    finished, playing = [await evening.sit("standard", ann, evening.ben) for _ in range(2)]
    await evening.act(ann, finished, "leave")
    before = await club.show(None, playing)

    await club.rename(ann, "  Анна   K ")
    for table_id in (finished, playing):
        assert (await club.show(None, table_id)).seats[0].name == "Анна K"
    assert (await club.show(None, playing)).seq > before.seq
