"""Puts matches in the store and on their players' lists: files, zip archives, entered matches and the room's tables."""

import asyncio
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from contextlib import suppress
from datetime import UTC, datetime

import msgspec
from msgspec.structs import astuple, replace
from sqlalchemy import Connection, exists, select

from backroom.core.errors import BadInput, UserError
from backroom.features.ratings.repository import undeleted
from backroom.features.reviews import backlog, jobs, notes, own_names, repository
from backroom.features.reviews.fair_play import live_boards
from backroom.features.reviews.personal_data import erase_name
from backroom.features.reviews.repository import Reader, ReviewRow
from backroom.features.reviews.views import Imported, ZipProgress
from backroom.games.backgammon.series.state import TableState
from backroom.runtime.clock import wall_time
from backroom.runtime.encoding import to_text
from backroom.runtime.errors import Busy, NotYours
from backroom.runtime.ids import new_id
from backroom.runtime.jobs import JobQueue
from backroom.runtime.listings import bot_name
from backroom.runtime.live.table_cache import TableCache
from backroom.runtime.model.events import PlayerId
from backroom.runtime.model.seating import Seating
from backroom.store import logs, tables
from backroom.store.errors import Unavailable
from backroom.store.schema import tables as schema
from backroom.store.schema.reviews import listed_tables
from backroom.study.backgammon.fingerprint import could_be_one_match
from backroom.study.backgammon.formats.sources import MatchSource
from backroom.study.backgammon.match import Details
from backroom.study.backgammon.review.summary import Outline
from backroom.web.limits import TooOften

MOST_MATCHES = 25_000  # on one list
LONGEST_OWN_QUEUE, LONGEST_QUEUE, LONGEST_SINGLE_QUEUE = 30_000, 200_000, 5000  # games
MOST_TABLE_EVENTS = 100_000
TABLES_AT_ONCE = 10


class Intake:
    def __init__(self, table_cache: TableCache, queue: JobQueue) -> None:
        self._database, self._table_cache, self._queue = table_cache.database, table_cache, queue

    async def add_match(
        self, player: PlayerId, job: Callable[..., jobs.Packed], given: object, *, in_bulk: bool = False
    ) -> Imported:
        """One that he brings. He is whichever player has one of his names, until he says otherwise."""
        packed = await self._queue.run(player, job, given, await live_boards(self._database, self._table_cache, player))
        row = _row_for(packed, None)
        if not await self._database.read(_same_match, player, row):
            await self._database.read(_check_room, player, in_bulk)
        await self._database.read(notes.check_room, player, packed.notes)
        return await self._database.write(_save_brought, player, row, packed, in_bulk)

    async def add_zip(
        self, player: PlayerId, sources: Sequence[MatchSource], encoding: str | None, spend: Callable[[], None]
    ) -> AsyncIterator[ZipProgress]:
        """A file at a time. A bad one stops nothing, but a limit or an outage stops the rest."""
        for done, source in enumerate(sources, 1):
            progress = ZipProgress(source.name[-200:], done, len(sources))
            try:
                spend()
                upload = await asyncio.to_thread(source.read), encoding
                yield replace(progress, match=await self.add_match(player, jobs.pack_upload, upload, in_bulk=True))
            except (BadInput, NotYours) as error:
                yield replace(progress, problem=str(error) if source.is_expected else None)
            except (UserError, TooOften, Unavailable) as error:
                yield replace(progress, problem=str(error), is_stopped=True)
                return

    async def add_table(self, player: PlayerId, table_id: str, *, in_bulk: bool = False) -> str:
        """Gives the review's id. It goes on the list of everybody who was there, unless he has taken it off."""
        stored = (await self._table_cache.table(table_id)).stored
        table, seating = stored.table, stored.table.seating
        table.check_may_watch(player)
        if not isinstance(table.state, TableState):
            raise BadInput("Only a game of the backgammon family has a review, once it has begun.")
        if in_bulk and not seating.participants_of(player):
            raise BadInput("You did not play at that table.")
        await self._database.read(_check_room, player, in_bulk)
        found = await self._database.read(tables.find, table_id)
        assert found
        through = min(table.seq, MOST_TABLE_EVENTS)
        events = await self._table_cache.slow_reads.read(player, logs.between, table_id, 0, through)
        names = [
            _bot_in(seating, participant) if each.bot else stored.names[each.player or ""].name
            for participant, each in enumerate(seating.sittings)
        ]
        date = datetime.fromtimestamp(found.heading.created_at / 1000, UTC).date().isoformat()
        is_over = seating.status == "over" and table.seq <= MOST_TABLE_EVENTS
        packed = await self._queue.run(player, jobs.pack_table, found.heading, events, names, date, is_over)
        sides = {each: seating.participants_of(each) for each in (player, *seating.attendance)}
        return await self._database.write(_save_table, player, _row_for(packed, table_id), packed, sides, in_bulk)

    async def add_own_tables(self, player: PlayerId) -> int:
        """Some of the finished tables that have not yet been put on his list. Gives how many are left."""
        games = [key for key, game in self._table_cache.games.items() if game.family == "backgammon"]
        unlisted = await self._database.read(_unlisted_tables, player, games)
        for table_id in unlisted[:TABLES_AT_ONCE]:
            with suppress(BadInput, NotYours):  # nothing was played there, or not by him
                await self.add_table(player, table_id, in_bulk=True)
            await self._database.write(repository.note_table_listed, player, table_id)
        return len(unlisted[TABLES_AT_ONCE:])


