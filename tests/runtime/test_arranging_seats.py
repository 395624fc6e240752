"""One bot at a time, a change of team, and costs that are held to what was read."""

import pytest

from backroom.runtime.errors import Stale
from backroom.runtime.requests import Action, JoinRequest, Rematch

pytestmark = pytest.mark.anyio


def sitters(table):
    return [seat.bot or seat.name for seat in table.seats]


async def test_before_the_start_the_host_places_bots_and_a_player_changes_team(driver):
    ann, ben = driver.ann, driver.ben
    table_id = await driver.sit("partnership", ann, ben, "bot:weak", "open", stakes=True, stake=100)
    assert (await driver.club.tables.show(ben, table_id)).seating is None
    await driver.act(ann, table_id, "remove-bot:2")
    balance = await driver.club.chips.wallet(ben)
    await driver.act(ben, table_id, "move:2")
    assert await driver.club.chips.wallet(ben) == balance
    table = await driver.act(ann, table_id, "add-bot:1:strong")
    assert sitters(table) == ["Ann", "strong", "Ben", None]
    assert [seat.host for seat in table.seats] == [True, False, False, False]
    assert (await driver.act(ann, table_id, "add-bot:3:weak")).status == "playing"


@pytest.mark.parametrize("game", ["chouette", "holdem"])
async def test_a_bot_plays_its_game_out_and_a_friend_takes_its_chair(driver, game):
    table_id = await driver.sit(game, driver.ann, "bot:weak", "bot:weak", advice_seconds=0)
    await driver.settle()
    await driver.act(driver.ann, table_id, "remove-bot:1")
    await driver.restart()
    await driver.play(table_id, driver.ann, until=lambda table: table.seats[1].open)
    table = await driver.club.tables.join(driver.ben, table_id, JoinRequest())
    assert sitters(table) == ["Ann", "Ben", "weak"]
    if game == "chouette":
        ends = [event for event in await driver.club.tables.events(None, table_id, 0) if event["type"] == "game_ended"]
        assert "walked-out" not in [event["how"] for event in ends]


async def test_a_bot_cannot_be_removed_where_that_would_end_the_table(driver):
    table_id = await driver.sit("chouette", driver.ann, "bot:weak", "bot:weak", rounds=3)
    assert (await driver.club.tables.show(driver.ann, table_id)).seating is None


async def test_a_rematch_may_leave_the_bots_chairs_open(driver):
    old = await driver.sit("euchre", driver.ann, "bot:weak", "bot:weak", "bot:weak")
    await driver.act(driver.ann, old, "leave")
    table = await driver.club.tables.rematch(driver.ann, old, Rematch(bots=False))
    assert [seat.open for seat in table.seats] == [False, True, True, True]


async def test_leaving_a_rated_table_is_never_said_to_be_free(driver):
    players = (driver.ann, driver.ben, driver.cy)
    table_id = await driver.sit("chouette", *players, rounds=3, rated=True)
    assert "ranked last" in (await costs(driver, driver.ann, table_id))["leave"]
    table = await driver.play(table_id, *players, until=lambda table: table.view.last_game is not None)
    assert "ranked last" in {choice.id: choice.cost for choice in table.extras.choices}["leave"]


async def test_walking_out_is_refused_once_it_costs_more_than_was_read(driver):
    tables, players = driver.club.tables, (driver.ann, driver.ben)
    table_id = await driver.sit("standard", *players, length=0, beaver=True)
    await driver.play(table_id, *players, until=lambda table: table.view.board.due == "throw")
    doubler, taker = players if (await tables.show(driver.ann, table_id)).prompt else players[::-1]
    extras = (await tables.show(doubler, table_id)).extras
    assert {choice.id: choice.cost for choice in extras.choices}["leave"] == "You lose 3 points."
    await driver.act(doubler, table_id, "double")
    await driver.act(taker, table_id, "beaver")
    with pytest.raises(Stale) as refusal:
        await tables.act(doubler, table_id, Action("stale", extras.id, "leave", cost="You lose 3 points."))
    assert refusal.value.code == "terms-changed"
    table = await tables.act(doubler, table_id, Action("fresh", extras.id, "leave", cost="You lose 6 points."))
    assert min(table.result.scores) == -6


@pytest.mark.parametrize(
    ("options", "costly"),
    [
        ({}, {"close"}),
        ({"format": "sit-and-go"}, {"start", "fill", "close"}),
        ({"format": "sit-and-go", "late_entry": True}, {"fill", "close"}),
    ],
)
async def test_what_shuts_a_friend_out_of_a_waiting_table_has_a_cost(driver, options, costly):
    table_id = await driver.sit("holdem", driver.ann, driver.ben, "open", stakes=True, **options)
    choices = (await driver.club.tables.show(driver.ann, table_id)).extras.choices
    assert {each.id.partition(":")[0] for each in choices if each.cost} == costly
    assert choices[-1].cost.startswith("Everybody here loses his seat")


async def costs(driver, player, table_id):
    return {each.id: each.cost for each in (await driver.club.tables.show(player, table_id)).extras.choices}


@pytest.mark.parametrize(
    ("game", "others", "options", "told"),
    [
        ("euchre", 3, {}, "can only watch"),
        ("euchre", 3, {"private": True}, "cannot play or watch"),
        ("chouette", 2, {"rounds": 3}, "can only watch"),
    ],
)
async def test_filling_the_seats_says_what_a_late_friend_can_do(driver, game, others, options, told):
    table_id = await driver.sit(game, driver.ann, *["open"] * others, **options)
    assert told in (await costs(driver, driver.ann, table_id))["fill"]


async def test_giving_a_kept_seat_to_a_bot_has_a_cost(driver):
    old = await driver.sit("holdem", driver.ann, driver.ben, rounds=1)
    while not (table := await driver.club.tables.show(driver.ann, old)).over:
        await driver.act(driver.ann if table.prompt else driver.ben, old, "fold")
    table = await driver.club.tables.rematch(driver.ann, old, Rematch(buy_in=table.buy_in.usual))
    fill = next(each for each in table.extras.choices if each.id == "fill")
    assert fill.label == "Give the kept seat to a bot"
    assert "kept for somebody" in fill.cost


async def test_an_adjournment_says_how_long_it_may_last(driver):
    table_id = await driver.sit("standard", driver.ann, driver.ben)
    assert "up to 30 days" in (await costs(driver, driver.ann, table_id))["adjourn"]
    await driver.act(driver.ann, table_id, "adjourn")
    assert "up to 30 days" in (await costs(driver, driver.ben, table_id))["agree"]
