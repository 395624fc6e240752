"""Reviews of matches, and questions to the backgammon engine."""

from collections.abc import Callable, Sequence
from typing import TypeVar

import msgspec
from msgspec.structs import asdict
from sqlalchemy import Connection

from backroom.core.errors import BadInput
from backroom.features.reviews import backlog, jobs, notes, own_names, repository, reviewer
from backroom.features.reviews.downloads import Download
from backroom.features.reviews.fair_play import LiveBoards, live_boards
from backroom.features.reviews.intake import check_list_has_room
from backroom.features.reviews.repository import Reader
from backroom.features.reviews.views import Deepened, OwnPart, ReviewView
from backroom.runtime.clock import wall_time
from backroom.runtime.encoding import to_text
from backroom.runtime.errors import Busy, NotFound, NotYours, Stale
from backroom.runtime.ids import could_be_id
from backroom.runtime.jobs import JobQueue
from backroom.runtime.live.table_cache import TableCache
from backroom.runtime.model.events import PlayerId
from backroom.study.backgammon.analysis.questions import Effort
from backroom.study.backgammon.match import MOST_GAMES, tidy_name
from backroom.study.backgammon.notes import Note
from backroom.study.backgammon.review.summary import Outline, Tally, summarise
from backroom.study.names import name_key

Asked = TypeVar("Asked")
Answered = TypeVar("Answered")

LONGEST_LIST = 30
_TRIES = 10  # to keep an answer in a game that second looks are changing
_SIDES_IN_A_WRITE = 200


class ReviewService:
    def __init__(self, table_cache: TableCache, queue: JobQueue) -> None:
        self._database, self._table_cache, self._queue = table_cache.database, table_cache, queue
        self._slow_reads = table_cache.slow_reads

    async def consult(self, player: PlayerId, job: Callable[[Asked, LiveBoards], Answered], asked: Asked) -> Answered:
        """Runs engine work in the job queue. The job must put its positions to `LiveBoards.refuse`."""
        return await self._queue.run(player, job, asked, await live_boards(self._database, self._table_cache, player))

    async def show(self, viewer: PlayerId | None, review_id: str) -> ReviewView:
        """Whoever has the link may read a review."""
        return await self._database.read(lambda connection: _view(connection, _find(connection, review_id), viewer))

    async def own_reviews(self, player: PlayerId) -> list[ReviewView]:
        def read(connection: Connection) -> list[ReviewView]:
            return [_view(connection, row, player) for row in repository.read_by(connection, player, LONGEST_LIST)]

        return await self._database.read(read)

    async def claim(self, player: PlayerId, review_id: str, played_as: Sequence[int]) -> ReviewView:
        """Puts a review on his list, and says whose mistakes in it are his."""
        shown = await self.show(player, review_id)
        if not all(0 <= index < len(shown.players) for index in played_as):
            raise BadInput(f"The players of this match are numbered from 0 to {len(shown.players) - 1}.")
        await self._check_may_list(player, review_id)
        await self._database.write(_claim, player, review_id, Reader(to_text(sorted(set(played_as)))))
        return await self.show(player, review_id)

    async def take_off_list(self, player: PlayerId, review_id: str) -> None:
        if not await self._reader(player, review_id):
            raise NotFound("You have no such match.")
        await self._database.write(repository.take_off_list, player, review_id)

    async def open_own_part(self, player: PlayerId, review_id: str) -> OwnPart:
        """He is looking at the review, so if it came among many it goes ahead of them."""
        shown, reader = await self.show(player, review_id), await self._reader(player, review_id)
        if reader and (shown.progress < 1 or any(shown.second_looks)):
            await self._database.write(repository.hurry, review_id)
        return OwnPart(
            bool(reader and reader.may_deepen), await self._database.read(notes.of_review, player, review_id)
        )

    async def put_note(self, player: PlayerId, review_id: str, note: Note) -> Note:
        games, tidied = (await self.show(player, review_id)).games, note.tidied()
        if note.at and not (0 <= note.at[0] < len(games) and 0 <= note.at[1] < games[note.at[0]].actions):
            raise BadInput("The match has no such action.")
        await self._check_may_list(player, review_id)
        await self._database.read(notes.check_room, player, [tidied])
        await self._database.write(_put_note, player, review_id, tidied)
        return tidied

    async def names(self, player: PlayerId) -> list[str]:
        return await self._database.read(own_names.given, player)

    async def set_names(self, player: PlayerId, names: Sequence[str]) -> list[str]:
        """They apply to the matches that he has already, except where he has said which player he was."""
        distinct = {name_key(name): name for name in map(tidy_name, names) if name}
        await self._database.write(own_names.replace_all, player, list(distinct.values()))
        changes = await self._slow_reads.read(player, own_names.changed_sides, player)
        for start in range(0, len(changes), _SIDES_IN_A_WRITE):
            await self._database.write(own_names.change_sides, player, changes[start : start + _SIDES_IN_A_WRITE])
        return await self.names(player)

    async def game(self, review_id: str, place: int) -> str:
        """A `GameReview`, as JSON."""
        return (await self._reviewed_game(review_id, place)).body

    async def deepen(self, player: PlayerId, review_id: str, place: int, index: int, effort: Effort) -> Deepened:
        game, reader = await self._reviewed_game(review_id, place), await self._reader(player, review_id)
        if not (reader and reader.may_deepen):
            raise NotYours("Only one who brought a match or played at its table can change its review.")
        question, analysis = await self.consult(player, jobs.look_deeper, (game, index, effort))
        for _ in range(_TRIES):
            game = await self._reviewed_game(review_id, place)
            judged = await self._queue.run(player, jobs.keep_answer, game, index, question, analysis)
            if await self._database.write(reviewer.finish, game, judged):
                return Deepened(analysis, question.trials_in_all)
        raise Busy("The review is changing too often to keep that; try again in a moment.")

    async def export(self, asker: str, viewer: PlayerId | None, review_id: str, suffix: str) -> Download:
        """With the viewer's own notes."""
        row = await self._database.read(_find, review_id)
        games = await self._slow_reads.read(asker, repository.all_games, review_id)
        own = await self._database.read(notes.of_review, viewer, review_id) if viewer else []
        text = await self._queue.run(asker, jobs.export, row.outline, games, own, suffix)
        outline = msgspec.json.decode(row.outline, type=Outline)
        return Download(f"{outline.details.day} {' v '.join(outline.players)}", suffix, text)

    async def _reviewed_game(self, review_id: str, place: int) -> backlog.StoredGame:
        await self._database.read(_find, review_id)
        game = await self._database.read(backlog.stored_game, review_id, place) if 0 <= place < MOST_GAMES else None
        if game is None:
            raise NotFound("The match has no such game.")
        if not game.done:
            raise Stale("That game has not been reviewed yet.")
        return game

    async def _reader(self, player: PlayerId, review_id: str) -> Reader | None:
        return await self._database.read(repository.reader, review_id, player) if could_be_id(review_id) else None

    async def _check_may_list(self, player: PlayerId, review_id: str) -> None:
        if not await self._reader(player, review_id):
            await self._database.read(check_list_has_room, player)


