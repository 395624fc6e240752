"""What the club does to tables on its own account, for a director or an operator.

Each method is part of its caller's transaction, and needs no running server. Tables in memory hear of it afterwards.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from functools import partial

from sqlalchemy import Connection

from backroom.core.errors import BadInput
from backroom.core.game import Games
from backroom.core.records import Record
from backroom.core.stakes import NO_RAKE, RakeSchedule
from backroom.runtime import repository
from backroom.runtime.actions import acting, opening
from backroom.runtime.actions.extras import arrange_seats
from backroom.runtime.clock import wall_time
from backroom.runtime.errors import Stale
from backroom.runtime.hooks import Hooks
from backroom.runtime.model.change import Change
from backroom.runtime.model.deadlines import Clocks
from backroom.runtime.model.events import Ending, PlayerId, TimeAdded
from backroom.runtime.model.options import DAY, read_options
from backroom.runtime.model.seating import Seat
from backroom.runtime.model.table import Table
from backroom.store import copying, heartbeat, players, secrets, tables
from backroom.store.notifications import post

ALTERED = "altered:"  # with an id, the topic for a change that may have left a bot to play
MOST_SECONDS_ADDED = 14 * DAY
_ALL_HIS_TABLES = 100_000
_TABLES_AT_ONCE = 500


class ArrangedTable(Record):
    game: str
    options: Mapping[str, object]
    seats: tuple[Seat, ...]
    opener: PlayerId
    occasion: str


class TableAdmin:
    def __init__(self, games: Games, hooks: Hooks) -> None:
        self.games, self._hooks = games, hooks

    def without_hook(self, on_close: object) -> "TableAdmin":
        """For a feature that need not be told of the tables that it closes itself."""
        others = [hook for hook in self._hooks.on_close if hook is not on_close]
        return TableAdmin(self.games, replace(self._hooks, on_close=others))

    def check(self, game: str, options: Mapping[str, object], seat_count: int) -> None:
        """Refuses terms on which so many people could not be given a table."""
        opening.check_company(self._new_table(game, options, NO_RAKE), [Seat()] * seat_count)

    def open_all(self, connection: Connection, arrangements: Sequence[ArrangedTable]) -> list[str]:
        """Gives their ids. It takes a few round trips, however many they are."""
        rake, now, commits = self._hooks.rake(connection), heartbeat.room_time(connection), []
        for asked in arrangements:
            table = self._new_table(asked.game, asked.options, rake)
            change = opening.open_table(table, asked.opener, asked.seats, occasion=asked.occasion)
            commits.append(repository.Commit(change, Clocks().after("person", change, now), wall_time()))
        repository.save_all_new(connection, commits, self._hooks)
        _announce(connection, commits)
        return [commit.change.table.id for commit in commits]

    def close(self, connection: Connection, table_id: str, ending: Ending = "closed") -> None:
        """An unfinished game counts for nobody, and the chips go back."""
        self._alter(connection, table_id, lambda change: change.close(ending))

    def close_all(self, connection: Connection, table_ids: Collection[str]) -> None:
        """Passes over those that are over already."""
        self._alter_unfinished(connection, table_ids, lambda change: change.close("closed"))

    def add_time(self, connection: Connection, table_id: str, seconds: int, player: PlayerId | None = None) -> None:
        """To one player's bank, or to everybody's."""
        if not 0 < seconds <= MOST_SECONDS_ADDED:
            raise BadInput(f"The time to add is from 1 to {MOST_SECONDS_ADDED:,} seconds.")
        self._alter(connection, table_id, partial(_add_time, seconds=seconds, player=player))

    def remove_everywhere(self, connection: Connection, player: PlayerId) -> None:
        players.lock(connection, [player])
        his = [row.heading.id for row in tables.attended_by(connection, player, _ALL_HIS_TABLES)]
        self._alter_unfinished(connection, his, partial(_remove, player=player))
        for on_removal in self._hooks.on_removal:
            on_removal(connection, player)

    def renew_secrets(self, connection: Connection) -> None:
        """For a room that was restored or copied, whose players may have been shown its secrets since."""
        self._alter_unfinished(connection, tables.unfinished(connection), Change.renew_secret)
        secrets.forget_all_promises(connection)
        copying.set_mark(connection, False)

    def renew_secrets_if_copied(self, connection: Connection) -> None:
        if copying.is_marked(connection):
            self.renew_secrets(connection)

    def _new_table(self, key: str, options: Mapping[str, object], rake: RakeSchedule) -> Table:
        game = opening.game_called(self.games, key)
        return opening.new_table(game, *read_options(game, options), rake)

    def _alter(self, connection: Connection, table_id: str, make: Callable[[Change], None]) -> None:
        if not self._alter_unfinished(connection, [table_id], make):
            raise Stale("That table is over.", "table-over")

    def _alter_unfinished(
        self, connection: Connection, table_ids: Collection[str], make: Callable[[Change], None]
    ) -> int:
        """Gives the number that were unfinished."""
        in_order, unfinished = sorted(table_ids), 0
        for first in range(0, len(in_order), _TABLES_AT_ONCE):
            some = in_order[first : first + _TABLES_AT_ONCE]
            tables.lock(connection, some)
            now, commits = heartbeat.room_time(connection), []
            for stored in repository.load_all(connection, self.games, some):
                if not stored.table.seating.closing:
                    unfinished += 1
                    make(change := Change(stored.table, stored.secret))
                    if change.events:
                        commits.append(repository.Commit(change, stored.clocks.after("room", change, now), wall_time()))
            repository.save(connection, commits, self._hooks)
            _announce(connection, commits)
        return unfinished


def _announce(connection: Connection, commits: Sequence[repository.Commit]) -> None:
    changed = (commit.change.table for commit in commits)
    post(connection, *(ALTERED + table.id for table in changed if table.seating.status == "playing"))


def _add_time(change: Change, seconds: int, player: PlayerId | None) -> None:
    seating = change.table.seating
    if not seating.started:
        raise Stale("That table has not started, so no clock is running.")
    for participant, sitting in seating.present.items():
        if sitting.player and player in (None, sitting.player):
            change.record(TimeAdded(participant, seconds))


def _remove(change: Change, player: PlayerId) -> None:
    """A table that waits for him, or has him as its host, is closed. A tournament's is left to its no-show rule."""
    seating = change.table.seating
    if seating.started:
        acting.walk_out(change, player)
    elif player == seating.host or (player in seating.reserved and not seating.occasion):
        change.close("cancelled")
    elif not seating.occasion:
        arrange_seats(change, player, "leave")
