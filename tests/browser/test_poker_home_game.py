"""A home game's options, and the calculator's ranges, on a phone."""

from playwright.sync_api import expect

from tests.browser.looks import COLLISIONS, phone_faults, serious_faults
from tests.browser.test_poker import against_a_program, press
from tests.browser.visitor import PHONE
from tests.server.client import Client
from tests.server.games.poker_play import choose

ANSWERS = ".seat-actions button"


def test_a_host_edits_the_schedule_and_is_told_which_level_is_wrong(visit):
    ann = visit(size=PHONE)
    page = ann.page
    page.goto("/?game=holdem")
    page.get_by_label("Sit-and-go").check()
    page.get_by_label("By the clock").check()
    page.get_by_role("button", name="Remove level 8").click()
    page.get_by_label("Level 2: break after").fill("3x")
    page.get_by_label("Level 3: small blind").fill("4")
    expect(page.locator("dialog [aria-invalid]")).to_have_value("3x")
    page.click("#start")
    expect(page.locator("dialog .problem")).to_have_text("Level 2: break after needs a figure.")
    page.get_by_label("Level 2: break after").fill("3")
    page.click("#start")
    expect(page.locator("dialog .problem")).to_contain_text("level 3 will not do. The small blind")
    assert phone_faults(ann, "dialog .primary") == []
    assert serious_faults(page) == []
    page.get_by_label("Level 3: small blind").fill("1")
    page.get_by_label("Level 3: ante").fill("0.25")
    page.click("#start")
    page.click("#levels")
    expect(page.locator("dialog tbody td:nth-child(2)")).to_have_text(
        ["0.50/1", "1/2", "", "1/3, ante 0.25", "2/4", "", "3/6", "5/10", "10/20"]
    )
    page.keyboard.press("Escape")
    page.click("#extras")
    expect(page.locator(".table-terms")).to_contain_text("A break of 3 min 1/3, ante 0.25, for 10 min 2/4 for 10 min")


def test_a_break_holds_the_page_until_all_are_ready(visit, room):
    ann = visit(size=PHONE)
    page = ann.page
    ben, table = against_a_program(ann, room, format="sit-and-go", schedule="1/2 1s, break 5m, 2/4 9m, 3/6")
    expect(page.locator("#levels")).to_have_text("Break next")
    press(ann, "#fold", "Fold")
    expect(page.locator("#break-sign")).to_contain_text("Not yet: you, Ben (bot).")
    page.reload()
    expect(page.locator("#break-sign strong")).to_contain_text("Break 4:5")
    assert phone_faults(ann, ANSWERS, COLLISIONS) == []
    choose(ben, table, "go-on")
    press(ann, "#ready", "Ready to play on")
    expect(page.locator("#facts")).to_contain_text("2/4")
    expect(page.locator("#levels")).to_contain_text("Level 2 · 8:5")
    expect(page.locator("#break-sign")).to_be_hidden()


