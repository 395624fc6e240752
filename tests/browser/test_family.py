"""Every game, played to its end: from a late position, or from the start with BACKROOM_FULL_TESTS=1."""

import pytest
from playwright.sync_api import expect

from backroom.games.backgammon.variants import VARIANTS
from tests.browser.visitor import AT_FULL_LENGTH, PHONE

BOT = "bot:beginner"


def late(variant="standard"):
    # Men on every home point, since in European Acey-Deucey only an exact die bears off.
    side = {"european": "6 5 4 3 2 1", "russian": "2x3", "dutch": "2x3 hits"}.get(variant, "2x3")
    return {} if AT_FULL_LENGTH else {"position": f"{side} | {'1x3' if variant == 'russian' else side}"}


def finish(ann):
    ann.play_until("over")
    assert ann.ask_room()["over"]
    expect(ann.page.locator("#notice").get_by_role("button", name="Rematch")).to_be_visible()


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_variant_is_played_to_its_end(visit, variant):
    ann = visit(size=PHONE)
    ann.open_table(variant, length=0, rounds=1, **late(variant))
    finish(ann)
    assert ann.page.locator("#moves .play").count() == len(ann.events("played")) > 0


def test_tavli_goes_on_to_plakoto_and_ends(visit):
    ann = visit(size=PHONE)
    ann.open_table("tavli", length=3, **late())
    ann.play_until("go-on")
    ann.play_turns(1)
    expect(ann.page.locator("#facts")).to_contain_text("Plakoto")
    if not AT_FULL_LENGTH:  # only the first game can start late, so the others are resigned
        while ann.wanted() != "over":
            ann.play_until("play", "over")
            ann.resign("a gammon")
            expect(ann.page.locator("#notice")).to_be_visible()
    finish(ann)


@pytest.mark.parametrize("cubes", ["single", "individual"])
def test_a_chouette_is_played_to_its_end(visit, cubes):
    ann = visit()
    ann.open_table("chouette", ["me", BOT, BOT, BOT], cubes=cubes, rounds=1, advice_seconds=60, **late())
    finish(ann)
    shown = ann.page.locator("#sheet tbody td").all_inner_texts()
    assert [int(score.replace("−", "-")) for score in shown] == ann.ask_room()["result"]["scores"]


def test_a_partnership_is_played_to_its_end(visit):
    ann = visit()
    ann.open_table("partnership", ["me", *[BOT] * 5], rounds=1, **late())
    expect(ann.page.locator("#other-boards .board")).to_have_count(2)
    finish(ann)


def test_advice_appears_on_the_captains_board_and_a_newcomer_can_sit_down(visit):
    ann, ben, cy, di = (visit() for _ in range(4))
    ann.open_table("chouette", ["me", "open", "open", "open"], cube=False, position="18x8 17x7 | 6x15")
    ben.take_a_seat(ann.page.url, "Ben")
    cy.take_a_seat(ann.page.url, "Cy")
    ann.page.get_by_role("button", name="Start with the empty seats").click()
    expect(ann.page.locator("#table")).to_have_attribute("data-status", "playing")
    box, captain, partner = ([ann, ben, cy][participant] for participant in ann.ask_room()["view"]["order"])

    for _ in range(1000):
        if partner.wanted_now() == "advice":
            break
        if wanted := box.wanted_now():
            box.answer(wanted)
        elif captain.wanted_now() and not partner.ask_room()["extras"]["guided"]:  # a forced play needs no advice
            captain.answer("play")
    partner.page.wait_for_selector("#board .movable")  # "No advice" is offered before the steps have arrived
    for _ in range(5):
        partner.page.keyboard.press("Enter")
    partner.page.get_by_role("button", name="Suggest").click()
    expect(captain.page.locator("#board .arrow").first).to_be_attached()
    captain.page.get_by_role("button", name="Try advice").click()
    assert captain.wanted() == "play"
    captain.answer("play")
    assert ann.events("played")[-1]["play"] == ann.events("advised")[-1]["choice"]

    di.page.goto(ann.page.url)
    di.page.get_by_role("button", name="Sit here").click()
    di.page.get_by_label("Your name").fill("Di")
    with di.page.expect_navigation():
        di.page.get_by_role("button", name="Take a seat").click()
    expect(box.page.locator("#players li").last).to_contain_text("Di")


