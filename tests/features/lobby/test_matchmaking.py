"""Quick pairing and challenges."""

import asyncio
from collections import Counter

import pytest

from backroom.core.errors import BadInput
from backroom.features.lobby import matchmaking
from backroom.features.lobby.views import Challenge, PairingRequest, QuoteRequest
from backroom.runtime.errors import NotFound, NotYours, Stale
from backroom.runtime.requests import JoinRequest
from tests.club_driver import ClubDriver

pytestmark = pytest.mark.anyio


def pair(driver, player, game="standard", players=None, **options):
    return driver.club.matchmaker.pair(player, PairingRequest(game, options, players=players))


def challenge(driver, player, other, command=None, **options):
    return driver.club.matchmaker.challenge(player, Challenge("standard", options, player=other, command=command))


async def challenges_to(driver, player):
    return [posting.id for posting in (await driver.club.lobby.inbox(player)).challenges]


async def test_only_those_who_ask_for_the_same_terms_meet(driver):
    anns = await pair(driver, driver.ann, length=3)
    assert (await pair(driver, driver.ann, length=3)).id == anns.id
    assert (await pair(driver, driver.ben, length=3, rated=True)).id != anns.id
    assert (await pair(driver, driver.ben, "tavli", length=3)).id != anns.id
    met = await pair(driver, driver.cy, length=3, cube=True)  # which is the default
    assert (met.id, met.status) == (anns.id, "playing")


async def test_a_table_opened_by_hand_is_found_unless_it_is_private(driver):
    await driver.sit("standard", driver.ann, "open", private=True)
    public = await driver.sit("standard", driver.ben, "open")
    assert (await pair(driver, driver.cy)).id == public
    with pytest.raises(BadInput, match="private"):
        await pair(driver, driver.cy, private=True)


async def test_a_crowd_that_asks_at_once_on_two_servers_is_all_paired(driver_on_each_database):
    here = driver_on_each_database
    there = ClubDriver(here.database_url)
    await there.open()
    try:
        crowd = [await here.guest(f"Player {number}") for number in range(8)]
        tables = await asyncio.gather(*(pair((here, there)[place % 2], one) for place, one in enumerate(crowd)))
    finally:
        await there.close()
    assert list(Counter(table.id for table in tables).values()) == [2] * 4


async def test_a_ring_game_in_play_takes_the_next_who_asks(driver):
    ring = await pair(driver, driver.ann, "holdem", 3, stakes=True)
    await pair(driver, driver.ben, "holdem", 3, stakes=True)
    if (await driver.club.tables.show(driver.ann, ring.id)).status == "waiting":
        await driver.act(driver.ann, ring.id, "start")
    assert (await pair(driver, driver.cy, "holdem", 6, stakes=True)).id != ring.id
    assert (await pair(driver, driver.cy, "holdem", 3, stakes=True)).id == ring.id


async def test_a_table_that_was_stored_before_an_option_was_added_is_found(driver):
    ring = await pair(driver, driver.ann, "holdem", 3)
    await driver.sql("UPDATE tables SET options = json_remove(options, '$.straddle', '$.listed')")
    assert (await pair(driver, driver.ben, "holdem", 3)).id == ring.id
    assert (await pair(driver, driver.cy, "holdem", 3, straddle=True)).id != ring.id


async def test_a_table_that_will_not_have_him_back_is_passed_over(driver):
    terms = {"format": "sit-and-go", "late_entry": True}
    left = await driver.sit("holdem", driver.ann, driver.ben, driver.cy, **terms)
    await driver.act(driver.ann, left, "leave")
    await driver.act(driver.ben, left, "fold")
    assert (await driver.club.tables.show(driver.ann, left)).seats[0].open
    assert (await pair(driver, driver.ann, "holdem", 3, **terms)).id != left


