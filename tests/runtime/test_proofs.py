"""Real records, against the checker that docs/chance.md prints."""

import re
from itertools import pairwise
from pathlib import Path

import msgspec
import pytest

from backroom.core.errors import BadInput
from backroom.runtime.errors import Stale
from backroom.runtime.requests import NewTable

pytestmark = pytest.mark.anyio


@pytest.fixture(scope="module")
def check():
    page = (Path(__file__).parents[2] / "docs" / "chance.md").read_text()
    checker = {}
    exec(re.search(r"```python\n(.*?)```", page, re.DOTALL)[1], checker)
    return checker["check"]


async def record_of(driver, table_id, viewer=None):
    return msgspec.json.decode(msgspec.json.encode(await driver.club.tables.record(viewer, table_id)))


def of_type(record, *types):
    return [event for event in record["events"] if event["type"] in types]


async def test_the_dice_that_were_played_check_out_and_a_changed_record_does_not(driver, check):
    table_id = await driver.sit("hypergammon", driver.ann, "bot", length=0, rounds=3, cube=False)
    await driver.play(table_id, driver.ann)
    record = await record_of(driver, table_id)
    assert len({event["commitment"] for event in of_type(record, "chance_committed")}) == 3
    throws = of_type(record, "chance_drawn", "opening_thrown", "thrown")
    assert check(record) == [told["dice"] for drawn, told in pairwise(throws) if drawn["type"] == "chance_drawn"]

    for kind, field, forged in [("nonce_added", "nonce", "another"), ("secret_shown", "secret", "00" * 32)]:
        changed = await record_of(driver, table_id)
        for event in of_type(changed, kind):
            event[field] = forged
        with pytest.raises(AssertionError):
            check(changed)
    dice = of_type(record, "chance_drawn")[-1]["dice"]
    dice[0] = dice[0] % 6 + 1
    with pytest.raises(AssertionError):
        check(record)


async def test_a_secret_is_shown_when_its_round_ends_and_not_before(driver):
    table_id = await driver.sit("high-card", driver.ann, "me", open_deck=True)
    await driver.play(table_id, driver.ann, until=lambda table: table.view.hands == 1)
    sent = msgspec.json.encode(await driver.news(driver.ann, table_id, 0)).decode()
    stored = await driver.sql("SELECT secret FROM secrets ORDER BY round")
    assert [secret.hex() in sent for (secret,) in stored] == [True, False]
    with pytest.raises(Stale):
        await driver.club.tables.record(driver.ann, table_id)


@pytest.mark.parametrize("open_deck", [True, False])
async def test_the_cards_check_out_and_a_folded_card_is_opened_only_with_the_whole_deck(driver, check, open_deck):
    ann, ben = driver.ann, driver.ben
    table_id = await driver.sit("high-card", ann, ben, rounds=1, open_deck=open_deck)
    anns, bens = [(await driver.club.tables.show(player, table_id)).view.card for player in (ann, ben)]
    await driver.act(ann, table_id, "fold")
    await driver.act(ben, table_id, "bet", 1)

    record = await record_of(driver, table_id, ben)
    (deal,) = check(record)
    assert deal[:2] == [anns if open_deck else None, bens]
    assert deal.count(None) == (0 if open_deck else 51)
    assert [event["card"] for event in of_type(record, "dealt")] == [bens]
    assert [event["seq"] for event in record["events"]] == list(range(1, len(record["events"]) + 1))
    assert [set(event) for event in of_type(record, "hidden")] == [{"seq", "type"}]


async def test_a_promised_secret_proves_the_first_throw_and_serves_one_table_of_one_player(driver_on_each_database):
    driver = driver_on_each_database
    club, ann = driver.club, driver.ann

    async def first_draw(table):
        return next(event for event in await club.tables.events(None, table.id, 0) if event["type"] == "chance_drawn")

    assert not (await first_draw(await club.tables.open_table(ann, NewTable("standard", ("me", "me"), nonce="n"))))[
        "proven"
    ]

    asked = NewTable("standard", ("me", "me"), commitment=await club.tables.promise(ann), nonce="n")
    with pytest.raises(BadInput, match="commitment"):
        await club.tables.open_table(driver.ben, asked)
    table = await club.tables.open_table(ann, asked)
    assert table.chance.commitment == asked.commitment
    assert (await first_draw(table))["proven"]
    with pytest.raises(BadInput, match="commitment"):
        await club.tables.open_table(ann, asked)
