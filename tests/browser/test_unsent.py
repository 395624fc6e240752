"""What has been typed and not sent is kept, and a rematch says whom it leaves out."""

from playwright.sync_api import expect

from tests.browser.looks import phone_faults
from tests.browser.test_table_shell import act
from tests.browser.visitor import PHONE


def test_a_line_of_chat_outlasts_sitting_down_until_it_is_sent(visit):
    ann, ben = visit(), visit()
    ann.open_table("holdem", ("me", "open", "open"))
    ben.go_to(ann.ask_room())
    ben.page.fill("#chat-text", "Good luck")
    with ben.page.expect_navigation():
        ben.page.get_by_role("button", name="Take a seat").click()
    expect(ben.page.locator("#chat-text")).to_have_value("Good luck")
    expect(ben.page.locator("#notice")).to_contain_text("Ann is the host, and can start now")
    ben.page.press("#chat-text", "Enter")
    expect(ann.page.locator("#chat-lines")).to_contain_text("Good luck")
    ben.page.reload()
    expect(ben.page.locator("#chat-lines")).to_contain_text("Good luck")
    expect(ben.page.locator("#chat-text")).to_have_value("")


def test_the_set_up_form_opens_as_it_was_left_until_its_table_opens(visit):
    page = visit(size=PHONE).page
    page.goto("/?game=holdem")
    for choice in ("Friends, by link", "Sit-and-go", "By the clock"):
        page.get_by_label(choice).check()
    small, ante = page.get_by_label("Level 1: small blind"), page.get_by_label("Level 2: ante")
    small.fill("7")
    page.get_by_role("button", name="Close").click()
    page.locator("[data-set-up=holdem]").first.click()
    expect(small).to_have_value("7")
    ante.fill("0.25")  # and he is still in the box
    page.reload()
    page.goto("/?game=holdem&betting=limit")
    expect(ante).to_have_value("0.25")
    expect(page.get_by_label("Friends, by link")).to_be_checked()
    expect(page.get_by_label("Limit", exact=True)).to_be_checked()

    page.get_by_text("More options").click()
    page.locator("dialog details .field").last.scroll_into_view_if_needed()
    expect(small).not_to_be_in_viewport()
    page.click("#start")
    expect(page.locator("dialog .problem")).to_contain_text("level 1")
    expect(small).to_be_in_viewport()
    small.fill("0.5")
    page.click("#start")
    page.wait_for_selector("#table[aria-busy=false]")
    page.goto("/?game=holdem")
    expect(page.get_by_label("Bots", exact=True)).to_be_checked()


def test_playing_again_says_that_one_who_left_is_not_invited(visit):
    ann, ben = visit(size=PHONE), visit()
    ann.open_table("holdem", ("me", "open"), format="sit-and-go")
    ben.take_a_seat(ann.page.url, "Ben")
    act(ben, "leave")
    if not ann.ask_room()["over"] and ann.ask_room()["prompt"]:
        act(ann, "call")
    ann.page.get_by_role("button", name="Play again").click()
    expect(ann.page.get_by_role("dialog")).to_contain_text("Ben left this table, and will not be invited.")
    assert phone_faults(ann, "dialog .primary") == []
    ann.page.click("dialog .primary")
    expect(ann.page.locator("#notice")).to_contain_text("Waiting for company")
