"""Uploading, the review, and the analysis board."""

import re
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

from backroom.features.reviews.standalone_page import standalone_page
from backroom.study.backgammon.formats.files import read_match
from backroom.study.backgammon.review.judge import review_game
from backroom.study.backgammon.review.many_files import Reviewed
from tests.browser.looks import serious_faults
from tests.browser.visitor import PHONE
from tests.study.backgammon.samples import SAVED_POSITION, TRANSCRIPT

MARKUP = "<img src=x></script>"
XGID = "XGID=-b----E-C---dE---c-db---AA:0:0:1:53:2:4:0:7:10"

pytestmark = pytest.mark.usefixtures("warm_study")


def test_an_upload_is_reviewed_and_stepped_through_by_keyboard(visit):
    page = visit().page
    page.goto("/study")
    page.fill("#pasted", TRANSCRIPT.replace("65:", "75:"))
    page.click("#review-pasted")
    expect(page.locator("#problem")).to_contain_text("Line 8")
    text = TRANSCRIPT.replace("Bob", MARKUP).encode("utf-16")
    page.set_input_files("#file", {"name": "night.mat", "mimeType": "text/plain", "buffer": text})

    expect(page.locator("#judged")).to_contain_text("Blunder")
    expect(page.locator("#title")).to_have_text(f"Ann v {MARKUP}")
    expect(page.locator(".candidate .play").first).to_have_text("8/5 6/5")
    assert (page.locator(".board .arrow.other").count(), page.locator(".board .arrow").count()) == (2, 4)
    assert page.locator("#graph circle").count() == page.locator("#moves .mark").count() >= 3
    assert serious_faults(page) == []
    page.keyboard.press("ArrowRight")
    expect(page.locator("#deed")).to_have_text("6-5: 24/13")
    page.keyboard.press("ArrowDown")
    expect(page.locator("#judged")).to_contain_text("gives up")
    page.keyboard.press("End")
    page.keyboard.press("ArrowLeft")
    expect(page.locator("#deed")).to_have_text("Passes")
    expect(page.locator("#verdict")).to_have_text("No double, take")
    expect(page.locator("#take-point")).to_contain_text("The take point is")

    stranger = visit(size=PHONE).page
    stranger.goto(page.url)
    expect(stranger.locator("#deed")).to_have_text("Passes")
    assert stranger.evaluate("document.documentElement.scrollWidth") == PHONE[0]

    page.click("#topic-scores")
    expect(page.locator(".scores .here")).to_have_text("No")
    page.click("#play-on")
    page.wait_for_selector("#table[data-prompt=cube]")


@pytest.mark.parametrize("address", ["/study", "/analysis"])
def test_a_positions_file_opens_on_the_analysis_board(visit, address):
    page = visit().page
    page.goto(address)
    page.set_input_files("#file", {"name": "race.sgf", "mimeType": "text/plain", "buffer": SAVED_POSITION.encode()})
    expect(page.locator("#text")).to_have_value("5x2 1 | 6x2 3")
    expect(page).to_have_url(re.compile("cube=2&owner=mover&length=7&score=3%2C1"))


def test_an_uploads_encoding_can_be_chosen(visit):
    page = visit().page
    page.goto("/study")
    page.select_option("#encoding", "windows-1250")
    text = TRANSCRIPT.replace("Bob", "Łukasz").encode("cp1250")
    page.set_input_files("#file", {"name": "night.mat", "mimeType": "text/plain", "buffer": text})
    expect(page.locator("#title")).to_have_text("Ann v Łukasz")


def test_a_finished_table_has_its_review_one_click_away(visit):
    visitor = visit()
    visitor.open_table(length=1, position="6 2 | 6x3", resume={"dice": [2, 1]})
    visitor.play_until("over")
    page = visitor.page
    page.click("#review")
    expect(page.locator("#title")).to_have_text("Ann v Beginner bot")
    expect(page).to_have_url(re.compile("/reviews/"))
    page.click("#to-analysis")
    expect(page.locator(".depth")).to_have_text("Exact")
    expect(page.locator("#roll-out, #deeper")).to_have_count(0)
    expect(page.locator("#deed")).to_have_text("White to play 2-1")
    expect(page.locator("#text")).to_have_value("6 2 | 6x3")


