"""On a real phone, all text can be read, and whatever answers the present question is in view and fits a finger."""

import uuid

import pytest

from backroom.games.registry import GAMES
from backroom.games.videopoker.machines import MACHINES
from tests.browser.card_player import CardPlayer
from tests.browser.looks import COLLISIONS, phone_faults
from tests.browser.visitor import AT_FULL_LENGTH, PHONE
from tests.people import make_member
from tests.server.client import Client
from tests.server.games.poker_play import choose
from tests.study.backgammon.samples import TRANSCRIPT

AT_A_TABLE = ".action-bar :is(button, input), #board .point, .sprite.allowed, .calls button, button.place"
ON_THE_CARD = "#notice :is(form input, form button, .button-row > *)"


def tables_of(family):
    """Each game and each number of seats, and at full length each game with each number."""
    games = [game for game in GAMES.values() if game.family == family]
    every = [(game.key, seats) for game in games for seats in range(game.seats[0], game.seats[1] + 1)]
    every = [(key, seats) for key, seats in every if not (GAMES[key].two_sides and seats % 2)]
    if AT_FULL_LENGTH or family != "poker":
        return every
    return [(key, seats) for key, seats in every if key == games[seats % len(games)].key]


def faults_at_rest(visitor, answers=AT_A_TABLE):
    visitor.page.wait_for_selector("#table[aria-busy=false]")
    return phone_faults(visitor, answers, COLLISIONS)


@pytest.mark.parametrize(("game", "seats"), tables_of("backgammon"))
def test_backgammon(visit, game, seats):
    ann = visit(size=PHONE)
    ann.open_table(game, ["me", *["bot:beginner"] * (seats - 1)], **{"advice_seconds": 60} if seats > 2 else {})
    ann.wanted()
    assert faults_at_rest(ann) == []


@pytest.mark.parametrize(("game", "seats"), tables_of("poker"))
def test_poker(visit, room, game, seats):
    """With a bet before every seat, and then with every hand shown."""
    ann = visit(size=PHONE)
    table = ann.create_table(game, ["me", *["open"] * (seats - 1)], rounds=1)
    others = [Client(room, f"Player {seat}") for seat in range(1, seats)]
    for other in others:
        other.join(table)
    ann.go_to(table)

    def others_call():
        while (waiting := ann.ask_room()["waiting_for"]) not in ([], [0]):
            choose(others[waiting[0] - 1], table, "call")

    if seats > 3:
        choose(others[2], table, "raise", 1250)
    others_call()
    ann.page.wait_for_selector("#raise.offered")
    assert faults_at_rest(ann) == []
    ann.page.keyboard.press("3")
    ann.page.click("#raise")
    ann.page.wait_for_selector(".seat.mine .all-in")
    others_call()
    ann.page.wait_for_selector("#table[data-status=over]")
    assert faults_at_rest(ann, ON_THE_CARD) == []
    if seats == 9:
        ann.page.goto(f"/tables/{table['id']}/hands")
        ann.page.get_by_label("Moment of the hand").press("End")
        assert phone_faults(ann) == []


def test_euchre(visit):
    ann = visit(size=PHONE)
    ann.open_table("euchre", ["me"] * 4)
    player = CardPlayer(ann)
    for passes in (3, 4):  # to the dealer's call, in each round
        for _ in range(passes):
            player.answer(player.wanted())
        player.wanted()
        assert faults_at_rest(ann) == []
    player.press("[data-choice^='name:']")
    player.page.wait_for_selector(".sprite.allowed")
    for _ in range(7):  # a whole trick, and all of the next but its last card
        player.answer(player.wanted())
    assert faults_at_rest(ann) == []


LONGEST_PAY_TABLE = max(MACHINES, key=lambda key: len(MACHINES[key].lines))


@pytest.mark.parametrize("machine", MACHINES if AT_FULL_LENGTH else [LONGEST_PAY_TABLE])
def test_video_poker(visit, machine):
    ann = visit(size=PHONE)
    ann.open_table("video-poker", ["me"], machine=machine)
    ann.page.keyboard.press(" ")
    ann.page.wait_for_selector(".place[aria-disabled=false]")
    assert faults_at_rest(ann) == []
    ann.page.goto(f"/video-poker/practice?machine={machine}")
    assert faults_at_rest(ann) == []


@pytest.mark.parametrize(("game", "seats"), [("standard", 2), ("chouette", 8), ("euchre", 4), ("holdem", 9)])
def test_taking_a_seat_and_waiting_for_company(visit, room, game, seats):
    ann = visit(size=PHONE)
    ann.go_to(Client(room, "Host").open_table("me", *["open"] * (seats - 1), game=game))
    assert phone_faults(ann, ON_THE_CARD) == []
    ann.open_table(game, ["me", *["open"] * (seats - 1)])
    assert phone_faults(ann, f"{ON_THE_CARD}, .copy-box > *") == []


@pytest.mark.parametrize("trainer", ["course?task=6", "opening?q=3", "shots?q=3", "race?q=3", "cube?q=3"])
def test_a_trainer(visit, trainer):
    ann = visit(size=PHONE)
    ann.page.goto(f"/learn/{trainer}")
    ann.page.wait_for_selector(".exercise[data-state=asking]")
    assert phone_faults(ann, ".exercise :is(input, .action-bar button)") == []


@pytest.mark.usefixtures("warm_study")
def test_a_review(visit):
    ann = visit(size=PHONE)
    ann.page.goto("/study")
    ann.page.fill("#pasted", TRANSCRIPT)
    ann.page.click("#review-pasted")
    ann.page.wait_for_selector(".candidate", state="attached")
    assert phone_faults(ann) == []


