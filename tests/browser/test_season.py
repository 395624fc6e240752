"""From a dropped folder to a drilled card."""

import io
import re
import zipfile

import pytest
from playwright.sync_api import expect
from typer.testing import CliRunner

from backroom.cli import app
from backroom.study.backgammon.season import kept_reviews
from tests.browser.looks import phone_faults, serious_faults
from tests.browser.test_learn import START, go_on, make_play, reach, verdict
from tests.browser.visitor import DESKTOP, PHONE
from tests.people import mischief

MARKUP = "<img src=x>"
NOTE = mischief("A1")


def match(opponent, month):
    game = f"Game 1\nA. Lee : 0     {opponent} : 0\n1) 31: 24/23 6/3\n   Wins 1 point\n"
    return f'; [EventDate "2031.0{month}.01"]\n1 point match\n{game}'


@pytest.fixture
def folder(tmp_path):
    """Three matches, one of them twice, with a bad file and a picture."""
    (tmp_path / "mine/old").mkdir(parents=True)
    files = {"a.mat": match(MARKUP, 1), "old/a.txt": match(MARKUP, 1), "old/b.mat": match("Cy", 2)}
    for name, text in (files | {"bad.mat": "Game 1\n1) 71: 8/1", "me.png": ""}).items():
        (tmp_path / "mine" / name).write_text(text)
    with zipfile.ZipFile(tmp_path / "mine/more.zip", "w") as archive:
        archive.writestr("c.mat", match("Di", 3))
    return tmp_path / "mine"


def drop(visitor, folder):
    """As the desktop does it, which a script in the page could not."""
    devtools = visitor.context.new_cdp_session(visitor.page)
    data = {"items": [], "files": [str(folder)], "dragOperationsMask": 1}
    for step in ("dragEnter", "dragOver", "drop"):
        devtools.send("Input.dispatchDragEvent", {"type": step, "x": 200, "y": 300, "data": data})
    devtools.detach()


