"""The real process: stopped, and robbed of its database."""

import signal
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from websockets.exceptions import ConnectionClosed

from backroom.web.limits import TABLES_BY_PLAYER
from tests.room_process import RoomProcess
from tests.server.client import Client, first_choice, seat_two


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
        assert said[:-1] == [f"Games are kept in {room.db}", f"Backroom is open at {room.url}"]
        assert said[-1].startswith("To set up your club")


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
