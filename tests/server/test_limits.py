from contextlib import ExitStack
from types import SimpleNamespace

import pytest

from backroom.web import limits
from backroom.web.limits import Limiter, Rate, TooOften
from backroom.web.shared_limits import SharedAllowances


def test_an_allowance_is_spent_by_each_client_alone_and_grows_back(monkeypatch):
    clock = SimpleNamespace(now=1234.567)
    monkeypatch.setattr(limits, "time", SimpleNamespace(monotonic=lambda: clock.now))
    limiter, rate = Limiter(enabled=True), Rate("throws", 30, 100)
    for _ in range(30):
        limiter.spend(rate, "ann")
    limiter.spend(rate, "ben")
    with pytest.raises(TooOften, match="too many throws; try again in 4 s"):
        limiter.spend(rate, "ann")

    clock.now += 4
    limiter.spend(rate, "ann")
    with pytest.raises(TooOften):
        limiter.spend(rate, "ann")


def test_an_address_may_keep_only_so_many_connections_waiting():
    limiter = Limiter(enabled=True)
    with ExitStack() as held:
        for _ in range(limits.MOST_WAITING):
            held.enter_context(limiter.waiting("club"))
        held.enter_context(limiter.waiting("home"))
        with pytest.raises(TooOften):
            held.enter_context(limiter.waiting("club"))
    with limiter.waiting("club"):
        pass


def test_workers_spend_one_allowance_and_each_its_own_if_their_file_fails(tmp_path):
    files = [SharedAllowances(tmp_path / "limits.db") for _ in range(2)]
    workers, rate = [Limiter(enabled=True, shared=file) for file in files], Rate("throws", 2, 100)
    for worker in workers:
        worker.spend(rate, "ann")
    with pytest.raises(TooOften):
        workers[0].spend(rate, "ann")

    files[0]._file.close()
    for _ in range(2):
        workers[0].spend(rate, "ann")
    with pytest.raises(TooOften):
        workers[0].spend(rate, "ann")
