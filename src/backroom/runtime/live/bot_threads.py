"""Where bots think. Their searches are compiled and release the GIL, so threads will do."""

import asyncio
import os
import time
from concurrent.futures import ThreadPoolExecutor
from random import Random

from backroom.bots import registry as bots
from backroom.core.prompts import Answer, Prompt
from backroom.runtime.live.live_table import LiveTable
from backroom.runtime.live.outside_bots import OutsideBots
from backroom.runtime.model.table import Table
from backroom.runtime.turns import Turns

THREADS = max(2, os.cpu_count() or 1)
SECONDS_TO_HURRY = 0.2  # each wait of this length for a thread makes a bot think one degree less


class BotThreads:
    """Players take turns for the bots that search. The others have a thread of their own, and wait for no search."""

    def __init__(self) -> None:
        self._searching = ThreadPoolExecutor(THREADS, thread_name_prefix="bot")
        self._instant = ThreadPoolExecutor(1, thread_name_prefix="instant-bot")
        self._turns = Turns(range(THREADS))
        self._outside = OutsideBots()

    async def think(self, live: LiveTable, prompt: Prompt, level: str, about: Prompt | None = None) -> Answer | None:
        """Gives none if the prompt, or the one that it advises `about`, went while it waited for its turn."""
        table = live.stored.table
        engine = bots.OUTSIDE_BOTS.get(table.game.key, {}).get(level)
        if engine or level not in bots.levels(table.game.key):  # the room may have been restarted without it
            if answer := engine and await self._outside.ask(engine, level, table, prompt):
                return answer
            level = bots.default_level(table.game.key)
        loop, asked_at = asyncio.get_running_loop(), time.monotonic()
        if bots.is_instant(table.game.key, level):
            return await loop.run_in_executor(self._instant, _think, table, prompt, level, 0)

        async def search(_thread: int) -> Answer | None:
            now = live.stored.table
            if now.paused or not now.is_open(about or prompt):
                return None
            haste = int((time.monotonic() - asked_at) / SECONDS_TO_HURRY)
            return await loop.run_in_executor(self._searching, _think, table, prompt, level, haste)

        return await self._turns.take(table.seating.host or table.id, search)

    def close(self) -> None:
        self._outside.close()
        for threads in (self._searching, self._instant):
            threads.shutdown(wait=False, cancel_futures=True)


def _think(table: Table, prompt: Prompt, level: str, haste: int) -> Answer:
    view = table.game.view(table.state, prompt.participant)
    answer = bots.hurried_bot(table.game.key, level, haste)(view, prompt, Random())
    prompt.check(answer)  # or a bot that gave none would pass for one whose prompt had gone
    return answer
