import json
import re
import uuid

import pytest
from playwright.sync_api import expect

from backroom.web.assets import STATIC_DIR
from tests.browser.looks import axe_faults
from tests.browser.visitor import PHONE
from tests.people import PASSWORD, make_member


@pytest.fixture
def operator(visit, room):
    visitor = visit()
    _, token = make_member(room.db, f"Olga {uuid.uuid4().hex[:6]}", operator=True)
    visitor.context.add_cookies([{"name": room.cookie_name, "value": token, "url": room.url}])
    yield visitor.page
    visitor.context.request.patch("/api/admin/club", data={"name": "Backroom", "door": "open"})
    visitor.context.request.put("/api/admin/rake", data={})


def fill(page, **fields):
    for name, text in fields.items():
        page.locator(f"main input[name={name}]").first.fill(text)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).last.click()


def press_and_wait(page, *names):
    """The last of them leads to a new page, or to the same one afresh."""
    with page.expect_navigation():
        for name in names:
            press(page, name)


def take_secret(page, button):
    press(page, button)
    secret = page.locator("dialog .copy-box input").input_value()
    press_and_wait(page, "Done")
    return secret


def test_a_guest_joins_a_club_that_its_operator_then_runs(visit, operator):
    name, dora = f"Dora {uuid.uuid4().hex[:6]}", visit(size=PHONE)
    table, page = dora.create_table(seats=("me", "open"), name=name), dora.page

    operator.goto("/admin")
    expect(operator.get_by_label("The club's address")).to_have_value(re.compile(r"^http://.+/$"))
    fill(operator, name="Tuesday Tables")
    press_and_wait(operator, "Name the club")
    operator.get_by_label("Members-only").check()
    invitation = take_secret(operator, "Make an invitation")
    expect(operator.get_by_text("This is not saved yet.")).to_be_visible()
    press(operator, "Set the door")
    expect(operator.get_by_role("dialog")).to_contain_text("All guests are shut out")
    press_and_wait(operator, "Set the door")
    expect(operator.locator("#toast")).to_have_text("The club is now members-only.")
    assert axe_faults(operator) == []

    page.goto("/lobby")
    expect(page.get_by_text("Tuesday Tables is members-only")).to_be_visible()
    page.goto(f"{invitation}&next=/chips")
    page.get_by_role("main").get_by_role("link", name="Sign in").click()
    page.get_by_role("main").get_by_role("link", name="Sign up").click()
    expect(page.locator("#own-menu a").last).to_have_attribute("href", re.compile("invitation="))
    fill(page, password="password")
    press(page, "Sign up")
    expect(page.locator(".problem")).to_contain_text("choose another")
    fill(page, password=PASSWORD)
    press_and_wait(page, "Sign up")
    assert [each["id"] for each in dora.context.request.get("/api/me/tables").json()] == [table["id"]]

    press(page, f"Your account, {name}")
    page.get_by_role("link", name="Settings").click()
    fill(page, label="My bot")
    token = take_secret(page, "Make a token")
    assert axe_faults(page) == []
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download your data").click()
    assert json.loads(download.value.path().read_text())["api_tokens"][0]["label"] == "My bot"
    as_program = {"authorization": f"Bearer {token}"}
    assert dora.context.request.get("/api/me", headers=as_program).json()["name"] == name
    press_and_wait(page, "Revoke", "Revoke")
    assert dora.context.request.get("/api/me", headers=as_program).status == 401
    press_and_wait(page, f"Your account, {name}", "Sign out")

    operator.goto("/admin/rake")
    operator.get_by_label("Per cent").last.fill("2.5")
    operator.get_by_label("Cap, in chips").last.fill("1,000 / 0.29")
    press_and_wait(operator, "Set the rake")
    assert operator.request.get("/api/rake").json()["tables"] == {"basis_points": 250, "caps": [100_000, 29]}
    operator.goto(f"/admin/players?search={name}")
    operator.get_by_role("link", name=f"Manage {name}").click()
    fill(operator, amount="12.50")
    press(operator, "Grant chips")
    expect(operator.get_by_role("dialog")).to_contain_text(f"12.50 chips to {name}")
    press_and_wait(operator, "Grant chips")
    expect(operator.locator("#toast")).to_have_text(f"You have granted 12.50 chips to {name}.")
    expect(operator.locator("#balance")).to_have_text(re.compile("1,?012.50"))
    press(operator, "Reset password")
    password = take_secret(operator, "Reset password")
    press_and_wait(operator, "Ban", "Ban")
    operator.get_by_role("link", name="Audit log").click()
    for line, deed in enumerate([f"Ban: {name}", f"Reset password: {name}", "12.50", "2.5%"]):
        expect(operator.locator(".deeds li").nth(line)).to_contain_text(deed)

    fill(page, name=name.upper(), password=password)
    press_and_wait(page, "Sign in")
    expect(page.get_by_role("heading", name="You are banned")).to_be_visible()
    page.get_by_role("link", name="Your data").click()
    page.get_by_label("Your password").fill("not my password")
    press(page, "Delete my account")
    page.get_by_role("dialog").get_by_role("button", name="Delete my account").click()
    expect(page.get_by_role("dialog")).to_have_count(0)
    expect(page.get_by_role("region", name="Delete your account")).to_contain_text("That is not your password.")
    page.get_by_label("Your password").fill(password)
    press_and_wait(page, "Delete my account", "Delete my account")
    expect(page.get_by_text("Your account is deleted.")).to_be_visible()
    operator.reload()
    expect(operator.locator(".deeds li").first).to_contain_text("Ban: Deleted player")


