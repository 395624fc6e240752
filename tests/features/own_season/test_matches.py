"""Bringing many matches, and the list of them."""

import asyncio
import io
import json
import zipfile
from functools import partial

import pytest

from backroom.core.errors import BadInput
from backroom.features.own_season import service
from backroom.features.reviews import intake, jobs
from backroom.store.schema import metadata
from backroom.study.backgammon.formats.files import read_match, write_match
from tests.features.study_room import bring, review_all, reviewer_of, transcript
from tests.people import PASSWORD
from tests.study.backgammon.matches import SHORT_GAME, random_match
from tests.study.backgammon.samples import COMMENTED, TRANSCRIPT

pytestmark = [pytest.mark.anyio, pytest.mark.usefixtures("quick_jobs")]


async def opponents(ann, query=""):
    return [line["players"][1] for line in (await ann.ask("GET", f"/me/matches?{query}"))["matches"]]


async def test_a_zip_is_taken_in_file_by_file_and_a_bad_file_stops_nothing(local_room):
    ann, packed = await local_room.guest("Ann"), io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr("a.mat", TRANSCRIPT)
        archive.writestr("b.mat", TRANSCRIPT.replace("65:", "75:"))
        archive.writestr("c.sgf", write_match(read_match(TRANSCRIPT.encode()), ".sgf"))
        archive.writestr("d.png", "a picture")
        archive.writestr("e/f.txt", transcript("Cy"))
    steps = list(map(json.loads, (await ann.post("/api/me/matches/zip", content=packed.getvalue())).text.splitlines()))
    assert [(step["done"], step["match"] and step["match"]["is_new"]) for step in steps] == list(
        enumerate([True, None, False, None, True], 1)
    )
    assert [step["problem"][:7] for step in steps if step["problem"]] == ["Line 8:"]
    assert sorted(await opponents(ann)) == ["Bob", "Cy"]
    assert (await ann.post("/api/me/matches/zip", content=packed.getvalue()[:-30])).status_code == 422


async def test_the_list_is_paged_searched_and_private(local_room_on_each_database, monkeypatch):
    monkeypatch.setattr(service, "MATCHES_ON_A_PAGE", 2)
    room = local_room_on_each_database
    ann, ben = await room.guest("Ann"), await room.guest("Ben")
    ids = [await bring(ann, transcript(name, f"2031.0{n}.01")) for n, name in enumerate(("Иван", "Cy", "Di"), 1)]
    assert (await ann.ask("GET", "/me/matches"))["standing"]["waiting"] == 3
    await review_all(room)
    await ann.ask("PUT", f"/reviews/{ids[1]}/notes", text="I was tired", tags=["Late Night"])

    assert [await opponents(ann, f"page={page}") for page in (1, 2, 3)] == [["Di", "Cy"], ["Иван"], []]
    for text, found in (("иВАН", ["Иван"]), ("TIRED club", ["Cy"]), ("late night", ["Cy"]), ("%", [])):
        assert await opponents(ann, f"text={text.replace('%', '%25')}") == found
    [line, *_] = (await ann.ask("GET", "/me/matches"))["matches"]
    assert line["pr"] == (await ben.ask("GET", f"/reviews/{ids[2]}"))["players"][0]["pr"]
    assert (await opponents(ben), (await ben.ask("GET", f"/reviews/{ids[1]}/me"))["notes"]) == ([], [])
    await ben.refused(404, "DELETE", f"/reviews/{ids[0]}/me")

    await ben.ask("PUT", f"/reviews/{ids[1]}/me", played_as=[1])
    for review in ids[:2]:
        await ann.ask("DELETE", f"/reviews/{review}/me")
    assert await opponents(ann) == ["Di"]
    assert [(await ben.get(f"/api/reviews/{review}")).status_code for review in ids] == [404, 200, 200]
    assert await room.sql("SELECT * FROM review_notes") == []


