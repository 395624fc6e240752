"""Tournaments, profiles and leaderboards in Chromium."""

import re
import uuid

from playwright.sync_api import expect

from tests.browser.looks import axe_faults
from tests.browser.visitor import PHONE
from tests.people import make_member
from tests.server.client import Client

TITLE = '<b>Friday</b> "=1+1"'


def operator(visit, room, **how):
    visitor = visit(**how)
    _, token = make_member(room.db, f"Director {uuid.uuid4().hex[:8]}", operator=True)
    visitor.context.add_cookies([{"name": room.cookie_name, "value": token, "url": room.url}])
    visitor.page.goto("/tournaments")
    visitor.page.get_by_role("button", name="New tournament").click()
    visitor.page.get_by_label("Title").fill(TITLE)
    return visitor.page


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def check_accessible(page):
    assert axe_faults(page) == []
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def act(player, table, route, **body):
    return player.ask("POST", f"/api/tables/{table}/{route}", **body)


def test_a_double_tap_removes_one_entrant_and_a_stale_result_overwrites_nothing(visit, room):
    director = operator(visit, room, size=PHONE)
    press(director, "Open for entries")
    expect(director.get_by_role("heading", level=1)).to_have_text(TITLE)
    address = director.url.replace("/tournaments/", "/api/tournaments/")
    for name in ("Tap one", "Tap two, who has a long name", "Tap three, who has one too"):
        assert director.request.post(f"{address}/entrants", data={"names": [name]}).ok
    expect(director.get_by_role("heading", name="3 players")).to_be_visible()
    director.locator("#Remove-1").hover()
    for count in (1, 2):  # the second lands on the next entrant's button
        director.mouse.down(click_count=count)
        director.mouse.up(click_count=count)
        expect(director.get_by_role("heading", name="2 players")).to_be_visible()
    press(director, "Start")
    expect(director.get_by_role("dialog")).to_contain_text("no consolation")
    press(director, "Make the draw")

    director.click("#direct-main-1-1")
    expect(director.locator("#winner")).to_have_value("Choose")
    director.locator("#winner").select_option(index=1)
    assert director.request.put(f"{address}/matches/main-1-1/result", data={"winner": 3}).ok
    press(director, "Save the result")
    expect(director.locator("#toast")).to_contain_text("has changed")
    assert director.request.get(address).json()["winners"] == [3]
    expect(director.locator("#entrants li")).to_contain_text(["Place 1Tap three", "Place 2Tap two"])
    expect(director.locator("#entrants-title")).to_have_text("2 players, by place")


def test_five_players_play_a_rated_knockout_to_its_end(visit, room):
    director = operator(visit, room)
    director.get_by_label("Matches to").first.fill("1, 3")
    press(director, "Open for entries")
    expect(director.get_by_role("heading", level=1)).to_have_text(TITLE)

    # The first signs up and sits down through the pages. The rest use the API that those pages use.
    players = {name: Client(room, name) for name in ("Dos", "Tres", "Vier", "Cinq")}
    una = visit().page
    una.goto(director.url)
    press(una, "Sign up")
    una.get_by_label("Your name").fill("<i>Una</i>")
    with una.expect_navigation():
        una.keyboard.press("Enter")
    expect(una.locator("#call")).to_contain_text("You are entered")
    for player in players.values():
        player.ask("PUT", director.url.replace("/tournaments/", "/api/tournaments/") + "/entry")
    expect(director.get_by_role("heading", name="5 players")).to_be_visible()
    press(director, "Start")
    press(director, "Make the draw")

    def play(match, winner, loser):
        """The loser walks out, so no dice decide anything."""
        card = director.locator(f"[data-match={match}]")
        expect(card).to_contain_text(re.compile(f"(?=.*{winner})(?=.*{loser}).*Sit down by"))
        shown = director.request.get(director.url.replace("/tournaments/", "/api/tournaments/")).json()
        table = next(each["table"] for one in shown["rounds"] for each in one["pairings"] if each["id"] == match)
        if winner not in players:
            una.get_by_role("link", name="Go to your table").click()
            una.get_by_role("button", name="Take a seat").click()
            expect(una.locator("#notice")).to_contain_text(f"Waiting for {loser}")
        else:
            act(players[winner], table, "join")
        extras = act(players[loser], table, "join")["extras"]
        act(players[loser], table, "actions", command="out", prompt=extras["id"], choice="leave")
        expect(card.locator(".winner")).to_contain_text(winner)
        if winner not in players:
            una.locator("#notice").get_by_role("link", name=TITLE).click()

    play("main-1-2", "Cinq", "Vier")
    play("main-2-2", "Dos", "Tres")
    check_accessible(director)
    play("main-2-1", "<i>Una</i>", "Cinq")
    play("consolation-2-1", "Tres", "Vier")
    play("main-3-1", "<i>Una</i>", "Dos")
    for page in (director, una):
        expect(page.locator("#call")).to_have_text("<i>Una</i> winsThe consolation goes to Tres.")

    director.locator("#entrants").get_by_role("link", name="<i>Una</i>").click()
    expect(director.locator("#history li")).to_have_text([re.compile("Wonv Dos.*3–0.*Friday"), re.compile("Wonv Cinq")])
    expect(director.get_by_role("img", name=re.compile(r"Rating from 1500 to 15\d\d"))).to_be_visible()
    expect(director.locator("#entered")).to_contain_text(f"{TITLE} Winner")
    expect(director.get_by_role("link", name="Challenge")).to_have_attribute("href", re.compile("/lobby.challenge="))
    check_accessible(director)


