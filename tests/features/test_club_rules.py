"""Bans, mutes, invitations and a director's word hold in every feature that they touch."""

import asyncio
import json

import pytest

from backroom.core.errors import BadInput
from backroom.core.stakes import CHIP
from backroom.features.accounts.routes import SIGN_INS_BY_NAME_AND_ADDRESS
from backroom.features.admin.players import PlayerChange
from backroom.features.chips.service import STARTING_GRANT
from backroom.features.tournaments import commands, scheduler
from backroom.features.tournaments.commands import NewEntrant
from backroom.runtime.errors import Stale
from backroom.runtime.requests import Rematch
from backroom.web.assets import STATIC_DIR
from tests.features.tournaments.night import Night

pytestmark = pytest.mark.anyio


async def ban(driver, player):
    await driver.club.admin.change_player(None, player, PlayerChange(banned=True))


async def test_a_banned_player_is_neither_drawn_nor_brought_back(driver):
    night = await Night(driver).announce(5)
    await ban(driver, night.players[5])
    assert len((await night.direct(scheduler.start)).entrants) == 4
    await night.rule("main-1-1", 1, walkover=True)
    await ban(driver, night.players[4])
    with pytest.raises(Stale, match="banned"):
        await night.direct(commands.reinstate, 4)
    await night.direct(commands.clear, "main-1-1")
    await ban(driver, night.players[3])
    assert [(await night.match(each)).how for each in ("main-1-1", "main-1-2")] == ["withdrawal"] * 2


async def test_a_banned_player_is_offered_no_rematch(driver):
    table_id = await driver.sit("standard", driver.ann, driver.ben)
    await ban(driver, driver.ben)
    with pytest.raises(Stale, match="left the club"):
        await driver.club.tables.rematch(driver.ann, table_id, Rematch())


async def test_a_guest_who_has_signed_up_cannot_be_entered_by_name(driver):
    night = await Night(driver).announce(1)
    with pytest.raises(BadInput, match="entered already"):
        await night.direct(commands.add_entrant, NewEntrant(("player 1",)))


async def test_a_ruling_is_in_a_history_once_and_a_reversed_one_is_marked(driver):
    night = await Night(driver).begin(2)
    table_id, unruled = await night.sit("main-1-1"), (await night.match("main-1-1")).stamp
    await night.rule("main-1-1", 1, stamp=unruled)
    [game] = (await driver.club.ratings.history(None, night.players[1])).games
    assert (game.verdict, game.ruled, (await night.match("main-1-1")).closed_table) == ("won", True, table_id)
    for stale in (night.rule("main-1-1", 2, stamp=unruled), night.direct(commands.clear, "main-1-1", unruled)):
        with pytest.raises(Stale, match="has changed"):
            await stale
    await night.direct(commands.clear, "main-1-1")
    await night.rule("main-1-1", 2)
    assert (await night.match("main-1-1")).corrected
    assert [game.verdict for game in (await driver.club.ratings.history(None, night.players[1])).games] == ["lost"]


async def test_a_stream_tells_of_a_name_that_the_operator_changed(driver):
    table = await driver.club.tables.show(None, await driver.sit("standard", driver.ann, driver.ben))
    stream = driver.club.tables.follow(None, table.id, table.seq)
    await anext(stream)
    news = asyncio.ensure_future(anext(stream))
    await driver.club.admin.change_player(None, driver.ben, PlayerChange(name="Benedict"))
    async with asyncio.timeout(20):
        assert json.loads(await news)["table"]["seats"][1]["name"] == "Benedict"


