"""Quick pairing and challenges. Each is an ordinary table that waits, so it needs no state of its own."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any, Self

from sqlalchemy import Connection

from backroom.core.errors import BadInput
from backroom.core.game import Game
from backroom.core.records import Options
from backroom.core.stakes import NO_RAKE
from backroom.features.chat import repository as chat_repository
from backroom.features.lobby import repository
from backroom.features.lobby.inbox import CHALLENGE_MINUTES, inbox_topic, is_challenge
from backroom.features.lobby.overview import MINUTES_IN_PLAY, MOST_PLAYING_READ, MOST_WAITING_READ
from backroom.features.lobby.presence import who_is_here
from backroom.features.lobby.repository import FORTNIGHT, MINUTE, TableSummary
from backroom.features.lobby.views import Challenge, PairingRequest, Quote, QuoteRequest, TableTerms
from backroom.runtime.actions.opening import game_called
from backroom.runtime.clock import wall_time
from backroom.runtime.errors import Busy, NotFound, NotYours, Stale
from backroom.runtime.live.table_cache import TableCache
from backroom.runtime.model.change import Change
from backroom.runtime.model.events import PlayerId
from backroom.runtime.model.options import RoomOptions, read_options, restore_options, write_options
from backroom.runtime.model.table import Table
from backroom.runtime.requests import JoinRequest, NewTable
from backroom.runtime.service import TableService
from backroom.runtime.views import TableView
from backroom.store import players
from backroom.store.notifications import post

_ATTEMPTS = 10

MINUTES_UNATTENDED = 1  # for which a table is offered though nobody who sits there is here


class Matchmaker:
    def __init__(self, table_cache: TableCache, tables: TableService) -> None:
        self._database, self._table_cache, self._tables = table_cache.database, table_cache, tables

    def quote(self, asked: QuoteRequest) -> Quote:
        game = game_called(self._tables.games, asked.game)
        options, room_options = read_options(game, asked.options or {})
        return Quote(write_options(options, room_options), game.buy_in(options))

    async def pair(self, player: PlayerId, asked: PairingRequest) -> TableView:
        """Sits down where somebody waits on the same terms, or else opens a table for the next who asks."""
        game = game_called(self._tables.games, asked.game)
        wanted = WantedTable.of(player, game, asked.options or {}, asked.players or max(game.seats[0], 2))
        joining, tried = JoinRequest(buy_in=asked.buy_in, nonce=asked.nonce), list[str]()
        for _ in range(_ATTEMPTS):
            with suppress(Stale):  # somebody took the seat or opened a table first, or he has had his part at that one
                if table_id := await self._database.read(find_table, wanted, tried):
                    tried.append(table_id)
                    if _is_knocked_out((await self._table_cache.table(table_id)).stored.table, player):
                        continue
                    return await self._tables.join(player, table_id, joining)
                alone = partial(check_alone, wanted=wanted, tried=tried)
                return await self._tables.open_table(player, _opening(asked, wanted.seats), also=alone)
        raise Busy("The seats keep being taken just ahead of you; try again.")

    async def challenge(self, player: PlayerId, asked: Challenge) -> TableView:
        other = (await self._database.read(players.describe, [asked.player])).get(asked.player)
        if other is None or other.banned or other.kind not in ("guest", "member"):
            raise NotFound("There is no such player to challenge.")
        if other.id == player:
            raise BadInput("You cannot challenge yourself.")

        def announce(connection: Connection, table_id: str) -> None:
            for each in repository.attended(connection, [player]):
                stands = is_challenge(each) and each.is_fresh(wall_time(), CHALLENGE_MINUTES)
                if stands and each.row.id != table_id and other.id in each.kept_for:
                    raise Stale(f"You have challenged {other.name} already; close that table first.")
            post(connection, inbox_topic(other.id))

        opening = _opening(asked, 2, asked.command)
        return await self._tables.open_table(player, opening, kept_for=other.id, also=announce)

    async def decline(self, player: PlayerId, table_id: str) -> None:
        def close(change: Change) -> None:
            seating = change.table.seating
            if player not in seating.reserved or seating.occasion:
                raise NotYours("That is not a challenge to you.")
            if seating.status == "waiting":
                change.close("declined")

        live = await self._table_cache.table(table_id)
        await live.change(close, "person", also=lambda connection: post(connection, inbox_topic(player)))


def _is_knocked_out(table: Table, player: PlayerId) -> bool:
    """He may keep his chair, and the table may still take late entries."""
    return table.seating.started and any(table.game.place_of(table.state, each) for each in table.played_by(player))


def _opening(asked: TableTerms, seats: int, command: str | None = None) -> NewTable:
    return NewTable(
        game=asked.game,
        seats=("me", *["open"] * (seats - 1)),
        options=asked.options,
        buy_in=asked.buy_in,
        command=command,
        commitment=asked.commitment,
        nonce=asked.nonce,
    )


@dataclass(frozen=True)
class WantedTable:
    player: PlayerId
    game: Game[Any, Any]
    options: Options  # with no rake, which is the room's to set
    room_options: RoomOptions
    seats: int

    @classmethod
    def of(cls, player: PlayerId, game: Game[Any, Any], asked: Mapping[str, object], seats: int) -> Self:
        options, room_options = read_options(game, asked)
        if room_options.private or not room_options.listed:
            raise BadInput("Quick pairing cannot find anybody for a private or unlisted table.")
        return cls(player, game, game.with_rake(options, NO_RAKE), room_options, seats)

    def is_met_by(self, table: TableSummary) -> bool:
        """Its options are read as the table reads them, since one from an earlier release lacks the newer ones."""
        if not (table.open_seats and table.people and len(table.summary.seats) == self.seats):
            return False
        options, room_options = restore_options(self.game, table.options)
        return (self.game.with_rake(options, NO_RAKE), room_options) == (self.options, self.room_options)


def find_table(connection: Connection, wanted: WantedTable, apart_from: Collection[str] = ()) -> str | None:
    """One where he sits already, or else the fullest, and of those the oldest."""
    now, key = wall_time(), wanted.game.key
    rows = repository.public(connection, "waiting", now - FORTNIGHT, MOST_WAITING_READ, key)
    if wanted.game.seats_change:
        rows += repository.public(connection, "playing", now - MINUTES_IN_PLAY * MINUTE, MOST_PLAYING_READ, key)
    tables = [table for table in rows if table.row.id not in apart_from and wanted.is_met_by(table)]
    if not tables:
        return None
    here, muted = {wanted.player, *who_is_here(connection)}, chat_repository.muted_either_way(connection, wanted.player)
    tables.sort(key=lambda table: (wanted.player not in table.people, table.open_seats, table.row.created_at))
    for table in tables:
        if muted.isdisjoint(table.people) and (table.is_attended(here) or table.is_fresh(now, MINUTES_UNATTENDED)):
            return table.row.id
    return None


def check_alone(connection: Connection, table_id: str, wanted: WantedTable, tried: Collection[str]) -> None:
    """In the transaction that opens his table. It takes its turn, so of two who ask at once the second is stopped."""
    if find_table(connection, wanted, apart_from={table_id, *tried}):
        raise Stale("Somebody else has just opened such a table.")
