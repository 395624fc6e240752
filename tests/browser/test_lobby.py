"""Meeting in the lobby, and being called back to a table."""

import re
import secrets

from playwright.sync_api import expect

from tests.browser.looks import serious_faults
from tests.browser.visitor import PHONE, play_together

# Headless Chromium has nowhere to show a notification, and nothing to play a sound on.
RECORD_CALLS = """
window.notified = [];
window.Notification = class {
  static permission = "granted";
  static requestPermission = async () => "granted";
  constructor(title) { notified.push(title); }
};
document.hasFocus = () => false;
window.notesPlayed = 0;
OscillatorNode.prototype.start = () => notesPlayed++;
OscillatorNode.prototype.stop = () => {};
"""


def sign_up(visitor, name):
    visitor.page.goto("/sign-up?next=/lobby")
    visitor.page.get_by_label("Name").fill(name)
    visitor.page.get_by_label("Password").first.fill("a long enough password")
    visitor.page.keyboard.press("Enter")
    visitor.page.wait_for_selector("#lobby[aria-busy=false]")


def test_two_sign_up_meet_and_play_a_rated_match_on_the_clock(visit):
    ann, ben = visit(), visit(size=PHONE, scheme="dark")
    her, him = (f"{name} {secrets.token_hex(3)}" for name in ("<i>Ann</i>", "Ben"))
    sign_up(ann, her)
    sign_up(ben, him)
    ann.page.get_by_role("button", name=f"Challenge {him}").click()
    ann.page.get_by_role("radio", name="Match clock").check()
    ann.page.get_by_role("radio", name="30 min").check()
    ann.page.get_by_role("switch", name="Rated").check()
    ann.page.get_by_role("button", name="Send the challenge").click()

    expect(ben.page.locator("#challenges")).to_contain_text(re.compile(rf"{her}.*30\smin\s\+\s12\ss.*Rated"))
    expect(ben.page).to_have_title(re.compile(r"^\(1\) "))
    assert serious_faults(ben.page) == []
    ben.page.get_by_role("link", name="Answer").click()
    with ben.page.expect_navigation():
        ben.page.get_by_role("button", name="Accept").click()
    for _ in range(2):
        play_together([ann, ben], until="play").answer("play")
    expect(ann.page.locator("#players .clock.running")).to_have_text(re.compile(r"(30:00|2\d:\d\d)$"))
    expect(ben.page.locator("#players .clock")).to_have_count(2)

    ben.page.get_by_role("button", name="Table").click()
    ben.page.get_by_role("button", name="Walk out").click()
    expect(ben.page.locator("#cost")).to_have_text("You lose the match. This table is rated.")
    ben.page.click("dialog .danger")
    expect(ann.page.locator("#rating-changes")).to_contain_text(re.compile(r"Your rating 15\d\d \+\d+"))
    expect(ben.page.locator("#rating-changes")).to_contain_text(re.compile(r"Your rating 14\d\d −\d+"))
    expect(ann.page.get_by_role("link", name="Check the dice")).to_be_visible()
    ben.page.goto(ben.page.locator("#players a", has_text=her).get_attribute("href"))
    expect(ben.page.get_by_role("heading", level=1)).to_contain_text(her)


def test_quick_pairing_seats_two_and_calls_back_one_who_wandered_off(visit):
    ann, ben = visit(disposable=True, sound=True), visit()
    ann.context.add_init_script(RECORD_CALLS)
    for visitor in (ann, ben):
        visitor.page.goto("/lobby")
    ann.page.get_by_role("button", name="3 days a move").click()
    expect(ann.page.locator("#notice")).to_contain_text("Waiting for company")
    table = ann.page.url
    ann.page.goto("/lobby")
    ann.page.get_by_role("switch", name="Notify me").check()

    ben.page.get_by_role("button", name="3 days a move 1 waiting").click()
    ben.page.wait_for_selector("#table[data-status=playing]")
    assert ben.page.url == table
    expect(ben.page.locator("#players .clock.running")).to_have_text(re.compile("3 d 0 h|2 d 23 h"))
    if ben.ask_room()["prompt"]:
        ben.play_turns(1)
    expect(ann.page).to_have_title(re.compile(r"^\(1\) Your turn · Lobby"))
    ann.page.wait_for_function("() => notified.length")
    assert ann.page.evaluate("[notified, notesPlayed > 0]") == [["Your turn"], True]
    ann.page.goto("/rules")
    call = ann.page.locator(".call-strip")
    expect(call.get_by_role("link", name="Play")).to_have_js_property("href", table)
    call.get_by_role("button", name="Not now").click()
    ann.page.reload()
    expect(ann.page).to_have_title(re.compile(r"^\(1\) Your turn"))
    expect(call).to_be_empty()