async def test_his_names_apply_to_old_and_new_matches_but_not_where_he_has_said_otherwise(local_room):
    ann = await local_room.guest("Ann")
    first, second = [await bring(ann, transcript(opponent, me="A. Lee")) for opponent in ("Bob", "Cy")]
    await review_all(local_room)
    await ann.ask("PUT", f"/reviews/{second}/me", played_as=[1])
    standing = (await ann.ask("GET", "/me/season"))["standing"]
    assert (standing["unclaimed"], standing["likely_names"]) == (1, [["A. Lee", 1], ["Bob", 1]])
    lines = (await ann.ask("GET", "/me/matches"))["matches"]
    assert {line["id"]: line["unclaimed"] for line in lines} == {first: True, second: False}

    await ann.ask("PUT", "/me/names", names=["a.  LEE"])
    third = await bring(ann, transcript("Di", me="A. Lee"))
    assert [(await ann.ask("GET", f"/reviews/{each}"))["played_as"] for each in (first, second, third)] == [
        [0],
        [1],
        [0],
    ]
    await ann.ask("PUT", "/me/names", names=[])
    assert (await ann.ask("GET", "/me/season"))["report"]["matches"] == 1


async def test_a_files_comments_become_his_own_notes_and_go_only_into_his_downloads(local_room):
    ann, ben = await local_room.guest("Ann"), await local_room.guest("Ben")
    review = await bring(ann, COMMENTED)
    await review_all(local_room)
    await ann.ask("PUT", f"/reviews/{review}/notes", at=[0, 2], text="Run]\\", tags=["#Opening", "opening"])
    notes = (await ann.ask("GET", f"/reviews/{review}/me"))["notes"]
    assert notes == [
        {"at": None, "text": "The final", "tags": []},
        {"at": [0, 0], "text": "Make the point [really]", "tags": []},
        {"at": [0, 2], "text": "Run]\\", "tags": ["opening"]},
    ]
    for path in ("", "/games/0", "/match.sgf", "/match.json"):
        assert "really" not in (await ben.get(f"/api/reviews/{review}{path}")).text

    downloaded = (await ann.get(f"/api/reviews/{review}/match.sgf")).text
    assert await bring(ann, downloaded) == review
    for reader, match in ((ann, review), (ben, await bring(ben, downloaded))):
        assert (await reader.ask("GET", f"/reviews/{match}/me"))["notes"] == notes
    await ann.refused(422, "PUT", f"/reviews/{review}/notes", at=[0, 99], text="Nowhere")


async def test_his_finished_tables_join_his_list_once(local_room):
    ann, ben = await local_room.guest("Ann"), await local_room.guest("Ben")
    table = (await ann.open_table(length=1, position=SHORT_GAME))["id"]
    seen = await ben.ask("POST", f"/tables/{table}/join")
    await ann.ask("POST", "/me/matches/tables")
    assert await opponents(ann) == []
    await ben.ask("POST", f"/tables/{table}/actions", command="c", prompt=seen["extras"]["id"], choice="leave")
    assert await ann.ask("POST", "/me/matches/tables") == {"left": 0}
    await review_all(local_room)
    [line] = (await ann.ask("GET", "/me/matches"))["matches"]
    assert (line["table"], line["result"], (await ann.ask("GET", "/me/season"))["report"]["won"]) == (table, "won", 1)

    await ann.ask("DELETE", f"/reviews/{line['id']}/me")
    for player in (ben, ann):
        await player.ask("POST", "/me/matches/tables")
    assert [len(await opponents(player)) for player in (ann, ben)] == [0, 1]


async def test_players_take_turns_within_a_game_and_the_match_that_he_opens_goes_first(local_room, monkeypatch):
    monkeypatch.setattr(jobs, "_TURN_SECONDS", -1)  # so a turn is one action
    ann, ben = await local_room.guest("Ann"), await local_room.guest("Ben")
    long = await bring(ann, write_match(random_match(seed=1, rounds=1, doubling=0), ".mat"))
    opened, short = await bring(ann, TRANSCRIPT), await bring(ben, TRANSCRIPT)
    actions = sum(len(game.actions) for game in read_match(TRANSCRIPT.encode()).games)
    reviewer = reviewer_of(local_room)

    async def progress_after(turns):
        for _ in range(turns):
            await reviewer.take_a_turn()
        return [(await ann.ask("GET", f"/reviews/{each}"))["progress"] for each in (long, opened, short)]

    assert await progress_after(2 * actions) == [0, 0, 1]
    await ann.ask("GET", f"/reviews/{opened}/me")
    assert await progress_after(actions) == [0, 1, 1]


