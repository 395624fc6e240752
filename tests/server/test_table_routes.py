import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.server.client import first_choice, seat_two


def refusal(response):
    assert list(response.json()) == ["code", "detail"]
    assert response.json()["detail"].endswith(".")
    assert "\n" not in response.json()["detail"]
    return response.status_code


def test_a_match_against_a_bot_is_played_to_its_end(ann, nobody):
    table = ann.await_turn(ann.open_table("me", "bot:beginner", game="hypergammon", length=2))
    while not table["over"]:
        table = ann.await_turn(ann.act(table))
    assert max(table["result"]["scores"]) >= 2
    assert (table["prompt"], table["extras"]) == (None, None)
    events = nobody.look(table, "/events")
    assert [event["seq"] for event in events] == list(range(1, table["seq"] + 1))
    assert nobody.look(table, "/events?after=5") == events[5:]
    assert nobody.look(table, "/record")["result"] == table["result"]


def test_every_game_opens_with_the_options_that_it_lists(ann):
    for game in ann.ask("GET", "/api/games"):
        assert game["option_schema"].keys() == game["options"].keys() > {"private"}
        assert game["default_bot"] in (game["bots"] or [None])
        table = ann.open_table(*["me"] * game["seats"][0], game=game["key"], **game["options"])
        assert table["options"] == game["options"]
        assert table["prompt"]["choices"]


def test_a_bad_action_gets_its_status_and_changes_nothing(ann, ben, stranger, nobody):
    mover, other, table = seat_two(ann, ben)
    good = first_choice(table)
    wrong_in_every_way = good | {"prompt": "gone", "choice": "25/0"}
    for client, action, status in [
        (nobody, wrong_in_every_way, 401),
        (nobody, {}, 401),
        (stranger, good, 403),
        (stranger, wrong_in_every_way, 403),
        (stranger, {}, 403),
        (other, good, 409),
        (mover, wrong_in_every_way, 409),
        (mover, good | {"choice": "25/0"}, 422),
        (mover, good | {"choice": "leave"}, 422),
        (mover, good | {"prompt": table["extras"]["id"]}, 422),
        (mover, good | {"amount": 3}, 422),
        (mover, good | {"path": ["24/1/6"]}, 422),
        (mover, good | {"command": ""}, 422),
        (mover, good | {"command": "a\x00"}, 422),
        (mover, good | {"nonce": "n" * 201}, 422),
        (mover, {}, 422),
    ]:
        assert refusal(client.submit(table, action)) == status, action
    assert mover.look(table) == table

    accepted = mover.submit(table, good).json()
    assert accepted["seq"] > table["seq"]
    assert mover.submit(table, good).json() == accepted
    assert mover.submit(table, wrong_in_every_way).json() == accepted
    assert refusal(mover.submit(table, good | {"command": "another"})) == 409


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({"game": "chess"}, "no game called 'chess'"),
        ({"seats": ["me"]}, "seats 2, not 1"),
        ({"seats": ["me", "you"]}, "not 'you'"),
        ({"seats": ["me", "bot:oracle"]}, "no bot 'oracle'"),
        ({"seats": ["bot", "bot"]}, "a person"),
        ({"options": {"lenght": 3}}, "lenght"),
        ({"options": {"length": 26}}, "length"),
        ({"options": {"private": "yes"}}, "private"),
        ({"options": {"action_seconds": -1}}, "action_seconds"),
        ({"options": {"line\nbreak" * 999: 1}}, "unknown field"),
        ({"commitment": "0" * 64}, "commitment"),
        ({"seets": []}, "seets"),
    ],
)
def test_a_bad_opening_names_its_cause(ann, body, cause):
    response = ann.post("/api/tables", json={"game": "standard", "seats": ["me", "bot"]} | body)
    assert refusal(response) == 422
    assert cause in response.json()["detail"]
    assert len(response.text) < 400
    assert ann.ask("GET", "/api/me/tables") == []


