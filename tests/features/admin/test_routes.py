import asyncio

import pytest
from msgspec import to_builtins

from backroom.core.stakes import NO_RAKE
from backroom.features.accounts import invitations
from tests.people import PASSWORD

pytestmark = pytest.mark.anyio


async def test_every_power_works_and_is_logged(local_room_on_each_database):
    local_room = local_room_on_each_database
    olga, ben, cy = await local_room.operator(), await local_room.member("Ben"), await local_room.guest("Cy")
    assert await olga.ask("PATCH", "/admin/club", name=" Tuesday  Tables") == {"name": "Tuesday Tables", "door": "open"}
    assert "<title>Sign in · Tuesday Tables" in (await local_room.browser().get("/sign-in")).text

    before = (await ben.ask("GET", "/me/chips"))["balance"]
    assert await olga.ask("POST", f"/admin/players/{ben.id}/chips", amount=1250) == {"balance": before + 1250}
    await olga.ask("PUT", "/admin/rake", **to_builtins(NO_RAKE))
    assert (await cy.ask("GET", "/rake"))["tables"]["basis_points"] == 0

    table = (await ben.open_table(stakes=True, stake=100, private=True, length=1))["id"]
    await cy.ask("POST", f"/tables/{table}/join")
    await cy.ask("POST", f"/tables/{table}/chat", text="You cheat")
    await ben.ask("POST", f"/tables/{table}/reports", player=cy.id, reason="Rude")
    [report] = await olga.ask("GET", "/admin/reports")
    assert (report["reported"]["id"], report["lines"][0]["text"]) == (cy.id, "You cheat")
    await olga.ask("POST", f"/admin/reports/{report['id']}/settle")
    assert await olga.ask("GET", "/admin/reports") == []

    [listed] = await olga.ask("GET", "/admin/tables")
    assert (listed["id"], {player["name"] for player in listed["players"]}) == (table, {"Ben", "Cy"})
    await olga.ask("POST", f"/admin/tables/{table}/close")
    assert (await ben.ask("GET", f"/tables/{table}"))["ending"] == "closed"
    assert (await ben.ask("GET", "/me/chips"))["balance"] == before + 1250

    program = local_room.program((await ben.ask("POST", "/tokens", label="Mine"))["token"])
    keys = await olga.ask("POST", f"/admin/players/{ben.id}/password")
    for old in (ben, program):
        await old.refused(401, "GET", "/me")
    await ben.sign_in("Ben", status=401)
    await ben.sign_in("Ben", keys["password"])

    await olga.ask("PATCH", f"/admin/players/{cy.id}", name="Cyril", program=True, banned=True, reason="Abuse")
    added = await olga.ask("POST", "/admin/players", name="Di")
    await local_room.browser().sign_in("Di", added["password"])
    assert [each["name"] for each in await olga.ask("GET", "/admin/players?search=YR")] == ["Cyril"]
    assert await olga.ask("GET", "/admin/players?search=%25") == []

    log = await olga.ask("GET", "/admin/audit")
    assert {line["actor"]["id"] for line in log} == {olga.id}
    assert [(line["deed"], line["subject"] and line["subject"]["name"]) for line in reversed(log)] == [
        ("name-club", None),
        ("grant-chips", "Ben"),
        ("set-rake", None),
        ("settle-report", "Cyril"),
        ("close-table", None),
        ("reset-password", "Ben"),
        ("rename", "Cyril"),
        ("label-as-bot", "Cyril"),
        ("ban", "Cyril"),
        ("add-member", "Di"),
    ]
    assert await olga.ask("GET", f"/admin/audit?before={log[3]['id']}") == log[4:]
    assert keys["password"] not in str(log)


async def test_what_is_refused_changes_nothing_and_is_not_logged(local_room_on_each_database):
    olga, cy = await local_room_on_each_database.operator(), await local_room_on_each_database.guest("Cy")
    for status, method, path, body in [
        (409, "PATCH", f"/players/{olga.id}", {"operator": False}),
        (422, "PATCH", f"/players/{olga.id}", {"banned": True}),
        (422, "PATCH", f"/players/{cy.id}", {"name": "Cyril", "operator": True}),
        (422, "PATCH", f"/players/{cy.id}", {"name": "OLGA"}),
        (422, "PATCH", f"/players/{cy.id}", {"banned": True, "reason": "a\0b"}),
        (404, "PATCH", "/players/a%00b", {"banned": True}),
        (422, "POST", f"/players/{cy.id}/password", {}),
        (422, "POST", f"/players/{olga.id}/password", {}),
        (422, "POST", f"/players/{cy.id}/chips", {"amount": -1}),
        (422, "POST", f"/players/{cy.id}/chips", {"amount": 10**18}),
        (422, "POST", "/players", {"name": "olga"}),
        (422, "PATCH", "/club", {"door": "ajar"}),
        (422, "PATCH", "/club", {"name": " ", "door": "members-only"}),
        (422, "PUT", "/rake", {"tables": {"basis_points": 5000}}),
        (422, "POST", "/invitations", {"uses": 0}),
        (404, "POST", "/tables/none/close", {}),
        (404, "POST", "/reports/none/settle", {}),
        (404, "DELETE", "/invitations/%25", {}),
    ]:
        await olga.refused(status, method, f"/admin{path}", **body)
    assert await olga.ask("GET", "/admin/audit") == []
    assert (await cy.ask("GET", "/me"))["name"] == "Cy"
    assert await olga.ask("GET", "/admin/players?search=a%00b") == []


