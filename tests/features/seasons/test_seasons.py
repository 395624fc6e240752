"""A season's table, from nights that are run over HTTP."""

import csv
import io
import uuid

import pytest

from tests.people import make_member
from tests.server.client import Client


@pytest.fixture(scope="module")
def operator(room):
    with Client(room) as client:
        token = make_member(room.db, f"Operator {uuid.uuid4().hex[:8]}", operator=True)[1]
        client.headers["authorization"] = f"Bearer {token}"
        yield client


def names(count):
    mark = uuid.uuid4().hex[:6]
    return [f"{letter} {mark}" for letter in "ABCDEFGH"[:count]]


def hold_night(operator, season, entrants, absent=(), title="Tuesday", **plan):
    """Whoever was entered first wins each match. Gives the tournament's address."""
    night = operator.ask("POST", "/api/tournaments", title=title, **{"game": "standard", "on_boards": True} | plan)
    path = f"/api/tournaments/{night['id']}"
    operator.ask("PUT", f"{season}/nights/{night['id']}")
    for entrant in entrants:
        operator.ask("POST", f"{path}/entrants", names=[entrant] if isinstance(entrant, str) else entrant)
    night = operator.ask("POST", f"{path}/start")
    while night["stage"] == "playing":
        match = next(each for one in night["rounds"] for each in one["pairings"] if each["status"] == "on-a-board")
        result = {"winner": min(match["sides"]), "walkover": max(match["sides"]) in absent}
        night = operator.ask("PUT", f"{path}/matches/{match['id']}/result", **result)
    return path


def open_season(operator, **plan):
    return "/api/seasons/" + operator.ask("POST", "/api/seasons", title="Winter", **plan)["id"]


def table(client, season):
    return [(row["place"], row["player"]["name"], row["points"]) for row in client.ask("GET", season)["rows"]]


def test_points_for_places_and_attendance_add_up_and_follow_every_change(operator, nobody):
    season, (a, b, c, d, e) = open_season(operator, places=[10, 6, 3], attendance=1, consolation=0.5), names(5)
    knockout = hold_night(operator, season, [a, b, c, d])
    assert table(nobody, season) == [(1, a, 11), (2, b, 7), (3, c, 4.5), (4, d, 4)]
    league = hold_night(operator, season, [d, b, e], absent=[3], format="league")
    assert table(nobody, season) == [(1, d, 15), (2, b, 14), (3, a, 11), (4, c, 4.5)]

    operator.ask("PUT", f"{knockout}/matches/main-2-1/result", winner=2)
    assert table(nobody, season)[:3] == [(1, b, 18), (2, d, 15), (3, a, 7)]
    operator.ask("PUT", season, title="Winter", places=[10], attendance=0, win=2, best_nights=1)
    assert table(nobody, season) == [(1, b, 14), (1, d, 14), (3, a, 2), (3, c, 2)]
    assert [each["counts"] for each in nobody.ask("GET", season)["rows"][0]["results"]] == [True, False]

    operator.ask("DELETE", f"{knockout}/matches/main-2-1/result")
    assert [name for _, name, _ in table(nobody, season)] == [d, b]
    league_id = league.rpartition("/")[2]
    assert [each["nights"] for each in nobody.ask("GET", f"/api/seasons?tournament={league_id}")] == [2]
    assert operator.ask("DELETE", f"{season}/nights/{league_id}")["rows"] == []
    operator.ask("DELETE", season)
    assert (nobody.get(season).status_code, nobody.get(knockout).status_code) == (404, 200)


def test_partners_each_get_their_pairs_points_and_a_night_counts_once(operator, nobody):
    season, (a, b, c, d) = open_season(operator), names(4)
    night = hold_night(operator, season, [[a, b], [c, d]], game="euchre", format="double-elimination")
    operator.ask("PUT", f"{season}/nights/{night.rpartition('/')[2]}")
    assert table(nobody, season) == [(1, a, 11), (1, b, 11), (3, c, 8), (3, d, 8)]


def test_names_stay_text_in_a_spreadsheet(operator, nobody):
    season, mark = open_season(operator, places=[2.5]), uuid.uuid4().int % 10**9
    entrants = [f"={mark}+1", f"00{mark}", f'Zoë, "{mark}"', f"x;@{mark}"]
    hold_night(operator, season, entrants[:2], title="March 3")
    hold_night(operator, season, entrants[2:], title="-1")
    answer = nobody.get(f"{season}/table.csv")
    assert answer.headers["content-disposition"] == 'attachment; filename="winter.csv"'
    assert list(csv.reader(io.StringIO(answer.content.decode("utf-8-sig")))) == [
        ["Place", "Player", "Points", "Nights", "'March 3", "'-1"],
        ["1", f"'={mark}+1", "3.5", "1", "3.5", ""],
        ["1", f'Zoë, "{mark}"', "3.5", "1", "", "3.5"],
        ["3", f"'00{mark}", "1", "1", "1", ""],
        ["3", f"x;'@{mark}", "1", "1", "", "1"],
    ]


@pytest.mark.parametrize(("plan", "cause"), [({"title": " "}, "cannot be empty"), ({"places": [5, -1]}, "places[1]")])
def test_a_plan_that_makes_no_sense_is_refused_with_its_cause(operator, plan, cause):
    refusal = operator.post("/api/seasons", json={"title": "Winter"} | plan)
    assert (refusal.status_code, cause in refusal.json()["detail"]) == (422, True)


def test_a_misspelt_entrants_places_go_to_the_player_who_was_meant(operator):
    season, (right, other, misspelt) = open_season(operator), names(3)
    hold_night(operator, season, [right, other])
    night = hold_night(operator, season, [misspelt, other])
    (wrong,) = operator.ask("GET", night)["entrants"][0]["players"]
    route = f"/api/admin/players/{wrong['id']}/places"
    assert "Both were entered" in operator.post(route, json={"name": other}).text
    operator.ask("POST", route, name=right)
    assert table(operator, season) == [(1, right, 22), (2, other, 16)]
    assert operator.post(route, json={"name": right}).status_code == 409
    assert f"to {right}" in operator.get("/admin/audit").text


def test_a_guest_who_came_back_on_another_browser_is_made_one_again(operator, room):
    season, (name, other) = open_season(operator), names(2)
    guests = []
    for _ in range(2):
        opened = operator.ask("POST", "/api/tournaments", title="A night", game="standard", on_boards=True)
        night = f"/api/tournaments/{opened['id']}"
        with Client(room) as guest:
            guests.append(guest.ask("POST", "/api/guests", name=name)["id"])
            guest.ask("PUT", f"{night}/entry")
        operator.ask("POST", f"{night}/entrants", names=[other])
        operator.ask("POST", f"{night}/start")
        operator.ask("PUT", f"{night}/matches/main-1-1/result", winner=1)
        operator.ask("PUT", f"{season}/nights/{opened['id']}")
    assert [row[1] for row in table(operator, season)].count(name) == 2
    operator.ask("POST", f"/api/admin/players/{guests[0]}/places", name=name)
    assert table(operator, season) == [(1, name, 22), (2, other, 16)]


def test_a_night_keeps_its_date_in_the_lists_after_a_correction(operator):
    season = open_season(operator)
    night = hold_night(operator, season, names(2))
    operator.ask("PUT", f"{night}/matches/main-1-1/result", winner=2)
    listed = next(each for each in operator.ask("GET", "/api/tournaments") if night.endswith(each["id"]))
    assert listed["started"] == operator.ask("GET", season)["nights"][0]["at"]
