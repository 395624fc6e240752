"""What players of other sites expect of a board. Nothing here depends on which dice are thrown."""

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import PHONE

OPEN_FIELD = "18x2 17x2 16x2 15x2 14x2 13x2 | 6x15"


@pytest.fixture
def to_play(visit):
    """A visitor whose turn it is, and his higher and lower dice."""

    def sit(position=OPEN_FIELD, game="standard", settings=(), **options):
        ann = visit(**dict(settings))
        ann.open_table(game, length=1, position=position, **options)
        ann.play_until("play")
        stage = ann.ask_room()["view"]["board"]["stage"]
        return ann, stage["high"], stage["low"]

    return sit


def steps_confirmed(ann):
    ann.answer("play")
    played = [event for event in ann.events("played") if event["side"] == 0][-1]
    return [(step["source"], step["die"]) for step in played["steps"]]


def test_a_click_plays_the_higher_die_and_the_dice_can_be_swapped(to_play):
    ann, high, low = to_play("18 | 6x15")
    ann.click(18)
    assert f"1 on {18 - high};" in ann.position_shown()
    ann.page.get_by_role("button", name="Undo").click()
    ann.click(18, button="right")
    assert f"1 on {18 - low};" in ann.position_shown()
    ann.page.keyboard.press("u")
    assert "1 on 18;" in ann.position_shown()
    ann.click_dice()
    ann.click(18)
    assert steps_confirmed(ann)[0] == (18, low)


def test_a_click_on_an_empty_point_makes_it(to_play):
    ann, high, low = to_play()
    ann.click(12)
    assert steps_confirmed(ann)[:2] == [(12 + high, high), (12 + low, low)]


def test_a_drag_lights_its_targets_and_can_use_both_dice(to_play):
    ann, high, low = to_play("18 | 6x15")
    ann.carry(18, 18 - high - low)
    lit = {int(place) for place in ann.page.eval_on_selector_all(".target", "all => all.map(t => t.dataset.place)")}
    assert lit >= {18 - high, 18 - low, 18 - high - low}
    ann.page.mouse.up()
    assert f"1 on {18 - high - low};" in ann.position_shown()


def test_a_refused_step_names_the_rule(to_play):
    ann, _, _ = to_play("barx5 13x10 | 2x15")
    before = ann.position_shown()
    ann.click(13)
    expect(ann.page.get_by_role("alert").filter(has_text="must enter before")).to_be_visible()
    assert ann.position_shown() == before


def test_a_press_on_his_own_point_enters_a_man_there(to_play):
    ann, high, _ = to_play("barx5 24 23 22 21 20 19 | 13x15")
    ann.click(25 - high)
    assert f"2 on {25 - high}" in ann.position_shown()


def test_touch_move_holds_a_player_to_the_man_and_the_step_even_through_a_reload(to_play):
    ann, high, _ = to_play(touch_move=True)
    ann.drag(18, 22)
    ann.click(17)
    expect(ann.page.locator("#warning")).to_contain_text("Touch-move")
    ann.click(18)
    ann.page.keyboard.press("Backspace")
    expect(ann.page.get_by_role("button", name="Undo")).to_have_count(0)
    ann.page.reload()
    ann.wanted()
    assert steps_confirmed(ann)[0] == (18, high)


@pytest.mark.parametrize(("setting", "position"), [("autoForced", "12 | 6x15"), ("autoBearOff", "1x6 | 6x15")])
def test_plays_that_need_no_thought_can_be_left_to_the_page(visit, setting, position):
    ann = visit(autoRoll=True, **{setting: True})
    ann.open_table(length=0, rounds=1, cube=False, position=position)
    expect(ann.page.locator("#notice")).to_contain_text("You win")


def test_the_dice_can_roll_themselves(visit):
    ann = visit(autoRoll=True)
    ann.open_table(position="6x15 | 6x15", seats=["me", "me"])
    ann.play_turns(1)
    expect(ann.page.locator("#table")).to_have_attribute("data-prompt", "play")
    assert len(ann.events("cube_held")) == 1


def test_settings_change_colour_direction_and_notation_and_are_remembered(to_play):
    ann, _, _ = to_play()
    ann.answer("play")
    ann.play_until("play")
    assert ann.spot(1)[0] > ann.spot(12)[0]
    ann.page.get_by_role("button", name="Settings").click()
    for choice in ("Black", "Clockwise", "Scarne's: B12-W7"):
        ann.page.get_by_role("radio", name=choice, exact=True).check()
    ann.page.reload()
    ann.wanted()
    assert ann.spot(1)[0] < ann.spot(12)[0]
    assert ann.page.locator("#board .man.dark.movable").count() > 0
    expect(ann.page.locator("#moves")).to_contain_text("W7-")  # his 18-point, now that he is Black


def test_the_numbers_follow_the_mover_on_a_shared_screen(visit):
    ann = visit()
    ann.open_table(seats=["me", "me"], length=1)
    for _ in range(2):
        ann.play_until("play")
        ace_point = 24 if ann.ask_room()["view"]["board"]["turn"] else 1
        label = ann.box("#board .number", "1")
        assert (label["y"] < 100) == (ann.spot(ace_point)[1] < 400)
        ann.answer("play")


def test_a_finger_doubles_by_the_cube_only_at_a_second_touch(visit):
    ann = visit(size=PHONE)
    ann.open_table(seats=["me", "me"], length=0, position="24x2 13x5 8x3 6x5 | 24x2 13x5 8x3 6x5", resume={})
    ann.page.get_by_role("button", name="Roll").wait_for()
    ann.page.locator("#board .cube").tap()
    expect(ann.page.locator("#warning")).to_have_text("Touch the cube again to double")
    assert ann.wanted() == "cube"
    ann.page.locator("#board .cube").tap()
    expect(ann.page.get_by_role("button", name="Take at 2")).to_be_visible()


def test_neither_the_key_nor_the_spot_that_rolls_answers_a_double(visit):
    ann = visit()
    ann.open_table(seats=["me", "me"], length=0, preset="online", automatic_doubles=0)
    ann.play_until("cube")
    roll, dice = ann.box("#primary", "Roll"), ann.box("#board .throw")
    ann.page.locator("#board .cube").click()
    expect(ann.page.get_by_role("button", name="Take at 2")).to_be_visible()

    ann.page.keyboard.press(" ")
    ann.page.keyboard.press("Enter")
    for box in (roll, dice):
        ann.page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    assert ann.wanted() == "take"

    for answer in ("Beaver to 4", "Take at 4"):
        with ann.acting():
            ann.page.get_by_role("button", name=answer).click()
    expect(ann.page.locator("#board .cube")).to_have_text("4")
    assert ann.ask_room()["view"]["board"]["cube"]["value"] == 4
