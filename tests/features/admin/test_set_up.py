"""The link that a room with no operator prints."""

import asyncio

import pytest

from backroom.features.admin import set_up
from backroom.features.admin.settings import ClubSettingsChange
from tests.people import PASSWORD

pytestmark = pytest.mark.anyio


async def new_code(room):
    return (await room.club.admin.new_set_up_link()).partition("code=")[2]


def form(code, **changes):
    return {
        "code": code,
        "club_name": "Friday Club",
        "door": "invite-only",
        "name": "Ann",
        "password": PASSWORD,
    } | changes


async def test_the_link_names_the_club_sets_its_door_and_signs_its_operator_in(local_room_on_each_database):
    room = local_room_on_each_database
    earlier, code, ann = await new_code(room), await new_code(room), room.browser()
    assert "Set up your club</h1>" in (await ann.get(f"/set-up?code={earlier}")).text
    assert code not in str(await room.sql("SELECT * FROM set_up_links"))

    assert (await ann.ask("POST", "/set-up", **form(code)))["operator"]
    assert await ann.ask("GET", "/club") == {"name": "Friday Club", "door": "invite-only"}
    deeds = [(line["actor"]["name"], line["deed"]) for line in await ann.ask("GET", "/admin/audit")]
    assert sorted(deeds) == [("Ann", "name-club"), ("Ann", "set-door"), ("Ann", "set-up-club")]
    assert (await room.browser().sign_in("Ann"))["operator"]

    for used in (code, earlier):
        assert "set up already" in await room.browser().refused(403, "POST", "/set-up", **form(used, name="Ben"))
    assert "set up already" in (await room.browser().get(f"/set-up?code={code}")).text
    assert await room.club.admin.new_set_up_link() is None


async def test_of_two_who_send_it_at_once_one_becomes_the_operator(local_room):
    code = await new_code(local_room)
    both = [local_room.browser().post("/api/set-up", json=form(code, name=name)) for name in ("Ann", "Ben")]
    assert sorted(answer.status_code for answer in await asyncio.gather(*both)) == [200, 403]
    assert len(await local_room.sql("SELECT id FROM players")) == 1


async def test_a_wrong_or_old_link_does_nothing(local_room, monkeypatch):
    code, visitor = await new_code(local_room), local_room.browser()
    for wrong in ("", code[:-1]):
        assert "incomplete" in await visitor.refused(403, "POST", "/set-up", **form(wrong))
    later = set_up.wall_time() + set_up.LINK_DAYS * 86_400_000
    monkeypatch.setattr(set_up, "wall_time", lambda: later)
    assert "has run out" in await visitor.refused(403, "POST", "/set-up", **form(code))
    assert "<form" not in (await visitor.get(f"/set-up?code={code}")).text


async def test_an_operator_from_the_command_line_ends_the_link(local_room):
    code = await new_code(local_room)
    await local_room.operator()
    assert "set up already" in await local_room.browser().refused(403, "POST", "/set-up", **form(code))


async def test_a_refused_form_changes_nothing_and_can_be_sent_again(local_room):
    code, ann = await new_code(local_room), local_room.browser()
    await local_room.member("Ben")
    await local_room.club.admin.change_settings(None, ClubSettingsChange(door="members-only"))
    for slip in ({"club_name": " "}, {"password": "short"}, {"name": "Ben"}, {"name": None}, {"door": "ajar"}):
        await ann.refused(422, "POST", "/set-up", **form(code, **slip))
    assert await local_room.sql("SELECT name FROM players") == [("Ben",)]
    assert (await ann.ask("POST", "/set-up", **form(code)))["operator"]


@pytest.mark.parametrize("kind", ["guest", "member"])
async def test_somebody_who_has_played_already_keeps_what_is_his(local_room, kind):
    code, ann = await new_code(local_room), await getattr(local_room, kind)("Ann")
    account = {"name": None, "password": None} if kind == "member" else {}
    await ann.ask("POST", "/set-up", **form(code, **account))
    me = await ann.ask("GET", "/me")
    assert (me["id"], me["kind"], me["operator"]) == (ann.id, "member", True)
