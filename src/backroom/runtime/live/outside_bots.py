"""Asks an operator's outside engines for their moves, on threads that nothing else waits for."""

import asyncio
import logging
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from random import Random

from backroom.bots.bot import Bot
from backroom.core.errors import BadInput
from backroom.core.prompts import Answer, Prompt
from backroom.runtime.model.table import Table

log = logging.getLogger(__name__)

PROCESSES = 2  # of each engine
PATIENCE_SECONDS = 5.0  # a slower engine is not stopped, since it may only be starting
REST_SECONDS = 30.0  # after a fault, so that a broken engine does not cost its tables a wait at every move


class OutsideBots:
    def __init__(self) -> None:
        self._threads = defaultdict[Bot, ThreadPoolExecutor](lambda: ThreadPoolExecutor(PROCESSES, "outside-bot"))
        self._resting_until: dict[Bot, float] = {}

    async def ask(self, bot: Bot, name: str, table: Table, prompt: Prompt) -> Answer | None:
        """Gives none where one of the room's own bots must answer instead."""
        if time.monotonic() < self._resting_until.get(bot, 0):
            return None
        view = table.game.view(table.state, prompt.participant)
        asking = asyncio.get_running_loop().run_in_executor(self._threads[bot], bot, view, prompt, Random())
        try:
            return await asyncio.wait_for(asking, PATIENCE_SECONDS)
        except (TimeoutError, BadInput) as error:
            cause = str(error) or f"The engine {name!r} gave no answer within {PATIENCE_SECONDS:g} s."
        self._resting_until[bot] = time.monotonic() + REST_SECONDS
        log.warning("A bot of the room's stands in for %g s. %s", REST_SECONDS, cause, extra={"table": table.id})
        return None

    def close(self) -> None:
        for threads in self._threads.values():
            threads.shutdown(wait=False, cancel_futures=True)
