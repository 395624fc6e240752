"""Several browsers at one table."""

import math

from playwright.sync_api import expect

from tests.browser.visitor import PHONE, play_together

LATE = "6x2 5x2 4 | 6x2 5x2 4"


def test_a_link_seats_a_friend_and_they_play_and_rematch_while_another_watches(visit):
    ann, ben, cy = visit(), visit(size=PHONE), visit()
    ann.open_table(seats=["me", "open"], length=1, position=LATE)
    link = ann.page.get_by_label("Link to this table").input_value()
    ben.take_a_seat(link, "<b>Ben</b>")
    expect(ann.page.locator("#players")).to_contain_text("<b>Ben</b>")
    cy.page.goto(link)
    for player in (ann, ben):  # each has his own numbers, though it is the turn of only one
        player.page.wait_for_selector("#table[aria-busy=false][data-status=playing]")
        label = player.box("#board .number", "1")
        assert min((1, 24), key=lambda point: math.dist((label["x"], label["y"]), player.spot(point))) == 1

    play_together([ann, ben], until="over")
    winner = "Ann" if ann.ask_room()["result"]["scores"][0] else "<b>Ben</b>"
    expect(cy.page.locator("#notice")).to_contain_text(f"{winner} wins the match")

    ann.page.get_by_role("button", name="Rematch").click()
    ben.page.get_by_role("button", name="Accept the rematch").click()
    cy.page.get_by_role("link", name="Watch the rematch").click()
    for visitor in (ann, ben, cy):
        expect(visitor.page.locator("#table")).to_have_attribute("data-status", "playing")
    assert ann.page.url == ben.page.url == cy.page.url != link


def test_a_private_table_seats_its_guest_and_turns_away_a_stranger(visit):
    ann, ben, cy = visit(), visit(), visit()
    ann.open_table(seats=["me", "open"], private=True)
    ben.take_a_seat(ann.page.url, "Ben")
    expect(ben.page.locator("#players")).to_contain_text("Ann")
    cy.page.goto(ann.page.url)
    expect(cy.page.locator("#notice")).to_contain_text("cannot be shown")
    cy.page.goto("/tables/nonsense")
    expect(cy.page.locator("#notice")).to_contain_text("no such table")


def test_a_resignation_can_be_refused_and_then_accepted(visit):
    ann, ben = visit(), visit()
    ann.open_table(seats=["me", "open"])
    ben.take_a_seat(ann.page.url, "Ben")
    expect(ann.page.locator("#table")).to_have_attribute("data-status", "playing")
    for offer, answer in (("a single game", "Play on"), ("a gammon", "Accept a gammon")):
        expect(ann.page.locator("#table")).to_have_attribute("data-seq", str(ann.ask_room()["seq"]))
        ann.resign(offer)
        with ben.acting():
            ben.page.get_by_role("button", name=answer).click()
    expect(ben.page.locator("#notice")).to_contain_text("You win 2 points")
    expect(ann.page.get_by_role("button", name="Next game")).to_be_enabled()
