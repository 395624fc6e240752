import time

import pytest

from backroom.features.learn import drill, repository
from tests.features.study_room import bring, review_all, transcript

pytestmark = [pytest.mark.anyio, pytest.mark.usefixtures("quick_jobs")]

DAY = 86_400


async def test_a_card_comes_back_at_longer_and_longer_intervals_and_soon_after_a_slip(
    local_room_on_each_database, monkeypatch
):
    room, clock = local_room_on_each_database, [time.time()]
    monkeypatch.setattr(drill, "wall_time", lambda: round(1000 * clock[0]))
    ann = await room.guest("Ann")
    await bring(ann)
    await review_all(room)
    deck = f"/learn/decks/{(await ann.ask('POST', '/learn/decks', name='3-1', search={'dice': '31'}))['id']}"

    async def wait_after(play):
        card = (await ann.ask("GET", deck))["next"]
        verdict = await ann.ask("POST", f"/learn/cards/{card['id']}", answer=play)
        assert ((await ann.ask("GET", deck))["next"] is None) == verdict["right"]
        wait, clock[0] = verdict["due"] - clock[0], verdict["due"] + 1
        return wait

    waits = [await wait_after("8/5 6/5") for _ in range(3)]
    assert 0.9 * DAY < waits[0] < waits[1] < waits[2]
    assert await wait_after("6/2") < 600
    assert await wait_after("8/5 6/5") < waits[2]


async def test_a_deck_follows_its_search_and_shares_each_cards_schedule(local_room, monkeypatch):
    monkeypatch.setattr(repository, "MOST_UNANSWERED", 2)
    ann, ben = await local_room.guest("Ann"), await local_room.guest("Ben")
    wanted = {"name": "Plays", "search": {"task": "play"}}
    deck = await ann.ask("POST", "/learn/decks", **wanted)
    assert (deck["waiting"], await ann.ask("POST", "/learn/decks", **wanted)) == (0, deck)

    async def counts():
        return [(each["waiting"], each["learned"]) for each in await ann.ask("GET", "/learn/decks")]

    reviews = [await bring(ann), await bring(ann, transcript("Cy"))]
    await review_all(local_room)
    await ann.ask("POST", "/learn/decks", name="3-1", search={"dice": "31"})
    assert (await counts())[2] == (1, 0)  # the same decision, made twice
    card = (await ann.ask("GET", f"/learn/decks/{(await ann.ask('GET', '/learn/decks'))[2]['id']}"))["next"]["id"]
    await ben.refused(404, "POST", f"/learn/cards/{card}", answer="8/5 6/5")
    await ben.refused(404, "GET", f"/learn/decks/{deck['id']}")
    await ann.ask("POST", f"/learn/cards/{card}", answer="8/5 6/5")
    assert (await counts())[1:] == [(2, 1), (0, 1)]

    for review in reviews:
        await ann.ask("DELETE", f"/reviews/{review}/me")
    assert (await counts())[1:] == [(0, 1), (0, 1)]
    await ann.ask("DELETE", f"/learn/decks/{deck['id']}")
    await ann.refused(422, "DELETE", "/learn/decks/blunders")
    assert (len(await counts()), len(await local_room.sql("SELECT * FROM cards"))) == (2, 1)
