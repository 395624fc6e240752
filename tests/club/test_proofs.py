"""Real records, against the checker that docs/chance.md prints."""

import re
from itertools import pairwise
from pathlib import Path

import msgspec
import pytest

from backroom.club.errors import Stale
from backroom.club.requests import Opening
from backroom.core.errors import BadInput

pytestmark = pytest.mark.anyio


@pytest.fixture(scope="module")
def check():
    page = (Path(__file__).parents[2] / "docs" / "chance.md").read_text()
    checker = {}
    exec(re.search(r"```python\n(.*?)```", page, re.DOTALL)[1], checker)
    return checker["check"]


async def record_of(evening, table_id, viewer=None):
    return msgspec.json.decode(msgspec.json.encode(await evening.club.record(viewer, table_id)))


def of_type(record, *types):
    return [event for event in record["events"] if event["type"] in types]


async def test_the_dice_that_were_played_check_out_and_a_changed_record_does_not(evening, check):
    table_id = await evening.sit("hypergammon", evening.ann, "bot", length=0, rounds=3, cube=False)
    await evening.play(table_id, evening.ann)
    record = await record_of(evening, table_id)
    assert len({event["commitment"] for event in of_type(record, "chance_committed")}) == 3
    throws = of_type(record, "chance_drawn", "opening_thrown", "thrown")
    assert check(record) == [told["dice"] for drawn, told in pairwise(throws) if drawn["type"] == "chance_drawn"]

    for kind, field, forged in [("nonce_added", "nonce", "another"), ("secret_shown", "secret", "00" * 32)]:
        changed = await record_of(evening, table_id)
        for event in of_type(changed, kind):
            event[field] = forged
        with pytest.raises(AssertionError):
            check(changed)
    dice = of_type(record, "chance_drawn")[-1]["dice"]
    dice[0] = dice[0] % 6 + 1
    with pytest.raises(AssertionError):
        check(record)


async def test_a_secret_is_shown_when_its_round_ends_and_not_before(evening):
    table_id = await evening.sit("high-card", evening.ann, "me", open_deck=True)
    await evening.play(table_id, evening.ann, until=lambda table: table.view.hands == 1)
    sent = msgspec.json.encode(await evening.club.news(evening.ann, table_id, 0, 0)).decode()
    stored = await evening.sql("SELECT secret FROM secrets ORDER BY round")
    assert [secret.hex() in sent for (secret,) in stored] == [True, False]
    with pytest.raises(Stale):
        await evening.club.record(evening.ann, table_id)


@pytest.mark.parametrize("open_deck", [True, False])
async def test_the_cards_check_out_and_a_folded_card_is_opened_only_with_the_whole_deck(evening, check, open_deck):
    ann, ben = evening.ann, evening.ben
    table_id = await evening.sit("high-card", ann, ben, rounds=1, open_deck=open_deck)
    anns, bens = [(await evening.club.show(player, table_id)).view.card for player in (ann, ben)]
    await evening.act(ann, table_id, "fold")
    await evening.act(ben, table_id, "bet", 1)

    record = await record_of(evening, table_id, ben)
    (deal,) = check(record)
    assert deal[:2] == [anns if open_deck else None, bens]
    assert deal.count(None) == (0 if open_deck else 51)
    assert [event["card"] for event in of_type(record, "dealt")] == [bens]
    assert [event["seq"] for event in record["events"]] == list(range(1, len(record["events"]) + 1))
    assert [set(event) for event in of_type(record, "hidden")] == [{"seq", "type"}]


async def test_a_promised_secret_proves_the_first_throw_and_serves_one_table_of_one_player(evening_on_each_database):
    evening = evening_on_each_database
    club, ann = evening.club, evening.ann

    async def first_draw(table):
        return next(event for event in await club.events(None, table.id, 0) if event["type"] == "chance_drawn")

    assert not (await first_draw(await club.open_table(ann, Opening("standard", ("me", "me"), nonce="n"))))["proven"]

    asked = Opening("standard", ("me", "me"), commitment=await club.promise(ann), nonce="n")
    with pytest.raises(BadInput, match="commitment"):
        await club.open_table(evening.ben, asked)
    table = await club.open_table(ann, asked)
    assert table.chance.commitment == asked.commitment
    assert (await first_draw(table))["proven"]
    with pytest.raises(BadInput, match="commitment"):
        await club.open_table(ann, asked)
