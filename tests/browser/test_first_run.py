"""From the link that a new room prints to its first member, on a phone; and the QR codes of tables and tournaments."""

import re
import uuid
from contextlib import closing

import numpy as np
import zxingcpp
from playwright.sync_api import expect

from tests.blank_rooms import blank_sqlite_room
from tests.browser.looks import serious_faults
from tests.browser.visitor import PHONE
from tests.people import PASSWORD, make_member
from tests.room_process import RoomProcess
from tests.server.client import Client

PIXELS = """async (picture) => {
  await picture.decode();
  const pen = Object.assign(document.createElement("canvas"), { width: 160, height: 160 }).getContext("2d");
  pen.drawImage(picture, 0, 0, 160, 160);
  return pen.getImageData(0, 0, 160, 160).data.filter((_, place) => place % 4 === 0).join();
}"""


def scan(page):
    picture = page.get_by_role("img", name="A QR code")
    expect(picture).to_be_in_viewport(ratio=1)
    (code,) = zxingcpp.read_barcodes(np.array(picture.evaluate(PIXELS).split(","), np.uint8).reshape(160, 160))
    return code.text


def test_a_volunteer_sets_up_a_new_room_and_a_friend_scans_his_invitation(visit, tmp_path):
    flags = ("--backups", str(tmp_path / "backups"))
    with RoomProcess(tmp_path, blank_sqlite_room(tmp_path), flags) as room:
        ann, ben = visit(room.url, PHONE), visit(room.url, PHONE)
        link = re.search(r"become its operator, open (\S+)", room.log.read_text())[1]
        page = ann.page
        page.goto(link)
        page.get_by_label("The club's name").fill("Friday Club")
        page.get_by_label("Invite-only").check()
        page.get_by_label("Your name").fill("Ann")
        page.get_by_label("Password").fill("password")
        assert serious_faults(page) == []
        ann.tap(page.get_by_role("button", name="Open the club"))
        expect(page.locator(".problem")).to_contain_text("choose another")
        page.get_by_label("Password").fill(PASSWORD)
        ann.tap(page.get_by_role("button", name="Show"))
        expect(page.get_by_label("Password")).to_have_attribute("type", "text")
        ann.tap(page.get_by_role("button", name="Open the club"))
        expect(page.get_by_role("status")).to_contain_text("Friday Club is open, and you are its operator.")

        ann.tap(page.get_by_role("button", name="Make an invitation"))
        ben.page.goto(scan(page))
        page.mouse.click(2, 2)
        expect(page.get_by_role("dialog")).to_be_visible()
        expect(ben.page.get_by_role("heading", name="Join Friday Club")).to_be_visible()
        expect(ben.page.get_by_label("Password")).to_be_visible()
        ben.page.goto(link)
        expect(ben.page.get_by_role("heading", name="This link has ended")).to_be_visible()
        ann.open_table("standard", ("me", "open"))
        expect(page.locator("#notice")).to_contain_text("A newcomer needs the operator's invitation")

        for _ in range(600):
            if any((tmp_path / "backups").glob("backroom-*.db")):
                break
            page.wait_for_timeout(100)
        assert len(list((tmp_path / "backups").glob("backroom-*.db"))) == 1
        assert room.complaints() == []


def test_a_waiting_table_and_a_tournament_show_their_codes(visit, room):
    ann = visit(size=PHONE)
    ann.open_table("standard", ("me", "open"))
    ann.tap(ann.page.get_by_role("button", name="QR code"))
    assert scan(ann.page) == ann.page.url
    expect(ann.page.get_by_role("dialog")).to_contain_text("Only this machine can open that address")

    ben = visit(size=PHONE)
    ben.page.goto(ann.page.url)
    expect(ben.page.locator("#notice").get_by_role("link", name="Sign in")).to_be_in_viewport()
    ben.take_a_seat(ann.page.url, "Ben")
    expect(ann.page.get_by_role("dialog")).to_have_count(0)
    for sheet in ("record", "chat"):
        ann.tap(ann.page.locator(f"#{sheet}-toggle"))
        ann.tap(ann.page.get_by_role("button", name="Back to the game"))
        expect(ann.page.locator(f"#{sheet}")).to_be_hidden()

    with closing(Client(room)) as director:
        director.headers["authorization"] = f"Bearer {make_member(room.db, f'Director {uuid.uuid4().hex[:8]}')[1]}"
        cup = director.ask("POST", "/api/tournaments", title="Scanned Cup", game="standard")
        ann.page.goto(f"/tournaments/{cup['id']}")
        ann.tap(ann.page.get_by_role("link", name="QR code"))
        assert scan(ann.page) == ann.page.url
        director.ask("POST", f"/api/tournaments/{cup['id']}/cancel")