def test_a_partnership_play_stays_sealed_until_the_other_board_has_played(visit):
    ann, ben = visit(), visit()
    ann.open_table("partnership", ["me", BOT, BOT, "open"])
    ben.take_a_seat(ann.page.url, "Ben")
    assert (ann.wanted(), ben.wanted()) == ("play", "play")
    anns_board = ben.page.locator("#other-boards .board")
    before = anns_board.get_attribute("aria-label")

    ann.answer("play")
    expect(ann.page.locator("#now")).to_contain_text("Sealed")
    expect(ben.page.locator("#other-boards")).to_contain_text("sealed")
    assert anns_board.get_attribute("aria-label") == before
    ann.page.click(".miniature")
    enlarged = ann.page.locator("dialog .board")
    unplayed = enlarged.get_attribute("aria-label")
    ben.answer("play")
    expect(anns_board).not_to_have_attribute("aria-label", before)
    expect(enlarged).not_to_have_attribute("aria-label", unplayed)


def test_a_partnerships_card_says_whose_its_figure_is(visit):
    ann, watcher = visit(), visit()
    table = ann.create_table("partnership", ["me", *[BOT] * 3], rounds=1)
    ann.go_to(table)
    ann.resign("for the team")
    expect(ann.page.locator(".final-score")).to_have_text("−1 for you")
    watcher.go_to(table)
    expect(watcher.page.locator(".final-score")).to_have_text("+1")


def test_the_board_shows_pins_waiting_men_and_the_right_to_hit(visit):
    ann = visit()
    ann.open_table("greek", ["me", "me"], position="24x13 9p 4 | 24x12 16x2 3")
    expect(ann.page.locator("#board .man.light.pinned")).to_have_count(1)
    ann.open_table("russian", ["me", "me"])
    expect(ann.page.locator("#board .count").filter(has_text="15")).to_have_count(2)
    expect(ann.page.locator("#board .route").first).to_be_attached()
    ann.open_table("dutch", ["me", "me"], position="bar 13x4 6x10 hits | barx3 22x12")
    expect(ann.page.locator(".player-detail")).to_contain_text(["may hit", "no hits yet"])


def open_table_when(ann, variant, found):
    """Hurries through games by the API, to a throw that only luck can bring."""
    table = ann.create_table(variant, ["me", "me"], length=0, cube=False)
    while not found(table["view"]["board"]):
        action = {"command": str(table["seq"]), "prompt": table["prompt"]["id"]}
        answer = action | {"choice": table["prompt"]["choices"][0]["id"]}
        table = ann.context.request.post(f"/api/tables/{table['id']}/actions", data=answer).json()
    ann.go_to(table)
    return table["view"]["board"]


def test_a_two_one_doubles_the_stake_and_a_doublet_is_named(visit):
    ann = visit()
    board = open_table_when(ann, "european", lambda board: board["due"] == "name")
    expect(ann.page.locator("#board .stake")).to_have_text(f"×{board['stake']}")
    for doublet in ("1-1", "4-4"):  # the first is a slip
        ann.page.get_by_role("button", name=f"Name {doublet}").click()
    ann.page.get_by_role("button", name="Confirm").click()
    expect(ann.page.locator("#spoken")).to_contain_text("named 4-4")


def test_the_ladder_shows_its_rung_and_who_inherits_it(visit):
    ann = visit()
    board = open_table_when(ann, "gioul", lambda board: board["stage"] and board["stage"]["kind"] == "inherited")
    expect(ann.page.locator("#before")).to_contain_text("Inherited")
    rung = ann.page.locator("#board .rung-ring + .die")
    expect(rung).to_have_attribute("data-value", str(board["stage"]["high"]))
