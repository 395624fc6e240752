"""How much and how often a client may ask. docs/limits.md states the figures."""

import math
import sqlite3
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import dataclass
from functools import partial

from backroom.web.shared_limits import SharedAllowances

LARGEST_BODY = 64 * 1024
LARGEST_HEAD = 32 * 1024  # a request's address and headers
DEEPEST_NESTING = 32
LARGEST_SOCKET_MESSAGE = 1024
BODY_SECONDS = 30  # to send one
UPLOAD_SECONDS = 120
LONG_POLL_SECONDS = 25
SLOW_READER_SECONDS = 30  # for a socket to take one message
MOST_WAITING = 1000  # sockets and long polls from one address
MOST_UPLOADING_EACH, MOST_UPLOADING = 64 << 20, 512 << 20  # bytes in hand, from one address and from all
_UPLOAD_WAIT_SECONDS = 5
_SWEEP_SECONDS = 60
_ROUNDING = 1e-6


@dataclass(frozen=True)
class Rate:
    """`count` at once, and then `count` more in every `seconds`."""

    what: str
    count: int
    seconds: int
    by_each_worker: bool = False  # for one that is spent too often to be counted in a file


# Those by address leave room for a whole club behind one router.
REQUESTS_BY_ADDRESS = Rate("requests", 5000, 10, by_each_worker=True)
GUESTS_BY_ADDRESS = Rate("new guests", 120, 600)
TABLES_BY_ADDRESS = Rate("new tables", 600, 600)
TABLES_BY_PLAYER = Rate("new tables", 30, 60)
COMMITMENTS_BY_PLAYER = Rate("commitments", 60, 60)
ACTIONS_BY_PLAYER = Rate("actions", 600, 10, by_each_worker=True)
QUESTIONS_BY_ADDRESS = Rate("questions to the engine", 1200, 60)
QUESTIONS_BY_PLAYER = Rate("questions to the engine", 240, 60)
REVIEWS_BY_ADDRESS = Rate("reviews", 200, 600)
REVIEWS_BY_PLAYER = Rate("reviews", 40, 600)
IMPORTS_BY_ADDRESS = Rate("imported files", 20_000, 3600)
IMPORTS_BY_PLAYER = Rate("imported files", 10_000, 3600)
STUDY_BY_PLAYER = Rate("requests about your matches", 300, 60)
RENAMES_BY_PLAYER = Rate("changes of name", 10, 600)
EUCHRE_STUDY_BY_ADDRESS = Rate("euchre hints and reviews", 120, 60)


class TooOften(Exception):
    def __init__(self, what: str, wait_seconds: int) -> None:
        super().__init__(f"There have been too many {what}; try again in {wait_seconds} s.")
        self.wait_seconds = wait_seconds


class Limiter:
    def __init__(self, *, enabled: bool, shared: SharedAllowances | None = None) -> None:
        self._enabled, self._shared = enabled, shared
        self._paid_off_at: dict[tuple[Rate, str], float] = {}  # when each client's allowance will be whole again
        self._swept_at = time.monotonic()
        self._waiting: Counter[str] = Counter()
        self._uploading: Counter[str] = Counter()

    def spend(self, rate: Rate, client: str) -> None:
        if not self._enabled:
            return
        now = time.monotonic()
        if now - self._swept_at > _SWEEP_SECONDS:
            self._sweep(now)
        if self._shared and not rate.by_each_worker:
            with suppress(sqlite3.Error):  # on a full disk each worker counts for itself
                self._shared.update(f"{rate} {client}", partial(_charge, rate, now))
                return
        self._paid_off_at[rate, client] = _charge(rate, now, self._paid_off_at.get((rate, client), now))

    @property
    def all_waiting(self) -> int:
        return self._waiting.total()

    def waiting(self, address: str) -> AbstractContextManager[None]:
        if self._enabled and self._waiting[address] >= MOST_WAITING:
            raise TooOften("open sockets and long polls", LONG_POLL_SECONDS)
        return _counted(self._waiting, address, 1)

    def uploading(self, address: str, size: int) -> AbstractContextManager[None]:
        own, all_told = self._uploading[address] + size, self._uploading.total() + size
        if self._enabled and (own > MOST_UPLOADING_EACH or all_told > MOST_UPLOADING):
            raise TooOften("large files at once", _UPLOAD_WAIT_SECONDS)
        return _counted(self._uploading, address, size)

    def _sweep(self, now: float) -> None:
        self._paid_off_at = {key: moment for key, moment in self._paid_off_at.items() if moment > now}
        self._swept_at = now
        if self._shared:
            with suppress(sqlite3.Error):
                self._shared.forget_paid(now)


@contextmanager
def _counted(counts: Counter[str], address: str, amount: int) -> Iterator[None]:
    counts[address] += amount
    try:
        yield
    finally:
        counts[address] -= amount
        if not counts[address]:
            del counts[address]


def _charge(rate: Rate, now: float, paid_off_at: float) -> float:
    """Gives the moment at which the allowance will be whole again, with one more spent."""
    debt = max(0, paid_off_at - now) + rate.seconds / rate.count
    if (excess := debt - rate.seconds) > _ROUNDING:
        raise TooOften(rate.what, math.ceil(excess))
    return now + debt
