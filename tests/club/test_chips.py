"""Stakes tables and the ledger."""

import asyncio

import pytest

from backroom.club import deadlines
from backroom.club.chips import accounts
from backroom.club.errors import Stale
from backroom.club.requests import Joining, Opening, Rematch
from backroom.core.errors import BadInput
from backroom.core.stakes import NO_RAKE, Rake, RakeSchedule, read_chips
from tests.club.books import audit

pytestmark = pytest.mark.anyio

START = accounts.STARTING_GRANT
MONEY = {"stakes": True, "stake": 100, "length": 0}


async def balance(evening, player):
    await evening.database.read(audit)
    return (await evening.club.chips.wallet(player)).balance


async def open_with(evening, player, buy_in, *others, **options):
    asked = Opening("standard", ("me", *(others or ["open"])), MONEY | options, buy_in=buy_in)
    return (await evening.club.open_table(player, asked)).id


async def test_chips_go_from_loser_to_winner_less_the_rake(evening_on_each_database):
    evening = evening_on_each_database
    table_id = await evening.sit("standard", evening.ann, evening.ben, **MONEY)
    assert await balance(evening, evening.ann) == START - 2000
    await evening.act(evening.ann, table_id, "resign:3")
    await evening.restart()
    table = await evening.act(evening.ann, table_id, "leave")
    assert table.result.scores == (-300, 285)
    assert [await balance(evening, each) for each in (evening.ann, evening.ben)] == [START - 300, START + 285]
    assert (await evening.database.read(audit))["rake"] == 15
    lines = await evening.club.chips.statement(evening.ann, None)
    assert [(line.reason, line.amount, line.table) for line in lines] == [
        ("cash-out", 1700, table_id),
        ("buy-in", -2000, table_id),
        ("start", START, None),
    ]


async def test_a_free_table_touches_no_account(evening):
    table_id = await evening.sit("standard", evening.ann, evening.ben, stake=100, rounds=1)
    assert (await evening.act(evening.ann, table_id, "resign:3")).result.scores == (-300, 300)
    assert await evening.database.read(audit) == {}


async def test_a_bot_plays_with_the_houses_chips(evening):
    table_id = await evening.sit("standard", evening.ann, "bot", stakes=True, stake=1000, length=1)
    await evening.settle()
    await evening.act(evening.ann, table_id, "leave")
    assert (await evening.database.read(audit))["house"] == 950


async def test_two_tables_cannot_spend_the_same_chip(evening_on_each_database):
    evening = evening_on_each_database
    tries = [open_with(evening, evening.ann, 60_000) for _ in range(4)]
    refusals = [each for each in await asyncio.gather(*tries, return_exceptions=True) if isinstance(each, BadInput)]
    assert {str(refusal) for refusal in refusals} == {"That takes 600.00 chips, and Ann has only 400.00."}
    assert len(refusals) == 3
    assert len(await evening.club.unfinished_tables(evening.ann)) == 1
    assert await balance(evening, evening.ann) == 40_000


async def test_a_refused_buy_in_leaves_the_seat_open(evening):
    table_id = await open_with(evening, evening.ann, None, stake=1000)
    with pytest.raises(BadInput, match=r"Ben has only 1,000\.00"):
        await evening.club.join(evening.ben, table_id, Joining(buy_in=START + 1))
    with pytest.raises(BadInput, match=r"10\.00 to 10,000\.00, not 9\.99"):
        await evening.club.join(evening.ben, table_id, Joining(buy_in=999))
    assert (await evening.club.join(evening.ben, table_id, Joining(buy_in=START))).view.stacks == (20_000, START)


async def test_buy_ins_come_back_from_a_table_that_never_starts(evening):
    table_id = await evening.sit("chouette", evening.ann, evening.ben, "open", stakes=True, stake=100)
    await evening.act(evening.ben, table_id, "leave")
    assert [await balance(evening, each) for each in (evening.ann, evening.ben)] == [START - 2000, START]
    await evening.act(evening.ann, table_id, "close")
    assert await balance(evening, evening.ann) == START


async def test_an_operator_closes_a_table_at_no_cost_to_its_players(evening):
    table_id = await evening.sit("standard", evening.ann, evening.ben, **MONEY)
    await evening.database.write(evening.club.arranger.close, table_id)
    assert (await evening.club.show(None, table_id)).ending == "closed"
    assert [await balance(evening, each) for each in (evening.ann, evening.ben)] == [START, START]


async def test_an_abandoned_table_pays_out_and_going_away_saves_no_loss(evening, monkeypatch):
    monkeypatch.setattr(deadlines, "LONGEST_IDLE_SECONDS", 3)
    waiting = await open_with(evening, evening.ben, None)
    playing = await evening.sit("standard", evening.ann, "bot", stakes=True, stake=1000, length=1)
    await evening.settle()
    await evening.pass_time(2)
    assert await balance(evening, evening.ben) == START - 2000
    await evening.pass_time(1)
    assert (await evening.club.show(None, waiting)).ending == "abandoned"
    assert (await evening.club.show(None, playing)).result.scores == (0, 1)
    assert [await balance(evening, each) for each in (evening.ann, evening.ben)] == [START - 1000, START]


async def test_the_last_person_to_leave_a_chouette_of_bots_is_paid_at_once(evening):
    table_id = await evening.sit("chouette", evening.ann, "bot", "bot", "bot", stakes=True, stake=100)
    table = await evening.act(evening.ann, table_id, "leave")
    assert table.ending == "deserted"
    assert await balance(evening, evening.ann) == START + table.result.scores[0] < START


async def test_a_table_keeps_the_rake_that_it_opened_with(evening):
    options = {"stakes": True, "stake": 1000, "length": 1, "rake": {"basis_points": 0}}
    table_id = await evening.sit("standard", evening.ann, evening.ben, **options)
    await evening.database.write(accounts.set_rake_schedule, NO_RAKE)
    await evening.act(evening.ann, table_id, "leave")
    assert await balance(evening, evening.ben) == START + 950
    for player in (evening.ann, evening.ben):
        rematch = await evening.club.rematch(player, table_id, Rematch())
    await evening.act(evening.ann, rematch.id, "leave")
    assert await balance(evening, evening.ben) == START + 1950
    with pytest.raises(BadInput, match="basis_points"):
        await evening.database.write(accounts.set_rake_schedule, RakeSchedule(tables=Rake(9000)))


async def test_only_one_who_is_broke_gets_a_refill(evening):
    with pytest.raises(Stale, match="less than"):
        await evening.club.chips.refill(evening.ann)
    table_id = await evening.sit("standard", evening.ann, evening.ben, stakes=True, stake=START - 5, length=1)
    with pytest.raises(Stale, match="still have a seat"):
        await evening.club.chips.refill(evening.ann)
    await evening.act(evening.ann, table_id, "leave")
    assert (await evening.club.chips.wallet(evening.ann)).may_refill
    await evening.club.chips.refill(evening.ann)
    assert await balance(evening, evening.ann) == accounts.REFILL_TO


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
async def test_unfair_terms_are_refused(evening, game, company, options, cause):
    with pytest.raises(BadInput, match=cause):
        await evening.sit(game, evening.ann, *company, **options)


def test_amounts_are_read_as_people_write_them():
    assert [read_chips(text) for text in ("12", " 12.5", "0.05", "1,200.50")] == [1200, 1250, 5, 120_050]
    for text in ("", "-1", "1,5", "1.234", "1e3", "9" * 13):
        with pytest.raises(BadInput, match="looks like"):
            read_chips(text)
