"""A backgammon table loses no half-made play, and shows what the board cannot."""

import pytest
from playwright.sync_api import expect

BOT = "bot:beginner"
SIX_FIVE = {"length": 0, "position": "18x2 17x2 | 6x15", "resume": {"dice": [6, 5]}}


def act(visitor, table, choice):
    """By the API, as from another tab."""
    path = f"/api/tables/{table['id']}"
    table = visitor.context.request.get(path).json()
    prompt = next(
        each for each in (table["prompt"], table["extras"]) if each and choice in [c["id"] for c in each["choices"]]
    )
    action = {"command": str(table["seq"]), "prompt": prompt["id"], "choice": choice}
    assert visitor.context.request.post(f"{path}/actions", data=action).ok


def test_a_half_made_play_outlasts_a_refused_resignation_and_a_second_table(visit):
    ann = visit()
    first, second = (ann.create_table(seats=["me", "me"], **SIX_FIVE) for _ in range(2))
    ann.go_to(first)
    ann.wanted()
    ann.click(18)
    half_made = ann.position_shown()
    assert "1 on 12;" in half_made

    act(ann, first, "resign:1")
    ann.page.get_by_role("button", name="Play on").click()
    expect(ann.page.locator("#before")).to_contain_text("refused the resignation")
    expect(ann.page.locator("#board")).to_have_attribute("aria-label", half_made)

    ann.go_to(second)
    ann.wanted()
    assert ann.position_shown() != half_made
    ann.click(17)
    ann.go_to(first)
    expect(ann.page.locator("#board")).to_have_attribute("aria-label", half_made)


def test_keys_pressed_before_the_steps_arrive_are_kept(visit):
    ann, held = visit(disposable=True), []
    ann.page.route_web_socket("**/stream/page*", lambda socket: held.append(socket))
    ann.open_table(seats=["me", "me"], **SIX_FIVE)
    for key in ("ArrowRight", "5", "6", " "):
        ann.page.keyboard.press(key)
    held[0].connect_to_server()
    expect(ann.page.locator("#moves .play")).to_have_text(["18/13 18/12"])


@pytest.mark.parametrize("answer", ["Beaver to 4", "Drop and lose 1"])
def test_a_double_click_on_the_cubes_buttons_acts_once(visit, answer):
    ann = visit()
    ann.open_table(seats=["me", "me"], beaver=True, **SIX_FIVE | {"resume": {}})
    for name, question in (("Double to 2", "take"), (answer, "beaver" if "Beaver" in answer else "go-on")):
        ann.page.get_by_role("button", name=name).click()
        expect(ann.page.locator("#table")).to_have_attribute("data-prompt", question)
        seq = ann.ask_room()["seq"]
        ann.page.mouse.down(click_count=2)  # the second click lands on whatever has come in its place
        ann.page.mouse.up(click_count=2)
        assert (ann.wanted(), ann.ask_room()["seq"]) == (question, seq)


def test_the_sheet_keeps_a_leavers_column_and_he_comes_back_to_it(visit):
    ann, cy = visit(), visit()
    table = ann.create_table("chouette", ["me", "me", "me", "open"], name="Annabel", cube=False)
    cy.take_a_seat(f"/tables/{table['id']}", "Cy")
    act(cy, table, "leave")
    ann.go_to(table)
    if not ann.events("game_ended"):  # he was not in the box
        act(ann, table, "resign:3")
    lost = ann.events("game_ended")[0]["scores"][3]
    assert cy.context.request.post(f"/api/tables/{table['id']}/join", data={}).ok

    expect(ann.page.locator("#moves")).to_contain_text("Cy came back")
    expect(ann.page.locator("#sheet thead th")).to_have_text(["Game", "Annabel 1", "Annabel 2", "Annabel 3", "Cy"])
    totals = [int(cell.replace("−", "-")) for cell in ann.page.locator("#sheet td").all_text_contents()]
    assert (sum(totals), totals[3]) == (0, lost)
    expect(ann.page.locator("#players li").filter(has_text="Cy")).to_contain_text(f"−{-lost}")
