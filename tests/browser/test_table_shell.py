"""What every table does for its players: seats, costs, the result card, and saying when they are cut off."""

import re

from playwright.sync_api import expect

from backroom.features.admin.players import PlayerChange, change_player
from backroom.games.registry import GAMES
from backroom.runtime.table_admin import TableAdmin
from backroom.server.club import HOOKS
from tests.browser.visitor import PHONE, play_together
from tests.people import write_to


def act(visitor, choice):
    """Behind the page's back, as from another tab."""
    table = visitor.ask_room()
    prompt = next(each for each in (table["prompt"], table["extras"]) if each and choice in str(each["choices"]))
    address, action = f"/api/tables/{table['id']}/actions", {"command": f"{table['seq']}", "choice": choice}
    assert visitor.context.request.post(address, data=action | {"prompt": prompt["id"]}).ok


def test_a_host_gives_his_name_and_arranges_the_teams(visit):
    ann, ben = visit(size=PHONE), visit(size=PHONE)
    ann.open_table("euchre", ("me", "open", "bot", "open"), name=None, stick_the_dealer=True)
    ben.page.goto(ann.page.url)
    ben.page.get_by_label("Your name").fill("Ben")
    ann.page.get_by_label("What is your name?").fill("Ann")
    ann.page.keyboard.press("Enter")
    expect(ben.page.get_by_role("heading", name="Ann invites you")).to_be_visible()
    expect(ben.page.locator("#terms")).to_contain_text("Stick the dealer")
    with ben.page.expect_navigation():
        ben.page.get_by_role("button", name="Take a seat").click()
    ann.page.click("[data-choice='remove-bot:2']")
    ben.page.get_by_role("button", name="Move here").click()
    expect(ann.page.get_by_role("region", name="Your team")).to_contain_text("Ben")
    ann.page.click("[data-add-bot='3']")
    ann.page.get_by_role("button", name="Beginner").click()
    expect(ben.page.get_by_role("region", name="The other team")).to_contain_text("Beginner bot")


def test_a_host_frees_a_bots_chair_in_play_and_a_friend_takes_it(visit):
    ann, ben = visit(size=PHONE), visit()
    ann.open_table("chouette", ("me", "bot:beginner", "bot:beginner"), position="1x2 | 1x2", advice_seconds=0)
    ann.page.click("#extras")
    ann.page.get_by_role("button", name="Remove Bot 2").click()
    ann.page.get_by_role("button", name="Remove the beginner bot").click()
    expect(ann.page.locator("#moves")).to_contain_text("chair")
    ann.play_until("go-on")
    ben.go_to(ann.ask_room())
    ben.page.click("#extras")
    with ben.page.expect_navigation():
        ben.page.get_by_role("button", name="Take a seat").click()
    assert ben.ask_room()["my_seats"] == [2]


def test_a_cost_is_asked_afresh_and_a_rematch_is_offered_only_while_it_stands(visit):
    ann, ben = visit(), visit()
    ann.open_table(seats=("me", "open"), length=0)
    ben.take_a_seat(ann.page.url, "Ben")
    ann.page.click("#extras")
    ann.page.click("[data-choice=leave]")
    expect(ann.page.locator("#cost")).to_have_text("You lose 3 points.")
    ann.page.evaluate("() => { performance.now = () => 0; }")  # so that he has no time to read the new cost
    act(ben, "resign:3")
    expect(ben.page.locator("#notice").get_by_role("button")).to_contain_text(["Next game", "Leave"])
    expect(ben.page.locator("#on-silence")).to_contain_text("When the countdown ends, you are in the next game")
    expect(ben.page.locator("#countdown")).to_contain_text("starts in")
    ben.page.get_by_role("button", name="Put this aside").click()
    expect(ben.page.locator("#notice h2")).to_be_hidden()
    ben.page.get_by_role("button", name="Result").click()

    expect(ann.page.locator("#cost")).to_contain_text("it costs nothing")
    ann.page.click("dialog .danger")
    expect(ann.page.locator("dialog .problem")).to_contain_text("The cost has changed, so nothing was done")
    ann.page.evaluate("delete performance.now")
    assert not ann.ask_room()["over"]
    ann.page.click("dialog .danger")
    ann.page.click("#rematch")
    expect(ben.page.locator("#rematch")).to_have_text("Accept the rematch")
    ann.page.click("[data-choice=close]")
    ann.page.click("dialog .danger")
    expect(ben.page.locator("#rematch")).to_have_text("Rematch")