PAGES = """/ /lobby /rules /rules/standard /rules/euchre /rules/holdem /rules/video-poker /chips /rake /leaderboards
    /tournaments /seasons /settings /sign-in /sign-up /study /analysis /analysis/match /learn /learn/odds
    /learn/openings /poker/hands /poker/equity?hand=AhKh&hand=QsQd&board=Th7h2c /video-poker/odds?hand=AhKhQhJh9h"""


def test_every_other_page(visit):
    ann = visit(size=PHONE)
    table = ann.create_table()
    player = table["seats"][0]["player"]
    rules = [f"/rules/{key}" for key in GAMES] if AT_FULL_LENGTH else []
    faults = []
    for address in (*PAGES.split(), *rules, f"/players/{player}", f"/tables/{table['id']}/check"):
        ann.page.goto(address, wait_until="networkidle" if "?" in address else "load")
        faults += [f"{address}: {fault}" for fault in phone_faults(ann)]
    assert faults == []
    ann.page.goto("/?game=holdem")
    ann.page.wait_for_selector("dialog .primary")
    assert phone_faults(ann, "dialog .primary") == []


SMALL_BUTTONS = """() => [...document.querySelectorAll("main :is(button, .button, .pairing-foot a), dialog button")]
  .filter(part => part.checkVisibility() && Math.min(part.offsetWidth, part.offsetHeight) < 40)
  .map(part => `small: ${part.ariaLabel ?? part.textContent}`).slice(0, 3)"""


@pytest.fixture
def operator(visit, room):
    visitor, (_, token) = visit(size=PHONE), make_member(room.db, f"Director {uuid.uuid4().hex[:6]}", operator=True)
    visitor.context.add_cookies([{"name": room.cookie_name, "value": token, "url": room.url}])
    return visitor


def test_the_operators_pages(operator, room):
    """With a table, a report and an invitation to list, and the longest of names."""
    table = operator.create_table(seats=("me", "open"))
    rude = Client(room, uuid.uuid4().hex.ljust(40, "m"))
    player = rude.join(table)["seats"][1]["player"]
    for path, body in (
        (f"tables/{table['id']}/reports", {"player": player, "reason": "W" * 80}),
        ("admin/invitations", {"note": "W" * 80}),
    ):
        assert operator.page.request.post(f"/api/{path}", data=body).ok
    faults = []
    for page in ("", "/players", f"/players/{player}", "/reports", "/tables", "/rake", "/audit"):
        operator.page.goto(f"/admin{page}")
        faults += [f"/admin{page}: {fault}" for fault in phone_faults(operator, also=SMALL_BUTTONS)]
    assert faults == []


def test_a_tournament_of_each_format_and_their_season(operator):
    """With the longest names. A page may scroll, but a dialog that takes a result shows its fields and its button."""
    page, mark, faults = operator.page, uuid.uuid4().hex[:6], []

    def ask(method, path, **body):
        answer = page.request.fetch(f"/api{path}", method=method, data=body)
        assert answer.ok, answer.text()
        return answer.json()

    def measure(what, answers=""):
        page.wait_for_selector("main > [aria-busy=false]")
        faults.extend(f"{what}: {fault}" for fault in phone_faults(operator, answers, SMALL_BUTTONS))

    def measure_dialog(what, opener, answers="dialog .primary"):
        page.locator(opener).first.click()
        page.wait_for_selector("dialog[open]")
        measure(what, answers)
        page.keyboard.press("Escape")

    season = "/seasons/" + ask("POST", "/seasons", title="W" * 80)["id"]
    for form in (*["double-elimination", "league"] * AT_FULL_LENGTH, "knockout", "swiss", "social"):
        plan = {"game": "euchre" if form == "social" else "standard", "format": form, "last_chance": True, "rounds": 1}
        path = "/tournaments/" + ask("POST", "/tournaments", title="W" * 80, on_boards=True, **plan)["id"]
        ask("PUT", f"{season}/nights/{path.rpartition('/')[2]}")
        for number in range(9 if form == "knockout" else 5):
            ask(
                "POST",
                f"{path}/entrants",
                names=[f"{mark}{number}".ljust(40, "m") if number < 2 else f"{mark} {number}"],
            )
        page.goto(path)
        if form == "social":
            measure("taking entries")
        ask("POST", f"{path}/start")
        page.wait_for_selector("#tournament[data-stage=playing]")
        measure(form)
        if form in ("swiss", "social"):
            measure_dialog(f"{form}'s result", "#direct-main-1-1", "dialog input[type=number]")
            measure_dialog(f"{form}'s bye", ".bye button", "dialog :is(select, .primary)")
            measure_dialog(f"{form}'s rounds", "#do-Rounds")
    ask("PUT", f"{path}/matches/main-1-1/result", scores=[9, 4])
    page.goto(season)
    page.wait_for_selector(".season-frame")
    measure("a season")
    measure_dialog("a season's points", "#edit", "dialog input[maxlength]")
    page.goto("/tournaments")
    measure("the list")
    measure_dialog("a new tournament", "#announce")
    assert faults == []


def test_the_measure_would_notice(visit):
    ann = visit(size=PHONE)
    ann.page.goto("/sign-in")
    ann.page.locator("h1").evaluate("heading => heading.style = 'font-size: 10px; width: 9px; white-space: nowrap'")
    ann.page.locator("form .primary").evaluate("button => button.style = 'min-height: 30px; translate: 0 700px'")
    faults = [fault.split(":")[0] for fault in phone_faults(ann, "form .primary")[:4]]
    assert faults == ["text of 10.0 px", "cut", "30.0 px across", "out of view"]