@pytest.mark.parametrize(
    "body",
    [
        b"{",
        b"[]",
        b"null",
        b"\xff\xfe",
        b'{"game": "\\ud800"}',
        b'{"options": {"a": 1e999}}',
        b'{"options":{"a":' + b"[" * 30_000,
    ],
    ids=range(7),
)
def test_a_body_that_is_not_the_json_wanted_is_refused(ann, body):
    assert refusal(ann.post("/api/tables", content=body)) == 422


def test_a_body_may_be_64_kb_and_no_more(ann):
    body = json.dumps({"game": "standard", "seats": ["me", "open"]}).encode().ljust(64 * 1024)
    assert ann.post("/api/tables", content=body).status_code == 200
    assert refusal(ann.post("/api/tables", content=body + b" ")) == 413
    assert refusal(ann.post("/api/tables", content=iter([body, b" "]))) == 413


@pytest.mark.parametrize("table_id", ["a" * 16, "nonsense", "%00"])
def test_an_unknown_table_is_not_found(ann, table_id):
    for rest in ("", "/events", "/record", "/invitation", "/guide?prompt=1"):
        assert refusal(ann.get(f"/api/tables/{table_id}{rest}")) == 404
    for rest in ("/join", "/actions", "/rematch"):
        assert refusal(ann.post(f"/api/tables/{table_id}{rest}")) == 404


def test_after_may_be_any_whole_number(ann):
    table = ann.open_table("me", "open")
    assert refusal(ann.get(f"/api/tables/{table['id']}/events?after=soon")) == 422
    assert ann.look(table, f"/events?after={10**30}") == []
    assert ann.look(table, f"/events?after={-(10**30)}") == ann.look(table, "/events")


def test_a_long_poll_waits_for_the_next_action(ann, ben):
    mover, other, table = seat_two(ann, ben)
    with ThreadPoolExecutor(1) as threads:
        poll = threads.submit(other.look, table, f"?after={table['seq']}")
        with pytest.raises(TimeoutError):
            poll.result(timeout=0.3)
        assert mover.act(table)["seq"] == poll.result()["seq"]


def test_the_guide_leads_to_every_choice_and_only_its_owner_gets_it(ann, ben, stranger):
    mover, other, table = seat_two(ann, ben)
    path = f"/api/tables/{table['id']}/guide?prompt={table['prompt']['id']}"
    ends = {node["choice"] for node in mover.ask("GET", path)["nodes"]} - {None}
    assert ends == {choice["id"] for choice in table["prompt"]["choices"]}
    assert (refusal(other.get(path)), refusal(stranger.get(path))) == (409, 403)


def test_a_spectator_sees_the_board_and_is_asked_nothing(ann, ben, nobody):
    _, _, table = seat_two(ann, ben)
    seen = nobody.look(table)
    assert seen["view"]["position"] == table["view"]["position"]
    assert (seen["seat"], seen["prompt"], seen["extras"], seen["host"]) == (None, None, None, False)


def test_a_private_table_is_refused_to_outsiders(ann, ben, stranger, nobody):
    _, _, table = seat_two(ann, ben, private=True)
    for rest in ("", f"?after={table['seq']}", "/events", "/record", "/invitation"):
        path = f"/api/tables/{table['id']}{rest}"
        assert (refusal(nobody.get(path)), refusal(stranger.get(path))) == (401, 403)


@pytest.mark.parametrize(
    ("written", "played"),
    [
        ("6/5 13/9", "13/9* 6/5"),
        ("13/9*, 6/5", "13/9* 6/5"),
        ("13/8", "13/9*/8"),
        ("13/9 9/8", "13/9*/8"),
        ("B12-W9, W6-W5", "13/9* 6/5"),
    ],
)
def test_a_play_is_taken_however_it_is_spelt(ann, written, played):
    start = {"position": "24x2 13x5 8x3 6x5 | 24x2 16 13x4 8x3 6x5", "resume": {"dice": [4, 1]}}
    table = ann.open_table("me", "me", **start)
    for illegal in ("13/9 13/9", "13/12 12/8"):
        assert ann.submit(table, first_choice(table) | {"choice": illegal}).json()["code"] == "illegal-action"
    assert ann.submit(table, first_choice(table) | {"choice": written}).status_code == 200
    assert [event["play"] for event in ann.look(table, "/events") if "play" in event] == [played]
