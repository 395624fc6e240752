import re

import pytest
from playwright.sync_api import expect

from backroom.games.backgammon.notation import read_play
from backroom.games.backgammon.plays import Stage, legal_plays
from backroom.games.backgammon.position import Position
from backroom.games.backgammon.variants import Rules
from backroom.study.backgammon.learn.course import tasks
from tests.browser.looks import serious_faults
from tests.browser.visitor import PHONE

START = "24x2 13x5 8x3 6x5 | 24x2 13x5 8x3 6x5"


def reach(visitor, state):
    visitor.page.wait_for_selector(f"#table[data-state={state}]")


def make_play(visitor, position, dice, text):
    """Chooses each man with the arrow key, and plays his die."""
    play = read_play(text, legal_plays(Rules(), Position.parse(position), Stage.thrown(*dice)))
    for step in play.steps:
        for _ in range(15):
            visitor.page.keyboard.press("ArrowRight")
            if visitor.page.get_attribute("#board .cursor", "data-place") == str(step.source):
                break
        visitor.page.keyboard.press(str(step.die))
    visitor.page.keyboard.press(" ")


def verdict(visitor):
    reach(visitor, "marked")
    return visitor.page.locator(".verdict")


def go_on(visitor, state="asking"):
    visitor.page.keyboard.press(" ")
    reach(visitor, state)


def question_shown(visitor):
    trainer, number = re.search(r"/learn/(\w+)\?q=(\d+)", visitor.page.url).groups()
    return visitor.context.request.get(f"/api/learn/trainers/{trainer}/{number}").json()


def test_a_newcomer_takes_the_whole_course(visit):
    ann = visit()
    ann.page.goto("/learn")
    ann.page.get_by_role("link", name="Start the course").click()
    reach(ann, "asking")
    for number, task in enumerate(tasks(), 1):
        assert ann.page.text_content("#now") == task.ask
        if not task.dice:
            ann.page.get_by_role("button", name=task.right[0], exact=True).click()
        elif task.right:
            make_play(ann, task.position, task.dice, task.right[0])
        else:
            ann.complete_play()
            ann.page.keyboard.press(" ")
        expect(verdict(ann)).to_contain_text(task.praise)
        go_on(ann, "asking" if number < len(tasks()) else "resting")
    ann.page.goto("/learn")
    expect(ann.page.locator("#lessons a:not(.done)")).to_have_count(0)


def test_a_task_is_set_again_after_a_wrong_play(visit):
    ann = visit(size=PHONE)
    ann.page.goto("/learn/course?task=6")
    reach(ann, "asking")
    ann.drag(24, 20)
    ann.page.get_by_role("button", name="Confirm").click()
    expect(verdict(ann)).to_contain_text("Not that one")
    go_on(ann)
    ann.click(5)
    ann.click_dice()
    expect(verdict(ann)).to_contain_text("Well played")
    assert ann.page.evaluate("document.documentElement.scrollWidth") == PHONE[0]
    assert serious_faults(ann.page) == []


@pytest.mark.parametrize("trainer", ["opening", "reply"])
def test_the_opening_trainers(visit, trainer):
    ann = visit()
    ann.page.goto(f"/learn/{trainer}?q=3")
    reach(ann, "asking")
    diagram = question_shown(ann)["diagram"]
    ann.complete_play()
    ann.page.keyboard.press(" ")
    best = verdict(ann).locator(".best span").first.text_content()
    ann.page.reload()
    reach(ann, "asking")
    make_play(ann, diagram["position"], diagram["dice"][:2], best)
    expect(verdict(ann)).to_contain_text(f"Right: {best}")
    go_on(ann)
    assert not ann.page.url.endswith("q=3")


