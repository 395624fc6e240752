"""Stakes tables and the ledger."""

import asyncio

import pytest

from backroom.core.errors import BadInput
from backroom.core.stakes import NO_RAKE, Rake, RakeSchedule, read_chips
from backroom.features.chips import service as chips_service
from backroom.runtime.errors import Stale
from backroom.runtime.model import deadlines
from backroom.runtime.requests import JoinRequest, NewTable, Rematch
from tests.features.chips.books import audit

pytestmark = pytest.mark.anyio

START = chips_service.STARTING_GRANT
MONEY = {"stakes": True, "stake": 100, "length": 0}


async def balance(driver, player):
    await driver.database.read(audit)
    return (await driver.club.chips.wallet(player)).balance


async def open_with(driver, player, buy_in, *others, **options):
    asked = NewTable("standard", ("me", *(others or ["open"])), MONEY | options, buy_in=buy_in)
    return (await driver.club.tables.open_table(player, asked)).id


async def test_chips_go_from_loser_to_winner_less_the_rake(driver_on_each_database):
    driver = driver_on_each_database
    table_id = await driver.sit("standard", driver.ann, driver.ben, **MONEY)
    assert await balance(driver, driver.ann) == START - 2000
    await driver.act(driver.ann, table_id, "resign:3")
    await driver.restart()
    table = await driver.act(driver.ann, table_id, "leave")
    assert table.result.scores == (-300, 285)
    assert [await balance(driver, each) for each in (driver.ann, driver.ben)] == [START - 300, START + 285]
    assert (await driver.database.read(audit))["rake"] == 15
    lines = await driver.club.chips.statement(driver.ann, None)
    assert [(line.reason, line.amount, line.table) for line in lines] == [
        ("cash-out", 1700, table_id),
        ("buy-in", -2000, table_id),
        ("start", START, None),
    ]


async def test_a_free_table_touches_no_account(driver):
    table_id = await driver.sit("standard", driver.ann, driver.ben, stake=100, rounds=1)
    assert (await driver.act(driver.ann, table_id, "resign:3")).result.scores == (-300, 300)
    assert await driver.database.read(audit) == {}


async def test_a_bot_plays_with_the_houses_chips(driver):
    table_id = await driver.sit("standard", driver.ann, "bot", stakes=True, stake=1000, length=1)
    await driver.settle()
    await driver.act(driver.ann, table_id, "leave")
    assert (await driver.database.read(audit))["house"] == 950


async def test_two_tables_cannot_spend_the_same_chip(driver_on_each_database):
    driver = driver_on_each_database
    tries = [open_with(driver, driver.ann, 60_000) for _ in range(4)]
    refusals = [each for each in await asyncio.gather(*tries, return_exceptions=True) if isinstance(each, BadInput)]
    assert {str(refusal) for refusal in refusals} == {"That takes 600.00 chips, and Ann has only 400.00."}
    assert len(refusals) == 3
    assert len(await driver.club.tables.unfinished_tables(driver.ann)) == 1
    assert await balance(driver, driver.ann) == 40_000


async def test_a_refused_buy_in_leaves_the_seat_open(driver):
    table_id = await open_with(driver, driver.ann, None, stake=1000)
    with pytest.raises(BadInput, match=r"Ben has only 1,000\.00"):
        await driver.club.tables.join(driver.ben, table_id, JoinRequest(buy_in=START + 1))
    with pytest.raises(BadInput, match=r"10\.00 to 10,000\.00, not 9\.99"):
        await driver.club.tables.join(driver.ben, table_id, JoinRequest(buy_in=999))
    assert (await driver.club.tables.join(driver.ben, table_id, JoinRequest(buy_in=START))).view.stacks == (
        20_000,
        START,
    )


async def test_buy_ins_come_back_from_a_table_that_never_starts(driver):
    table_id = await driver.sit("chouette", driver.ann, driver.ben, "open", stakes=True, stake=100)
    await driver.act(driver.ben, table_id, "leave")
    assert [await balance(driver, each) for each in (driver.ann, driver.ben)] == [START - 2000, START]
    await driver.act(driver.ann, table_id, "close")
    assert await balance(driver, driver.ann) == START


async def test_an_operator_closes_a_table_at_no_cost_to_its_players(driver):
    table_id = await driver.sit("standard", driver.ann, driver.ben, **MONEY)
    await driver.database.write(driver.club.table_admin.close, table_id)
    assert (await driver.club.tables.show(None, table_id)).ending == "closed"
    assert [await balance(driver, each) for each in (driver.ann, driver.ben)] == [START, START]


