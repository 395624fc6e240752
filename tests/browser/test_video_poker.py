"""The machine, its trainer and its odds, on a large screen and on a phone."""

import re

import pytest
from playwright.sync_api import expect

from backroom.engine.videopoker.values import value_holds
from backroom.games.videopoker.machines import MACHINES, PayTable
from backroom.study.videopoker import deal_practice
from tests.browser.looks import SCROLLS, serious_faults
from tests.browser.visitor import DESKTOP, PHONE, PHONE_ON_ITS_SIDE

ON_BOTH = pytest.mark.parametrize("size", [DESKTOP, PHONE], ids=["desktop", "phone"])
CUT_OFF = """() => {
  const screen = document.querySelector(".screen").getBoundingClientRect();
  return [...document.querySelectorAll(".pay-table, .place, .meters")].map(part => part.getBoundingClientRect())
    .some(box => box.left < screen.left || box.right > screen.right || box.bottom > screen.bottom);
}"""


class Player:
    """He uses the keys on a large screen, and his finger on a phone."""

    def __init__(self, visitor, size):
        self.visitor, self.page, self.by_touch = visitor, visitor.page, size != DESKTOP

    def press(self, label, key=" "):
        button = self.page.get_by_role("button", name=label, exact=True)
        expect(button).to_have_attribute("aria-disabled", "false")
        if self.by_touch:
            self.visitor.tap(button)
        else:
            self.page.keyboard.press(key)

    def deal(self):
        self.press("Deal")
        self.page.wait_for_selector("#table[data-prompt=hold]")

    def hold(self, hand, cards):
        for place, card in enumerate(hand):
            button = self.page.locator(".place").nth(place)
            if (card in cards) != (button.get_attribute("aria-pressed") == "true"):
                button.tap() if self.by_touch else self.page.keyboard.press(str(place + 1))

    def draw(self, label="Draw"):
        self.press(label)
        # No prompt at all means only that the draw is on its way.
        self.page.wait_for_selector("#table:is([data-prompt=bet], [data-prompt=broke], [data-status=over])")


def test_the_front_page_leads_back_to_an_unfinished_hand_with_its_hold(visit):
    ann = visit()
    ann.open_table("video-poker", ["me"])
    page, player, address = ann.page, Player(ann, DESKTOP), ann.page.url
    player.deal()
    hand = ann.ask_room()["view"]["hand"]
    player.hold(hand, hand[1:3])
    page.goto("/")
    page.click("[data-play=video-poker]")
    page.wait_for_url(address)
    expect(page.locator(".place[aria-pressed=true]")).to_have_count(2)


@ON_BOTH
def test_a_session_for_chips_with_a_warning_heeded_and_one_not(visit, size):
    ann = visit(size=size, scheme="light" if size == DESKTOP else "dark")
    ann.open_table("video-poker", ["me"], machine="joker-poker", stakes=True)
    page, player, table = ann.page, Player(ann, size), PayTable.of(MACHINES["joker-poker"], 2)
    expect(page.locator("#perfect-return")).to_have_text("100.65%")  # so the trainer is awake
    for _ in range(2):
        player.press("Bet one", "b")
    expect(page.locator(".pay-table td.bet").first).to_have_text("500")

    for heeds in (True, False):
        player.deal()
        hand = ann.ask_room()["view"]["hand"]
        best, *_, worst = value_holds(table, hand)
        player.hold(hand, worst.cards)
        player.press("Draw")
        warning = page.locator(".banner.warning").inner_text()
        cost = float(re.fullmatch(r"(?:That hold|Holding nothing) costs ([\d.,]+) coins", warning)[1].replace(",", ""))
        assert cost == pytest.approx(2 * (best.value - worst.value), abs=0.006)
        assert ann.ask_room()["prompt"]["kind"] == "hold"
        if heeds:
            assert serious_faults(ann.page) == []
            player.hold(hand, best.cards)
        player.draw("Draw" if heeds else "Draw anyway")

        view = ann.ask_room()["view"]
        assert view["last"]["held"] == list((best if heeds else worst).cards)
        expect(page.locator("#count")).to_have_text(f"{view['credits']:,}")
        assert page.locator("tr.paid").evaluate_all("rows => rows[0]?.dataset.line ?? null") == view["last"]["line"]
        expect(page.locator("#before")).to_contain_text("the best hold" if heeds else "That hold cost")
        assert (page.inner_text("#own-return") == page.inner_text("#perfect-return")) == heeds

    own = page.inner_text("#own-return")
    page.reload()
    expect(page.locator("#own-return")).to_have_text(own)
    page.get_by_role("button", name="Cashier").click()
    page.get_by_role("button", name="Cash out").click()
    expect(page.locator("#notice")).to_contain_text("2 hands of Joker Poker")
    assert ann.ask_room()["result"] == {"scores": [view["gain"]]}