def test_a_player_is_told_that_he_was_signed_out_or_banned(visit, room):
    ann, ben = visit(), visit()
    ann.open_table(seats=("me", "open"))
    ben.take_a_seat(ann.page.url, "Ben")
    banned = ben.ask_room()["seats"][1]["player"]
    ann.context.request.delete("/api/sign-ins/current")
    expect(ann.page.locator("#offline")).to_contain_text("You have been signed out")
    write_to(room.db, change_player, None, TableAdmin(GAMES, HOOKS), banned, PlayerChange(banned=True))
    expect(ben.page.locator("#offline")).to_have_text("You are banned from this club.")
    expect(ben.page.locator("#now")).to_have_text(re.compile("You have lost your seat|The table has finished"))
    ben.page.reload()
    ben.page.get_by_role("main").get_by_role("button", name="Sign out").click()
    expect(ben.page.locator("#play-now")).to_be_visible()


def test_a_buy_in_suits_the_balance_and_leaving_gives_a_receipt(visit):
    ann, ben = visit(), visit(size=PHONE)
    ann.open_table("holdem", ("me", "open"), stakes=True, big_blind=1000, least_buy_in=10, most_buy_in=100)
    ben.create_table("plakoto", ("me", "open"), name="Ben", stakes=True, stake=70000)
    ben.page.goto(ann.page.url)
    expect(ben.page.locator("#buy-in")).to_have_value("150")  # half of what he has left
    with ben.page.expect_navigation():
        ben.page.click("#join")
    ben.page.wait_for_selector("#table[data-status=playing]")
    ben.page.click("#top-up")
    expect(ben.page.locator("dialog")).to_contain_text("from your own chips")
    act(ben, "leave")
    if ben.ask_room()["my_seats"]:
        act(ann, "call")  # he goes at his turn
    expect(ben.page.locator("dialog")).to_have_count(0)
    expect(ben.page.locator("#receipt")).to_have_text(re.compile(r"You brought 150 chips, and left with 14\d \(−"))


def test_a_drop_for_chips_is_confirmed_and_the_card_gives_the_sum(visit):
    ann, ben = visit(), visit()
    ann.open_table(seats=("me", "open"), length=0, stakes=True, stake=500)
    ben.take_a_seat(ann.page.url, "Ben")
    doubler = play_together([ann, ben], until="cube")
    taker = ben if doubler is ann else ann
    act(doubler, "double")
    taker.page.get_by_role("button", name="Drop and lose 1").click()
    expect(taker.page.locator("#cost")).to_have_text("You lose 1 point, which costs you 5.00 chips.")
    taker.page.click("dialog .danger")
    expect(taker.page.locator("#chips-moved")).to_contain_text("you −5")
    doubler.page.reload()
    expect(doubler.page.locator("#chips-moved")).to_contain_text("you +4.75")


def test_a_stranger_is_not_told_that_a_name_would_open_a_private_table(visit):
    ann, stranger = visit(), visit()
    stranger.go_to(ann.create_table(private=True))
    expect(stranger.page.locator("#notice")).to_contain_text("only its players can see it")
    expect(stranger.page.locator("#notice").get_by_role("link", name="Sign in")).to_be_visible()


def test_an_empty_chair_is_not_offered_where_nobody_can_take_it(visit):
    ann, ben, cy = visit(), visit(), visit()
    ann.open_table("chouette", ("me", "open", "open", "open"), rounds=3, rated=True)
    ben.take_a_seat(ann.page.url, "Ben")
    cy.take_a_seat(ann.page.url, "Cy")
    act(ann, "start")
    ann.page.wait_for_selector("#table[data-status=playing][aria-busy=false]")
    expect(ann.page.locator(".chair")).to_have_text("Empty seat")