async def test_one_who_is_knocked_out_is_not_sent_back_to_his_chair(driver, monkeypatch):
    terms = {"format": "sit-and-go", "late_entry": True}
    table_id = await driver.sit("holdem", driver.ann, driver.ben, "open", **terms)
    await driver.act(driver.ann, table_id, "start")
    assert (await pair(driver, driver.ann, "holdem", 3, **terms)).id == table_id
    monkeypatch.setattr(type(driver.club.tables.games["holdem"]), "place_of", lambda *_: 3)
    assert (await pair(driver, driver.ann, "holdem", 3, **terms)).id != table_id


async def test_nobody_is_paired_with_one_who_has_gone_away(driver, monkeypatch):
    monkeypatch.setattr(matchmaking, "MINUTES_UNATTENDED", -1)
    anns = await pair(driver, driver.ann)
    by_post = await pair(driver, driver.ann, days_per_move=3)
    assert (await pair(driver, driver.ben)).id != anns.id
    assert (await pair(driver, driver.ben, days_per_move=3)).id == by_post.id

    await driver.club.lobby.inbox(driver.ann)
    await driver.club.lobby.look()
    assert (await pair(driver, driver.cy)).id == anns.id


async def test_a_mute_keeps_two_apart_and_hides_a_challenge(driver):
    await driver.club.chat.set_muted(driver.ann, driver.ben, muted=True)
    assert (await pair(driver, driver.ann)).id != (await pair(driver, driver.ben)).id
    await challenge(driver, driver.ben, driver.ann)
    assert await challenges_to(driver, driver.ann) == []


async def test_a_challenge_is_for_one_player_and_outlives_a_restart(driver_on_each_database):
    driver = driver_on_each_database
    table = await challenge(driver, driver.ann, driver.ben, command="once", length=7)
    assert (await challenge(driver, driver.ann, driver.ben, command="once", length=7)).id == table.id
    with pytest.raises(Stale, match="challenged Ben already"):
        await challenge(driver, driver.ann, driver.ben)
    with pytest.raises(Stale, match="taken"):
        await driver.club.tables.join(driver.cy, table.id, JoinRequest())
    assert (await pair(driver, driver.cy, length=7)).id != table.id

    await driver.restart()
    (posting,) = (await driver.club.lobby.inbox(driver.ben)).challenges
    assert (posting.id, posting.options, posting.people[0].player.name) == (table.id, {"length": 7}, "Ann")
    assert (await driver.club.tables.join(driver.ben, table.id, JoinRequest())).status == "playing"
    assert await challenges_to(driver, driver.ben) == []


async def test_only_the_challenged_can_decline_and_the_stake_goes_back(driver):
    table = await challenge(driver, driver.ann, driver.ben, stakes=True, stake=500)
    for other in (driver.ann, driver.cy):
        with pytest.raises(NotYours):
            await driver.club.matchmaker.decline(other, table.id)
    held = (await driver.club.chips.wallet(driver.ann)).balance
    for _ in range(2):
        await driver.club.matchmaker.decline(driver.ben, table.id)
    assert (await driver.club.tables.show(driver.ann, table.id)).ending == "declined"
    assert (await driver.club.chips.wallet(driver.ann)).balance == held + 500
    assert await challenges_to(driver, driver.ben) == []


async def test_bad_challenges_are_explained(driver):
    with pytest.raises(BadInput, match="yourself"):
        await challenge(driver, driver.ann, driver.ann)
    with pytest.raises(NotFound, match="no such player"):
        await challenge(driver, driver.ann, "nobody")
    with pytest.raises(BadInput, match="4"):
        await driver.club.matchmaker.challenge(driver.ann, Challenge("euchre", player=driver.ben))


async def test_a_quote_gives_the_buy_in(driver):
    quote = driver.club.matchmaker.quote(QuoteRequest("holdem", {"big_blind": 200}))
    assert (quote.buy_in.least, quote.buy_in.most, quote.options["betting"]) == (4000, 40_000, "no-limit")
    with pytest.raises(BadInput, match="no game called"):
        driver.club.matchmaker.quote(QuoteRequest("chess"))
