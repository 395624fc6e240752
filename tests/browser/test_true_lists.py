"""Lists and summaries in Chromium, in the states that come after a page was opened or a game was cut short."""

import uuid
from contextlib import closing

from playwright.sync_api import expect

from tests.features.seasons.test_seasons import hold_night, names, open_season
from tests.people import make_member
from tests.server.client import Client


def operator_at(visit, room):
    """Her page, whose clock can be put forward, and a program that acts as her."""
    visitor, program = visit(disposable=True), Client(room)
    _, token = make_member(room.db, f"Operator {uuid.uuid4().hex[:8]}", operator=True)
    visitor.context.add_cookies([{"name": room.cookie_name, "value": token, "url": room.url}])
    program.headers["authorization"] = f"Bearer {token}"
    visitor.page.clock.install()
    return visitor.page, program


def extra(table, choice):
    return {"command": uuid.uuid4().hex, "prompt": table["extras"]["id"], "choice": choice}


def test_a_season_and_the_operators_tables_keep_up(visit, room):
    page, program = operator_at(visit, room)
    season, entrants = open_season(program), names(2)
    page.goto(season.removeprefix("/api"))
    expect(page.locator("#progress")).to_contain_text("0 nights")
    hold_night(program, season, entrants)
    page.clock.fast_forward(15_000)
    expect(page.locator("#season-table")).to_contain_text(entrants[0])

    page.click("#edit")
    page.get_by_label("For each win").fill("2")
    program.ask("PUT", season, title="Spring", places=[3, 1])
    page.get_by_role("button", name="Save").click()
    expect(page.locator("dialog")).to_have_count(0)
    plan = program.ask("GET", season)["plan"]
    assert (plan["title"], plan["places"], plan["win"]) == ("Spring", [3, 1], 2)

    page.goto("/admin/tables")
    with closing(Client(room, "Latecomer")) as guest:
        table = guest.open_table("me", "open")
        page.clock.fast_forward(15_000)
        row = page.locator("#open-tables li", has_text="Latecomer")
        expect(row).not_to_contain_text("UTC")
        row.get_by_role("button").click()
        with page.expect_navigation():
            page.get_by_role("dialog").get_by_role("button", name="Close table").click()
        assert guest.look(table)["over"]


def test_the_lobby_gives_a_seats_deadline_and_a_called_off_night_has_no_places(visit, room):
    page, program = operator_at(visit, room)
    path = "/api/tournaments/" + program.ask("POST", "/api/tournaments", title="Cup", game="standard")["id"]
    with closing(Client(room, "Rival")) as rival:
        for player in (program, rival):
            player.ask("PUT", f"{path}/entry")
    program.ask("POST", f"{path}/start")
    page.goto("/lobby")
    expect(page.locator("#challenges")).to_contain_text("Sit down by")
    program.ask("POST", f"{path}/cancel")

    league = program.ask("POST", "/api/tournaments", title="Cut", game="standard", format="league", on_boards=True)
    path = f"/api/tournaments/{league['id']}"
    program.ask("PUT", f"{open_season(program)}/nights/{league['id']}")
    for name in names(3):
        program.ask("POST", f"{path}/entrants", names=[name])
    match = next(each for each in program.ask("POST", f"{path}/start")["rounds"][0]["pairings"] if all(each["sides"]))
    program.ask("PUT", f"{path}/matches/{match['id']}/result", winner=match["sides"][0])
    page.goto(path.removeprefix("/api"))
    expect(page.locator("#seasons")).to_contain_text("It counts for")
    program.ask("POST", f"{path}/cancel")
    expect(page.locator("#seasons")).to_contain_text("gives no points")
    expect(page.locator("#standings td.place")).to_have_text(["–"] * 3)


def test_the_lobby_reaches_all_his_tables_and_says_which_is_adjourned(visit, room):
    ann = visit()
    for _ in range(6):
        ann.create_table(seats=("me", "me"))
    table = ann.create_table(seats=("me", "open"))
    with closing(Client(room, "Ben")) as ben:
        ben.join(table)
        ann.go_to(table)
        assert ben.submit(table, extra(ben.look(table), "adjourn")).status_code == 200
        assert ann.context.request.post(f"/api/tables/{table['id']}/actions", data=extra(ann.ask_room(), "agree")).ok
    ann.page.goto("/lobby")
    ann.page.get_by_role("button", name="Show all 7").click()
    expect(ann.page.locator("#my-tables li")).to_have_count(7)
    expect(ann.page.locator("#my-tables li", has_text="Ben")).to_contain_text("Adjourned")


def test_a_sit_and_go_that_was_closed_with_nobody_out_has_no_prizes(visit, room):
    (_, program), ann = operator_at(visit, room), visit()
    ann.open_table("holdem", ("me", "bot:beginner"), format="sit-and-go")
    table = ann.ask_room()
    program.ask("POST", f"/api/admin/tables/{table['id']}/close")
    ann.page.wait_for_selector("#table[data-status=over]")
    ann.page.click("#prizes")
    expect(ann.page.get_by_role("dialog")).to_contain_text("every entry went back")
    ann.page.goto(f"/tables/{table['id']}/hands")
    expect(ann.page.locator("#summary")).to_contain_text("every entry went back")


def test_a_spectator_of_video_poker_is_not_told_that_the_play_is_his(visit):
    ann, ben = visit(), visit()
    table = ann.create_table("video-poker", ("me",))
    for visitor, words in ((ann, "Your play"), (ben, "Their play")):
        visitor.go_to(table)
        expect(visitor.page.locator(".scorecard")).to_contain_text(words)


def test_a_plan_that_was_left_open_overwrites_no_newer_one(visit, room):
    page, program = operator_at(visit, room)
    night = program.ask("POST", "/api/tournaments", title="First", game="standard")
    page.goto(f"/tournaments/{night['id']}")
    page.get_by_role("button", name="Edit").click()
    program.ask("PUT", f"/api/tournaments/{night['id']}/plan", **night["plan"] | {"title": "Second"})
    expect(page.locator("#title")).to_have_text("Second")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("dialog")).to_contain_text("has changed since")
