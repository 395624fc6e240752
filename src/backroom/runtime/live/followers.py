"""Those who wait for news of one table."""

import asyncio
import math
from collections import deque

# Waking thousands at once would stop every other table until each had been written to.
_WOKEN_AT_ONCE = 25
_REST_SECONDS = 0.001


class Followers:
    def __init__(self) -> None:
        self._urgent: set[asyncio.Future[None]] = set()
        self._patient: set[asyncio.Future[None]] = set()
        self._in_line: deque[asyncio.Future[None]] | None = None  # while the patient are being woken

    def __bool__(self) -> bool:
        return bool(self._urgent or self._patient or self._in_line)

    async def wait(self, seconds: float, *, urgent: bool) -> None:
        """Every socket waits once for each action, and for as long as it takes, which needs no timer."""
        loop, waiters = asyncio.get_running_loop(), self._urgent if urgent else self._patient
        waiter: asyncio.Future[None] = loop.create_future()
        timer = loop.call_later(seconds, _wake, waiter) if seconds < math.inf else None
        waiters.add(waiter)
        try:
            await waiter
        finally:
            if timer:
                timer.cancel()
            waiters.discard(waiter)

    def wake(self) -> None:
        """The urgent at once, and the others a few at a time."""
        for waiter in self._urgent:
            _wake(waiter)
        if self._patient:
            is_idle = self._in_line is None
            self._in_line = self._in_line or deque()
            self._in_line.extend(self._patient)
            self._patient.clear()
            if is_idle:
                self._wake_some()

    def _wake_some(self) -> None:
        assert self._in_line is not None
        for _ in range(min(_WOKEN_AT_ONCE, len(self._in_line))):
            _wake(self._in_line.popleft())
        if self._in_line:
            # The rest begins once those have run, so it is asked for from behind them.
            loop = asyncio.get_running_loop()
            loop.call_soon(loop.call_later, _REST_SECONDS, self._wake_some)
        else:
            self._in_line = None


def _wake(waiter: asyncio.Future[None]) -> None:
    if not waiter.done():
        waiter.set_result(None)
