"""Poker in a browser."""

import json

from playwright.sync_api import expect

from backroom.core.stakes import chips_text
from tests.browser.looks import COLLISIONS, SCROLLS, serious_faults
from tests.browser.visitor import DESKTOP, PHONE, PHONE_ON_ITS_SIDE
from tests.server.client import Client
from tests.server.games.poker_play import choose

# What is on the felt only while a hand runs out.
WATCH = """() => {
  window.seen = new Set();
  const look = () => document.querySelectorAll("#pots b, .equity").forEach(each => seen.add(each.textContent));
  new MutationObserver(look).observe(document.getElementById("felt"), { childList: true, subtree: true });
}"""


def buy_in(visitor, table, name, chips):
    visitor.go_to(table)
    visitor.page.get_by_label("Your name").fill(name)
    visitor.page.get_by_label("Buy-in").fill(chips)
    with visitor.page.expect_navigation():
        visitor.page.get_by_role("button", name="Take a seat").click()
    visitor.page.wait_for_selector("#table[aria-busy=false]")


def press(visitor, button, label):
    """Playwright waits until the button has settled, as a person would."""
    expect(visitor.page.locator(button)).to_have_text(label)
    visitor.page.click(button)


def against_a_program(visitor, room, **options):
    """The visitor has the first button."""
    table = visitor.create_table("holdem", ["me", "open"], **options)
    program = Client(room, "Ben")
    program.join(table)
    visitor.go_to(table)
    return program, table


def test_three_browsers_play_a_hand_with_a_side_pot_and_look_back_on_it(visit, room):
    ann, ben, cy = everybody = visit(), visit(size=PHONE), visit(size=PHONE_ON_ITS_SIDE)
    table = Client(room, "Host").open_table("open", "open", "open", game="holdem", rounds=1)
    for visitor, name, chips in zip(everybody, ("Ann", "Ben", "Cy"), ("20", "50", "100"), strict=True):
        buy_in(visitor, table, name, chips)
    for visitor in everybody:
        expect(visitor.page.locator(".seat [data-card]")).to_have_count(2)
        visitor.page.evaluate(WATCH)

    press(ben, "#call-ahead", "Call 0.50")
    ann.page.get_by_role("button", name="All in", exact=True).click()
    press(ann, "#raise", "All in, 20")
    expect(ben.page.locator("#call")).to_have_text("Call 19.50")  # the raise cancelled his call
    ben.page.get_by_label("Size of the bet").press("End")
    press(ben, "#raise", "All in, 50")
    press(cy, "#call", "Call 49")

    ann.page.wait_for_selector("#table[data-status=over]")
    side, main = ann.events("pot_awarded")
    (ended,) = ann.events("hand_ended")
    stacks = [
        chips_text(each["chips"]).removesuffix(".00") for each in sorted(ended["stacks"], key=lambda each: each["seat"])
    ]
    chances = {f"{100 * each['share']:.1f}%" for each in ann.events("equities_figured")[0]["equities"]}
    assert [sum(share["amount"] for share in award["shares"]) for award in (side, main)] == [6000, 6000]
    for visitor in everybody:
        page = visitor.page
        page.wait_for_selector("#table[data-status=over]")
        assert {"Main 60", "Side 60", *chances} <= {text.lstrip("≈ ") for text in page.evaluate("[...seen]")}
        expect(page.locator(".seat-stack")).to_have_text(stacks)
        lit = page.eval_on_selector_all(".lit", "cards => cards.map(card => card.dataset.card)")
        assert set(lit) == {card for share in main["shares"] for card in share["cards"]}
        expect(page.locator("#moves")).to_contain_text("from the side pot")

    page = ann.page
    page.goto(page.get_attribute("#hands", "href"))
    expect(page.locator(".seat-stack")).to_have_text(["20", "49.50", "99"])
    page.keyboard.press("ArrowRight")
    expect(page.locator("#words")).to_have_text("You raise to 20, all in")
    page.get_by_label("Moment of the hand").press("End")
    expect(page.locator(".seat-stack")).to_have_text(stacks)
    assert serious_faults(ann.page) == []
    page.get_by_role("button", name="Export").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="PokerStars-style text").first.click()
    assert "Dealt to Ann" in download.value.path().read_text()

    cy.page.goto(f"/tables/{table['id']}/check")
    expect(cy.page.locator("#proven")).to_contain_text("Stirred by you")


