"""Works through the games that wait in the store. Each is saved when it is done, so a restart loses at most one."""

import asyncio
import logging
from contextlib import suppress

from backroom.club.study import jobs
from backroom.club.study.process import JobFailed, StudyProcess
from backroom.store import reviews
from backroom.store.database import Database

log = logging.getLogger(__name__)

_LOOK_EVERY_SECONDS = 30  # for work that another node queued, or that waited on the database


class Reviewer:
    def __init__(self, database: Database) -> None:
        self._database, self._process = database, StudyProcess("reviewer", niceness=10)
        self._called = asyncio.Event()

    def open(self) -> None:
        self._task = asyncio.create_task(self._keep_reviewing())

    async def close(self) -> None:
        self._task.cancel()
        await asyncio.gather(self._task, return_exceptions=True)
        self._process.close()

    def call(self) -> None:
        self._called.set()

    async def _keep_reviewing(self) -> None:
        while True:
            self._called.clear()
            try:
                while game := await self._database.read(reviews.next_in_queue):
                    await self._database.write(reviews.finish_game, game, *await self._review(game))
            except Exception:
                log.exception("Reviews have stopped, and will be tried again.")
            with suppress(TimeoutError):
                async with asyncio.timeout(_LOOK_EVERY_SECONDS):
                    await self._called.wait()

    async def _review(self, game: reviews.QueuedGame) -> tuple[str, str]:
        """One game that cannot be judged must not stop the queue."""
        try:
            return await self._process.run(jobs.review, game.body, game.length)
        except JobFailed as error:
            log.error("Game %d of review %s is left unjudged: %s", game.place + 1, game.review_id, error)
            return jobs.leave_unjudged(game.body)
