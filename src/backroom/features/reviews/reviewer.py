"""Works through the games that wait in the store, a moment at a time for each player who has any.

A game is saved when it is done, so a restart loses at most one for each of them. When none waits, it looks again at
each decision that it has marked.
"""

import logging

import msgspec
from sqlalchemy import Connection

from backroom.core.errors import BadInput
from backroom.features.ratings import performance
from backroom.features.ratings.repository import of_table
from backroom.features.reviews import backlog, jobs, repository
from backroom.features.reviews.backlog import Indexed, JudgedGame, StoredGame, Unindexed
from backroom.runtime.jobs import JobFailed, JobQueue
from backroom.runtime.live.pubsub import surviving_faults
from backroom.runtime.live.table_cache import TableCache
from backroom.store import leases
from backroom.store.database import Database
from backroom.study.backgammon.review.findings import Judgement
from backroom.study.backgammon.review.summary import Tally

log = logging.getLogger(__name__)

_LOOK_EVERY_SECONDS = 5  # for work that waited on the database, or on another node's place as senior


async def keep_reviewing(table_cache: TableCache, queue: JobQueue) -> None:
    pubsub, node, reviewer = table_cache.pubsub, table_cache.node, Reviewer(table_cache.database, queue)
    with pubsub.watch(repository.TOPIC, leases.TOPIC) as watch:
        while not pubsub.closing:
            with surviving_faults("Reviewing"):
                while node.is_senior and await reviewer.take_a_turn():
                    pass
            await watch.wait(_LOOK_EVERY_SECONDS)


class Reviewer:
    def __init__(self, database: Database, queue: JobQueue) -> None:
        self._database, self._queue = database, queue
        self._last_asker = ""
        self._begun: dict[str, tuple[tuple[str, int], list[Judgement]]] = {}  # by asker: which game, and how far

    async def take_a_turn(self) -> bool:
        """Whether there was anything to do."""
        if game := await self._database.read(backlog.next_game, self._last_asker):
            self._last_asker = game.asker
            await self._judge_some(game)
        if review := await self._database.read(backlog.next_unindexed):
            await self._database.write(backlog.finish_indexing, review, await self._index(review))
        return bool(game or review)

    async def _judge_some(self, game: StoredGame) -> None:
        """One game that cannot be judged must not stop the queue."""
        key = game.review_id, game.place
        was, begun = self._begun.pop(game.asker, (key, []))
        try:
            judged = await self._queue.run_in_background(jobs.judge_some, game, begun if was == key else [])
        except (JobFailed, BadInput) as error:
            log.error("Game %d of review %s is left unjudged: %s", game.place + 1, game.review_id, error)
            judged = jobs.leave_unjudged(game)
        if isinstance(judged, JudgedGame):
            await self._database.write(finish, game, judged)
        else:
            self._begun[game.asker] = key, judged

    async def _index(self, review: Unindexed) -> Indexed:
        try:
            return await self._queue.run_in_background(jobs.index_again, review)
        except (JobFailed, BadInput) as error:
            log.error("Review %s is left out of its players' seasons: %s", review.id, error)
            return Indexed(None, {})


def finish(connection: Connection, game: StoredGame, judged: JudgedGame) -> bool:
    """Whether it was saved, which it is not if the game has changed since it was read."""
    if not backlog.finish_game(connection, game, judged):
        return False
    # An uploaded match counts for nobody's profile, since anybody can write one.
    if table_id := repository.table_if_finished(connection, game.review_id):
        note_performance(connection, table_id)
    return True


def note_performance(connection: Connection, table_id: str) -> None:
    """Copies each player's PR at a reviewed table to his profile."""
    games = [
        msgspec.json.decode(text, type=dict[int, Tally]) for text in repository.table_tallies(connection, table_id)
    ]
    if not games or not (found := of_table(connection, table_id)):
        return
    result_id, result = found
    figures = {}
    for player in result.players:
        total = sum((game[each] for game in games for each in result.sittings_of(player) if each in game), Tally())
        if total.pr is not None:
            figures[player] = total.pr, total.decisions
    performance.keep(connection, result_id, result, figures)
