"""What holds an action on a socket to the rules for a request, and what becomes of work whose asker has gone."""

import asyncio
import json
from contextlib import closing

import pytest
from fastapi import HTTPException, Request

from backroom.features.admin.players import PlayerChange
from backroom.server import access
from backroom.server.app import RoomApp
from backroom.server.metrics import Traffic
from backroom.web import limits
from backroom.web.request import while_wanted
from tests.blank_rooms import blank_sqlite_room
from tests.club_driver import open_driver

pytestmark = pytest.mark.anyio


class Seat:
    """A player's page at a table, with no network between it and the app."""

    async def open(self, driver):
        person, token = await driver.club.accounts.add_guest("Dee")
        self.player, self.table = person.id, await driver.sit("high-card", person.id, driver.ben)
        self.prompt = (await driver.club.tables.show(self.player, self.table)).prompt.id
        self.to_room, self.from_room = asyncio.Queue(), asyncio.Queue()
        cookie = f"{driver.club.accounts.cookie_name}={token}".encode()
        scope = {"type": "websocket", "path": f"/api/tables/{self.table}/stream/page", "query_string": b""}
        app = self.traffic = Traffic(RoomApp(driver.club, rate_limits=True))
        self.task = asyncio.create_task(
            app(scope | {"headers": [(b"cookie", cookie)]}, self.to_room.get, self.from_room.put)
        )
        self.to_room.put_nowait({"type": "websocket.connect"})
        assert [(await self.from_room.get())["type"] for _ in range(2)] == ["websocket.accept", "websocket.send"]
        return self

    async def send(self, choice):
        """Gives the reply's status, or else the code with which the socket was closed."""
        action = {"command": choice, "prompt": self.prompt, "choice": choice}
        self.to_room.put_nowait({"type": "websocket.receive", "text": json.dumps(action)})
        async with asyncio.timeout(20):
            while True:
                message = await self.from_room.get()
                if answer := message.get("code") or json.loads(message["text"]).get("status"):
                    return answer

    def close(self):
        self.task.cancel()


@pytest.fixture
async def driver(tmp_path, monkeypatch):
    held = await open_driver(blank_sqlite_room(tmp_path), monkeypatch)
    yield held
    await held.close()


@pytest.mark.parametrize("rate", ["ACTIONS_BY_PLAYER", "REQUESTS_BY_ADDRESS"])
async def test_actions_on_a_socket_are_counted_against_the_rates(driver, monkeypatch, rate):
    with closing(await Seat().open(driver)) as seat:
        monkeypatch.setattr(limits, rate, limits.Rate("actions", 2, 3600))
        assert [await seat.send(choice) for choice in ("dance", "sing", "fold")] == [422, 422, 429]


async def test_actions_on_a_socket_are_counted_in_the_metrics(driver):
    with closing(await Seat().open(driver)) as seat:
        assert [await seat.send(choice) for choice in ("dance", "fold")] == [422, 200]
    route = "SOCKET", "/api/tables/{table_id}/stream/page"
    assert (seat.traffic.answers, sum(seat.traffic.counts[route])) == ({(route, 422): 1, (route, 200): 1}, 2)


async def test_no_action_slips_in_between_a_ban_and_the_closing_of_the_socket(driver, monkeypatch):
    monkeypatch.setattr(access, "_wait_until_refused", lambda *_: asyncio.Event().wait())
    acted = []
    with closing(await Seat().open(driver)) as seat:
        await driver.club.admin.change_player(None, seat.player, PlayerChange(banned=True))
        monkeypatch.setattr(driver.club.tables, "act", lambda *action: acted.append(action))
        assert (await seat.send("fold"), acted) == (1008, [])


async def test_work_is_cancelled_when_its_client_goes_away():
    messages, work = asyncio.Queue(), asyncio.get_running_loop().create_future()
    request = Request({"type": "http"}, messages.get)
    messages.put_nowait({"type": "http.request"})
    assert await while_wanted(request, asyncio.sleep(0.01, "done")) == "done"
    messages.put_nowait({"type": "http.disconnect"})
    with pytest.raises(HTTPException):
        await while_wanted(request, work)
    assert work.cancelled()