def _claim(connection: Connection, player: PlayerId, review_id: str, reader: Reader) -> None:
    repository.set_readers(connection, _find(connection, review_id).id, {player: reader}, wall_time())


def _put_note(connection: Connection, player: PlayerId, review_id: str, note: Note) -> None:
    """A match with a note of his is on his list, where he can find the note again."""
    if not repository.reader(connection, review_id, player):
        outline = msgspec.json.decode(_find(connection, review_id).outline, type=Outline)
        _claim(connection, player, review_id, Reader(own_names.played_as(connection, player, outline.players), False))
    notes.put(connection, player, review_id, note)


def _find(connection: Connection, review_id: str) -> repository.ReviewRow:
    row = repository.find(connection, review_id) if could_be_id(review_id) else None
    if row is None:
        raise NotFound("There is no such review.")
    return row


def _view(connection: Connection, row: repository.ReviewRow, viewer: PlayerId | None) -> ReviewView:
    outline = msgspec.json.decode(row.outline, type=Outline)
    by_game = {
        place: msgspec.json.decode(text, type=dict[int, Tally])
        for place, text in repository.tallies(connection, row.id).items()
        if place < len(outline.games)  # the table's review may have grown since its outline was read
    }
    reader = repository.reader(connection, row.id, viewer) if viewer else None
    summary, waiting = asdict(summarise(outline, by_game)), repository.second_looks(connection, row.id)
    return ReviewView(
        **summary,
        id=row.id,
        table=row.table_id,
        created=row.created_at / 1000,
        played_as=tuple(msgspec.json.decode(reader.played_as)) if reader else (),
        second_looks=tuple(waiting.get(place, 0) for place in range(len(outline.games))),
    )
