"""Deeper searches and rollouts in the inspector, and a review's second looks."""

import re

import pytest
from playwright.sync_api import expect

from tests.study.backgammon.samples import TRANSCRIPT

pytestmark = pytest.mark.usefixtures("warm_study")

RACE = "/analysis?position=9 7 4 | 8 6 3&dice=21"


def test_deeper_searches_and_a_rollout_of_chosen_plays(visit):
    page, questions = visit(disposable=True).page, []
    page.on("request", lambda sent: sent.url.endswith("/api/analysis") and questions.append(sent.post_data_json))
    page.goto(RACE)
    for depth in ("3-ply", "Deep"):
        page.click("#deeper")
        expect(page.locator(".depth")).to_have_text(depth)
    expect(page.locator(".candidate small").first).to_contain_text("rolled out ±")
    expect(page.locator(".candidate small").last).to_contain_text("searched")
    page.click("#options")
    page.get_by_role("button", name="4-ply").click()
    expect(page.locator(".depth")).to_have_text("4-ply")

    questions.clear()
    page.click("#roll-out")
    expect(page.locator(".depth")).to_have_text("1296 trials")
    assert [question.get("earlier", {}).get("trials", 0) for question in questions] == list(range(0, 1296, 72))

    questions.clear()
    last = page.locator(".candidate .play").last.text_content()
    page.click("#options")
    for name in ("#trials-5184", "#trial_plies-1", "#truncate-6", "dialog summary"):
        page.click(name)
    page.get_by_label(last, exact=True).check()
    page.get_by_role("dialog").get_by_role("button", name="Roll out").click()
    expect(page.locator(".depth")).to_contain_text("of 5184 trials")
    page.click("#stop", delay=100)
    expect(page.locator(".depth")).to_have_text(re.compile(r"^\d+ trials"))
    expect(page.locator(".candidate:has-text('rolled out') .play")).to_have_text([last])
    assert {(each["trials"], each["trial_plies"], each["truncate"]) for each in questions} == {(18, 1, 6)}


def test_second_looks_arrive_without_moving_the_reader(visit):
    visitor = visit(disposable=True)
    page, looked = visitor.page, []

    def summary(route):
        review = route.fetch().json()
        route.fulfill(json=review | {"second_looks": [0, 0] if looked else [1, 0]})

    def game(route):
        """The second look clears the opening blunder."""
        review = route.fetch().json()
        review["judgements"][0] |= {"deep": True, "mark": None, "loss": 0} if looked else {"deep": False}
        route.fulfill(json=review)

    page.route(re.compile(r"/api/reviews/[^/]+$"), summary)
    page.route("**/games/0", game)
    page.goto("/study")
    page.fill("#pasted", TRANSCRIPT)
    page.click("#review-pasted")
    expect(page.locator("#second-looks")).to_contain_text("at 1 marked decision")
    expect(page.locator("#looked")).to_have_text("A deeper look is on its way.")
    page.click("#deeper")
    expect(page.locator(".depth")).to_have_text("3-ply")
    page.locator("button.candidate").nth(2).click()

    looked.append(True)
    expect(page.locator("#looked")).to_have_text("Judged again by a short rollout.")
    expect(page.locator("#judged")).to_have_text("The best choice")
    expect(page.locator("#moves li").first.locator(".mark")).to_have_count(0)
    expect(page.locator(".depth")).to_have_text("3-ply")
    expect(page.locator("button.candidate").nth(2)).to_have_attribute("aria-pressed", "true")
