"""Saves a change to a table, and loads a table. What takes a connection runs in one of the store's threads."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import msgspec
from sqlalchemy import Connection

from backroom.core.chance import Secret
from backroom.core.game import Game, Games
from backroom.runtime import encoding
from backroom.runtime.encoding import Entry, to_text
from backroom.runtime.errors import NotFound, NotYours
from backroom.runtime.hooks import Hooks
from backroom.runtime.listings import summarise
from backroom.runtime.model.change import Change
from backroom.runtime.model.deadlines import Clocks
from backroom.runtime.model.events import PlayerId, SeatTaken
from backroom.runtime.model.options import restore_options, write_options
from backroom.runtime.model.table import Table
from backroom.runtime.views import TableView
from backroom.store import logs, players, secrets, tables
from backroom.store.database import Database
from backroom.store.errors import Conflict
from backroom.store.players import Person

SNAPSHOT_EVERY = 100  # events

Names = Mapping[PlayerId, Person]


@dataclass(frozen=True)
class StoredTable:
    """A table with what the store keeps beside its log."""

    table: Table
    secret: Secret
    clocks: Clocks
    names: Names
    shown: dict[tuple[PlayerId | None, float], TableView] = field(default_factory=dict, compare=False, repr=False)
    """A cache, which only `PlayerView` touches."""


@dataclass(frozen=True)
class Commit:
    """A change, ready to be written."""

    change: Change
    clocks: Clocks
    at: int
    player: PlayerId | None = None
    command: str | None = None

    @property
    def entries(self) -> list[Entry]:
        first = self.change.before.seq + 1
        return [Entry(seq, self.at, event) for seq, event in enumerate(self.change.events, first)]

    @property
    def claim(self) -> tables.Claim:
        return tables.Claim(self.change.table.id, self.change.before.seq, self.player, self.command)

    @property
    def changes_seating(self) -> bool:
        return self.change.table.seating is not self.change.before.seating


async def write(
    database: Database, commit: Commit, hooks: Hooks, also: Callable[[Connection], None] | None = None
) -> Names | None:
    """Saves a change in the cheapest way that suits it. Gives the names at the table, if they may have changed."""

    def save_alone(connection: Connection) -> Names:
        if also:
            also(connection)
        return save(connection, [commit], hooks)

    is_plain = not (also or commit.changes_seating or any(hook.applies_to(commit.change) for hook in hooks.on_change))
    if is_plain and await database.write_in_bulk(_save_plain, commit):
        return None
    return await (database.write if also else database.write_alongside)(save_alone) or None


def save_new(connection: Connection, commit: Commit, hooks: Hooks, *, was_promised: bool) -> None:
    if was_promised:
        secrets.use_promise(connection, commit.change.new_secrets[0].commitment)
    save_all_new(connection, [commit], hooks)


def save_all_new(connection: Connection, commits: Sequence[Commit], hooks: Hooks) -> None:
    tables.add(connection, [tables.TableRow(_heading(commit), _progress(commit)) for commit in commits])
    _save_logs(connection, commits)
    _lock_players(connection, commits, _newly_seated(commits))
    _run_hooks(connection, commits, hooks)


def save(connection: Connection, commits: Sequence[Commit], hooks: Hooks) -> Names:
    """Each is of a different table. Gives the names at those whose seating has changed."""
    if refused := tables.claim(connection, [commit.claim for commit in commits], wait=True):
        raise Conflict(f"Table {min(refused)} has moved on, or has had that command.")
    _save_claimed(connection, commits)
    company = {player for each in commits if each.changes_seating for player in each.change.table.seating.attendance}
    names = _lock_players(connection, commits, company)
    _run_hooks(connection, commits, hooks)
    return names


def load(connection: Connection, games: Games, table_id: str, known: Table | None = None) -> StoredTable:
    """Goes on from what is `known` of the table, unless it is so far behind that a snapshot is nearer."""
    return load_all(connection, games, [table_id], known)[0]


def load_all(
    connection: Connection, games: Games, table_ids: Collection[str], known: Table | None = None
) -> list[StoredTable]:
    """In a few statements, however many they are."""
    rows = {row.heading.id: row for row in tables.find_all(connection, table_ids)}
    if len(rows) < len(table_ids):
        raise NotFound("There is no such table.")
    starts = _starting_points(connection, games, rows, known)
    events = logs.between_at_each(connection, [(each.id, each.seq, rows[each.id].progress.seq) for each in starts])
    loaded = []
    for table in starts:
        for row in events[table.id]:
            table = table.evolve(encoding.read_entry(table.game, row).event)
        loaded.append(table)
    keys = secrets.of_rounds(connection, [(table.id, table.proof.round) for table in loaded])
    people = players.describe(connection, {player for table in loaded for player in table.seating.attendance})
    return [
        StoredTable(
            table,
            Secret(keys[table.id]),
            msgspec.json.decode(rows[table.id].progress.clocks, type=Clocks),
            {player: people[player] for player in table.seating.attendance},
        )
        for table in loaded
    ]


def load_moves(connection: Connection, known: StoredTable) -> tuple[StoredTable, list[Entry]] | None:
    """What another node has played since, in one statement. Gives none if the table needs a full `load`."""
    table = known.table
    rows, clocks = logs.after_with_clocks(connection, table.id, table.seq, SNAPSHOT_EVERY)
    if clocks is None or len(rows) == SNAPSHOT_EVERY:
        return None
    entries = [encoding.read_entry(table.game, row) for row in rows]
    for entry in entries:
        table = table.evolve(entry.event)
    if table.seating is not known.table.seating or table.proof.round != known.table.proof.round:
        return None
    return StoredTable(table, known.secret, msgspec.json.decode(clocks, type=Clocks), known.names), entries


def load_entries(connection: Connection, table: Table, after: int, through: int) -> list[Entry]:
    return [encoding.read_entry(table.game, row) for row in logs.between(connection, table.id, after, through)]


def load_events_of(
    connection: Connection, game: Game[Any, Any], table_id: str, kinds: Sequence[type[Any]]
) -> list[Any]:
    """Reads only the events of those classes, which is far cheaper than the whole log."""
    rows = logs.of_types(connection, table_id, [kind.__struct_config__.tag for kind in kinds]) if kinds else []
    return [encoding.read_entry(game, row).event for row in rows]


def _starting_points(
    connection: Connection, games: Games, rows: Mapping[str, tables.TableRow], known: Table | None
) -> list[Table]:
    """Each table as it was at the latest moment that can be had without reading its log."""
    is_near = known and 0 <= rows[known.id].progress.seq - known.seq <= SNAPSHOT_EVERY
    starts = {known.id: known} if known and is_near else {}
    unknown = [table_id for table_id in rows if table_id not in starts]
    snapshots = logs.find_snapshots(connection, unknown, encoding.code_version()) if unknown else {}
    for table_id in unknown:
        row, snapshot = rows[table_id], snapshots.get(table_id)
        game = games[row.heading.game]
        table = Table(table_id, game, *restore_options(game, msgspec.json.decode(row.heading.options)))
        if snapshot and snapshot.seq <= row.progress.seq:  # or it was taken after the row was read
            table = encoding.read_snapshot(table, snapshot) or table
        starts[table_id] = table
    return list(starts.values())


def _heading(commit: Commit) -> tables.Heading:
    table = commit.change.table
    options = to_text(write_options(table.options, table.room_options))
    return tables.Heading(
        table.id, table.game.key, options, table.room_options.private, table.seating.opener, commit.command, commit.at
    )


def _progress(commit: Commit) -> tables.Progress:
    table = commit.change.table
    due = commit.clocks.next_due(table)
    return tables.Progress(
        seq=table.seq,
        status=table.seating.status,
        summary=to_text(summarise(table)),
        clocks=to_text(commit.clocks),
        wake_at=due[0] if due else None,
        updated_at=commit.at,
    )


def _save_plain(connection: Connection, commits: list[Commit]) -> list[bool]:
    """For changes that touch only their own table's rows. It is two round trips for them all."""
    chosen = {commit.change.table.id: commit for commit in commits}
    for table_id in tables.claim(connection, [commit.claim for commit in chosen.values()], wait=False):
        del chosen[table_id]
    _save_claimed(connection, list(chosen.values()))
    return [chosen.get(commit.change.table.id) is commit for commit in commits]


