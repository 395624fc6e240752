"""Answers the prompts that no person will: those of bots, and those that have run out of time."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from functools import partial

from msgspec.structs import replace

from backroom.bots.bot import safe_answer
from backroom.core.prompts import ADVISE, Prompt
from backroom.runtime.actions import acting
from backroom.runtime.clock import RoomClock
from backroom.runtime.live.bot_threads import BotThreads
from backroom.runtime.live.live_table import LiveTable
from backroom.runtime.model.change import Change
from backroom.store.errors import Unavailable

log = logging.getLogger(__name__)

_BOT_ATTEMPTS = 2
_REST_SECONDS = 5  # before a table that failed is tried again


class AutoPlayer:
    def __init__(self, clock: RoomClock) -> None:
        self._clock = clock
        self._threads = BotThreads()
        self._tasks: dict[str, asyncio.Task[None]] = {}
        self._closed = False
        self.bot_faults = 0

    @property
    def busy(self) -> int:
        return len(self._tasks)

    def run_due(self, live: LiveTable) -> None:
        """Sees to whatever is due at the table, in the background. Calling it again meanwhile is harmless."""
        if not self._closed and live.id not in self._tasks and self._next_task(live):
            self._tasks[live.id] = asyncio.create_task(self._work(live))

    def is_at(self, live: LiveTable) -> bool:
        return live.id in self._tasks

    async def close(self) -> None:
        """Unfinished turns are in the store, and the next start takes them up."""
        self._closed = True
        tasks = list(self._tasks.values())
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        self._threads.close()

    def _next_task(self, live: LiveTable) -> Callable[[], Awaitable[object]] | None:
        """A bot's answer or a time-out; or else a bot's advice to a person who is deciding."""
        table, clocks, now = live.stored.table, live.stored.clocks, self._clock.last_beat()
        due, sittings = clocks.next_due(table), table.seating.sittings
        if due and due[0] <= now:
            # Bots are always due first, so with only them in play the game's timer would never have its turn.
            if due[1] and (level := sittings[due[1].participant].bot) and not clocks.timer_is_due(now):
                return partial(self._play_bot, live, due[1], level)
            return partial(live.change, partial(self._expire, live), "clock")
        for prompt in table.prompts:
            for adviser in () if sittings[prompt.participant].bot else prompt.advisers:
                if (level := sittings[adviser].bot) and (extras := table.game.extras(table.state, adviser)):
                    advice = tuple(choice for choice in extras.choices if choice.id.startswith(ADVISE))
                    return partial(self._advise, live, prompt, replace(extras, choices=advice), level)
        return None

    async def _work(self, live: LiveTable) -> None:
        try:
            while task := self._next_task(live):
                seq = live.stored.table.seq
                await task()
                if live.stored.table.seq == seq:
                    break  # rather than spin, it is left to the next beat
        except Unavailable:
            pass  # the heartbeat reports it, and finds the table still due
        except Exception:
            log.exception("Table %s could not go on, and will be tried again.", live.id, extra={"table": live.id})
            await asyncio.sleep(_REST_SECONDS)
        finally:
            del self._tasks[live.id]

    async def _play_bot(self, live: LiveTable, prompt: Prompt, level: str) -> None:
        """A bot that cannot answer makes a safe choice, since a time-out could decide the match."""
        for _ in range(_BOT_ATTEMPTS):
            try:
                if answer := await self._threads.think(live, prompt, level):
                    await live.change(partial(acting.act_as_bot, prompt=prompt, answer=answer), "bot")
                return
            except Unavailable:
                raise
            except Exception:
                self.bot_faults += 1
                log.exception("The %s bot failed at table %s.", level, live.id, extra={"table": live.id, "bot": level})
        await live.change(partial(acting.act_as_bot, prompt=prompt, answer=safe_answer(prompt)), "bot")

    async def _advise(self, live: LiveTable, asked: Prompt, extras: Prompt, level: str) -> None:
        if answer := await self._threads.think(live, extras, level, about=asked):
            advise = partial(acting.advise_as_bot, asked=asked, adviser=extras.participant, answer=answer)
            await live.change(advise, "bot")

    def _expire(self, live: LiveTable, change: Change) -> None:
        acting.expire(change, live.stored.clocks, self._clock.last_beat())
