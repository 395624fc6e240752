"""What a result does to ratings and profiles. It runs in the caller's transaction."""

from collections.abc import Sequence

from msgspec.structs import replace
from sqlalchemy import Connection, insert

from backroom.features.ratings import profile, repository, updates
from backroom.features.ratings.repository import ResultId
from backroom.features.ratings.result import GameResult, result_of
from backroom.runtime.model.table import Table
from backroom.runtime.repository import load_events_of
from backroom.store import players
from backroom.store.pipeline import deferred
from backroom.store.schema.ratings import untallied_tables

_QUEUE = deferred(insert(untallied_tables))


def rate_table(connection: Connection, table: Table, at: int) -> None:
    """Runs in the transaction that closes any table, once its events are in the log."""
    if not table.seating.started:
        return
    quitting = table.game.quitting_events if table.room_options.rated else ()
    quitters = [event.participant for event in load_events_of(connection, table.game, table.id, quitting)]
    enter(connection, result_of(table, at, quitters))
    if table.game.throwing_events:
        connection.execute(_QUEUE, {"table_id": table.id})


def enter(connection: Connection, result: GameResult) -> ResultId:
    players.lock(connection, result.players)
    result_id = repository.add(connection, result)
    profile.count(connection, result)
    if result.rated and result.decided:
        updates.rate(connection, result_id, result)
    return result_id


def correct(connection: Connection, result_id: ResultId, winner: int | None, scores: Sequence[int] | None) -> None:
    """For a decided result between two sides, which `winner` and `scores` follow. With no winner it is drawn."""
    result = repository.find(connection, [result_id])[result_id]
    sides = tuple(
        replace(side, rank=int(winner not in (None, number)), score=scores[number] if scores else None)
        for number, side in enumerate(result.sides)
    )
    _amend(connection, result_id, result, replace(result, sides=sides))


def annul(connection: Connection, result_id: ResultId) -> None:
    """A table stays in its players' histories, as one that counts for nobody. A real board's result goes."""
    result = repository.find(connection, [result_id])[result_id]
    if result.decided:
        _amend(connection, result_id, result, replace(result, sides=tuple(replace(s, rank=None) for s in result.sides)))
    if result.table is None:
        repository.strike_from_histories(connection, result_id)


def supersede(connection: Connection, table_id: str) -> None:
    """For a table that a director's ruling closed, so that the match is in its players' histories only once."""
    match repository.of_table(connection, table_id):
        case (result_id, result) if not result.decided:
            repository.strike_from_histories(connection, result_id)


def _amend(connection: Connection, result_id: ResultId, old: GameResult, new: GameResult) -> None:
    players.lock(connection, new.players)
    repository.rewrite(connection, result_id, new)
    profile.count(connection, old, times=-1)
    profile.count(connection, new)
    if new.rated:
        updates.rate_again(connection, result_id, new)