def test_a_choice_ahead_is_played_and_no_button_changes_under_the_finger(visit, room):
    ann = visit()
    page = ann.page
    ben, table = against_a_program(ann, room)
    expect(page.locator(".seat.mine .seat-word")).to_have_text(ann.ask_room()["view"]["reading"]["high"]["name"])
    press(ann, "#call", "Call 0.50")
    expect(page.locator("#now")).to_contain_text("Waiting for Ben")
    assert not page.is_visible("#call-ahead")  # only a raise can bring her turn back
    page.hover("#call", force=True)
    page.mouse.down()
    choose(ben, table, "raise", 500)
    expect(page.locator("#call[aria-disabled=false]")).to_have_text("Call 4")
    page.mouse.up()
    page.get_by_label("Amount").fill("12,5")
    press(ann, "#raise", "Raise to 12.50")  # so the press that began before the raise did not call it

    ben.await_turn(ben.look(table))
    choose(ben, table, "call")
    expect(page.locator("#community [data-card]")).to_have_count(3)
    press(ann, "#fold-ahead", "Check/fold")
    choose(ben, table, "check")
    expect(page.locator("#community [data-card]")).to_have_count(4)
    expect(page.locator("#fold-ahead")).to_have_attribute("aria-pressed", "false")
    press(ann, "#fold-ahead", "Check/fold")
    choose(ben, table, "raise", 100)
    expect(page.locator("#call")).to_have_text("Call 1")  # the bet cancelled her check/fold
    press(ann, "#fold", "Fold")
    expect(page.locator("#moves")).to_contain_text("Ben (bot) wins 25")
    choose(ben, table, "go-on")
    expect(page.locator("#moves")).to_contain_text("Hand 2")  # her page went on by itself


def test_a_player_tops_up_sits_out_comes_back_and_leaves(visit, room):
    ann = visit(size=PHONE)
    page = ann.page
    against_a_program(ann, room)
    page.get_by_role("button", name="Sit out").click()
    expect(page.locator("#sit-out")).to_have_attribute("aria-pressed", "true")
    expect(page.locator("#moves")).to_contain_text("You sit out from the next hand")
    press(ann, "#fold", "Fold")
    page.get_by_role("button", name="Top up").click()
    page.get_by_role("dialog").get_by_label("Amount").fill("10")
    page.keyboard.press("Enter")
    expect(page.locator(".seat.mine")).to_contain_text("109.50")
    expect(page.locator("#now")).to_have_text("You are sitting out")
    page.get_by_role("button", name="I'm back").click()
    expect(page.locator("#sit-out")).to_have_attribute("aria-pressed", "false")
    page.get_by_role("button", name="Leave").click()
    page.get_by_role("dialog").get_by_role("button", name="Leave").click()
    expect(page.get_by_role("button", name="Sit here")).to_be_visible()
    assert [event["amount"] for event in ann.events("cashed_out")] == [10950]


def test_a_top_up_shows_at_once_and_leaving_on_ones_turn_gives_only_the_true_receipt(visit, room):
    ann = visit(size=PHONE, speed="normal")
    page = ann.page
    against_a_program(ann, room, action_seconds=30)
    page.get_by_role("button", name="Show").click()
    expect(page.locator("#before")).to_have_text("Your cards will be shown when this hand ends")
    page.get_by_role("button", name="Top up").click()
    page.get_by_role("dialog").get_by_label("Amount").fill("10")
    page.keyboard.press("Enter")
    expect(page.locator(".seat.mine .seat-word")).to_contain_text("adds 10")
    expect(page.locator("#before")).to_have_text("You add 10, for when this hand ends")
    page.get_by_role("button", name="Leave").click()
    page.get_by_role("dialog").get_by_role("button", name="Leave").click()
    first_receipt = page.wait_for_function("() => document.getElementById('receipt')?.textContent").json_value()
    assert "You brought 110 chips, and left with 109.50" in first_receipt
    assert "cost you nothing" in first_receipt
    expect(page.locator("#moves")).not_to_contain_text("(away)")


def test_one_who_leaves_out_of_turn_is_asked_nothing_more(visit, room):
    ann = visit(size=PHONE)
    ben, table = against_a_program(ann, room, action_seconds=30)
    press(ann, "#call", "Call 0.50")
    ben.await_turn(ben.look(table))
    choose(ben, table, "check")
    ann.page.wait_for_selector("#fold-ahead:visible")
    ann.page.get_by_role("button", name="Leave").click()
    ann.page.get_by_role("dialog").get_by_role("button", name="Leave").click()
    expect(ann.page.locator("#now")).to_have_text("You leave once out of this hand")
    assert not ann.page.is_visible("#fold-ahead")
    assert not ann.page.is_visible("#countdown")


def test_a_sit_and_go_that_is_left_to_the_bots_says_that_it_was_stopped(visit):
    ann = visit(size=PHONE)
    ann.open_table("holdem", ["me", "bot:beginner", "bot:beginner"], format="sit-and-go")
    ann.page.get_by_role("button", name="Leave").click()
    ann.page.click("dialog .danger")
    for place in ("#notice", "#moves"):
        expect(ann.page.locator(place)).to_contain_text("No person played on, so the game was stopped")


