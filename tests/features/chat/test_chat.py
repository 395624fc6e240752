"""Who hears what at a table, and reports."""

import json

import pytest

from backroom.core.errors import BadInput
from backroom.features.chat import reports
from backroom.features.chat import repository as chat_repository
from backroom.features.chat import service as chat_service
from backroom.features.chat.views import NewReport
from backroom.runtime.errors import Anonymous, NotYours
from backroom.runtime.requests import JoinRequest

pytestmark = pytest.mark.anyio


async def heard(driver, viewer, table_id, after=0):
    return [line.text for line in await driver.club.chat.lines(viewer, table_id, after)]


async def test_chat_has_its_own_sequence_and_outlives_a_restart(driver_on_each_database):
    driver = driver_on_each_database
    table_id = await driver.sit("standard", driver.ann, driver.ben)
    seq = (await driver.club.tables.show(None, table_id)).seq
    said = [await driver.club.chat.say(one, table_id, " <b>ça\n va</b> ") for one in (driver.ann, driver.cy)]
    assert [(line.seq, line.player.name) for line in said] == [(1, "Ann"), (2, "Cy")]
    await driver.restart()
    assert await heard(driver, driver.ben, table_id, after=1) == ["<b>ça va</b>"]
    assert (await driver.club.tables.show(None, table_id)).seq == seq


@pytest.mark.parametrize("terms", [{"rated": True}, {"stakes": True, "stake": 100}], ids=["rated", "stakes"])
async def test_players_of_a_serious_game_hear_spectators_only_when_it_is_over(driver, terms):
    table_id = await driver.sit("standard", driver.ann, driver.ben, **terms)
    await driver.club.chat.say(driver.ann, table_id, "Good luck")
    await driver.club.chat.say(driver.cy, table_id, "Take it")
    assert await heard(driver, driver.ben, table_id) == ["Good luck"]
    assert await heard(driver, None, table_id) == ["Good luck", "Take it"]
    await driver.act(driver.ann, table_id, "leave")
    assert await heard(driver, driver.ben, table_id) == ["Good luck", "Take it"]


async def test_a_spectator_who_sits_down_stops_hearing_the_others(driver):
    table_id = await driver.sit("holdem", driver.ann, "open", "open", stakes=True)
    await driver.club.chat.say(driver.cy, table_id, "She bluffs")
    assert await heard(driver, driver.ben, table_id) == ["She bluffs"]
    await driver.club.tables.join(driver.ben, table_id, JoinRequest())
    assert await heard(driver, driver.ben, table_id) == []


async def test_a_private_tables_chat_is_private(driver):
    table_id = await driver.sit("standard", driver.ann, driver.ben, private=True)
    with pytest.raises(NotYours):
        await driver.club.chat.say(driver.cy, table_id, "Hello")
    with pytest.raises(Anonymous):
        await heard(driver, None, table_id)


async def test_a_mute_hides_one_player_from_one_player(driver):
    talk, table_id = driver.club.chat, await driver.sit("standard", driver.ann, driver.ben)
    await talk.say(driver.ben, table_id, "Lucky")
    for _ in range(2):
        assert [each.name for each in await talk.set_muted(driver.ann, driver.ben, muted=True)] == ["Ben"]
    assert (await heard(driver, driver.ann, table_id), await heard(driver, driver.cy, table_id)) == ([], ["Lucky"])
    await talk.set_muted(driver.ann, driver.ben, muted=False)
    assert await heard(driver, driver.ann, table_id) == ["Lucky"]


@pytest.mark.parametrize(
    ("text", "why"), [(" ", "empty"), ("a" * 301, "300"), ("a\0", "control"), ("\u202ea", "control")]
)
async def test_a_bad_line_is_explained(driver, text, why):
    table_id = await driver.sit("standard", driver.ann, driver.ben)
    with pytest.raises(BadInput, match=why):
        await driver.club.chat.say(driver.ann, table_id, text)


async def test_a_report_keeps_what_was_said_after_the_chat_has_moved_on(driver_on_each_database, monkeypatch):
    driver = driver_on_each_database
    monkeypatch.setattr(chat_repository, "LINES_KEPT", 2)
    talk, table_id = driver.club.chat, await driver.sit("standard", driver.ann, driver.ben)
    with pytest.raises(BadInput, match="neither sat nor spoken"):
        await talk.report(driver.ann, table_id, NewReport(driver.cy, "Rude"))
    await talk.say(driver.cy, table_id, "Fool")
    report_id = await talk.report(driver.ann, table_id, NewReport(driver.cy, "Rude"))
    for text in ("One", "Two"):
        await talk.say(driver.ben, table_id, text)
    assert await driver.sql("SELECT text FROM chat_lines ORDER BY seq") == [("One",), ("Two",)]

    (report,) = await driver.database.read(reports.listed)
    assert (report.reporter.name, report.reported.name, [line.text for line in report.lines]) == ("Ann", "Cy", ["Fool"])
    assert await driver.database.read(reports.count_unsettled) == 1
    assert [bool(await driver.database.write(reports.settle, report_id)) for _ in range(2)] == [True, False]
    assert await driver.database.read(reports.listed) == []


async def test_a_player_can_take_his_words_away_and_have_them_erased(driver):
    talk, table_id = driver.club.chat, await driver.sit("standard", driver.ann, driver.ben)
    await talk.say(driver.ann, table_id, "My secret")
    await talk.set_muted(driver.ann, driver.cy, muted=True)
    await talk.report(driver.cy, table_id, NewReport(driver.ben, "Slow"))
    export = await driver.database.read(chat_service.export_player, driver.ann)
    assert ([line.text for line in export.chat], export.muted) == (["My secret"], [driver.cy])

    await driver.database.write(chat_service.forget_player, driver.ann)
    assert await heard(driver, driver.ben, table_id) == []
    assert "secret" not in str(await driver.sql("SELECT excerpt FROM reports"))
    assert (await talk.say(driver.ben, table_id, "Gone?")).seq == 2


async def test_listeners_share_one_reading_and_each_hears_only_what_he_may(driver, monkeypatch):
    chat, dee = driver.club.chat, await driver.guest("Dee")
    table_id = await driver.sit("standard", driver.ann, driver.ben)
    monkeypatch.setattr(chat_service, "_is_serious", lambda table: True)
    streams = [chat.follow(viewer, table_id, 0) for viewer in (driver.ann, driver.cy, *[None] * 60)]
    assert {await anext(stream) for stream in streams} == {"[]"}
    await chat.set_muted(driver.cy, dee, muted=True)
    readings, latest = [], chat_repository.latest
    monkeypatch.setattr(chat_repository, "latest", lambda *given, **more: readings.append(1) or latest(*given, **more))

    await chat.say(dee, table_id, "First")
    await chat.say(driver.ben, table_id, "Second")
    heard = [[line["text"] for line in json.loads(await anext(stream))] for stream in streams]
    assert heard == [["Second"], ["Second"], *[["First", "Second"]] * 60]
    assert len(readings) <= 2
