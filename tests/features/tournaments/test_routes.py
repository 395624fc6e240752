"""Tournaments, leaderboards and profiles over HTTP."""

import json
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from websockets.sync.client import connect

from tests.people import make_member
from tests.server.client import Client


@pytest.fixture(scope="module")
def director(room):
    with Client(room) as client:
        client.headers["authorization"] = f"Bearer {make_member(room.db, f'Director {uuid.uuid4().hex[:8]}')[1]}"
        yield client


def announce(director, **plan):
    return "/api/tournaments/" + director.ask("POST", "/api/tournaments", title="Cup", game="standard", **plan)["id"]


@pytest.mark.parametrize(
    ("plan", "cause"),
    [
        ({"game": "holdem"}, "two sides"),
        ({"title": " "}, "title cannot be empty"),
        ({"title": "a\x00"}, "control characters"),
        ({"lengths": []}, "lengths"),
        ({"lengths": [5, 27]}, "<= 25"),
        ({"game": "tavli", "final_length": 9}, "Tavli"),
        ({"options": {"private": True}}, "'private'"),
        ({"options": {"speed": 3}}, "speed"),
        ({"rated": True, "options": {"position": "6 | 6"}}, "position"),
        ({"rated": True, "on_boards": True}, "operator"),
        ({"starts_at": 5}, "passed"),
        ({"format": "social"}, "two pairs"),
        ({"game": "euchre", "options": {"deals": 4}}, "'deals'"),
        ({"consolation": False, "last_chance": True}, "follows the consolation"),
    ],
)
def test_a_plan_that_cannot_be_played_is_refused_with_its_cause(director, plan, cause):
    refusal = director.post("/api/tournaments", json={"title": "Cup", "game": "standard", **plan})
    assert refusal.status_code == 422
    assert cause in refusal.json()["detail"]


def test_a_wait_for_news_ends_when_somebody_signs_up(director, ann, nobody):
    path = announce(director)
    with ThreadPoolExecutor(1) as thread:
        news = thread.submit(nobody.ask, "GET", f"{path}?after={nobody.ask('GET', path)['version']}")
        assert ann.ask("PUT", f"{path}/entry")["you"] == ann.ask("PUT", f"{path}/entry")["you"] == 1
        assert [each["players"][0]["name"] for each in news.result()["entrants"]] == ["Ann"]
    assert ann.ask("DELETE", f"{path}/entry")["entrants"] == []


def test_a_director_is_offered_the_names_that_he_can_enter(director, room):
    path, mark = announce(director), uuid.uuid4().hex[:8]
    director.ask("POST", f"{path}/entrants", names=[f"Annika {mark}"])
    with closing(Client(room, f"Regular {mark}")) as regular, closing(Client(room, f"Passer-by {mark}")):
        regular.ask("PUT", f"{announce(director)}/entry")
    offered = {each["name"] for each in director.ask("GET", f"{path}/suggestions?name={mark.upper()}")}
    assert offered == {f"Annika {mark}", f"Regular {mark}"}


def test_a_director_runs_a_league_and_nobody_else_can(director, ann, ben, nobody):
    path = announce(director, format="league", lengths=[3])
    ann.ask("PUT", f"{path}/entry")
    assert director.post(f"{path}/start").status_code == 409
    ben.ask("PUT", f"{path}/entry")
    plan = director.ask("GET", path)["plan"]
    assert director.put(f"{path}/plan", json=plan | {"rated": True}).status_code == 422
    director.ask("PUT", f"{path}/plan", **plan | {"lengths": [9]})
    assert director.ask("POST", f"{path}/start")["rounds"][0]["length"] == 9
    assert director.put(f"{path}/plan", json=plan).status_code == 409
    result = f"{path}/matches/main-1-1/result"
    assert [each.put(result, json={"winner": 9}).status_code for each in (nobody, ann, director)] == [401, 403, 422]
    assert director.put(f"{path}/matches/main-9-9/result", json={"winner": 1}).status_code == 404
    assert director.delete(f"{path}/entrants/{10**30}").status_code == 404
    assert director.ask("PUT", result, winner=2, loser_score=1)["winners"] == [2]
    renamed = director.ask("PUT", f"{path}/plan", **plan | {"lengths": [9], "title": " Plate "})
    assert (renamed["plan"]["title"], [each["place"] for each in renamed["entrants"]]) == ("Plate", [2, 1])
    assert director.post(f"{path}/matches/main-1-1/time", json={"seconds": 60}).status_code == 409
    assert path.endswith(ben.ask("GET", f"/api/players/{ben.ask('GET', '/api/me')['id']}/tournaments")[0]["id"])


@pytest.mark.parametrize(
    ("path", "status"),
    [
        ("/tournaments/%00", 404),
        ("/players/%00", 404),
        ("/leaderboards/chess", 404),
        ("/leaderboards/standard?skip=-1", 422),
        ("/leaderboards/standard?skip=5000", 200),
        ("/leaderboards", 200),
        ("/tournaments", 200),
    ],
)
def test_pages_and_routes_answer_alike(nobody, path, status):
    assert (nobody.get(path).status_code, nobody.get(f"/api{path}").status_code) == (status, status)


def changed(before, changes):
    if isinstance(changes, list):
        return changes[0]
    parts = dict(before) if isinstance(before, dict) else {str(index): each for index, each in enumerate(before)}
    parts |= {key: changed(parts.get(key), within) for key, within in changes.items()}
    return parts if isinstance(before, dict) else list(parts.values())


def test_a_stream_sends_the_whole_and_then_only_what_has_changed(director, room):
    path = announce(director, format="swiss", on_boards=True, rounds=5)
    for number in range(4):
        director.ask("POST", f"{path}/entrants", names=[f"Streamed {number} {uuid.uuid4().hex[:8]}"])
    plan, followed = director.ask("POST", f"{path}/start")["plan"], {}
    headers = {"authorization": director.headers["authorization"]}
    with connect(f"{room.url.replace('http', 'ws')}{path}/stream", additional_headers=headers, proxy=None) as socket:

        def follow(expected):
            text = socket.recv(20)
            message = json.loads(text)
            followed["whole"] = changed(followed.get("whole"), message.pop("changes"))
            standings = sorted(followed["whole"]["standings"], key=lambda row: row["place"])
            assert followed["whole"] | message | {"standings": standings} == expected
            return len(text)

        whole = follow(director.ask("GET", path))
        assert follow(director.ask("PUT", f"{path}/matches/main-1-1/result", winner=3)) < whole / 3
        follow(director.ask("PUT", f"{path}/matches/main-1-2/result", winner=2))
        follow(director.ask("PUT", f"{path}/plan", **plan | {"rounds": 1}))
    assert (followed["whole"]["stage"], followed["whole"]["round_count"]) == ("finished", 1)
