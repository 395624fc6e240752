"""`serve --workers`, as real processes."""

import signal
import time
from contextlib import contextmanager

import httpx
import psutil
import pytest

from backroom.core.errors import BadInput
from backroom.features.accounts.routes import SIGN_INS_BY_NAME_AND_ADDRESS
from backroom.server.settings import ServerSettings
from backroom.server.workers import run_workers
from tests.blank_rooms import blank_postgres_room
from tests.people import make_member
from tests.room_process import RoomProcess
from tests.server.client import Client, seat_two
from tests.server.test_metrics import scrape


def workers_of(room):
    return [child for child in psutil.Process(room.process.pid).children() if "spawn_main" in str(child.cmdline())]


def connected_to_each(room, *names):
    """A guest for each worker, with a connection that stays open."""
    clients = []
    for worker, name in zip(workers_of(room), names, strict=True):
        clients.append(client := Client(room, limits=httpx.Limits(keepalive_expiry=None)))
        with others_stopped(room, worker):
            client.get("/healthz")
        client.headers["authorization"] = f"Bearer {client.ask('POST', '/api/guests', name=name)['token']}"
    return clients


@contextmanager
def others_stopped(room, worker):
    others = [each for each in workers_of(room) if each != worker]
    for each in others:
        each.suspend()
    try:
        yield
    finally:
        for each in others:
            each.resume()


def by_worker(metrics, name):
    return {dict(labels)["worker"]: value for (sample, *labels), value in metrics.items() if sample == name}


def until(condition):
    give_up = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < give_up
        time.sleep(0.1)


def test_workers_share_tables_limits_and_metrics_and_one_that_dies_is_replaced(tmp_path, postgres):
    with RoomProcess(tmp_path, blank_postgres_room(postgres), flags=("--workers", "2")) as room:
        until(lambda: "Backroom is open at" in room.log.read_text())
        ann, ben = connected_to_each(room, "Ann", "Ben")
        mover, waiter, table = seat_two(ann, ben)
        assert mover.act(table)["seq"] == waiter.look(table)["seq"] > table["seq"]

        guess = {"name": "Nobody", "password": "not the password"}
        allowed = SIGN_INS_BY_NAME_AND_ADDRESS.count
        tries = [each.post("/api/sign-ins", json=guess).status_code for each in (ann, ben) * allowed]
        assert tries[:allowed] == [401] * allowed
        assert 429 in tries

        operator = Client(room)
        operator.headers["authorization"] = f"Bearer {make_member(room.db, 'Olga', operator=True)[1]}"
        operator.headers["connection"] = "close"
        before = scrape(operator)
        assert by_worker(before, "backroom_tables_in_memory") == {"1": 1, "2": 1}

        workers_of(room)[1].kill()
        until(lambda: room.complaints() and by_worker(scrape(operator), "backroom_worker_up") == {"1": 1, "2": 1})
        assert sorted(by_worker(scrape(operator), "backroom_tables_in_memory").values()) == [0, 1]

        workers = workers_of(room)
        room.process.send_signal(signal.SIGTERM)
        assert room.process.wait(timeout=60) == 0
        assert not any(worker.is_running() for worker in workers)
        assert room.log.read_text().count("Backroom is open at") == 1
        [complaint] = room.complaints()
        assert "has ended with -9" in complaint


@pytest.mark.parametrize("url", [None, "sqlite:///room.db"])
def test_several_workers_need_postgresql(url):
    with pytest.raises(BadInput, match="need PostgreSQL"):
        run_workers(ServerSettings("127.0.0.1", 0, url), 2)
