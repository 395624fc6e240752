"""The first visit: one click, and then a game by mouse, finger or keys."""

from playwright.sync_api import expect

from tests.browser.visitor import PHONE


def own_plays(visitor):
    return [event for event in visitor.events("played") if event["side"] == 0 and event["steps"]]


def test_one_click_starts_a_match_with_the_cube(visit):
    ann = visit()
    ann.page.goto("/")
    ann.page.get_by_role("button", name="Play the bot").click()
    ann.play_turns(1)

    table = ann.ask_room()
    assert (table["game"], table["options"]["length"], table["options"]["cube"]) == ("standard", 5, True)
    assert table["seats"][1]["bot"]
    expect(ann.page.locator("#moves")).to_contain_text(own_plays(ann)[0]["play"])


def test_a_game_by_click(visit):
    ann = visit()
    ann.open_table(length=1, position="8 7 5x2 | 6x8")
    while ann.wanted() == "play":
        while not ann.can_confirm():
            ann.page.locator("#board .man.movable").first.click()
        ann.click_dice()
        expect(ann.page.locator("#board .invitation")).to_have_count(0)
    assert own_plays(ann)
    expect(ann.page.locator("#notice")).to_contain_text("the match")


def test_a_game_by_drag(visit):
    ann = visit()
    ann.open_table(length=1, position="8 7 5x2 | 6x8")
    while ann.wanted() == "play":
        while not ann.can_confirm():
            ann.page.locator("#board .man.movable").first.hover()
            ann.page.mouse.down()
            ann.page.locator("#board .target").first.hover(force=True)
            expect(ann.page.locator("#board .man.lifted")).to_have_count(1)
            ann.page.mouse.up()
        ann.page.get_by_role("button", name="Confirm").click()
    assert own_plays(ann)
    assert ann.ask_room()["over"]


def test_a_game_by_keyboard_is_read_aloud(visit):
    ann = visit()
    ann.open_table(length=1, position="8 7 5x2 | 6x8")
    ann.play_until("play")
    ann.page.keyboard.press("ArrowRight")
    expect(ann.page.locator("#spoken")).to_contain_text("Point 8:")
    expect(ann.page.locator("#board .cursor")).to_have_attribute("data-place", "8")
    ann.answer("play")
    ann.wanted()
    expect(ann.page.locator("#spoken")).to_contain_text("Beginner bot threw")
    expect(ann.page.locator("#spoken")).to_contain_text("Beginner bot played")
    ann.play_until("over")


def test_a_tap_moves_a_man_on_an_upright_mirrored_board(visit):
    ann = visit(size=PHONE, home="left")
    ann.open_table(length=1, position="18 | 6x15")
    ann.play_until("play")
    target = 18 - ann.ask_room()["view"]["board"]["stage"]["high"]
    ann.page.touchscreen.tap(*ann.spot(18))
    assert f"1 on {target}" in ann.position_shown().split("Beginner")[0]


def test_the_bots_play_is_shown_step_by_step_and_then_marked(visit):
    ann = visit(speed="fast")
    ann.open_table(length=1, position="6x15 | 18x15")
    ann.play_until("play")
    ann.page.evaluate("""() => {
      window.pipsSeen = new Set();
      const read = () => pipsSeen.add(document.querySelectorAll(".player-detail")[1].textContent);
      new MutationObserver(read).observe(document.getElementById("players"), {childList: true});
    }""")
    ann.answer("play")
    ann.play_until("play")
    steps = ann.events("played")[-1]["steps"]
    assert ann.page.evaluate("pipsSeen.size") == len(steps) + 1
    assert ann.page.locator("#board .man.dark.arrived").count() > 0
