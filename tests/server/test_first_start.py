"""What a room serves while it compiles."""

import re
import time
from contextlib import closing
from http.client import HTTPConnection

import httpx
import pytest

from tests.room_process import RoomProcess

PAGE = {"accept": "text/html"}


@pytest.fixture
def start_slowly(tmp_path, monkeypatch):
    flag, rooms = tmp_path / "compiling", []
    flag.touch()
    monkeypatch.setenv("COMPILING", str(flag))

    def start(db=None):
        rooms.append(room := RoomProcess(tmp_path, db, module="tests.server.slow_start"))
        room.launch()
        while "Compiling" not in room.log.read_text():
            assert room.process.poll() is None, room.log.read_text()
            time.sleep(0.05)
        return room, flag.unlink

    yield start
    for room in rooms:
        room.kill()


def test_the_front_page_says_what_it_waits_for_and_then_the_room_takes_over(start_slowly):
    room, finish = start_slowly()
    assert room.url in room.log.read_text()
    with httpx.Client(base_url=room.url, trust_env=False, timeout=60) as client:
        front = client.get("/")
        assert (front.status_code, front.headers["x-frame-options"]) == (200, "DENY")
        assert "The room is compiling the rules" in front.text
        assert all(client.get(asset).status_code == 200 for asset in re.findall(r'"(/static/[^"]+)"', front.text))
        rules = client.get("/rules", headers=PAGE)
        assert (rules.status_code, "compiling the rules" in rules.text) == (503, True)
        for refused in (client.get("/healthz", headers=PAGE), client.post("/api/guests", json={})):
            assert (refused.status_code, refused.json()["code"]) == (503, "unavailable")
            assert refused.headers["retry-after"]
        assert "is open at" not in room.log.read_text()

        finish()
        while client.get("/healthz").status_code != 200:  # and no connection is refused meanwhile
            time.sleep(0.02)
        assert "Play the bot" in client.get("/").text
    assert (room.stop(), room.complaints()) == (0, [])


def test_a_request_that_is_on_its_way_as_the_room_takes_over_is_answered(start_slowly):
    room, finish = start_slowly()
    with closing(HTTPConnection(httpx.URL(room.url).netloc.decode(), timeout=60)) as connection:
        connection.connect()
        finish()
        time.sleep(0.3)
        connection.request("GET", "/")
        assert connection.getresponse().status == 200


def test_beside_a_server_that_is_open_the_port_stays_shut(start_slowly, room):
    newcomer, _ = start_slowly(room.db)
    with pytest.raises(httpx.ConnectError):
        httpx.get(newcomer.url, trust_env=False)