def test_nothing_is_lost_to_one_tap(operator):
    """Nor to a tap beside a dialog that has been filled in."""
    api, note = operator.request, f"{{uses}} {uuid.uuid4().hex[:6]}"
    assert api.post("/api/admin/invitations", data={"note": note}).ok
    assert api.put("/api/admin/rake", data={"tables": {"basis_points": 250, "caps": [700]}}).ok
    operator.goto("/admin")
    operator.get_by_role("listitem").filter(has_text=note).get_by_role("button", name="Withdraw").click()
    expect(operator.get_by_role("dialog")).to_contain_text(f"“{note}” stops working")
    assert note in [each["note"] for each in api.get("/api/admin/invitations").json()]
    for button in ("Turn it off", "Back to the usual"):
        operator.goto("/admin/rake")
        press(operator, button)
        expect(operator.get_by_role("dialog")).to_contain_text("Backgammon and its family: 2.5% up to 7")
    assert api.get("/api/rake").json()["tables"]["basis_points"] == 250
    press_and_wait(operator, "Back to the usual")
    assert api.get("/api/rake").json()["tables"]["basis_points"] == 500

    operator.goto("/tournaments")
    press(operator, "New tournament")
    operator.get_by_label("Title").fill("Half made")
    operator.mouse.click(2, 2)
    expect(operator.get_by_label("Title")).to_have_value("Half made")


def test_every_form_that_ends_something_asks_first():
    forms = [
        (path.name, call)
        for path in (STATIC_DIR.parent / "templates").rglob("*.html")
        for call in re.findall(r"call form\((.*?)\) %\}", path.read_text(encoding="utf-8"), re.DOTALL)
        if re.match(r'"(DELETE |POST \S+/(close|settle|password|chips)")', call)
    ]
    assert len(forms) >= 9
    assert [(name, call) for name, call in forms if "ask=" not in call] == []


@pytest.mark.parametrize("fate", ["banned", "signed out", "deleted"])
def test_an_open_page_does_not_outlast_its_player(visit, operator, fate):
    path = (
        "/tournaments/"
        + operator.request.post("/api/tournaments", data={"title": "Night", "game": "standard"}).json()["id"]
    )
    dora = visit()
    api, page, other_tab = dora.context.request, dora.page, dora.context.new_page()
    player = api.post("/api/guests", data={"name": "Dora"}).json()["id"]
    assert api.put(f"/api{path}/entry", data={"partner": None}).ok
    other_tab.goto("/study")
    page.goto(path)
    expect(page.locator("#call")).to_contain_text("You are entered")
    if fate == "banned":
        assert operator.request.patch(f"/api/admin/players/{player}", data={"banned": True}).ok
        for each in (page, other_tab):
            expect(each.get_by_role("heading", name="You are banned")).to_be_visible()
    else:
        assert (api.delete("/api/account", data={}) if fate == "deleted" else api.delete("/api/sign-ins/current")).ok
        for each in (page, other_tab):
            expect(each.locator(".site-header .sign-in")).to_be_visible()
        expect(page.locator("#call")).to_contain_text("Taking entries")
    other_tab.close()