async def test_a_full_queue_refuses_new_matches_but_knows_the_old(local_room, monkeypatch):
    monkeypatch.setattr(intake, "LONGEST_OWN_QUEUE", 2)
    ann, ben = await local_room.guest("Ann"), await local_room.guest("Ben")
    assert await bring(ann) == await bring(ann) != await bring(ben)
    assert (await ann.post("/api/me/matches", content=transcript("Cy"))).status_code == 429


async def test_his_study_is_in_his_export_and_goes_with_his_account(local_room_on_each_database):
    room = local_room_on_each_database
    ann = await room.member("Ann")
    review = await bring(ann)
    await review_all(room)
    await ann.ask("PUT", "/me/names", names=["a secret alias"])
    await ann.ask("PUT", f"/reviews/{review}/notes", text="a secret note")
    await ann.ask("POST", "/learn/decks", name="a secret deck", search={"task": "cube"})
    study = (await ann.get("/api/account/export")).json()["study"]
    assert (study["names"], study["reviews"][0]["notes"][0]["text"]) == (["a secret alias"], "a secret note")
    assert study["season"] == (await ann.ask("GET", "/me/season"))["report"]
    deck = study["decks"][1]
    assert (deck["name"], deck["search"]) == ("a secret deck", {"task": "cube"})
    assert set() < set(deck["cards"]) <= {card["id"] for card in study["cards"]}

    await ann.ask("DELETE", "/account", password=PASSWORD)
    tables = [name for name in metadata.tables if name.startswith(("review", "deck", "cards", "own_"))]
    assert [name for name in tables if await room.sql(f"SELECT * FROM {name}")] == []


@pytest.mark.parametrize("slower", ["review", "deletion"])
async def test_a_review_that_is_made_as_a_player_is_deleted_does_not_keep_his_name(local_room, monkeypatch, slower):
    ann, ben = await local_room.guest("Annabel"), await local_room.guest("Ben")
    table = (await ann.open_table(length=1, position=SHORT_GAME))["id"]
    seen = await ben.ask("POST", f"/tables/{table}/join")
    await ben.ask("POST", f"/tables/{table}/actions", command="c", prompt=seen["extras"]["id"], choice="leave")
    requests = [partial(ben.ask, "POST", f"/tables/{table}/review"), partial(ann.ask, "DELETE", "/account")]
    slow, quick = requests if slower == "review" else requests[::-1]
    write = local_room.database.write

    async def write_after_the_other(*arguments):
        monkeypatch.setattr(local_room.database, "write", write)
        await quick()
        return await write(*arguments)

    monkeypatch.setattr(local_room.database, "write", write_after_the_other)
    await slow()
    [(outline,)] = await local_room.sql("SELECT outline FROM reviews")
    assert json.loads(outline)["players"] == ["Deleted player", "Ben"]
    assert await local_room.sql("SELECT player_id FROM review_readers") == [(ben.id,)]


async def test_a_game_that_the_engine_refuses_is_left_unjudged_and_stops_nothing(local_room, monkeypatch):
    def refuse(*_):
        raise BadInput("No such position.")

    ann = await local_room.guest("Ann")
    review = await bring(ann)
    monkeypatch.setattr(jobs, "judge_some", refuse)
    await review_all(local_room)
    assert (await ann.ask("GET", f"/reviews/{review}"))["progress"] == 1


async def test_only_so_much_may_be_on_its_way_from_an_address_at_once(local_room):
    ann, is_arriving, may_end = await local_room.guest("Ann"), asyncio.Semaphore(0), asyncio.Event()

    async def slowly():
        is_arriving.release()
        await may_end.wait()
        yield b"no archive"

    zips = [asyncio.ensure_future(ann.post("/api/me/matches/zip", content=slowly())) for _ in range(2)]
    for _ in zips:
        await is_arriving.acquire()
    refused = await ann.post("/api/me/matches", content=TRANSCRIPT)
    may_end.set()
    assert [each.status_code for each in (refused, *await asyncio.gather(*zips))] == [429, 422, 422]
    await bring(ann)