def test_the_analysis_board(visit):
    visitor = visit(disposable=True)
    page = visitor.page
    visitor.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.goto("/analysis")
    expect(page.locator("#verdict")).to_have_text("No double, take")
    page.fill("#text", XGID)
    page.keyboard.press("Enter")
    expect(page.locator(".candidate .play").first).to_contain_text("bar/22")
    page.get_by_text("Copy GNU ID").click()
    assert page.evaluate("navigator.clipboard.readText()") == "sOfgATDgc/ABUA:cInuAEAAEAAE"
    assert serious_faults(page) == []

    visitor.drag(13, 12)
    expect(page.locator("#text")).to_have_value(re.compile("^bar 24 13x5 8x3"))  # the point is closed
    visitor.drag(13, 5)
    visitor.click(6)
    visitor.click(5)
    page.keyboard.type("11")
    expect(page.locator("#deed")).to_have_text("White to play 1-1")
    page.wait_for_selector("#analysis[aria-busy=false]")
    page.reload()
    expect(page.locator("#text")).to_have_value("bar 24 13x4 8x3 6x4 5x2 | 24x2 13x4 8x3 6x4 5x2")
    page.click("#topic-rolls")
    expect(page.locator(".roll")).to_have_count(21)

    saved = {}
    for kind in ("SVG", "PNG"):
        with page.expect_download() as download:
            page.get_by_text(f"Save {kind}").click()
        saved[kind] = download.value.path().read_bytes()
    assert saved["PNG"].startswith(b"\x89PNG")
    assert len(ElementTree.fromstring(saved["SVG"]).findall(".//{*}use[@href='#man-light']")) >= 14

    page.select_option("#variant", label="Plakoto")
    page.click("#no-dice")
    expect(page.locator(".roll .play").first).to_contain_text("24/")
    expect(page.get_by_text("Copy XGID")).to_have_count(0)


def test_what_is_typed_on_the_analysis_board_is_taken(visit):
    visitor = visit(disposable=True)
    page = visitor.page
    visitor.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.goto("/analysis")
    page.fill("#text", XGID.replace(":7:10", ":15:2"))
    page.keyboard.press("Enter")
    expect(page.locator("#cube-limit")).to_have_value("4")
    page.locator("#score-0").select_text()
    page.keyboard.type("9")
    page.keyboard.press("Tab")
    page.keyboard.type("12")
    page.click("#copy-xgid", delay=50)
    expect(page.locator("#toast")).to_contain_text("Copied")
    assert page.evaluate("navigator.clipboard.readText()").endswith(":53:9:12:0:15:2")
    expect(page).to_have_url(re.compile("cube_limit=4"))
    page.select_option("#cube-limit", "None")
    expect(page).not_to_have_url(re.compile("cube_limit"))
    page.fill("#score-1", "15")
    expect(page.locator("#inspector")).to_contain_text("A match to 15 is already over when one side has 15")

    page.goto("/analysis?variant=european&doublings=0&position=6 | 6")
    expect(page.locator("#doublings")).to_have_value("0")
    page.wait_for_selector("#analysis[aria-busy=false]")
    assert "doublings=0" in page.url