def test_with_the_trainer_off_a_hold_is_drawn_at_once_and_a_watcher_then_sees_it(visit):
    ann, ben = visit(warnOfWrongHolds=False), visit()
    table, player = ann.create_table("video-poker", ["me"]), Player(ann, DESKTOP)
    ann.go_to(table)
    player.deal()
    ben.go_to(table)
    expect(ben.page.locator(".place .back")).to_have_count(5)
    hand = ann.ask_room()["view"]["hand"]
    player.hold(hand, value_holds(PayTable.of(MACHINES["jacks-or-better"]), hand)[-1].cards)
    player.draw()
    expect(ben.page.locator(".place .back")).to_have_count(0)
    expect(ben.page.locator("#before")).to_contain_text("That hold cost")


@ON_BOTH
def test_practice_scores_the_first_try_and_opens_no_table(visit, size):
    ann, table = visit(size=size, disposable=True), PayTable.of(MACHINES["double-double-bonus"])
    page, player = ann.page, Player(ann, size)
    changes = []
    page.on("request", lambda request: request.method != "GET" and changes.append(request.url))
    page.goto("/video-poker/practice?machine=double-double-bonus&seed=0")
    first, second, third = (deal_practice(table, True, seed) for seed in range(3))

    player.deal()
    player.hold(first.hand, first.holds[0].cards)
    player.draw()
    expect(page.locator("#own-return")).to_have_text("98.98%")

    player.deal()
    wrong = next(hold for hold in second.holds if hold.value < second.holds[0].value)
    player.hold(second.hand, wrong.cards)
    player.press("Draw")
    page.wait_for_selector(".banner.warning")
    player.hold(second.hand, second.holds[0].cards)
    player.draw()

    player.deal()
    player.press("Hint", "h")
    expect(page.locator(".hold-list li")).to_have_count(32)
    expect(page.locator(".place.best")).to_have_count(len(third.holds[0].cards))
    player.hold(third.hand, third.holds[0].cards)
    player.draw()

    lost = (second.holds[0].value - wrong.value) * second.weight / (first.weight + second.weight)
    page.reload()
    expect(page.locator("#third-figure")).to_have_text("1/2")
    expect(page.locator("#own-return")).to_have_text(f"{98.980783 - 100 * lost:.2f}%")
    page.click("#settings")
    page.get_by_role("button", name="Start my score again").click()
    expect(page.get_by_role("dialog").last).to_contain_text("over 2 hands")
    expect(page.locator("#third-figure")).to_have_text("1/2")
    page.reload()
    page.wait_for_selector(".scorecard")
    assert changes == []
    for each in (DESKTOP, PHONE, PHONE_ON_ITS_SIDE):
        ann.resize(each)
        assert (page.evaluate(SCROLLS), page.evaluate(CUT_OFF)) == (False, False)


def test_the_odds_follow_an_edited_pay_table_and_any_hand(visit):
    ann = visit(size=PHONE)
    page = ann.page
    page.goto("/video-poker/odds?hand=AhKhQhJh9h")
    expect(page.locator("#return-five")).to_have_text("99.5439%")
    expect(page.locator(".hold-list strong").first).to_have_text("18.4255")
    assert serious_faults(ann.page) == []
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE[0]

    page.get_by_label("Full house pays").fill("8")
    page.get_by_label("Flush pays", exact=True).fill("5")
    expect(page.locator("#return-five")).to_have_text("97.2984%")
    expect(page.locator(".hold-list strong").first).to_have_text("18.2766")
    page.reload()
    expect(page.locator("#return-five")).to_have_text("97.2984%")
    expect(page.locator("#play")).to_have_text("Play the usual pays")
    page.get_by_label("Straight pays").fill("4.5")
    expect(page.locator("#pay-fault")).to_contain_text("Straight must pay a whole number")
    page.get_by_role("button", name="Undo my changes").click()
    expect(page.locator("#return-five")).to_have_text("99.5439%")

    page.locator("[data-card=Th]").tap()
    expect(page.locator(".hold-list strong").first).to_have_text("800.0000")
    page.get_by_label("Or type them").fill("Ah Ah 2c 3c 4c")
    page.keyboard.press("Enter")
    expect(page.locator("#hand-fault")).to_have_text("The ace of hearts is given twice.")