async def test_an_abandoned_table_pays_out_and_going_away_saves_no_loss(driver, monkeypatch):
    monkeypatch.setattr(deadlines, "LONGEST_IDLE_SECONDS", 3)
    waiting = await open_with(driver, driver.ben, None)
    playing = await driver.sit("standard", driver.ann, "bot", stakes=True, stake=1000, length=1)
    await driver.settle()
    await driver.pass_time(2)
    assert await balance(driver, driver.ben) == START - 2000
    await driver.pass_time(1)
    assert (await driver.club.tables.show(None, waiting)).ending == "abandoned"
    assert (await driver.club.tables.show(None, playing)).result.scores == (0, 1)
    assert [await balance(driver, each) for each in (driver.ann, driver.ben)] == [START - 1000, START]


async def test_the_last_person_to_leave_a_chouette_of_bots_is_paid_at_once(driver):
    table_id = await driver.sit("chouette", driver.ann, "bot", "bot", "bot", stakes=True, stake=100)
    table = await driver.act(driver.ann, table_id, "leave")
    assert table.ending == "deserted"
    assert await balance(driver, driver.ann) == START + table.result.scores[0] < START


async def test_a_table_keeps_the_rake_that_it_opened_with(driver):
    options = {"stakes": True, "stake": 1000, "length": 1, "rake": {"basis_points": 0}}
    table_id = await driver.sit("standard", driver.ann, driver.ben, **options)
    await driver.database.write(chips_service.set_rake_schedule, NO_RAKE)
    await driver.act(driver.ann, table_id, "leave")
    assert await balance(driver, driver.ben) == START + 950
    for player in (driver.ann, driver.ben):
        rematch = await driver.club.tables.rematch(player, table_id, Rematch())
    await driver.act(driver.ann, rematch.id, "leave")
    assert await balance(driver, driver.ben) == START + 1950
    with pytest.raises(BadInput, match="basis_points"):
        await driver.database.write(chips_service.set_rake_schedule, RakeSchedule(tables=Rake(9000)))


async def test_only_one_who_is_broke_gets_a_refill(driver):
    with pytest.raises(Stale, match="less than"):
        await driver.club.chips.refill(driver.ann)
    table_id = await driver.sit("standard", driver.ann, driver.ben, stakes=True, stake=START - 5, length=1)
    with pytest.raises(Stale, match="still have a seat"):
        await driver.club.chips.refill(driver.ann)
    await driver.act(driver.ann, table_id, "leave")
    assert (await driver.club.chips.wallet(driver.ann)).may_refill
    await driver.club.chips.refill(driver.ann)
    assert await balance(driver, driver.ann) == chips_service.REFILL_TO


@pytest.mark.parametrize(
    ("game", "company", "options", "cause"),
    [
        ("euchre", ["bot"] * 3, {"stakes": True}, "not played for stakes"),
        ("standard", ["bot"], {"stakes": True}, "needs the option stake"),
        ("standard", ["bot"], MONEY | {"position": "6 | 6"}, "set-up position"),
        ("standard", ["open"], {"rated": True, "position": "6 | 6"}, "set-up position"),
        ("standard", ["me"], MONEY, "one seat"),
    ],
)
async def test_unfair_terms_are_refused(driver, game, company, options, cause):
    with pytest.raises(BadInput, match=cause):
        await driver.sit(game, driver.ann, *company, **options)


def test_amounts_are_read_as_people_write_them():
    assert [read_chips(text) for text in ("12", " 12.5", "0.05", "1,200.50")] == [1200, 1250, 5, 120_050]
    for text in ("", "-1", "1,5", "1.234", "1e3", "9" * 13):
        with pytest.raises(BadInput, match="looks like"):
            read_chips(text)


async def test_a_statement_names_a_rebuy(driver):
    players = (driver.ann, driver.ben)
    table_id = await driver.sit("holdem", *players, format="sit-and-go", stakes=True, rebuys=1, starting_stack=1)
    table = await driver.play(table_id, *players, until=lambda table: table.view.deal.outcome and not min_stack(table))
    [broke] = [players[each.participant] for each in table.view.players if not each.stack]
    await driver.act(broke, table_id, "rebuy", 1000)
    assert (await driver.club.chips.statement(broke, None))[0].reason == "rebuy"


def min_stack(table):
    return min(each.stack for each in table.view.players)