async def test_a_banned_player_forfeits_and_keeps_only_his_data(local_room):
    olga, ben, cy = await local_room.operator(), await local_room.member("Ben"), await local_room.guest("Cy")
    table = (await ben.open_table(length=1))["id"]
    await cy.ask("POST", f"/tables/{table}/join")
    await olga.ask("PATCH", f"/admin/players/{cy.id}", banned=True)
    assert (await ben.ask("GET", f"/tables/{table}"))["result"]["scores"][0] > 0
    assert "banned" in await cy.refused(403, "POST", "/account", name="Cy", password=PASSWORD)
    assert "You are banned" in (await cy.get("/lobby", headers={"accept": "text/html"}, follow_redirects=True)).text
    assert (await cy.ask("GET", "/account/export"))["player"]["banned"]
    await olga.ask("PATCH", f"/admin/players/{cy.id}", banned=False)
    await cy.open_table()


async def test_invite_only_lets_in_members_and_the_invited(local_room):
    olga, ben, old_guest = await local_room.operator(), await local_room.member("Ben"), await local_room.guest("Cy")
    await olga.ask("PATCH", "/admin/club", door="invite-only")
    await ben.open_table()
    await old_guest.refused(403, "GET", "/tables")
    assert "invitation" in await local_room.browser().refused(403, "POST", "/guests")
    await old_guest.refused(403, "POST", "/account", name="Cy", password=PASSWORD, invitation="made up")

    code = (await olga.ask("POST", "/admin/invitations", uses=2))["code"]
    await local_room.browser().refused(422, "POST", "/guests", name="Ben", invitation=code)  # which spends no use
    invited = await local_room.guest("Di", invitation=code)
    await invited.open_table()
    await invited.ask("POST", "/account", name="Di", password=PASSWORD)
    assert (await old_guest.ask("POST", "/account", name="Cy", password=PASSWORD, invitation=code))[
        "id"
    ] == old_guest.id
    assert "used up" in await local_room.browser().refused(403, "POST", "/guests", invitation=code)


async def test_members_only_takes_no_guests_and_invitations_end(local_room, monkeypatch):
    olga = await local_room.operator()
    lasting, withdrawn = [await olga.ask("POST", "/admin/invitations", uses=9, days=1) for _ in range(2)]
    invited = await local_room.guest("Di", invitation=lasting["code"])
    await olga.ask("PATCH", "/admin/club", door="members-only")
    await invited.refused(403, "GET", "/tables")
    assert "ask its operator" not in (await invited.get("/sign-in")).text  # she may still sign up
    assert "ask its operator" in (await local_room.browser().get("/sign-in")).text
    await local_room.browser().refused(403, "POST", "/guests", invitation=lasting["code"])
    await (await local_room.member("Ben", invitation=lasting["code"])).open_table()

    await olga.ask("DELETE", f"/admin/invitations/{withdrawn['id']}")
    assert [each["uses_left"] for each in await olga.ask("GET", "/admin/invitations")] == [7]
    await local_room.browser().refused(
        403, "POST", "/account", name="Cy", password=PASSWORD, invitation=withdrawn["code"]
    )
    tomorrow = invitations.wall_time() + 24 * 3_600_000
    monkeypatch.setattr(invitations, "wall_time", lambda: tomorrow)
    await local_room.browser().refused(
        403, "POST", "/account", name="Cy", password=PASSWORD, invitation=lasting["code"]
    )


async def test_a_grant_that_is_sent_twice_is_made_once(local_room_on_each_database):
    room = local_room_on_each_database
    olga, ben, cy = await room.operator(), await room.guest("Ben"), await room.guest("Cy")
    path, before = f"/admin/players/{ben.id}/chips", (await ben.ask("GET", "/me/chips"))["balance"]
    answers = await asyncio.gather(*(olga.ask("POST", path, amount=500, command="prize") for _ in range(3)))
    assert answers == [{"balance": before + 500}] * 3
    assert await olga.ask("POST", path, amount=500, command="second prize") == {"balance": before + 1000}
    await olga.refused(409, "POST", f"/admin/players/{cy.id}/chips", amount=500, command="prize")
    assert [line["deed"] for line in await olga.ask("GET", "/admin/audit")] == ["grant-chips"] * 2
