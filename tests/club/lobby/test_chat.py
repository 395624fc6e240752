"""Who hears what at a table, and reports."""

import pytest

from backroom.club.errors import Anonymous, NotYours
from backroom.club.lobby import personal, reports
from backroom.club.lobby.requests import Complaint
from backroom.club.requests import Joining
from backroom.core.errors import BadInput
from backroom.store import chat

pytestmark = pytest.mark.anyio


async def heard(evening, viewer, table_id, after=0):
    return [line.text for line in await evening.club.lobby.chat.lines(viewer, table_id, after)]


async def test_chat_has_its_own_sequence_and_outlives_a_restart(evening_on_each_database):
    evening = evening_on_each_database
    table_id = await evening.sit("standard", evening.ann, evening.ben)
    seq = (await evening.club.show(None, table_id)).seq
    said = [await evening.club.lobby.chat.say(one, table_id, " <b>ça\n va</b> ") for one in (evening.ann, evening.cy)]
    assert [(line.seq, line.player.name) for line in said] == [(1, "Ann"), (2, "Cy")]
    await evening.restart()
    assert await heard(evening, evening.ben, table_id, after=1) == ["<b>ça va</b>"]
    assert (await evening.club.show(None, table_id)).seq == seq


@pytest.mark.parametrize("terms", [{"rated": True}, {"stakes": True, "stake": 100}], ids=["rated", "stakes"])
async def test_players_of_a_serious_game_hear_spectators_only_when_it_is_over(evening, terms):
    table_id = await evening.sit("standard", evening.ann, evening.ben, **terms)
    await evening.club.lobby.chat.say(evening.ann, table_id, "Good luck")
    await evening.club.lobby.chat.say(evening.cy, table_id, "Take it")
    assert await heard(evening, evening.ben, table_id) == ["Good luck"]
    assert await heard(evening, None, table_id) == ["Good luck", "Take it"]
    await evening.act(evening.ann, table_id, "leave")
    assert await heard(evening, evening.ben, table_id) == ["Good luck", "Take it"]


async def test_a_spectator_who_sits_down_stops_hearing_the_others(evening):
    table_id = await evening.sit("holdem", evening.ann, "open", "open", stakes=True)
    await evening.club.lobby.chat.say(evening.cy, table_id, "She bluffs")
    assert await heard(evening, evening.ben, table_id) == ["She bluffs"]
    await evening.club.join(evening.ben, table_id, Joining())
    assert await heard(evening, evening.ben, table_id) == []


async def test_a_private_tables_chat_is_private(evening):
    table_id = await evening.sit("standard", evening.ann, evening.ben, private=True)
    with pytest.raises(NotYours):
        await evening.club.lobby.chat.say(evening.cy, table_id, "Hello")
    with pytest.raises(Anonymous):
        await heard(evening, None, table_id)


async def test_a_mute_hides_one_player_from_one_player(evening):
    talk, table_id = evening.club.lobby.chat, await evening.sit("standard", evening.ann, evening.ben)
    await talk.say(evening.ben, table_id, "Lucky")
    for _ in range(2):
        assert [each.name for each in await talk.set_muted(evening.ann, evening.ben, muted=True)] == ["Ben"]
    assert (await heard(evening, evening.ann, table_id), await heard(evening, evening.cy, table_id)) == ([], ["Lucky"])
    await talk.set_muted(evening.ann, evening.ben, muted=False)
    assert await heard(evening, evening.ann, table_id) == ["Lucky"]


@pytest.mark.parametrize(
    ("text", "why"), [(" ", "empty"), ("a" * 301, "300"), ("a\0", "control"), ("\u202ea", "control")]
)
async def test_a_bad_line_is_explained(evening, text, why):
    table_id = await evening.sit("standard", evening.ann, evening.ben)
    with pytest.raises(BadInput, match=why):
        await evening.club.lobby.chat.say(evening.ann, table_id, text)


async def test_a_report_keeps_what_was_said_after_the_chat_has_moved_on(evening_on_each_database, monkeypatch):
    evening = evening_on_each_database
    monkeypatch.setattr(chat, "LINES_KEPT", 2)
    talk, table_id = evening.club.lobby.chat, await evening.sit("standard", evening.ann, evening.ben)
    with pytest.raises(BadInput, match="neither sat nor spoken"):
        await talk.report(evening.ann, table_id, Complaint(evening.cy, "Rude"))
    await talk.say(evening.cy, table_id, "Fool")
    report_id = await talk.report(evening.ann, table_id, Complaint(evening.cy, "Rude"))
    for text in ("One", "Two"):
        await talk.say(evening.ben, table_id, text)
    assert await evening.sql("SELECT text FROM chat_lines ORDER BY seq") == [("One",), ("Two",)]

    (report,) = await evening.database.read(reports.listed)
    assert (report.reporter.name, report.reported.name, [line.text for line in report.lines]) == ("Ann", "Cy", ["Fool"])
    assert await evening.database.read(reports.count_open) == 1
    assert [await evening.database.write(reports.settle, report_id) for _ in range(2)] == [True, False]
    assert await evening.database.read(reports.listed) == []


async def test_a_player_can_take_his_words_away_and_have_them_erased(evening):
    talk, table_id = evening.club.lobby.chat, await evening.sit("standard", evening.ann, evening.ben)
    await talk.say(evening.ann, table_id, "My secret")
    await talk.set_muted(evening.ann, evening.cy, muted=True)
    await talk.report(evening.cy, table_id, Complaint(evening.ben, "Slow"))
    export = await evening.database.read(personal.export, evening.ann)
    assert ([line.text for line in export.chat], export.muted) == (["My secret"], [evening.cy])

    await evening.database.write(personal.forget, evening.ann)
    assert await heard(evening, evening.ben, table_id) == []
    assert "secret" not in str(await evening.sql("SELECT excerpt FROM reports"))
    assert (await talk.say(evening.ben, table_id, "Gone?")).seq == 2