def _row_for(packed: jobs.Packed, table_id: str | None) -> ReviewRow:
    return ReviewRow(new_id(), table_id, to_text(packed.outline), wall_time(), packed.fingerprint)


def check_list_has_room(connection: Connection, player: PlayerId) -> None:
    if repository.count_listed(connection, player) >= MOST_MATCHES:
        raise Busy(f"Your list holds at most {MOST_MATCHES:,} matches; delete some first.")


def _check_room(connection: Connection, player: PlayerId, in_bulk: bool) -> None:
    check_list_has_room(connection, player)
    own, all_told, singly = backlog.waiting(connection, player)
    if own >= LONGEST_OWN_QUEUE or (all_told >= LONGEST_QUEUE if in_bulk else singly >= LONGEST_SINGLE_QUEUE):
        raise Busy("Too many games are waiting for review; try again later.")


def _same_match(connection: Connection, player: PlayerId, row: ReviewRow) -> ReviewRow | None:
    alike = repository.with_fingerprint(connection, player, row.fingerprint)
    days = (_outline_of(each).details.day for each in alike)
    day = _outline_of(row).details.day if alike else ""
    return next((each for each, other in zip(alike, days, strict=True) if could_be_one_match(day, other)), None)


def _save_brought(
    connection: Connection, player: PlayerId, row: ReviewRow, packed: jobs.Packed, in_bulk: bool
) -> Imported:
    found_notes = packed.notes
    if same := _same_match(connection, player, row):
        known = _outline_of(same)
        if (reader := repository.reader(connection, same.id, player)) and reader.may_deepen and not same.table_id:
            repository.set_outline(connection, same.id, to_text(_completed(known, packed.outline)))
        if [game.actions for game in known.games] != [game.actions for game in packed.outline.games]:
            found_notes = [replace(note, at=None) for note in found_notes]  # its actions are numbered otherwise
        if not in_bulk:
            repository.hurry(connection, same.id)
    else:
        repository.save(connection, row, packed.outline.length, packed.games, player, in_bulk)
        reader = Reader(own_names.played_as(connection, player, packed.outline.players), is_sure=False, may_deepen=True)
        repository.set_readers(connection, row.id, {player: reader}, row.created_at)
    review_id = same.id if same else row.id
    if found_notes:
        notes.add(connection, player, review_id, found_notes)
    return Imported(review_id, is_new=same is None)


def _completed(known: Outline, again: Outline) -> Outline:
    """A second file of a match may give what the first left out, or have been read with less doubt."""
    details = Details(*(old or new for old, new in zip(astuple(known.details), astuple(again.details), strict=True)))
    return replace(known, details=details, warnings=min(known.warnings, again.warnings, key=len))


def _save_table(
    connection: Connection,
    player: PlayerId,
    row: ReviewRow,
    packed: jobs.Packed,
    sides: Mapping[PlayerId, Sequence[int]],
    in_bulk: bool,
) -> str:
    review_id = repository.save(connection, row, packed.outline.length, packed.games, player, in_bulk)
    settled = repository.had_table_listed(connection, row.table_id or "") - {player}
    remaining = undeleted(connection, sides)
    readers = {each: Reader(to_text(sides[each]), may_deepen=bool(sides[each])) for each in remaining - settled}
    repository.set_readers(connection, review_id, readers, row.created_at)
    for deleted in sides.keys() - remaining:  # perhaps since his name was read
        erase_name(connection, review_id, sides[deleted])
    if not in_bulk:
        repository.hurry(connection, review_id)
    return review_id


def _unlisted_tables(connection: Connection, player: PlayerId, games: Sequence[str]) -> list[str]:
    played, attendance = schema.tables.c, schema.attendance.c
    is_listed = exists().where(listed_tables.c.player_id == player, listed_tables.c.table_id == attendance.table_id)
    query = select(played.id).join_from(schema.attendance, schema.tables).where(attendance.player_id == player)
    query = query.where(~is_listed, played.status == "over", played.game.in_(games))
    return list(connection.scalars(query.order_by(played.created_at.desc())))


def _outline_of(row: ReviewRow) -> Outline:
    return msgspec.json.decode(row.outline, type=Outline)


def _bot_in(seating: Seating, participant: int) -> str:
    """Several are numbered, as at the table."""
    bots = [at for at, each in enumerate(seating.sittings) if each.bot]
    name = bot_name(seating.sittings[participant].bot or "")
    return f"{name} {bots.index(participant) + 1}" if len(bots) > 1 else name