@pytest.mark.usefixtures("warm_study")
@pytest.mark.parametrize("size", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_from_a_dropped_folder_to_a_drilled_card(visit, folder, size):
    visitor = visit(size=size, scheme="dark" if size == PHONE else "light")
    page = visitor.page

    def check_looks():
        page.wait_for_selector("#season[aria-busy=false]")
        assert page.locator("img[src=x]").count() == 0
        assert (phone_faults(visitor) if size == PHONE else serious_faults(page)) == []
        visitor.resize(size)

    page.goto("/study/matches")
    page.wait_for_selector("#season[aria-busy=false]")
    drop(visitor, folder)
    expect(page.locator("#imported")).to_have_text(
        "3 matches added · 1 here already · 1 not read · 1 other file passed over"
    )
    expect(page.locator("#not-read")).to_contain_text("mine/bad.mat Line 2")
    expect(page.locator("#as-guest")).to_contain_text("Sign up")
    page.get_by_role("button", name="Your account, Guest").click()
    expect(page.locator("#own-menu")).to_be_visible()
    page.keyboard.press("Escape")
    page.locator("#unclaimed").get_by_role("button", name="A. Lee").click()
    expect(page.locator(".match-figures strong")).to_have_count(3)
    expect(page.locator(".match-figures small").first).to_contain_text("Net luck")
    check_looks()
    page.get_by_role("button", name="Delete A. Lee v Di").click()
    page.get_by_role("dialog").get_by_role("button", name="Delete").click(delay=10)
    expect(page.locator("#matches li")).to_have_count(2)
    page.get_by_label("Find a match").fill("img")
    expect(page.locator("#matches a")).to_have_text([f"A. Lee v {MARKUP}"])

    page.get_by_role("navigation", name="Study").get_by_role("link", name="Season").click()
    expect(page.locator("#results strong")).to_have_text("2–0")
    expect(page.locator("#by-opponent")).to_contain_text(MARKUP)
    expect(page.locator("#progress")).to_contain_text("It takes 100 earlier decisions")
    expect(page.locator(".pr-plot a")).to_have_count(2)
    check_looks()
    page.locator("#by-idea").get_by_role("link", name="Making the right point").click()
    expect(page.locator(".position")).to_have_count(2)
    page.locator(".position h2 a").first.click()

    page.click("#note")
    page.fill("#note-text", NOTE)
    page.reload()
    page.click("#note")
    page.fill("#note-tags", "Again")
    page.get_by_role("button", name="Save").click()
    expect(page.locator(".own-note span")).to_have_text([NOTE, "again"])

    page.goto("/study/search?kind=chess&sort=x")
    for chip, refusal in (("kind: chess", "The filter 'kind' cannot be 'chess'."), ("sort: x", "no filter called")):
        expect(page.locator("#problem")).to_contain_text(refusal)
        page.get_by_role("button", name=f"Remove: {chip}").click()
    if size == PHONE:
        page.click("#filters summary")
    page.select_option("#tag", "again")
    expect(page.locator(".position .own-note")).to_contain_text(NOTE)
    expect(page.locator(".position")).to_have_count(1)
    check_looks()
    page.click("#make-deck")
    page.fill("#deck-name", MARKUP)
    page.get_by_role("button", name="Make the deck").click()

    reach(visitor, "asking")
    for play, comes_back, then in (("6/2", "soon", "asking"), ("8/5 6/5", "in 1 day", "resting")):
        make_play(visitor, START, (3, 1), play)
        verdict(visitor)
        expect(page.locator(".about-card")).to_contain_text(f"{NOTE}It comes back {comes_back}")
        expect(page.locator("#tally")).to_contain_text("1 to go" if then == "asking" else "0 to go")
        go_on(visitor, then)
    page.get_by_role("link", name="Your decks").click()
    deck = page.locator(".deck", has_text=MARKUP)
    expect(deck).to_contain_text("0 to go, of 1 card")
    check_looks()
    with page.expect_download() as download:
        deck.get_by_role("link", name="For Anki").click()
    assert download.value.suggested_filename == "img-src-x.apkg"
    assert "collection.anki2" in zipfile.ZipFile(io.BytesIO(download.value.path().read_bytes())).namelist()


@pytest.mark.usefixtures("warm_study")
def test_a_deeper_search_outlasts_the_page_and_the_analysis_board_finds_its_position(visit):
    page = visit().page
    page.goto("/study")
    page.fill("#pasted", match("Cy", 1).replace("24/23 6/3", "8/5 6/5"))
    page.click("#review-pasted")
    page.locator("#who").get_by_role("button", name="A. Lee").click()
    page.click("#deeper")
    expect(page.locator("#looked")).to_have_text("Judged again at 3-ply.")
    page.reload()
    expect(page.locator(".depth")).to_have_text("3-ply")
    for name in ("#options", "#trials-144", "#truncate-6", "dialog .primary"):
        page.click(name)
    expect(page.locator(".depth")).to_have_text("144 trials")
    page.reload()
    page.get_by_role("button", name="Roll on (+144)").click()
    expect(page.locator(".depth")).to_have_text("288 trials")
    page.click("#to-analysis")
    page.click("#find-alike")
    expect(page.locator(".position")).to_contain_text("This very position")
    assert page.request.get("/api/me/names").json() == {"names": ["A. Lee"]}


def test_the_page_that_the_command_writes_needs_no_network(visit, folder, tmp_path, monkeypatch):
    monkeypatch.setattr(kept_reviews, "cache_folder", lambda: tmp_path)
    path = tmp_path / "season.html"
    CliRunner().invoke(app, ["season", str(folder), "--player", "A. Lee", "--plies", "0", "--html", str(path)])
    page, fetched = visit(disposable=True).page, []
    page.on("request", lambda request: request.url.startswith("data:") or fetched.append(request.url))
    page.goto(path.as_uri())
    expect(page.locator("#results strong")).to_have_text("3–0")
    page.locator("#by-opponent").get_by_role("link", name=MARKUP).click()
    expect(page.get_by_role("dialog").locator(".position")).to_contain_text(re.compile("24/23 6/3.*Best: 8/5 6/5"))
    assert fetched == [path.as_uri()]
