"""The review of poker hands, in a browser."""

from playwright.sync_api import expect

from tests.browser.looks import phone_faults, serious_faults
from tests.browser.test_poker import against_a_program, press
from tests.browser.visitor import PHONE
from tests.server.games.poker_play import choose


def test_the_result_leads_to_a_review_of_each_decision(visit, room):
    ann = visit(size=PHONE)
    ben, table = against_a_program(ann, room, rounds=2)
    page = ann.page
    page.get_by_role("button", name="All in", exact=True).click()
    with ann.acting():
        press(ann, "#raise", "All in, 100")
    choose(ben, table, "fold")
    choose(ben, table, "go-on")
    page.wait_for_function("() => /Hand 2/.test(document.getElementById('record').textContent)")
    choose(ben, table, "raise", 300)
    press(ann, "#fold", "Fold")
    page.wait_for_selector("#table[data-status=over]")
    page.locator(".button-row").get_by_role("link", name="Review").first.click()

    expect(page.locator("#summary")).to_have_text("Over 2 hands, your result is 0, or 0.0 big blinds (bb).")
    expect(page.locator("#progress")).to_contain_text("2 of 2 decisions solved.")
    expect(page.locator("#style")).to_contain_text("VPIP50%")
    expect(page.locator(".decision .odds")).to_contain_text("Calling 2 into 4 needs 33% equity.")
    page.get_by_text("The likely range", exact=True).click()
    expect(page.locator(".likely-range span")).to_have_count(169)
    assert serious_faults(page) == phone_faults(ann) == []

    page.click("#hand-1")
    page.reload()
    expect(page.locator(".decision .made")).to_contain_text("Raise to 100 (you)")
    expect(page.locator(".decision .basis")).to_have_text("Solved")
    page.get_by_role("link", name="Replay").click()
    expect(page.locator("#hand-title")).to_contain_text("Hand 1")
    assert page.get_by_role("link", name="Review").get_attribute("href").endswith("/hands/review#1")

    stranger = visit()
    stranger.page.goto(f"/tables/{table['id']}/hands/review")
    expect(stranger.page.locator("#summary")).to_contain_text("nothing to review")
