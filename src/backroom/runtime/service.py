"""Everything that a player can ask of a table. An answer to an action comes only once the action is durable."""

from collections.abc import AsyncGenerator, Callable, Sequence
from functools import partial
from typing import Any

from msgspec.structs import replace
from sqlalchemy import Connection

from backroom.core.chance import Secret
from backroom.core.errors import BadInput
from backroom.core.events import Event
from backroom.core.game import Game
from backroom.core.records import Options, Record
from backroom.core.stakes import NO_RAKE
from backroom.runtime import listings, repository, streams
from backroom.runtime.actions import acting, opening
from backroom.runtime.clock import wall_time
from backroom.runtime.encoding import Entry, to_text
from backroom.runtime.live.live_table import LiveTable
from backroom.runtime.live.table_cache import TableCache
from backroom.runtime.log_reader import MOST_EVENTS_AT_ONCE, LogReader, encode_events
from backroom.runtime.model.change import Change
from backroom.runtime.model.deadlines import Clocks
from backroom.runtime.model.events import PlayerId, RematchOffered, SitterRenamed
from backroom.runtime.model.options import RoomOptions, read_options
from backroom.runtime.model.seating import Seat
from backroom.runtime.model.table import Table
from backroom.runtime.player_view import PlayerView
from backroom.runtime.requests import Action, JoinRequest, NewTable, Rematch
from backroom.runtime.views import EventView, Listing, TableRecord, TableView
from backroom.store import secrets, tables
from backroom.store.errors import Conflict

_PROMISE_HOURS = 24
_UNKNOWN_COMMITMENT = "That commitment is not yours, or has been used, or is too old."

Also = Callable[[Connection, str], None]  # given the new table's id


