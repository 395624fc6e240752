"""Chips, clocks, pauses and chat, as the table's page shows them."""

from playwright.sync_api import expect

from tests.browser.looks import FRAME, OFF_SCREEN, SCROLLS, serious_faults
from tests.browser.test_table_shell import act
from tests.browser.visitor import DESKTOP, PHONE, PHONE_ON_ITS_SIDE
from tests.server.client import Client


def say(visitor, text):
    visitor.page.get_by_label("Say something").press_sequentially(text)
    visitor.page.keyboard.press("Enter")
    expect(visitor.page.locator("#chat-lines")).to_contain_text(text)


def frames(visitor):
    found = []
    for size in (PHONE, PHONE_ON_ITS_SIDE, DESKTOP):
        visitor.resize(size)
        assert (visitor.page.evaluate(OFF_SCREEN), visitor.page.evaluate(SCROLLS)) == ([], False)
        found.append(visitor.page.evaluate(FRAME))
    return found


def test_a_stakes_table_takes_a_buy_in_and_a_pause_and_keeps_spectators_quiet(visit):
    ann, ben, cy = visit(), visit(), visit()
    ann.open_table(seats=["me", "open"], length=0, stakes=True, stake=100, bank_seconds=3600)
    ben.page.goto(ann.page.url)
    ben.page.get_by_label("Buy-in").fill("0.5")
    ben.page.get_by_role("button", name="Take a seat").click()
    expect(ben.page.locator("#notice")).to_contain_text("Buy-in: from 1 to")
    ben.page.get_by_label("Buy-in").fill("12.5")
    ben.page.get_by_label("Your name").fill("Ben")
    with ben.page.expect_navigation():
        ben.page.get_by_role("button", name="Take a seat").click()
    expect(ann.page.locator(".player", has_text="Ben")).to_contain_text("12.50 chips")
    before = frames(ann)

    cy.page.goto(ann.page.url)
    cy.page.wait_for_selector("#table[aria-busy=false]")
    expect(cy.page.locator("#primary")).to_be_hidden()
    expect(ann.page.locator("#primary")).to_be_visible()
    say(cy, "Double")
    say(ben, "<b>Hi")
    expect(ann.page.locator(".chat-line")).to_have_text(["Ben <b>Hi"])

    ben.page.get_by_role("button", name="Table").click()
    ben.page.get_by_role("button", name="Propose a pause").click()
    expect(ann.page.locator("#proposal")).to_contain_text("Ben proposes a pause")
    assert frames(ann) == before
    assert serious_faults(ann.page) == []
    desktop = ann.page.viewport_size
    for phone in (360, 640), (844, 340):
        ann.resize(phone)
        for name in ("Chat", "Agree", "Decline"):
            ann.page.get_by_role("button", name=name).click(trial=True)
    ann.page.set_viewport_size(desktop)
    ann.page.get_by_role("button", name="Agree").click()
    expect(cy.page.locator("#notice")).to_contain_text("Paused")
    expect(cy.page.locator(".clock.running")).to_have_count(0)
    for visitor in (ann, ben):
        with visitor.acting():
            visitor.page.get_by_role("button", name="Play on").click()
    expect(cy.page.locator(".clock.running")).to_have_count(1)

    ann.page.locator("#chat").get_by_role("button", name="Ben").click()
    ann.page.get_by_role("switch", name="Mute").check()
    expect(ann.page.locator(".chat-line")).to_have_count(0)
    ann.page.get_by_label("What should the operator know?").fill("Rude")
    ann.page.get_by_role("button", name="Report").click()
    expect(ann.page.locator("#toast")).to_contain_text("operator will see")
    ann.page.locator("#chat").get_by_role("button", name="Unmute").click()
    ann.page.get_by_role("switch", name="Mute").uncheck()
    expect(ann.page.locator(".chat-line").first).to_be_visible()

    expect(cy.page.locator("#chat-text")).to_have_attribute("placeholder", "Only spectators will see it")
    act(ben, "leave")
    expect(cy.page.locator("#chat-text")).to_have_attribute("placeholder", "Say something")
    expect(ann.page.locator("#chat-lines")).to_contain_text("Double")


def test_a_time_out_is_explained_once(visit, room):
    ann = visit()
    ann.open_table(bank_seconds=1, delay_seconds=0)
    expect(ann.page.locator("#notice")).to_contain_text("ran out of time")
    ann.open_table("euchre", ["me", "bot", "open", "bot"], action_seconds=1)
    Client(room, "Ben").join(ann.ask_room())
    expect(ann.page.locator("#moves")).to_contain_text("so the room took that turn")
    expect(ann.page.locator("#moves")).not_to_contain_text("ran out of time.")