def test_a_review_asks_who_you_were_and_says_why_a_download_failed(visit):
    visitor = visit(size=(390, 664), disposable=True)
    page = visitor.page
    page.goto("/study")
    page.fill("#pasted", TRANSCRIPT)
    page.dblclick("#review-pasted")
    expect(page.locator("#graph-caption")).to_contain_text("Ann's chances")
    anns = float(re.search(r"Game ([\d.]+)%", page.text_content("#graph-caption"))[1])
    page.get_by_role("group", name="Which player were you?").get_by_role("button", name="Bob").click()
    expect(page.locator("#graph-caption")).to_contain_text(f"Bob's chancesGame {100 - anns:.1f}%")
    expect(page.locator("#played-as")).to_have_text("You: Bob")
    assert [each["played_as"] for each in visitor.context.request.get("/api/me/reviews").json()] == [[1]]

    refusal = {"code": "rate-limited", "detail": "Too many reviews."}
    page.route("**/match.sgf", lambda route: route.fulfill(status=429, json=refusal))
    page.click("#download")
    expect(page.locator(".choice-list")).to_have_css("display", "grid")
    page.get_by_role("link", name=".sgf").click()
    expect(page.locator("#toast")).to_have_text("Too many reviews.")
    page.click("#download")
    with page.expect_download() as download:
        page.get_by_role("link", name=".mat").click()
    assert download.value.suggested_filename.endswith(".mat")
    assert read_match(download.value.path().read_bytes()).players == ("Ann", "Bob")


def test_the_page_that_analyse_writes_needs_no_network(visit, tmp_path):
    match = read_match(TRANSCRIPT.replace("Bob", MARKUP).encode())
    reviewed = Reviewed(match, [review_game(game, match.length, 0) for game in match.games])
    path = tmp_path / "review.html"
    path.write_text(standalone_page(reviewed.summary, reviewed.games), encoding="utf-8")
    page, fetched = visit(disposable=True).page, []
    page.on("request", lambda request: request.url.startswith("data:") or fetched.append(request.url))
    page.goto(path.as_uri())
    expect(page.locator("#title")).to_have_text(f"Ann v {MARKUP}")
    page.keyboard.press("PageDown")
    expect(page.locator("#deed")).to_have_text("4-2: 8/4 6/4")
    assert (fetched, page.locator("#roll-out").count()) == ([path.as_uri()], 0)


def test_wiping_the_analysis_board_can_be_undone(visit):
    page = visit().page
    page.goto("/analysis?position=6 5 | 4x2")
    for name in ("Empty the board", "Starting position", "Undo", "Undo"):
        page.get_by_role("button", name=name).click()
    expect(page.locator("#text")).to_have_value("6 5 | 4x2")
    expect(page.locator("#undo")).to_be_disabled()


def test_a_pasted_id_can_be_undone_though_it_moves_no_man(visit):
    page = visit().page
    page.goto("/analysis?dice=21")
    page.wait_for_selector("#copy-xgid")
    page.fill("#text", "XGID=-b----E-C---eE---c-e----B-:0:0:1:52:2:4:0:5:10")
    page.press("#text", "Enter")
    expect(page.locator("#deed")).to_contain_text(re.compile("5.+2"))
    page.click("#undo")
    expect(page.locator("#deed")).to_contain_text(re.compile("2.+1"))


def test_a_pasted_match_outlasts_a_reload_until_it_is_sent(visit):
    page = visit().page
    page.goto("/study")
    page.fill("#pasted", TRANSCRIPT)
    page.reload()
    expect(page.locator("#pasted")).to_have_value(TRANSCRIPT)
    page.click("#review-pasted")
    page.wait_for_url("**/reviews/*")
    page.goto("/study")
    expect(page.locator("#own-list li")).to_have_count(1)
    expect(page.locator("#pasted")).to_have_value("")


def test_a_review_does_not_deny_mistakes_in_games_that_it_has_yet_to_judge(visit):
    ann = visit(disposable=True)
    ann.create_table()
    review = ann.context.request.post("/api/reviews", data=TRANSCRIPT.encode()).json()
    ann.page.goto(f"/reviews/{review['id']}")
    ann.page.wait_for_selector("#review[data-progress='1']")
    ann.page.route(
        f"**/api/reviews/{review['id']}", lambda route: route.fulfill(json=route.fetch().json() | {"reviewed": [0]})
    )
    ann.page.reload()
    ann.page.wait_for_selector("#judged")
    ann.page.keyboard.press("End")
    ann.page.keyboard.press("ArrowDown")
    expect(ann.page.locator("#toast")).to_have_text("Game 2 is still being reviewed.")
    ann.page.unroute_all(behavior="ignoreErrors")
