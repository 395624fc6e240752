"""The real process: killed, stopped, and robbed of its database."""

import signal
import time
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from websockets.exceptions import ConnectionClosed

from backroom.server.limits import TABLES_BY_PLAYER
from tests.room_process import RoomProcess
from tests.server.client import Client, first_choice, seat_two


def play_until_cut_off(client, table, acknowledged):
    """Gives the action that was in flight."""
    while True:
        action = first_choice(table)
        try:
            table = client.submit(table, action).raise_for_status().json()
        except httpx.TransportError:
            return action
        acknowledged.append((action, table))


def test_a_kill_loses_no_acknowledged_action_and_repeats_none(tmp_path, database_url):
    with RoomProcess(tmp_path, database_url) as room, ThreadPoolExecutor(4) as threads:
        clients = [Client(room, f"Player {number}") for number in range(4)]
        tables = [client.open_table("me", "me", length=0, cube=False) for client in clients]
        logs = [[] for _ in clients]
        plays = [threads.submit(play_until_cut_off, *each) for each in zip(clients, tables, logs, strict=True)]
        while min(map(len, logs)) < 10 and not any(play.done() for play in plays):
            time.sleep(0.01)
        room.kill()
        in_flight = [play.result() for play in plays]
        room.start()

        for client, acknowledged, unanswered in zip(clients, logs, in_flight, strict=True):
            last = acknowledged[-1][1]
            found = client.look(last)
            assert found == last or found["seq"] > last["seq"]
            assert all(client.submit(last, action).json() == found for action, _ in acknowledged)

            resent = client.submit(last, unanswered).raise_for_status().json()
            assert (resent == found) == (found != last)
            assert client.act(resent)["seq"] > resent["seq"]


def test_the_room_recovers_when_its_database_does(tmp_path, postgres):
    with RoomProcess(tmp_path, postgres.new_database()) as room:
        mover, _, table = seat_two(Client(room, "Ann"), Client(room, "Ben"))
        action = first_choice(table)
        postgres.crash()
        try:
            assert mover.submit(table, action).status_code == 503
            while mover.get("/healthz").status_code != 503:
                time.sleep(0.1)
        finally:
            postgres.start()
        assert mover.submit(table, action).json()["seq"] > table["seq"]
        while mover.get("/healthz").status_code != 200:
            time.sleep(0.1)


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGINT], ids=["SIGTERM", "SIGINT"])
def test_stopping_answers_long_polls_closes_sockets_and_exits_cleanly(tmp_path, stop):
    with RoomProcess(tmp_path) as room, ThreadPoolExecutor(1) as threads:
        ann = Client(room, "Ann")
        table = ann.open_table("me", "open")
        poll = threads.submit(ann.look, table, f"?after={table['seq']}")
        with ann.listen(table) as socket:
            socket.recv()
            with pytest.raises(TimeoutError):
                poll.result(timeout=0.3)
            room.process.send_signal(stop)
            with pytest.raises(ConnectionClosed) as closed:
                socket.recv(timeout=20)
        assert closed.value.rcvd.code == 1012
        assert poll.result() == table
        assert room.process.wait(timeout=20) == 0
        said = [line for line in room.log.read_text().splitlines() if not line.startswith("Compiling")]
        assert said == [f"Games are kept in {room.db}", f"Backroom is open at {room.url}"]


def test_by_default_rates_are_limited_and_clocks_run(tmp_path):
    with RoomProcess(tmp_path, flags=()) as room:
        ann, ben = Client(room, "Ann"), Client(room, "Ben")
        _, waiter, table = seat_two(ben, ann, action_seconds=1)

        opening = {"game": "standard", "seats": ["me", "open"]}
        answers = [ann.post("/api/tables", json=opening) for _ in range(2 * TABLES_BY_PLAYER.count)]
        assert {answer.status_code for answer in answers[: TABLES_BY_PLAYER.count]} == {200}
        refused = next(answer for answer in answers if answer.status_code == 429)
        assert int(refused.headers["retry-after"]) > 0
        assert ben.post("/api/tables", json=opening).status_code == 200

        assert waiter.look(table, f"?after={table['seq']}")["over"]
