"""Talk at a table. It has a sequence of its own, apart from the game's log."""

import math
from collections.abc import AsyncGenerator, Sequence
from functools import partial

from sqlalchemy import Connection

from backroom.core.errors import BadInput
from backroom.core.records import Record
from backroom.features.accounts.names import read_line
from backroom.features.chat import reports, repository
from backroom.features.chat.channels import Channels
from backroom.features.chat.views import ChatLine, NewReport
from backroom.runtime.clock import wall_time
from backroom.runtime.encoding import to_text
from backroom.runtime.errors import NotFound
from backroom.runtime.live.table_cache import TableCache
from backroom.runtime.model.events import PlayerId
from backroom.runtime.model.table import Table
from backroom.store import players
from backroom.store.notifications import post
from backroom.store.players import Person

LONGEST_LINE = 300
MOST_MUTED = 500


class ChatService:
    def __init__(self, table_cache: TableCache) -> None:
        self._database, self._table_cache, self._pubsub = table_cache.database, table_cache, table_cache.pubsub
        self._channels = Channels(table_cache.pubsub)

    async def say(self, player: PlayerId, table_id: str, text: str) -> ChatLine:
        table = await self._table(player, table_id)
        text, gallery = read_line(text, "chat line", LONGEST_LINE), _is_serious(table) and not _plays(table, player)

        def write(connection: Connection) -> ChatLine:
            post(connection, _topic(table.id))
            return _show(connection, [repository.append(connection, table.id, player, text, gallery, wall_time())])[0]

        return await self._database.write(write)

    async def lines(self, viewer: PlayerId | None, table_id: str, after: int) -> list[ChatLine]:
        table = await self._table(viewer, table_id)
        gallery = not (_is_serious(table) and _plays(table, viewer))

        def read(connection: Connection) -> list[ChatLine]:
            rows = repository.latest(connection, table.id, gallery=gallery, after=after, reader=viewer)
            return _show(connection, rows)

        return await self._database.read(read)

    async def follow(self, viewer: PlayerId | None, table_id: str, after: int) -> AsyncGenerator[str]:
        """The lines so far in JSON, if only to say that there are none, and then new ones as they come."""
        with self._channels.listen(_topic(table_id)) as channel, self._pubsub.watch(mutes_topic(viewer or "")) as mutes:
            posts, lines = channel.posts, await self.lines(viewer, table_id, after)
            after = lines[-1].seq if lines else after
            muted = await self._muted_ids(viewer)
            yield to_text(lines)
            is_player = _plays(await self._table(viewer, table_id), viewer)
            while not self._pubsub.closing:
                if posts == channel.posts:  # a silent chat does not keep its table in memory
                    await channel.followers.wait(math.inf, urgent=is_player)
                    continue
                posts, table = channel.posts, await self._table(viewer, table_id)
                lines = await channel.shared.get(after, partial(self._database.read, _lines_after, table_id, after))
                if mutes.posted.is_set():
                    mutes.posted.clear()
                    muted = await self._muted_ids(viewer)
                after, is_player = lines[-1].seq if lines else after, _plays(table, viewer)
                gallery = not (is_player and _is_serious(table))
                if lines := [line for line in lines if line.player.id not in muted and (gallery or not line.gallery)]:
                    yield to_text(lines)

    async def muted(self, player: PlayerId) -> list[Person]:
        return await self._database.read(_muted, player)

    async def set_muted(self, player: PlayerId, other: PlayerId, *, muted: bool) -> list[Person]:
        if other == player:
            raise BadInput("You cannot mute yourself.")

        def write(connection: Connection) -> list[Person]:
            if not players.describe(connection, [other]):
                raise NotFound("There is no such player.")
            repository.set_muted(connection, player, other, muted)
            post(connection, mutes_topic(player))
            if len(people := _muted(connection, player)) > MOST_MUTED:
                raise BadInput(f"You can mute at most {MOST_MUTED} players.")
            return people

        return await self._database.write(write)

    async def report(self, player: PlayerId, table_id: str, report: NewReport) -> str:
        return await self._database.write(reports.create, await self._table(player, table_id), player, report)

    async def _muted_ids(self, viewer: PlayerId | None) -> set[PlayerId]:
        return set(await self._database.read(repository.muted_by, viewer)) if viewer else set()

    async def _table(self, viewer: PlayerId | None, table_id: str) -> Table:
        table = (await self._table_cache.table(table_id)).stored.table
        table.check_may_watch(viewer)
        return table


def _is_serious(table: Table) -> bool:
    """Whether advice from a spectator would be cheating."""
    options, seating = table.room_options, table.seating
    return seating.closing is None and (options.rated or options.stakes or bool(seating.occasion))


def _plays(table: Table, player: PlayerId | None) -> bool:
    return player is not None and (player in table.seating.people or player in table.seating.reserved)


def mutes_topic(player: PlayerId) -> str:
    return f"mutes:{player}"


def _topic(table_id: str) -> str:
    return f"chat:{table_id}"


def _lines_after(connection: Connection, table_id: str, after: int) -> list[ChatLine]:
    """All of them, for each listener to take those that he may see."""
    return _show(connection, repository.latest(connection, table_id, gallery=True, after=after))


def _show(connection: Connection, rows: Sequence[repository.LineRow]) -> list[ChatLine]:
    persons = players.describe(connection, {row.player_id for row in rows}) if rows else {}
    return [ChatLine(row.seq, persons[row.player_id], row.text, row.gallery, row.at / 1000) for row in rows]


def _muted(connection: Connection, player: PlayerId) -> list[Person]:
    persons = players.describe(connection, repository.muted_by(connection, player))
    return sorted(persons.values(), key=lambda person: person.name.casefold())


class OwnLine(Record):
    table: str
    text: str
    at: float  # Unix seconds


class OwnReport(Record):
    table: str
    reported: PlayerId
    reason: str
    at: float


class ChatExport(Record):
    chat: list[OwnLine]
    muted: list[PlayerId]
    reports: list[OwnReport]


def export_player(connection: Connection, player: PlayerId) -> ChatExport:
    return ChatExport(
        chat=[OwnLine(line.table_id, line.text, line.at / 1000) for line in repository.said_by(connection, player)],
        muted=repository.muted_by(connection, player),
        reports=[
            OwnReport(report.table_id, report.reported_id, report.reason, report.created_at / 1000)
            for report in reports.made_by(connection, player)
        ],
    )


def forget_player(connection: Connection, player: PlayerId) -> None:
    repository.forget(connection, player)
    reports.forget(connection, player)
