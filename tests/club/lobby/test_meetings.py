"""Quick pairing and challenges."""

import asyncio
from collections import Counter

import pytest

from backroom.club.errors import NotFound, NotYours, Stale
from backroom.club.lobby import pairing
from backroom.club.lobby.requests import Challenge, Enquiry, Pairing
from backroom.club.requests import Joining
from backroom.core.errors import BadInput
from tests.club.evening import Evening

pytestmark = pytest.mark.anyio


def pair(evening, player, game="standard", players=None, **options):
    return evening.club.lobby.meetings.pair(player, Pairing(game, options, players=players))


def challenge(evening, player, other, command=None, **options):
    return evening.club.lobby.meetings.challenge(player, Challenge("standard", options, player=other, command=command))


async def challenges_to(evening, player):
    return [posting.id for posting in (await evening.club.lobby.inbox(player)).challenges]


async def test_only_those_who_ask_for_the_same_terms_meet(evening):
    anns = await pair(evening, evening.ann, length=3)
    assert (await pair(evening, evening.ann, length=3)).id == anns.id
    assert (await pair(evening, evening.ben, length=3, rated=True)).id != anns.id
    assert (await pair(evening, evening.ben, "tavli", length=3)).id != anns.id
    met = await pair(evening, evening.cy, length=3, cube=True)  # which is the default
    assert (met.id, met.status) == (anns.id, "playing")


async def test_a_table_opened_by_hand_is_found_unless_it_is_private(evening):
    await evening.sit("standard", evening.ann, "open", private=True)
    public = await evening.sit("standard", evening.ben, "open")
    assert (await pair(evening, evening.cy)).id == public
    with pytest.raises(BadInput, match="private"):
        await pair(evening, evening.cy, private=True)


async def test_a_crowd_that_asks_at_once_on_two_servers_is_all_paired(evening_on_each_database):
    here = evening_on_each_database
    there = Evening(here.database_url)
    await there.open()
    try:
        crowd = [await here.guest(f"Player {number}") for number in range(8)]
        tables = await asyncio.gather(*(pair((here, there)[place % 2], one) for place, one in enumerate(crowd)))
    finally:
        await there.close()
    assert list(Counter(table.id for table in tables).values()) == [2] * 4


async def test_a_ring_game_in_play_takes_the_next_who_asks(evening):
    ring = await pair(evening, evening.ann, "holdem", 3, stakes=True)
    await pair(evening, evening.ben, "holdem", 3, stakes=True)
    if (await evening.club.show(evening.ann, ring.id)).status == "waiting":
        await evening.act(evening.ann, ring.id, "start")
    assert (await pair(evening, evening.cy, "holdem", 6, stakes=True)).id != ring.id
    assert (await pair(evening, evening.cy, "holdem", 3, stakes=True)).id == ring.id


async def test_nobody_is_paired_with_one_who_has_gone_away(evening, monkeypatch):
    monkeypatch.setattr(pairing, "MINUTES_UNATTENDED", -1)
    anns = await pair(evening, evening.ann)
    by_post = await pair(evening, evening.ann, days_per_move=3)
    assert (await pair(evening, evening.ben)).id != anns.id
    assert (await pair(evening, evening.ben, days_per_move=3)).id == by_post.id

    await evening.club.lobby.inbox(evening.ann)
    await evening.club.lobby.look()
    assert (await pair(evening, evening.cy)).id == anns.id


async def test_a_mute_keeps_two_apart_and_hides_a_challenge(evening):
    await evening.club.lobby.chat.set_muted(evening.ann, evening.ben, muted=True)
    assert (await pair(evening, evening.ann)).id != (await pair(evening, evening.ben)).id
    await challenge(evening, evening.ben, evening.ann)
    assert await challenges_to(evening, evening.ann) == []


async def test_a_challenge_is_for_one_player_and_outlives_a_restart(evening_on_each_database):
    evening = evening_on_each_database
    table = await challenge(evening, evening.ann, evening.ben, command="once", length=7)
    assert (await challenge(evening, evening.ann, evening.ben, command="once", length=7)).id == table.id
    with pytest.raises(Stale, match="challenged Ben already"):
        await challenge(evening, evening.ann, evening.ben)
    with pytest.raises(Stale, match="taken"):
        await evening.club.join(evening.cy, table.id, Joining())
    assert (await pair(evening, evening.cy, length=7)).id != table.id

    await evening.restart()
    (posting,) = (await evening.club.lobby.inbox(evening.ben)).challenges
    assert (posting.id, posting.options, posting.people[0].player.name) == (table.id, {"length": 7}, "Ann")
    assert (await evening.club.join(evening.ben, table.id, Joining())).status == "playing"
    assert await challenges_to(evening, evening.ben) == []


async def test_only_the_challenged_can_decline_and_the_stake_goes_back(evening):
    table = await challenge(evening, evening.ann, evening.ben, stakes=True, stake=500)
    for other in (evening.ann, evening.cy):
        with pytest.raises(NotYours):
            await evening.club.lobby.meetings.decline(other, table.id)
    held = (await evening.club.chips.wallet(evening.ann)).balance
    for _ in range(2):
        await evening.club.lobby.meetings.decline(evening.ben, table.id)
    assert (await evening.club.show(evening.ann, table.id)).ending == "declined"
    assert (await evening.club.chips.wallet(evening.ann)).balance == held + 500
    assert await challenges_to(evening, evening.ben) == []


async def test_bad_challenges_are_explained(evening):
    with pytest.raises(BadInput, match="yourself"):
        await challenge(evening, evening.ann, evening.ann)
    with pytest.raises(NotFound, match="no such player"):
        await challenge(evening, evening.ann, "nobody")
    with pytest.raises(BadInput, match="4"):
        await evening.club.lobby.meetings.challenge(evening.ann, Challenge("euchre", player=evening.ben))


async def test_a_quote_gives_the_buy_in(evening):
    quote = evening.club.lobby.meetings.quote(Enquiry("holdem", {"big_blind": 200}))
    assert (quote.buy_in.least, quote.buy_in.most, quote.options["betting"]) == (4000, 40_000, "no-limit")
    with pytest.raises(BadInput, match="no game called"):
        evening.club.lobby.meetings.quote(Enquiry("chess"))