def _save_claimed(connection: Connection, commits: Sequence[Commit]) -> None:
    tables.advance(connection, {commit.change.table.id: _progress(commit) for commit in commits})
    commands = [(each.change.table.id, each.player, each.command) for each in commits if each.player and each.command]
    logs.remember_commands(connection, commands)
    _save_logs(connection, commits)


def _save_logs(connection: Connection, commits: Sequence[Commit]) -> None:
    events, snapshots, attendance = list[tuple[str, logs.EventRow]](), [], {}
    for commit in commits:
        before, table = commit.change.before, commit.change.table
        events += [(table.id, encoding.write_entry(entry)) for entry in commit.entries]
        for round_number, secret in commit.change.new_secrets.items():
            secrets.keep(connection, table.id, round_number, secret.key)
        if commit.changes_seating:
            attendance[table.id] = table.seating.attendance
        if table.seq // SNAPSHOT_EVERY > before.seq // SNAPSHOT_EVERY and (snapshot := encoding.write_snapshot(table)):
            snapshots.append((table.id, snapshot))
    logs.append(connection, events)
    logs.keep_snapshots(connection, snapshots)
    tables.set_attendance(connection, attendance)


def _lock_players(connection: Connection, commits: Sequence[Commit], player_ids: Collection[PlayerId]) -> Names:
    """A ban or a deletion then comes wholly before, and the player gets no seat, or wholly after, and takes it away."""
    if not player_ids:
        return {}
    players.lock(connection, player_ids)
    names = players.describe(connection, player_ids)
    if any(names[player].is_gone for player in _newly_seated(commits) if player in names):
        raise NotYours("A player who is banned or has left the club cannot take a seat.")
    return names


def _newly_seated(commits: Sequence[Commit]) -> set[PlayerId]:
    events = (event for commit in commits for event in commit.change.events)
    return {event.player for event in events if isinstance(event, SeatTaken) and event.player}


def _run_hooks(connection: Connection, commits: Sequence[Commit], hooks: Hooks) -> None:
    for commit in commits:
        for hook in hooks.on_change:
            if hook.applies_to(commit.change):
                hook.run(connection, commit.change, commit.at)
        if commit.change.table.seating.closing and not commit.change.before.seating.closing:
            for on_close in hooks.on_close:
                on_close(connection, commit.change.table, commit.at)