def test_nothing_overlaps_or_scrolls_at_a_full_sit_and_go(visit, room):
    ann = visit(scheme="dark")
    table = ann.create_table("omaha-hi-lo", ["me", *["open"] * 8], name="W" * 40, format="sit-and-go")
    others = [Client(room, f"Player {seat}") for seat in range(1, 9)]
    for other in others:
        other.join(table)
    choose(others[2], table, "raise", 1250)
    for other in others[3:]:
        choose(other, table, "call")
    ann.go_to(table)
    for size in (PHONE, DESKTOP):
        ann.resize(size)
        assert ann.page.evaluate(COLLISIONS) == []
        assert not ann.page.evaluate(SCROLLS)
    ann.page.wait_for_selector("#call[aria-disabled=false]")
    assert serious_faults(ann.page) == []
    ann.page.get_by_role("button", name="Prizes").click()
    expect(ann.page.locator("dialog tbody td:last-child")).to_have_text(["45", "27", "18", *[""] * 6])
    expect(ann.page.locator("dialog tbody td:nth-child(3)")).to_have_text(["75"] * 9)  # whatever each has bet


def test_a_sit_and_gos_prizes_give_no_run_out_away_and_its_history_gives_the_result(visit, room):
    ann = visit(speed="fast")
    page = ann.page
    ben, table = against_a_program(ann, room, format="sit-and-go")
    page.get_by_role("button", name="All in", exact=True).click()
    press(ann, "#raise", "All in, 75")
    ben.await_turn(ben.look(table))
    choose(ben, table, "call")
    page.wait_for_selector(".equity")
    page.evaluate("document.getElementById('prizes').click()")
    expect(page.locator("dialog tbody td:nth-child(3)")).to_have_text(["75", "75"])

    page.goto(f"/tables/{table['id']}/hands")
    won = ann.context.request.get(f"/api/tables/{table['id']}").json()["result"]["scores"][0] > 0
    words = (
        "1st, for a prize of 20. After your entry, your result is +10."
        if won
        else "2nd. After your entry, your result is −10."
    )
    expect(page.locator("#summary")).to_have_text(f"1 hand has been played. You finished {words}")


def test_no_countdown_shows_while_a_hand_runs_out(visit, room):
    ann = visit(speed="normal")
    ben, table = against_a_program(ann, room, action_seconds=30)
    expect(ann.page.locator("#countdown")).to_be_visible()
    ann.page.get_by_role("button", name="All in", exact=True).click()
    press(ann, "#raise", "All in, 100")
    ben.await_turn(ben.look(table))
    choose(ben, table, "call")
    ann.page.wait_for_selector(".equity")
    assert not ann.page.is_visible("#countdown")


def test_a_typed_bet_outlasts_a_refusal_and_is_never_changed_for_another(visit, room):
    ann = visit(disposable=True)
    page, box = ann.page, ann.page.get_by_label("Amount")
    refusals = []

    def refuse_when_told(socket):
        server = socket.connect_to_server()
        socket.on_message(lambda action: socket.send(json.dumps(refusals.pop())) if refusals else server.send(action))

    page.route_web_socket("**/stream/page*", refuse_when_told)
    against_a_program(ann, room)
    box.fill("1")
    press(ann, "#raise", "At least 2")
    expect(box).to_have_value("1")
    box.fill("4.255")
    expect(page.locator("#raise")).to_have_text("In steps of 0.01")
    box.fill("7")
    refusals.append({"status": 429, "problem": {"code": "too-often", "detail": "Slow down."}})
    press(ann, "#raise", "Raise to 7")
    expect(page.locator("#warning")).to_have_text("Slow down.")
    press(ann, "#raise", "Raise to 7")
    expect(page.locator("#moves")).to_contain_text("You raise to 7")


def test_the_calculator_takes_picked_and_typed_cards_and_keeps_them_in_its_address(visit):
    ann = visit(size=PHONE)
    page = ann.page
    page.goto("/poker/equity?hand=AhKh&hand=QsQd&board=Th7h2c")
    page.click("#deck [data-card='3s']")
    expect(page.locator(".worth strong")).to_have_text(["34.1%", "65.9%"])  # 15 outs of 44
    page.reload()
    expect(page.locator("#status")).to_have_text("Exact, over 44 boards.")
    assert serious_faults(ann.page) == []
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE[0]
    page.get_by_role("textbox", name="Hand 2").fill("Ah")
    expect(page.locator("#status")).to_have_text("The ace of hearts is given twice.")


def test_figures_are_typed_as_an_amount_and_letters_among_them_play_nothing(visit, room):
    ann = visit(disposable=True)
    against_a_program(ann, room)
    expect(ann.page.locator("#fold")).to_be_enabled()
    before = ann.ask_room()["seq"]
    ann.page.keyboard.type("30")
    expect(ann.page.locator("#raise")).to_have_text("Raise to 30")
    ann.page.keyboard.type("fcr")
    expect(ann.page.get_by_label("Amount")).to_have_value("30fcr")
    assert ann.ask_room()["seq"] == before
