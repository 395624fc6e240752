"""Euchre in Chromium. Games are short, unless BACKROOM_FULL_TESTS=1."""

import pytest
from playwright.sync_api import expect

from tests.browser.card_player import CardPlayer
from tests.browser.looks import phone_faults, serious_faults
from tests.browser.visitor import AT_FULL_LENGTH, DESKTOP, PHONE, PHONE_ON_ITS_SIDE

TARGET = 10 if AT_FULL_LENGTH else 2
SIZES = {"desktop": DESKTOP, "phone": PHONE} | ({"phone on its side": PHONE_ON_ITS_SIDE} if AT_FULL_LENGTH else {})
SEATS = ["me", "bot:club", "bot:expert", "bot:beginner"]
NO_END = 100
FITS = "(line, words) => (line.querySelector('#now').textContent = words) && line.scrollWidth <= line.clientWidth"
SUIT_COLOURS = """async () => {
  const { cardFace } = await import("/static/js/lib/cards/deck.js");
  const aces = [..."cdhs"].map((suit) => document.body.appendChild(cardFace(`A${suit}`)));
  const colours = aces.map((ace) => getComputedStyle(ace.querySelector(".suit")).fill);
  aces.forEach((ace) => ace.remove());
  return colours;
}"""


@pytest.mark.parametrize("size", SIZES.values(), ids=SIZES)
def test_a_whole_game_and_its_review(visit, size):
    ann = visit(size=size)
    ann.open_table("euchre", SEATS, target=TARGET, farmers_hand=size == PHONE)
    player = CardPlayer(ann)
    while (wanted := player.wanted()) != "over":
        if wanted != "go-on":
            view = ann.ask_room()["view"]
            on_table = [play["card"] for play in view["deal"]["trick"]["plays"]]
            shown = [card for card in player.cards_shown() if card != view["deal"]["up_card"]]
            assert shown == [card for card in on_table + view["hand"] if card != view["deal"]["up_card"]]
            assert player.has_all_in_view()
        player.answer(wanted)
    ours, theirs, *_ = ann.ask_room()["result"]["scores"]
    assert max(ours, theirs) >= TARGET
    expect(ann.page.locator("#notice")).to_contain_text(f"wins the game{ours} – {theirs}")

    player.press("#primary")
    expect(ann.page.locator("#cards [data-card]")).to_have_count(21)
    expect(ann.page.locator("#notice")).to_be_hidden()
    while not ann.page.is_visible(".values"):
        player.press("#primary")
    assert ann.page.locator(".values .chosen").count() == 1
    gold, others = (
        [float(text.split("%")[0]) for text in ann.page.locator(f".values {which} > :last-child").all_inner_texts()]
        for which in ("li.best", "li:not(.best)")
    )
    assert min(gold) > max(others, default=-1)
    if size == PHONE:
        assert phone_faults(ann, ".action-bar button") == []
        ann.resize((360, 640))
        assert ann.page.locator(".action-bar-now").evaluate(FITS, "Bot 4 made diamonds trump, and went alone.")
    player.press("[data-choice=close]")
    expect(ann.page.locator("#notice")).to_be_visible()


def test_a_refused_card_says_why_and_a_hint_a_key_and_the_last_trick_work(visit):
    ann = visit(scheme="dark")
    ann.open_table("euchre", ["me", *["bot:beginner"] * 3], target=NO_END)
    player, page = CardPlayer(ann), ann.page

    player.play_until(lambda wanted: wanted == "play" and player.cards_shown(".refused"))
    assert player.cards_shown(".allowed") == [choice["id"] for choice in ann.ask_room()["prompt"]["choices"]]
    player.press(".sprite.refused")
    expect(page.locator("#warning")).to_contain_text("You must follow")
    assert serious_faults(ann.page) == []

    player.play_until(lambda wanted: len(player.cards_shown(".allowed")) > 1 and page.is_visible("#last-trick"))
    table = ann.ask_room()
    player.press("#last-trick")
    expect(page.locator("dialog .playing-card")).to_have_count(len(table["view"]["deal"]["tricks"][-1]["plays"]))
    page.keyboard.press("Escape")

    page.get_by_role("button", name="Hint").click()
    hinted = page.locator(".sprite.marked").get_attribute("data-card")
    assert hinted == ann.ask_room("/euchre/hint")["best"]
    with ann.acting():
        page.keyboard.press(str(table["view"]["hand"].index(hinted) + 1))
    assert [event["card"] for event in ann.events("card_played") if event["seat"] == 0][-1] == hinted


def test_partners_and_a_spectator_see_only_their_own_cards_and_one_who_leaves_concedes(visit):
    ann, ben, onlooker = visit(), visit(size=PHONE), visit()
    ann.open_table("euchre", ["me", "open", "open", "bot:club"], farmers_hand=True)
    ben.page.goto(ann.page.url)
    ben.page.get_by_label("Your name").fill("<b>Ben</b>")
    ben.page.get_by_label("As Ann's partner").check()
    with ben.page.expect_navigation():
        ben.page.get_by_role("button", name="Take a seat").click()
    expect(ann.page.locator("#notice")).to_contain_text("Ben")
    expect(ann.page.locator("#notice button", has_text="bot")).to_have_text(["Add a bot"])
    ann.page.get_by_role("button", name="Add a bot").click()
    ann.page.get_by_role("button", name="Club", exact=True).click()
    onlooker.page.goto(ann.page.url)
    for visitor in (ann, ben, onlooker):
        visitor.page.wait_for_selector("#table[aria-busy=false] .dealer-button")
        view = visitor.ask_room()["view"]
        assert set(CardPlayer(visitor).cards_shown()) >= set(view["hand"])
        public = {view["deal"]["up_card"], *(event["card"] for event in visitor.events("card_played"))}
        assert set(CardPlayer(visitor).cards_shown()) <= public | set(view["hand"])
    expect(ann.page.locator(".plate.place-2")).to_contain_text("<b>Ben</b>")
    expect(ben.page.locator(".plate.place-2")).to_contain_text("Ann")
    expect(ann.page.get_by_role("button", name="Hint")).to_have_count(0)

    ben.page.click("#extras")
    ben.page.click("[data-choice=leave]")
    expect(ben.page.locator("#cost")).to_have_text("You and your partner lose the game.")
    ben.page.click("dialog .danger")
    expect(ann.page.locator("#notice")).to_contain_text("Red wins the game")


def test_the_front_page_opens_a_table_and_the_deck_can_have_four_colours(visit):
    page = visit(speed="fast").page
    page.goto("/rules/euchre")
    expect(page.get_by_role("img", name="jack of diamonds").first).to_be_visible()
    page.get_by_role("link", name="Play Euchre").click()
    page.get_by_label("Standard").check()
    page.click("#start")
    expect(page.locator("#facts")).to_contain_text("Standard scoring")

    assert len(set(page.evaluate(SUIT_COLOURS))) == 2
    page.get_by_role("button", name="Settings").click()
    page.get_by_label("Four-colour deck").check()
    assert len(set(page.evaluate(SUIT_COLOURS))) == 4
