"""PostgreSQL's NOTIFY, as a hint that there is a bulletin to read. Polling finds whatever it misses."""

import threading
from collections.abc import Callable
from contextlib import closing, suppress
from typing import Any

from sqlalchemy import Engine

from backroom.store.bulletins import CHANNEL

_GLANCE_SECONDS = 0.25  # between looks at whether to stop
_REST_SECONDS = 1


class Listener:
    def __init__(self, engine: Engine, origin: str, hint: Callable[[], object]) -> None:
        """`hint` is called in the listener's own thread, for notices from any other origin."""
        self._engine, self._origin, self._hint = engine, origin, hint
        self._stopping = threading.Event()
        threading.Thread(target=self._run, name="store-listener", daemon=True).start()

    def close(self) -> None:
        self._stopping.set()

    def _run(self) -> None:
        while not self._stopping.is_set():
            with suppress(Exception):  # the heartbeat reports a database that is down
                self._listen()
            self._stopping.wait(_REST_SECONDS)

    def _listen(self) -> None:
        pooled = self._engine.raw_connection()
        driver: Any = pooled.driver_connection
        pooled.detach()
        with closing(driver):
            driver.autocommit = True
            driver.execute(f"LISTEN {CHANNEL}")
            while not self._stopping.is_set():
                for notice in driver.notifies(timeout=_GLANCE_SECONDS):
                    if notice.payload != self._origin:
                        self._hint()