def test_a_director_runs_a_night_on_real_boards_from_a_phone(visit, room):
    page = operator(visit, room, size=PHONE, scheme="dark")
    page.get_by_label("Game").select_option("Tabard")
    page.get_by_role("radio", name="League").check()
    page.get_by_label("On real boards").check()
    check_accessible(page)
    press(page, "Open for entries")
    press(page, "Edit")
    page.get_by_label("Title").fill("Tuesday")
    press(page, "Save")
    expect(page.locator(".page-head")).to_contain_text(re.compile(r"Tuesday\s+Tabard · League · Rated · On real"))
    tom, zoe = (f"{name} {uuid.uuid4().hex[:6]}" for name in ("Tom", "<u>Zoë</u>"))
    box, held = page.get_by_label("Enter a player"), []
    page.route("**/entrants", lambda route: held.append(route), times=1)
    box.fill(tom)
    with page.expect_request("**/entrants"):
        press(page, "Enter")
    box.fill(zoe)  # before the room has answered
    expect(box).to_have_value(zoe)
    held.pop().continue_()
    expect(page.locator("#enrolment form")).to_have_attribute("aria-busy", "false")
    press(page, "Enter")
    expect(page.locator("#entrants li")).to_contain_text([tom, zoe])
    expect(box).to_be_in_viewport(ratio=1)
    box.fill(tom)
    box.press("Enter")
    expect(page.locator("#enrolment")).to_contain_text("entered already")
    expect(box).to_have_value(tom)
    press(page, "Start")
    press(page, "Make the draw")

    for button, winner, call in (
        ("Enter result", tom, "Save the result"),
        ("Change result:", zoe, "Correct the result"),
    ):
        page.get_by_role("button", name=button).click()
        page.get_by_role("radio", name=winner).check()
        page.get_by_label("Loser's score").fill("5")
        press(page, call)
        expect(page.get_by_role("dialog")).to_contain_text("from 0 to 4")
        page.get_by_label("Loser's score").fill("2")
        press(page, call)
        expect(page.locator("#call")).to_contain_text(f"{winner} wins")
    check_accessible(page)
    page.goto("/leaderboards/tabard")
    expect(page.get_by_role("row").filter(has_text=zoe)).to_contain_text("1522?")
    check_accessible(page)


def test_choosing_another_game_keeps_the_lengths_of_its_family(visit, room):
    director = operator(visit, room)
    lengths, game = director.get_by_label(re.compile("^Matches to")), director.locator("dialog #game")
    lengths.fill("3, 7")
    lengths.blur()
    for name, shown in (("Nackgammon", "3, 7"), ("Euchre", "10"), ("Backgammon", "3, 7")):
        game.select_option(label=name)
        expect(lengths).to_have_value(shown)


def test_a_seat_can_be_reached_from_a_drill_a_practice_and_another_table(visit, room):
    ann = visit(size=PHONE)
    ann.open_table()
    page = ann.page
    director = operator(visit, room)
    press(director, "Open for entries")
    expect(director.get_by_role("heading", level=1)).to_have_text(TITLE)
    address = director.url.replace("/tournaments/", "/api/tournaments/")
    for entrant in (page, director):
        assert entrant.request.put(f"{address}/entry", data={"partner": None}).ok
    assert director.request.post(f"{address}/start").ok

    expect(page.locator("#toast")).to_contain_text(re.compile("Friday.*sit down by .* The number in the corner"))
    number, toast = (page.locator(each).bounding_box() for each in ("#elsewhere", "#toast"))
    assert toast["y"] > number["y"] + number["height"]
    seat = page.get_attribute("#elsewhere", "href")
    page.goto("/video-poker/practice")
    expect(page.locator("#elsewhere")).to_have_attribute("href", seat)
    page.goto("/learn/course")
    call = page.locator(".call-card").first
    expect(call.get_by_role("link")).to_have_attribute("href", seat)
    expect(call).to_be_in_viewport(ratio=1)
    expect(call).to_contain_text(re.compile("Sit down by .*Friday"))
    call.get_by_role("link").click()
    deadline = re.compile("Friday.*whoever has not sat down by .* loses the match")
    expect(page.locator("#deadline")).to_have_text(deadline)
    page.get_by_role("button", name="Take a seat").click()
    expect(page.locator("#notice")).to_contain_text("Waiting for Director")
    expect(page.locator("#deadline")).to_have_text(deadline)


