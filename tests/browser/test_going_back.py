"""Back closes what lies over a page, and what was typed or unread is still there on coming back."""

import pytest
from playwright.sync_api import expect

from tests.browser.looks import phone_faults
from tests.browser.test_table_shell import act
from tests.browser.visitor import PHONE, play_together
from tests.study.backgammon.samples import TRANSCRIPT


def press_back(page):
    page.evaluate("history.back()")


def test_back_closes_a_dialog_or_a_sheet_and_then_leaves_at_one_press(visit):
    ann = visit(size=PHONE)
    page = ann.page
    page.goto("/rules")
    ann.open_table()
    address = page.url
    for button, layer in (("#settings", "dialog"), ("#record-toggle", "#record"), ("#extras", "dialog")):
        page.click(button)
        expect(page.locator(layer)).to_be_visible()
        press_back(page)
        expect(page.locator(layer)).to_be_hidden()
        assert page.url == address
    page.click("#settings")
    page.keyboard.press("Escape")
    press_back(page)
    page.wait_for_url("**/rules")


@pytest.mark.parametrize("dismiss", [press_back, lambda page: page.keyboard.press("Escape")], ids=["back", "escape"])
def test_a_dialog_that_is_filled_in_closes_only_at_the_second_press(visit, dismiss):
    page = visit(size=PHONE).page
    page.goto("/analysis/match")
    field = page.get_by_role("dialog").get_by_role("textbox").first
    field.fill("Ann")
    dismiss(page)
    expect(page.locator("#toast")).to_have_text("Press again to close this.")
    expect(field).to_have_value("Ann")
    dismiss(page)
    expect(page.locator("dialog")).to_have_count(0)
    expect(page.locator("#toast")).to_be_empty()


def test_back_warns_over_a_note_though_the_review_has_changed_its_address(visit):
    ann = visit(size=PHONE)
    page = ann.page
    ann.create_table()
    review = ann.context.request.post("/api/reviews", data=TRANSCRIPT.encode()).json()
    page.goto(f"/reviews/{review['id']}")
    page.wait_for_selector("#review[data-progress='1']")
    for typed in ("Why?", "Why not?"):
        page.keyboard.press("ArrowRight")
        address = page.url
        page.get_by_role("button", name="Add a note").click()
        page.fill("#note-text", typed)
        press_back(page)
        expect(page.locator("dialog #toast")).to_have_text("Press again to close this.")
        press_back(page)
        expect(page.locator("dialog")).to_have_count(0)
        assert page.url == address


def test_a_table_that_only_bots_are_left_at_says_what_it_waits_for(visit):
    ann = visit()
    ann.open_table("holdem", seats=("me", "bot:beginner", "bot:beginner"))
    act(ann, "leave")
    expect(ann.page.locator("#now")).to_have_text("Paused until somebody sits down")


def test_back_passes_in_one_press_a_page_that_was_left_from_a_dialog(visit):
    ann = visit(size=PHONE)
    page = ann.page
    page.goto("/rules")
    ann.open_table()
    page.click("#extras")
    page.get_by_role("dialog").get_by_role("link", name="Lobby").click()
    page.wait_for_url("**/lobby")
    page.go_back()
    page.wait_for_selector("#table[aria-busy=false]")
    press_back(page)
    page.wait_for_url("**/rules")


def test_unread_chat_is_still_unread_on_coming_back(visit):
    ann, ben = visit(size=PHONE), visit()
    ann.open_table(seats=("me", "open"))
    ben.take_a_seat(ann.page.url, "Ben")
    badge = ann.page.locator("#chat-toggle .unread")
    ben.page.fill("#chat-text", "Good luck")
    ben.page.press("#chat-text", "Enter")
    expect(badge).to_have_text("1")
    ann.page.reload()
    expect(badge).to_have_text("1")
    ann.page.click("#chat-toggle")
    expect(badge).to_be_hidden()
    ann.page.reload()
    expect(ann.page.locator("#chat-lines")).to_contain_text("Good luck")
    expect(badge).to_be_hidden()


def test_typing_on_a_page_outlasts_being_signed_out_elsewhere(visit):
    ann = visit()
    ann.create_table()
    with ann.page.expect_websocket():
        ann.page.goto("/study")
    ann.page.fill("#pasted", "7 point match")
    assert ann.context.request.delete("/api/sign-ins/current").ok
    expect(ann.page.locator("#signed-out")).to_contain_text("You have been signed out")
    expect(ann.page.locator("#pasted")).to_have_value("7 point match")


def test_answers_for_chips_name_their_unit_and_fit_a_phone(visit):
    ann, ben = visit(size=PHONE), visit(size=PHONE)
    ann.open_table(seats=("me", "open"), length=0, stakes=True, stake=500, beaver=True, bank_seconds=3000)
    ben.take_a_seat(ann.page.url, "Ben")
    doubler = play_together([ann, ben], until="cube")
    taker = ben if doubler is ann else ann
    act(doubler, "double")
    expect(taker.page.locator("[data-choice=drop]")).to_have_text("Drop and lose 1 point")
    assert phone_faults(taker, "#choices .button") == []
    act(taker, "take")
    act(doubler, "resign:1")
    accept = taker.page.locator("[data-choice=accept]")
    expect(accept).to_have_text("Accept a single game and win 2 points (9.50 chips)")
    assert phone_faults(taker, "#choices .button") == []
    accept.click()
    expect(taker.page.locator("#chips-moved")).to_contain_text("you +9.50")


def test_the_analysis_board_drops_its_refusal_once_a_position_is_set_up(visit):
    page = visit().page
    page.goto("/analysis")
    page.wait_for_selector("#copy-xgid")
    page.fill("#text", "nonsense")
    page.press("#text", "Enter")
    expect(page.locator("#toast")).not_to_be_empty()
    page.fill("#text", "6 2 | 5 1")
    page.press("#text", "Enter")
    expect(page.locator("#toast")).to_be_empty(timeout=2500)


def test_the_hint_stands_apart_from_the_answers_to_a_double(visit):
    ann = visit(size=PHONE, tutor=True)
    ann.open_table(
        seats=("me", "me"), length=0, beaver=True, position="24x2 13x5 8x3 6x5 | 24x2 13x5 8x3 6x5", resume={}
    )
    act(ann, "double")
    expect(ann.page.locator("#choices .button")).to_have_count(4)
    assert phone_faults(ann, "#choices .button") == []