def test_the_counting_trainers(visit):
    ann = visit(size=(375, 553))
    ann.page.goto("/learn/shots?q=3")
    ann.page.get_by_label("Rolls").fill("0")
    ann.page.keyboard.press("Enter")
    count = int(re.search(r"It is (\d+), not 0", verdict(ann).text_content())[1])
    expect(ann.page.locator(".dice-grid .lit")).to_have_count(count)

    ann.page.goto("/learn/race?q=3")
    reach(ann, "asking")
    position = Position.parse(question_shown(ann)["diagram"]["position"])
    expect(ann.page.get_by_label("By pips")).to_be_in_viewport(ratio=1)
    lead = position.flipped().pips - position.pips
    ann.page.get_by_label("White" if lead > 0 else "Black", exact=True).check()
    ann.page.get_by_label("By pips").fill(str(abs(lead)))
    ann.page.get_by_role("button", name="Check").click()
    expect(verdict(ann)).to_contain_text("Right")
    expect(ann.page.locator("#tally")).to_have_text("1 of 1 right")


def test_the_cube_trainer_accepts_one_choice_of_two(visit):
    ann, marks = visit(), []
    for key in "12":
        ann.page.goto("/learn/cube?q=3")
        reach(ann, "asking")
        ann.page.keyboard.press(key)
        marks.append(verdict(ann).get_attribute("class"))
    assert sorted(marks) == ["verdict right", "verdict wrong"]


def test_the_tutor_offers_no_hint_for_chips(visit):
    ann = visit(tutor=True)
    for options, hints in ({}, 1), ({"stakes": True, "stake": 100}, 0):
        ann.open_table(**options)
        ann.wanted()
        expect(ann.page.get_by_role("button", name="Hint")).to_have_count(hints)


def test_the_tutor_stops_a_blunder_which_then_comes_back_as_an_exercise(visit):
    ann = visit(tutor=True)
    ann.open_table(position=START, resume={"turn": 0, "dice": [3, 1]})
    ann.wanted()
    before = ann.ask_room("/events")
    make_play(ann, START, (3, 1), "6/2")
    warning = ann.page.get_by_role("dialog", name="Are you sure?")
    expect(warning).to_contain_text("6/2 would be a blunder")
    expect(warning).not_to_contain_text("8/5")
    warning.get_by_role("button", name="Show me why").click()
    expect(warning).to_contain_text("8/5 6/5 makes your 5-point")
    expect(warning.get_by_role("columnheader")).to_have_text(["Play", "Equity", "Gives up"])
    best, *others = [float(text.replace("−", "-")) for text in warning.locator("td:first-of-type").all_text_contents()]
    assert best > max(others)
    warning.get_by_role("button", name="Think again").click()
    assert ann.ask_room("/events") == before

    ann.page.get_by_role("button", name="Hint").click()
    expect(ann.page.get_by_role("dialog", name="Hint")).to_contain_text("Best: 8/5 6/5")
    ann.page.keyboard.press("Escape")
    expect(ann.page.locator("dialog")).to_have_count(0)
    make_play(ann, START, (3, 1), "6/2")
    with ann.acting():
        warning.get_by_role("button", name="Go ahead anyway").click()
    assert ann.events("played")[0]["play"] == "6/2"

    ann.page.goto("/learn/blunders")
    reach(ann, "asking")
    for play, headline, then in (("6/2", "A blunder", "asking"), ("8/5 6/5", "Right", "resting")):
        make_play(ann, START, (3, 1), play)
        expect(verdict(ann)).to_contain_text(headline)
        go_on(ann, then)
    expect(ann.page.locator("#now")).to_have_text("All put right")


def test_the_tables_to_look_up(visit):
    ann = visit(size=PHONE, scheme="dark")
    ann.page.goto("/learn/odds")
    ann.page.locator("#shots button").nth(7).click()
    expect(ann.page.locator("#shots .lit")).to_have_count(6)
    ann.page.goto("/learn/openings")
    ann.page.click("[data-roll='3-1']")
    expect(ann.page.locator("#comment")).to_contain_text("Scarne and the engine agree")
    assert ann.page.evaluate("document.documentElement.scrollWidth") == PHONE[0]


def test_an_answer_that_runs_off_a_phone_says_so_and_a_reload_scores_nothing(visit):
    ann = visit(size=PHONE)
    for _ in range(2):
        ann.page.goto("/learn/shots?q=3")
        ann.page.get_by_label("Rolls").fill("0")
        ann.page.click("#primary")
        reach(ann, "marked")
        expect(ann.page.locator("#tally")).to_have_text("0 of 1 right")
    more = ann.page.locator(".more-below button")
    more.click()
    expect(more).to_be_hidden()
