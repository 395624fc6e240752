"""The results that the club keeps, and each player's place in them."""

from collections.abc import Collection

import msgspec
from sqlalchemy import Connection, bindparam, delete, func, insert, select, update

from backroom.features.ratings.result import GameResult
from backroom.runtime.encoding import to_text
from backroom.runtime.model.events import PlayerId
from backroom.store import players
from backroom.store.pipeline import deferred
from backroom.store.schema.ratings import appearances, results

ResultId = int

_DECODER = msgspec.json.Decoder(GameResult)
# Built once, since building a statement costs more than running it.
_NEXT_ID = {
    "sqlite": select(func.coalesce(func.max(results.c.id), 0) + 1),
    "postgresql": select(func.nextval("results_id_seq")),
}
_ADD, _APPEAR = deferred(insert(results)), deferred(insert(appearances))
_OF_TABLE = select(results.c.id, results.c.body).where(results.c.table_id == bindparam("table_id"))


def add(connection: Connection, result: GameResult) -> ResultId:
    """Its players must be locked, so that each one's results are numbered in the order that they are rated."""
    result_id: ResultId = connection.execute(_NEXT_ID[connection.dialect.name]).scalar_one()
    connection.execute(_ADD, {"id": result_id, "table_id": result.table, "body": to_text(result)})
    shared = {"result_id": result_id, "game": result.game, "private": result.private, "at": result.at}
    connection.execute(_APPEAR, [{**shared, "player_id": player} for player in result.players])
    return result_id


def rewrite(connection: Connection, result_id: ResultId, result: GameResult) -> None:
    connection.execute(update(results).where(results.c.id == result_id).values(body=to_text(result)))


def strike_from_histories(connection: Connection, result_id: ResultId) -> None:
    connection.execute(delete(appearances).where(appearances.c.result_id == result_id))


def find(connection: Connection, result_ids: Collection[ResultId]) -> dict[ResultId, GameResult]:
    rows = connection.execute(select(results.c.id, results.c.body).where(results.c.id.in_(result_ids)))
    return {row.id: _DECODER.decode(row.body) for row in rows}


def of_table(connection: Connection, table_id: str) -> tuple[ResultId, GameResult] | None:
    row = connection.execute(_OF_TABLE, {"table_id": table_id}).first()
    return (row.id, _DECODER.decode(row.body)) if row else None


def undeleted(connection: Connection, player_ids: Collection[PlayerId]) -> set[PlayerId]:
    """A table may be tallied or reviewed after one of its players has had his own figures erased."""
    return {person.id for person in players.describe(connection, player_ids).values() if person.kind != "deleted"}
