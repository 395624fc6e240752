"""The season and the search in the room, and deeper looks that correct them."""

from urllib.parse import urlencode

import pytest

from tests.features.study_room import bring, review_all, transcript

pytestmark = [pytest.mark.anyio, pytest.mark.usefixtures("quick_jobs")]

START = "24x2 13x5 8x3 6x5 | 24x2 13x5 8x3 6x5"


async def search(browser, **query):
    return await browser.ask("GET", f"/me/decisions?{urlencode(query)}")


async def test_every_figure_opens_its_positions_and_nobody_elses(local_room_on_each_database):
    room = local_room_on_each_database
    ann, bob = await room.guest("Ann"), await room.guest("Bob")
    reviews = [await bring(ann, transcript(*match)) for match in (("Bob", "2031.05.04"), ("null", ""))]
    await bring(bob)
    await review_all(room)
    report = (await ann.ask("GET", "/me/season"))["report"]
    singly = [(await bob.ask("GET", f"/reviews/{each}"))["players"][0] for each in reviews]
    assert report["decisions"] == sum(each["decisions"] for each in singly)
    assert report["pr"] == pytest.approx(singly[0]["pr"], abs=0.01)
    for cut in ("by_month", "by_kind", "by_opponent", "cube_errors"):
        for figure in report[cut]:
            found = await search(ann, **figure["search"])
            assert (found["count"], found["loss"]) == (figure["decisions"], figure["loss"]), figure
    assert (await ann.ask("GET", "/me/season?since=2031-01-01"))["report"]["matches"] == 1
    assert {each["address"]["match"] for each in (await search(bob))["positions"]}.isdisjoint(reviews)


async def test_a_match_with_both_sides_his_is_counted_apart(local_room):
    ann = await local_room.guest("Ann")
    review = await bring(ann)
    await review_all(local_room)
    assert (await ann.ask("GET", "/me/season"))["report"]["against_self"] == 0
    await ann.ask("PUT", f"/reviews/{review}/me", played_as=[0, 1])
    report = (await ann.ask("GET", "/me/season"))["report"]
    assert [report[count] for count in ("matches", "won", "lost", "against_self")] == [1, 0, 0, 1]


async def test_tags_notes_and_likeness_find_a_decision(local_room):
    ann = await local_room.guest("Ann")
    first, second = await bring(ann), await bring(ann, transcript("Cy"))
    await review_all(local_room)
    await ann.ask("PUT", f"/reviews/{first}/notes", at=[0, 0], text="Always make it", tags=["Again"])
    [found] = (await search(ann, tag="AGAIN"))["positions"]
    assert (found["made"], found["best"], found["note"]) == ("24/23 6/3", "8/5 6/5", "Always make it")
    for words in ("always make", "bob always"):
        assert (await search(ann, text=words))["positions"] == [found]
    await ann.ask("PUT", f"/reviews/{second}/notes", tags=["again"])
    assert (await search(ann, tag="again"))["count"] == 1 + (await search(ann, match=second))["count"]

    alike = (await search(ann, like=START))["positions"]
    assert [each["distance"] for each in alike] == sorted(each["distance"] for each in alike)
    assert [each["diagram"]["position"] for each in alike if each["distance"] == 0] == [START] * 2
    for bad in ({"like": "25 | 1"}, {"kind": "chess"}, {"idea": "x"}, {"loss_from": "nan"}, {"sort": "x"}):
        await ann.refused(422, "GET", f"/me/decisions?{urlencode(bad)}")

    ben = await local_room.guest("Ben")
    await ben.ask("POST", f"/tables/{(await ann.open_table(length=1))['id']}/join")
    await ann.refused(403, "GET", f"/me/decisions?{urlencode({'like': START})}")


async def test_a_deeper_search_and_a_rollout_are_kept_and_correct_the_figures(local_room):
    ann, ben = await local_room.guest("Ann"), await local_room.guest("Ben")
    review = await bring(ann)
    await review_all(local_room)
    path = f"/reviews/{review}/games/0/actions/0/analysis"

    async def kept():
        found = (await ben.ask("GET", f"/reviews/{review}/games/0"))["judgements"][0]
        [sought] = (await search(ann, dice="31"))["positions"]
        pr = (await ben.ask("GET", f"/reviews/{review}"))["players"][0]["pr"]
        assert sought["loss"] == found["loss"]
        assert (await ann.ask("GET", "/me/season"))["report"]["pr"] == pytest.approx(pr, abs=0.01)
        return found

    first = await kept()
    await ann.ask("POST", path, plies=2)
    searched = await kept()
    assert (searched["plies"], searched["loss"] != first["loss"]) == (2, True)
    await ann.ask("POST", path, plies=1)
    assert await kept() == searched

    assert (await ann.ask("POST", path, trials=72, truncate=2))["trials"] == 72
    assert (await kept())["loss"] == searched["loss"]
    best, *others = (await ann.ask("POST", path, trials=72, truncate=2))["analysis"]["candidates"]
    [made] = [each for each in others if each["play"] == "24/23 6/3"]
    rolled = await kept()
    assert (rolled["trials"], rolled["loss"]) == (144, pytest.approx(best["equity"] - made["equity"], abs=1e-4))
    await ann.ask("POST", path, plies=2)
    assert await kept() == rolled

    await ben.ask("PUT", f"/reviews/{review}/me", played_as=[1])
    await ben.refused(403, "POST", path, plies=3)
    await ann.refused(422, "POST", path.replace("actions/0", "actions/99"), plies=3)