async def test_the_audit_log_gives_present_names(local_room):
    olga, ann = await local_room.operator(), await local_room.guest("Ann")
    path = f"/tournaments/{(await olga.ask('POST', '/tournaments', title='Friday', game='standard'))['id']}"
    await ann.ask("PUT", f"{path}/entry", partner=None)
    await olga.ask("POST", f"{path}/entrants", names=["Tom"])
    await olga.ask("POST", f"{path}/start")
    await olga.ask("PUT", f"{path}/matches/main-1-1/result", winner=2)
    await olga.ask("PUT", f"{path}/matches/main-1-1/result", winner=1, loser_score=3)
    await olga.ask("POST", f"/admin/tables/{(await ann.open_table())['id']}/close")
    await ann.ask("PATCH", "/me", name="Anna")
    assert [line["words"] for line in await olga.ask("GET", "/admin/audit")] == [
        "Anna",
        "Friday: corrected a result: gave Anna v Tom (Final) to Anna, 5–3",
        "Friday: gave Anna v Tom (Final) to Tom",
        "Friday: started",
        "Friday: entered Tom",
    ]


async def test_a_muted_players_challenge_is_in_no_list(local_room):
    ann, ben = await local_room.guest("Ann"), await local_room.guest("Ben")
    await ben.ask("POST", "/lobby/challenges", game="standard", player=ann.id)
    assert len(await ann.ask("GET", "/me/tables")) == 1
    await ann.ask("PUT", f"/me/mutes/{ben.id}")
    assert await ann.ask("GET", "/me/tables") == await ann.ask("GET", "/tables") == []


async def test_the_front_page_says_that_no_account_is_needed_only_where_that_is_so(local_room):
    olga = await local_room.operator()
    assert "No account needed" in (await local_room.browser().get("/")).text
    await olga.ask("PATCH", "/admin/club", door="invite-only")
    for visitor in (olga, local_room.browser()):
        assert "No account needed" not in (await visitor.get("/")).text


async def test_a_withdrawn_invitation_is_refused_before_the_form(local_room):
    olga = await local_room.operator()
    await olga.ask("PATCH", "/admin/club", door="invite-only")
    invitation = await olga.ask("POST", "/admin/invitations", uses=1)
    assert "<form" in (await local_room.browser().get(invitation["path"])).text
    await olga.ask("DELETE", f"/admin/invitations/{invitation['id']}")
    page = (await local_room.browser().get(invitation["path"])).text
    assert "withdrawn" in page
    assert "<form" not in page


async def test_an_invitation_that_has_ended_is_still_accounted_for(local_room):
    olga = await local_room.operator()
    used, withdrawn = [await olga.ask("POST", "/admin/invitations", note=note) for note in ("Dora", "Poster")]
    await local_room.guest("Di", invitation=used["code"])
    await olga.ask("DELETE", f"/admin/invitations/{withdrawn['id']}")
    await olga.ask("POST", "/admin/invitations", uses=3, days=1)
    page = (await olga.get("/admin")).text
    assert ["Dora" in page, "Used up" in page, "Poster" in page] == [True, True, False]
    log = await olga.ask("GET", "/admin/audit")
    assert [line["words"] for line in log] == [
        "for 3 people, within 1 day",
        "Poster: it had been good for 1 person",
        "Poster: for 1 person, within 14 days",
        "Dora: for 1 person, within 14 days",
    ]
    assert "Dora" not in log[-1]["detail"]


async def test_a_reset_password_works_though_the_old_one_was_tried_too_often(local_room):
    olga, ann, forgetful = await local_room.operator(), await local_room.member("Ann"), local_room.browser()
    for status in [401] * SIGN_INS_BY_NAME_AND_ADDRESS.count + [429]:
        await forgetful.sign_in("Ann", "a guess", status)
    await forgetful.sign_in("Ann", (await olga.ask("POST", f"/admin/players/{ann.id}/password"))["password"])


async def test_a_statement_names_the_game_and_says_why_there_is_no_refill(local_room_on_each_database):
    ann = await local_room_on_each_database.guest("Ann")
    terms = {"stakes": True, "stake": STARTING_GRANT}
    await ann.ask("POST", "/tables", game="plakoto", seats=["me", "open"], options=terms)
    page = (await ann.get("/chips")).text
    assert "Buy-in: Plakoto" in page
    assert "no refill while you sit at a stakes table" in page


def test_the_pages_know_what_a_newcomer_can_afford():
    assert f"STARTING_GRANT = {STARTING_GRANT // CHIP} * CHIP" in (STATIC_DIR / "js/lib/chips.js").read_text()
