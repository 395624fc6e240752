import shlex
import sys
from contextlib import closing

import pytest

from backroom.bots import registry
from backroom.bots.outside.seating import engines_seated
from backroom.core.errors import BadInput
from tests.bots.outside.engines import FaultyEngine
from tests.room_process import RoomProcess
from tests.server.client import Client

PYTHON = shlex.quote(sys.executable)
SIX_FIVE_TO_PLAY = {"position": "24x2 13x5 8x3 6x5 | 24x2 13x5 8x3 6x5", "resume": {"turn": 1, "dice": [6, 5]}}
FAULTS = {
    "odd": '{"plays": [{"play": "8/3 8/2"}]}',
    "hang": "hang",
    "die": "die",
    "cheat": '{"plays": [{"play": "24/1"}]}',
}


def bots_play(client, table):
    return next(event["play"] for event in client.look(client.await_turn(table), "/events") if "play" in event)


def test_an_engine_plays_in_the_room_and_a_faulty_one_spoils_no_table(tmp_path):
    engines = {name: FaultyEngine(tmp_path, fault, name) for name, fault in FAULTS.items()}
    flags = [f"--engine={name}={engine.command}" for name, engine in engines.items()]
    with RoomProcess(tmp_path, flags=["--no-rate-limits", *flags]) as room, closing(Client(room, "Ann")) as ann:
        offered = {game["key"]: game["bots"] for game in ann.ask("GET", "/api/games")}
        assert offered["standard"] == [*offered["plakoto"], *FAULTS]

        stuck = [ann.open_table("me", "bot:hang", **SIX_FIVE_TO_PLAY) for _ in range(3)]
        tables = {name: ann.open_table("me", f"bot:{name}", **SIX_FIVE_TO_PLAY) for name in ("odd", "die", "cheat")}
        played = {name: bots_play(ann, table) for name, table in tables.items()}
        assert played == {"odd": "8/3 8/2", "die": "24/13", "cheat": "24/13"}
        assert [bots_play(ann, table) for table in stuck] == ["24/13"] * 3
        assert all(any(f"'{name}'" in line for line in room.complaints()) for name in ("hang", "die", "cheat"))

        assert room.stop() == 0
        engines["hang"].assert_hung_ones_end()
        del room.command[-len(flags) :]
        room.start()
        table = ann.look(tables["odd"])
        for _ in range(3):
            table = ann.await_turn(ann.act(table))
        assert sum(event.get("side") == 1 and "play" in event for event in ann.look(table, "/events")) > 1


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ([PYTHON], "NAME=COMMAND"),
        ([f"<b>={PYTHON}"], "small letters"),
        (["mine="], "no program"),
        (["mine=no-such-program --fast"], "no program"),
        ([f"expert={PYTHON}"], "already has a bot called 'expert'"),
        ([f"mine={PYTHON}", f"mine@fevga,standard={PYTHON}"], "already has a bot called 'mine'"),
        ([f"mine@euchre={PYTHON}"], "cannot play Euchre"),
        (["gnubg@fevga"], "cannot play Fevga"),
        ([f"mine@chess={PYTHON}"], "chess"),
        ([f"mine{number}={PYTHON}" for number in range(9)], "at most 8"),
    ],
)
def test_a_bad_engine_is_refused_before_the_room_starts(settings, cause):
    with pytest.raises(BadInput, match=cause), engines_seated(settings):
        pass
    assert not registry.OUTSIDE_BOTS