def test_a_hand_is_run_twice_and_the_dealer_then_names_the_game(visit, room):
    ann = visit(size=PHONE)
    page = ann.page
    table = ann.create_table("holdem", ["me", "open", "open"], run_twice=True, dealers_choice=True, straddle=True)
    ben, cy = Client(room, "Ben"), Client(room, "Cy")
    for other in (ben, cy):
        other.ask("POST", f"/api/tables/{table['id']}/join", buy_in=2000)
    ann.go_to(table)
    page.get_by_role("button", name="Straddle").click()
    expect(page.locator("#straddle")).to_have_attribute("aria-pressed", "true")
    press(ann, "#fold", "Fold")
    ben.await_turn(ben.look(table))
    choose(ben, table, "fold")
    choose(ben, table, "omaha")
    choose(cy, table, "go-on")
    expect(page.locator("h1")).to_have_text("Omaha")
    choose(ben, table, "fold")
    choose(cy, table, "fold")
    choose(ben, table, "go-on")
    choose(cy, table, "holdem")
    cy.await_turn(cy.look(table))
    choose(cy, table, "raise", cy.look(table)["prompt"]["choices"][-1]["max"])
    page.click("#call[aria-disabled=false]")
    ben.await_turn(ben.look(table))
    choose(ben, table, "fold")
    expect(page.locator("#now")).to_contain_text("Run it twice")
    assert phone_faults(ann, ANSWERS, COLLISIONS) == []
    page.hover("#do-twice")
    page.mouse.down()  # the other's answer comes in the middle of her click
    choose(cy, table, "twice")
    expect(page.locator("#moves")).to_contain_text("wants to run it twice")
    page.mouse.up()
    expect(page.locator("#now")).to_contain_text("name the game")
    second = [card for event in ann.events("second_board_dealt") for card in event["cards"]]
    assert page.eval_on_selector_all("#second-board > *", "cards => cards.map(card => card.dataset.card)") == second
    expect(page.locator("#moves")).to_contain_text("on the second board")
    upper, lower = (ann.box(f"#{row} > *") for row in ("community", "second-board"))
    assert upper["y"] + upper["height"] <= lower["y"]
    assert phone_faults(ann, ANSWERS, COLLISIONS) == []
    page.get_by_role("button", name="Omaha hi-lo").click()
    expect(page.locator("#moves")).to_contain_text("You choose Omaha hi-lo")
    page.goto(f"/tables/{table['id']}/hands/review#2")
    expect(page.locator("#lines")).to_contain_text("The game is Omaha")


def test_one_player_enters_late_and_another_rebuys(visit):
    ann, ben, cy = (visit(size=PHONE) for _ in range(3))
    table = ann.create_table("holdem", ["me", "open", "open"], format="sit-and-go", rebuys=1, late_entry=True)
    ann.go_to(table)
    ben.take_a_seat(ann.page.url, "Ben")
    ann.page.get_by_role("button", name="Start with the empty seats").click()
    cy.go_to(table)
    cy.page.get_by_role("button", name="Sit here").click()
    with cy.page.expect_navigation():
        cy.page.get_by_role("button", name="Take a seat").click()
    expect(ann.page.locator("#moves")).to_contain_text("enters late")
    ann.page.get_by_role("button", name="All in", exact=True).click()
    with ann.acting():
        press(ann, "#raise", "All in, 75")
    with ben.acting():
        press(ben, "#call", "Call 74, all in")
    [offer] = ann.events("rebuy_offered")
    page = (ann, ben)[offer["participant"]].page
    page.get_by_role("button", name="Rebuy for 10").dblclick()
    expect(page.locator("#moves")).to_contain_text("You rebuy for a new stack of 75")
    cy.page.get_by_role("button", name="Prizes").click()
    expect(cy.page.locator("dialog")).to_contain_text("3 entries and 1 rebuy. You may rebuy 1 more time")
    expect(cy.page.locator("dialog")).not_to_contain_text("Late entry is open")  # every seat is taken


def test_a_range_is_typed_then_painted_and_nothing_typed_is_lost(visit):
    ann = visit(size=PHONE)
    page = ann.page
    page.goto("/poker/equity?hand=AhKh&hand=QQ%2B,+AsKs,+72o:0.5&board=Th7h2c")
    expect(page.locator(".worth .soft").last).to_have_text("25 hands of 1,326")
    page.get_by_role("button", name="Hand 2: pick a range").click()
    expect(page.locator("[data-class=AKs]")).to_have_attribute("aria-pressed", "mixed")
    assert phone_faults(ann, ".range-foot button") == []
    ann.resize(PHONE)
    page.locator("[data-class=A5s]").drag_to(page.locator("[data-class=A2s]"), steps=6)
    page.tap("[data-class=JJ]")
    expect(page.locator("#range-text")).to_have_value("JJ+, AsKs, A5s-A2s, 72o:0.5")
    assert serious_faults(page) == []
    page.fill("#range-text", "JJ+, AKx")
    expect(page.locator("#range-size")).to_contain_text("'AKx' cannot be part of a range")
    page.fill("#range-best", "15")
    expect(page.locator("#range-size")).to_have_text("200 hands, 15.1%")
    page.get_by_role("button", name="Done").click()
    page.get_by_role("button", name="Add a hand").click()
    page.wait_for_url("**hand=15%25&hand=&*")
