"""Entering a match that was played over the board."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.looks import serious_faults

pytestmark = pytest.mark.usefixtures("warm_study")


def begin(page):
    page.goto("/analysis/match")
    page.fill("#name-0", "Ann")
    page.click("#begin")


def expect_entered(page, *rows):
    """In the order of play."""
    expect(page.locator("#entered li")).to_have_text([row.replace("|", "") for row in reversed(rows)])
    page.wait_for_selector("#entry[aria-busy=false]")


def test_a_match_is_typed_without_waiting_and_reviewed(visit):
    page = visit().page
    begin(page)
    page.keyboard.type("31\n55")
    expect(page.locator("#question")).to_have_text("How did Black play 5-5?")
    page.keyboard.press("Backspace")
    page.keyboard.type("4413/9 13/9 13/9 13/9\n6413-7, 7-3\n")
    expect_entered(page, "3-1|8/5 6/5", "4-4|13/9(4)", "6-4|13/3")
    page.keyboard.type("2113/11\n")
    expect(page.locator("#problem")).to_have_text("That is not a legal play.")
    expect(page.locator("#typed")).to_have_value("13/11")
    page.click("#undo")
    expect(page.locator("#question")).to_have_text("What did Black throw?")
    page.reload()
    page.click("[data-choice=double]")
    page.click("[data-choice=take]")
    page.click("#finish")
    page.get_by_role("button", name="Review this far").click()
    moves = page.locator("#moves .what").filter(has_not_text="No double")
    expect(moves).to_have_text(["8/5 6/5", "13/9(4)", "13/3", "Doubles", "Takes"])


def test_a_slip_and_the_length_are_mended_in_place_and_a_second_tab_overwrites_nothing(visit):
    visitor = visit(disposable=True)
    page = visitor.page
    begin(page)
    page.keyboard.type("3124/20\n5213/6\n428/4 6/4\n")
    expect_entered(page, "3-1|24/20", "5-2|13/6", "4-2|8/4 6/4")
    page.get_by_role("button", name="3-1").click()
    page.keyboard.type("61")
    expect(page.locator("#problem")).to_contain_text("“24/20”, no longer fits")
    assert serious_faults(page) == []
    page.keyboard.type("13/7 8/7\n")
    whole = ("6-1|13/7 8/7", "5-2|13/6", "4-2|8/4 6/4")
    expect_entered(page, *whole)
    page.click("#undo")
    page.click("#redo")
    page.click("#details")
    page.select_option("#length", label="Match to 7")
    page.click("#save")
    expect(page.locator("#facts")).to_contain_text("Match to 7")
    expect_entered(page, *whole)

    other = visitor.context.new_page()
    other.goto("/analysis/match")
    expect_entered(other, *whole)
    other.click("#details")
    other.click("#begin")
    other.keyboard.type("21")
    expect_entered(other, "2-1")
    page.reload()
    expect_entered(page, *whole)


def test_a_match_from_the_first_release_outlasts_a_lesson_and_is_kept_once_until_deleted(visit):
    page = visit().page
    page.goto("/rules")
    stored = {"game": "standard", "options": {"length": 5}, "names": ["Ann", "Bob"], "entries": ["31", "8/5 6/5"]}
    page.evaluate("match => localStorage['backroom.entered'] = JSON.stringify(match)", stored)
    page.goto("/analysis/match")
    expect_entered(page, "3-1|8/5 6/5")
    page.keyboard.type("52")
    expect_entered(page, "3-1|8/5 6/5", "5-2")

    page.goto("/learn/course")
    page.wait_for_selector("[data-state=asking]")
    for key in ("ArrowRight", "Enter"):
        page.press("#board", key)
    page.wait_for_function("localStorage['backroom.half-made-plays']")

    page.goto("/analysis/match")
    expect_entered(page, "3-1|8/5 6/5", "5-2")
    page.keyboard.type("13/6\n")
    expect_entered(page, "3-1|8/5 6/5", "5-2|13/6")
    page.click("#details")
    expect(page.locator(".kept-match")).to_have_count(0)
    page.click("#begin")
    expect_entered(page)
    page.click("#details")
    page.click(".kept-match >> text=Delete")
    page.get_by_role("button", name="Delete it").click()
    expect(page.locator(".kept-match")).to_have_count(0)
    assert "13/6" not in page.evaluate("localStorage['backroom.entered-matches']")


def test_choosing_another_game_keeps_what_else_was_chosen(visit):
    page = visit().page
    page.goto("/analysis/match")
    length = page.get_by_label("Playing for")
    length.select_option(label="Match to 11")
    page.select_option("#game", label="Tavli")  # which cannot be played to 11
    expect(page.get_by_role("radio", name="Match to 5")).to_be_checked()
    page.select_option("#game", label="Plakoto")
    expect(length.locator(":checked")).to_have_text("Match to 11")

    page.goto("/analysis?position=6 2 | 5 1&length=7&score=2,4&dice=31")
    page.wait_for_selector("#analysis[aria-busy=false]")
    page.select_option("#variant", label="Portes")
    expect(page).to_have_url(re.compile("variant=portes"))
    expect(length.locator(":checked")).to_have_text("Match to 7")
    expect(page.locator("#text")).to_have_value("6 2 | 5 1")
    page.click("#play-on")
    expect(page.locator("#facts")).to_contain_text("Match to 7")
    expect(page.locator("#players")).to_contain_text(re.compile(r"2\s*/7.*4\s*/7", re.S))


def test_reviewing_a_changed_match_offers_to_replace_its_earlier_review(visit):
    ann = visit()
    page = ann.page
    begin(page)
    page.keyboard.type("31\n")
    expect_entered(page, "3-1|8/5 6/5")
    page.click("#finish")
    page.wait_for_url("**/reviews/*")
    page.goto("/analysis/match")
    expect_entered(page, "3-1|8/5 6/5")
    page.keyboard.type("4413/9(4)\n")
    expect_entered(page, "3-1|8/5 6/5", "4-4|13/9(4)")
    page.click("#finish")
    expect(page.get_by_role("button", name="Replace it")).to_be_visible()
    page.reload()  # with no answer given
    expect_entered(page, "3-1|8/5 6/5", "4-4|13/9(4)")
    page.click("#finish")
    page.get_by_role("button", name="Replace it").click()
    page.wait_for_url("**/reviews/*")
    (kept,) = ann.context.request.get("/api/me/reviews").json()
    assert kept["id"] in page.url

    ann.context.request.delete(f"/api/reviews/{kept['id']}/me")
    page.goto("/analysis/match")
    expect_entered(page, "3-1|8/5 6/5", "4-4|13/9(4)")
    page.keyboard.type("42\n")
    expect_entered(page, "3-1|8/5 6/5", "4-4|13/9(4)", "4-2|8/4 6/4")
    page.click("#finish")
    page.wait_for_url("**/reviews/*")  # with nothing left to replace, nothing is asked