def test_a_director_is_asked_before_what_he_cannot_undo(visit, room):
    director = operator(visit, room)
    press(director, "Open for entries")
    expect(director.get_by_role("heading", level=1)).to_have_text(TITLE)
    address, dialog = director.url.replace("/tournaments/", "/api/tournaments/"), director.get_by_role("dialog")
    for name in ("Uno", "Dos", "Tres"):
        Client(room, name).ask("PUT", f"{address}/entry")
    assert director.request.put(f"{address}/entry", data={"partner": None}).ok
    press(director, "Remove: Uno")
    expect(dialog).to_contain_text("struck off")
    assert director.request.post(f"{address}/start").ok
    director.wait_for_selector("#tournament[data-stage=playing]")
    dialog.get_by_role("button", name="Withdraw").click()
    expect(dialog).to_contain_text("has changed since you were asked")
    press(director, "Go back")

    assert director.request.delete(f"{address}/entrants/1").ok
    press(director, "Bring back: Uno")
    expect(dialog).to_contain_text("any play at their tables is lost")
    press(director, "Go back")
    expect(director.locator("#call")).to_be_visible()
    director.emulate_media(media="print")
    try:
        expect(director.locator("#call")).to_be_hidden()
    finally:
        director.emulate_media(media="null")


def start_on_boards(director, entrants, **plan):
    """Gives the tournament's address in the API, once its page shows the draw."""
    api = director.request
    made = api.post("/api/tournaments", data={"title": "Night", "game": "standard", "on_boards": True, **plan}).json()
    address = f"/api/tournaments/{made['id']}"
    for number in range(entrants):
        assert api.post(f"{address}/entrants", data={"names": [f"P{number} {uuid.uuid4().hex[:6]}"]}).ok
    assert api.post(f"{address}/start").ok
    director.goto(address.removeprefix("/api"))
    director.wait_for_selector("#tournament[data-stage=playing]")
    return address


def decide(director, address, *matches):
    """The first side wins each."""
    for match in matches:
        rounds = director.request.get(address).json()["rounds"]
        winner = next(each["sides"][0] for one in rounds for each in one["pairings"] if each["id"] == match)
        assert director.request.put(f"{address}/matches/{match}/result", data={"winner": winner}).ok
    return winner


def test_calling_off_says_what_is_lost_and_how_to_keep_it(visit, room):
    director = operator(visit, room, size=PHONE)
    dialog = director.get_by_role("dialog")
    address = start_on_boards(director, 4, format="knockout", consolation=True)
    champion = decide(director, address, "main-1-1", "main-1-2", "main-2-1")
    assert director.request.delete(f"{address}/entrants/{champion}").ok
    press(director, "Call off")
    expect(dialog).to_contain_text(re.compile("no winner and no final places.*no points to any season.*Neither came"))
    press(director, "Go back")
    director.click("#direct-consolation-1-1")
    dialog.get_by_role("radio", name="Neither came").check()
    press(director, "Save the result")
    director.wait_for_selector("#tournament[data-stage=finished]")
    expect(director.locator("#call")).to_contain_text("wins")
    expect(director.locator("#entrants li").first).not_to_contain_text("withdrawn")

    address = start_on_boards(director, 4, format="swiss", rounds=3)
    season = director.request.post("/api/seasons", data={"title": f"Winter {uuid.uuid4().hex[:6]}"}).json()
    assert director.request.put(f"/api/seasons/{season['id']}/nights/{address.rpartition('/')[2]}").ok
    decide(director, address, "main-1-1", "main-1-2")
    director.reload()
    expect(director.locator("#seasons")).to_contain_text("It counts for Winter")
    press(director, "Call off")
    expect(dialog).to_contain_text("press Rounds and choose 1.")
    press(director, "Call it off")
    expect(director.locator("#seasons")).to_contain_text("it gives no points for Winter")


def test_a_ban_and_its_lifting_show_at_once(visit, room):
    director = operator(visit, room, size=PHONE)
    address = start_on_boards(director, 4, format="league")
    entrant = director.request.get(address).json()["entrants"][0]
    player = f"/api/admin/players/{entrant['players'][0]['id']}"
    assert director.request.patch(player, data={"banned": True}).ok
    expect(director.locator("#entrants")).to_contain_text("banned")
    director.locator("[data-match]").get_by_role("button", name="Change result").first.click()
    expect(director.get_by_role("dialog")).to_contain_text("after the withdrawal of")
    expect(director.get_by_role("button", name="Clear the result")).to_have_count(0)
    press(director, "Close")
    assert director.request.patch(player, data={"banned": False}).ok
    expect(director.locator(f"#Bring-{entrant['number']}")).to_be_visible(timeout=10_000)  # a quiet stream takes 25 s
    expect(director.locator("#entrants")).not_to_contain_text("banned")


def test_leaving_a_filled_in_dialog_asks_first_and_sending_it_does_not(visit, room):
    director, asked = operator(visit, room), []

    def stay(question):
        asked.append(question.type)
        question.dismiss()

    director.on("dialog", stay)
    try:
        with director.expect_event("dialog"):
            director.evaluate("location.reload()")
        expect(director.get_by_label("Title")).to_have_value(TITLE)
        press(director, "Open for entries")
        expect(director.get_by_role("heading", level=1)).to_have_text(TITLE)
        assert asked == ["beforeunload"]
    finally:
        director.remove_listener("dialog", stay)