class TableService:
    """Those who read long logs take turns: a viewer by his id, and a stranger by his `address`."""

    def __init__(self, table_cache: TableCache) -> None:
        self._table_cache, self._database, self.games = table_cache, table_cache.database, table_cache.games
        self._log_reader = LogReader(table_cache.database)

    async def announce_rename(self, player: PlayerId) -> None:
        for live in [live for live in self._table_cache.live.values() if live.is_loaded]:
            if player in live.stored.names and not live.stored.table.seating.closing:  # the cache reloads the others
                await live.change(lambda change: change.record(SitterRenamed(player)), "room")

    async def promise(self, player: PlayerId) -> str:
        """The commitment to a secret for the player's next table, so that his first nonce can come after it."""
        secret, now = Secret(), wall_time()

        def write(connection: Connection) -> None:
            secrets.forget_promises(connection, now - _PROMISE_HOURS * 3_600_000)
            secrets.promise(connection, player, secret.commitment, secret.key, now)

        await self._database.write_alongside(write)
        return secret.commitment

    async def open_table(
        self, player: PlayerId, asked: NewTable, *, kept_for: PlayerId | None = None, also: Also | None = None
    ) -> TableView:
        """The first open seat may be `kept_for` somebody, and `also` runs in the transaction that stores the table."""
        try:
            table_id = await self._open_table(player, asked, kept_for, also)
        except (BadInput, Conflict) as error:
            earlier = asked.command and await self._database.read(tables.opened_by_command, player, asked.command)
            if not earlier:
                raise BadInput(_UNKNOWN_COMMITMENT) if isinstance(error, Conflict) else error from None
            table_id = earlier
        return self._answer(await self._table_cache.table(table_id), player)

    async def join(self, player: PlayerId, table_id: str, joining: JoinRequest) -> TableView:
        live = await self._table_cache.table(table_id)
        await live.change(partial(opening.join, player=player, joining=joining), "person", player, joining.command)
        return self._answer(live, player)

    async def act(self, player: PlayerId, table_id: str, action: Action) -> TableView:
        live = await self._table_cache.find(table_id)
        await live.change(partial(acting.act, player=player, action=action), "person", player, action.command)
        return self._answer(live, player)

    async def check_may_act(self, player: PlayerId, table_id: str) -> None:
        (await self._table_cache.table(table_id)).stored.table.check_may_act(player)

    async def rematch(self, player: PlayerId, table_id: str, asked: Rematch) -> TableView:
        """The first to ask opens the new table, and the others sit down at it."""
        live = await self._table_cache.table(table_id)
        table = live.stored.table
        gone = [person.id for person in live.stored.names.values() if person.is_gone]
        seats = opening.rematch_seats(table, player, gone, bots=asked.bots)
        if not await self._stands(table.seating.rematch):
            await self._offer_rematch(live, table, player, seats, asked)
        joining = JoinRequest(buy_in=asked.buy_in, nonce=asked.nonce)
        return await self.join(player, live.stored.table.seating.rematch or "", joining)

    async def show(self, viewer: PlayerId | None, table_id: str, after: int = -1, seconds: float = 0) -> TableView:
        """Waits up to `seconds` for a higher `seq` than `after`."""
        cache = self._table_cache
        urgent = not self._player_view(await cache.table(table_id), viewer).is_spectator  # refuses an outsider at once
        return self._player_view(await cache.table_after(table_id, after, seconds, urgent=urgent), viewer).table()

    async def events(
        self,
        viewer: PlayerId | None,
        table_id: str,
        after: int,
        before: int | None = None,
        types: Sequence[str] = (),
        *,
        address: str = "",
    ) -> list[EventView]:
        live = await self._table_cache.table(table_id)
        player_view, through = self._player_view(live, viewer), _last_before(live, before)
        if not types:
            through = min(through, max(after, 0) + MOST_EVENTS_AT_ONCE)
        events = await self._log_reader.read(viewer or address, live, player_view.events, after, through, types)
        if types:  # the type of a hidden event is hidden too
            return [event for event in events if event["type"] in types and event["type"] != "hidden"]
        return events

    async def latest_events(
        self, viewer: PlayerId | None, table_id: str, before: int | None = None, *, address: str = ""
    ) -> str:
        """The tail of the log in JSON, from the start of a round."""
        live = await self._table_cache.table(table_id)
        player_view, through = self._player_view(live, viewer), _last_before(live, before)

        async def build(asker: str) -> str:
            after = max(await self._log_reader.start_of_tail(live, through), through - MOST_EVENTS_AT_ONCE)
            events = await self._log_reader.read(asker, live, player_view.events, after, through)
            return to_text(await encode_events(events))

        if player_view.is_spectator and before is None:  # they share it, so it must not wait on the first to ask
            return await live.shared.get(through, partial(build, live.id))
        return await build(viewer or address)

    async def entries(
        self, viewer: PlayerId | None, table_id: str, after: int, most: int, *, address: str = ""
    ) -> tuple[list[Entry], TableView]:
        """Some of the log as the viewer may see it, with the table."""
        live = await self._table_cache.table(table_id)
        player_view, through = self._player_view(live, viewer), _last_before(live, max(after, 0) + most + 1)
        entries = await self._log_reader.read(viewer or address, live, player_view.entries, after, through)
        return entries, player_view.table()

    async def parts(
        self, viewer: PlayerId | None, table_id: str, opening: type[Event], first: int, last: int, *, address: str = ""
    ) -> tuple[list[Entry], TableView]:
        """As `entries`. A part, such as a hand, begins with each event of the class `opening`, and the first is 1."""
        live = await self._table_cache.table(table_id)
        player_view, through = self._player_view(live, viewer), live.stored.table.seq
        after = await self._log_reader.seq_before_nth(viewer or address, live, opening, first, through)
        through = await self._log_reader.seq_before_nth(viewer or address, live, opening, last + 1, through)
        entries = await self._log_reader.read(viewer or address, live, player_view.entries, after, through)
        return entries, player_view.table()

    async def open_events(self, viewer: PlayerId | None, table_id: str, *, address: str = "") -> list[Event]:
        live = await self._table_cache.table(table_id)
        player_view = self._player_view(live, viewer)
        return await self._log_reader.read(viewer or address, live, player_view.open_events, 0, live.stored.table.seq)

    def follow(
        self, viewer: PlayerId | None, table_id: str, after: int, *, for_page: bool = False, address: str = ""
    ) -> AsyncGenerator[str]:
        return streams.follow(self._table_cache, self._log_reader, viewer or address, viewer, table_id, after, for_page)

    async def guide(self, player: PlayerId, table_id: str, prompt_id: str) -> Record:
        return self._player_view(await self._table_cache.table(table_id), player).guide(prompt_id)

    async def record(self, viewer: PlayerId | None, table_id: str, *, address: str = "") -> TableRecord:
        live = await self._table_cache.table(table_id)
        player_view = self._player_view(live, viewer)
        player_view.check_over()
        dated = partial(player_view.events, dated=True)
        return player_view.record(await self._log_reader.read(viewer or address, live, dated, 0, live.stored.table.seq))

    async def invitation(self, viewer: PlayerId | None, table_id: str) -> Listing:
        """Whoever has the link to a private table may see this much, for as long as he could sit down."""
        table = (await self._table_cache.table(table_id)).stored.table
        if not (table.takes_sitters and Seat() in table.seating.seats):
            table.check_may_watch(viewer)
        listing = await self._database.read(listings.one_table, table_id, viewer)
        return replace(listing, buy_in=table.game.buy_in(table.options))

    async def unfinished_tables(self, player: PlayerId) -> list[Listing]:
        return await self._database.read(listings.unfinished_tables, player)

    async def public_tables(self, viewer: PlayerId | None) -> list[Listing]:
        return await self._database.read(listings.public_tables, viewer)

    def _player_view(self, live: LiveTable, viewer: PlayerId | None) -> PlayerView:
        return PlayerView(live.stored, self._table_cache.clock, viewer)

    def _answer(self, live: LiveTable, player: PlayerId) -> TableView:
        self._table_cache.auto_player.run_due(live)
        return PlayerView(live.stored, self._table_cache.clock, player, acted=True).table()

    async def _open_table(self, player: PlayerId, asked: NewTable, kept_for: PlayerId | None, also: Also | None) -> str:
        game = opening.game_called(self.games, asked.game)
        table = await self._new_table(game, *read_options(game, asked.options or {}))
        store_table = await self._prepare(
            table, player, opening.read_seats(table, player, asked.seats, kept_for), asked
        )

        def write(connection: Connection) -> None:
            store_table(connection)
            if also:
                also(connection, table.id)

        await (self._database.write if also else self._database.write_alongside)(write)
        return table.id

    async def _new_table(self, game: Game[Any, Any], options: Options, room_options: RoomOptions) -> Table:
        rake = await self._database.read(self._table_cache.hooks.rake) if room_options.stakes else NO_RAKE
        return opening.new_table(game, options, room_options, rake)

    async def _prepare(
        self, table: Table, player: PlayerId, seats: Sequence[Seat], asked: NewTable | Rematch
    ) -> partial[None]:
        """Opens and deals a table in memory, and gives the work that stores it."""
        promised = None
        if asked.commitment:
            key = await self._database.read(secrets.promised, player, asked.commitment)
            if key is None:
                raise BadInput(_UNKNOWN_COMMITMENT)
            promised = Secret(key)
        command = asked.command if isinstance(asked, NewTable) else None
        change = opening.open_table(table, player, seats, promised, asked.nonce, buy_in=asked.buy_in)
        clocks = Clocks().after("person", change, self._table_cache.clock.now())
        commit = repository.Commit(change, clocks, wall_time(), player, command)
        return partial(
            repository.save_new, commit=commit, hooks=self._table_cache.hooks, was_promised=promised is not None
        )

    async def _stands(self, rematch_id: str | None) -> bool:
        """An offer that was withdrawn may be made again."""
        if rematch_id is None:
            return False
        seating = (await self._table_cache.table(rematch_id)).stored.table.seating
        return seating.started or seating.closing is None

    async def _offer_rematch(
        self, live: LiveTable, finished: Table, player: PlayerId, seats: Sequence[Seat], asked: Rematch
    ) -> None:
        # Seats that bots give up are for friends, who come by the link.
        room_options = finished.room_options if asked.bots else replace(finished.room_options, listed=False)
        table = await self._new_table(finished.game, finished.options, room_options)
        store_table = await self._prepare(table, player, seats, asked)

        def offer(change: Change) -> None:
            if change.table.seating.rematch == finished.seating.rematch:  # or another asked first, and his stands
                change.record(RematchOffered(player, table.id))

        await live.change(offer, "person", also=store_table)


def _last_before(live: LiveTable, before: int | None) -> int:
    seq = live.stored.table.seq
    return seq if before is None else min(seq, before - 1)
