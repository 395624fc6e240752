import asyncio

import pytest

from backroom.club.errors import NotYours, Stale
from backroom.club.requests import Joining, Rematch

pytestmark = pytest.mark.anyio


async def finished_table(evening, opponent, **options):
    table_id = await evening.sit("standard", evening.ann, opponent, length=3, **options)
    await evening.act(evening.ann, table_id, "leave")
    return table_id


async def test_a_rematch_keeps_the_seat_and_everybody_can_follow(evening):
    club, ann, ben, cy = evening.club, evening.ann, evening.ben, evening.cy
    old = await finished_table(evening, ben)
    watching = asyncio.create_task(club.show(cy, old, (await club.show(cy, old)).seq, 10))

    offered = await club.rematch(ben, old, Rematch())
    assert (await watching).rematch == offered.id
    assert (offered.status, offered.seat, offered.options["length"]) == ("waiting", 1, 3)
    assert [listing.id for listing in await club.unfinished_tables(ann)] == [offered.id]
    with pytest.raises(Stale):
        await club.join(cy, offered.id, Joining())
    with pytest.raises(NotYours):
        await club.rematch(cy, old, Rematch())

    accepted = await club.rematch(ann, old, Rematch())
    assert (accepted.id, accepted.status, accepted.seat) == (offered.id, "playing", 0)


async def test_two_who_ask_at_once_meet_at_one_table(evening):
    old = await finished_table(evening, evening.ben, private=True)
    first, second = await asyncio.gather(
        *(evening.club.rematch(each, old, Rematch()) for each in (evening.ann, evening.ben))
    )
    assert first.id == second.id
    assert await evening.sql("SELECT status FROM tables ORDER BY status") == [("over",), ("playing",)]


@pytest.mark.parametrize("opponent", ["bot:weak", "me"])
async def test_with_nobody_to_ask_a_rematch_begins_at_once(evening, opponent):
    old = await finished_table(evening, opponent)
    table = await evening.club.rematch(evening.ann, old, Rematch())
    assert (table.status, table.seats) == ("playing", (await evening.club.show(None, old)).seats)


async def test_a_withdrawn_offer_may_be_made_again(evening):
    old = await finished_table(evening, evening.ben)
    withdrawn = await evening.club.rematch(evening.ann, old, Rematch())
    await evening.act(evening.ann, withdrawn.id, "close")
    again = await evening.club.rematch(evening.ben, old, Rematch())
    assert (await evening.club.show(None, old)).rematch == again.id != withdrawn.id


async def test_there_is_no_rematch_of_an_unfinished_table(evening):
    with pytest.raises(Stale):
        await evening.club.rematch(evening.ann, await evening.sit("standard", evening.ann, evening.ben), Rematch())
