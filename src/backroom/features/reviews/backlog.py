"""The work that waits in the store: games to judge, second looks, and indexes to make again."""

from collections.abc import Sequence

from msgspec.structs import asdict
from sqlalchemy import ColumnElement, Connection, delete, func, insert, literal_column, select, update

from backroom.core.records import Record
from backroom.features.reviews.repository import IN_BULK, all_games
from backroom.store.schema.reviews import review_games, review_indexes, reviews
from backroom.study.backgammon.season.index import LAYOUT, GameIndex

_games = review_games.c
_GAME = select(
    _games.review_id,
    _games.place,
    _games.length,
    _games.body,
    _games.done,
    _games.asker,
    _games.version,
    reviews.c.maxims,
).join_from(review_games, reviews)
_UNJUDGED = _games.done == False  # noqa: E712 - as its index has it
_MARKED = _games.second_looks > literal_column("0")


class StoredGame(Record):
    review_id: str
    place: int
    length: int
    body: str
    done: bool
    asker: str  # whose turn its work takes
    version: int
    maxims: str  # that the coach has said in this review


class JudgedGame(Record):
    body: str
    tallies: str
    second_looks: int
    indexes: Sequence[GameIndex] = ()
    maxims: str | None = None  # with those of this game


class Unindexed(Record):
    """A review from before the present layout of indexes."""

    id: str
    outline: str
    version: int
    games: list[tuple[bool, str]]


class Indexed(Record):
    fingerprint: str | None
    indexes: dict[int, list[GameIndex]]  # by place


def waiting(connection: Connection, asker: str) -> tuple[int, int, int]:
    """The games that are yet to be judged: his, everybody's, and those of them that did not come in bulk."""
    counts = func.count().filter(_games.asker == asker), func.count(), func.count().filter(_games.priority < IN_BULK)
    own, all_told, singly = connection.execute(select(*counts).where(_UNJUDGED)).one()
    return own, all_told, singly


def next_game(connection: Connection, last_asker: str = "") -> StoredGame | None:
    """Askers take turns, so a long upload keeps nobody else waiting. Second looks come when no game is unjudged."""
    in_order = _GAME.order_by(_games.asker, _games.priority, _games.queued_at, _games.place).limit(1)
    turns: tuple[ColumnElement[bool], ...] = (_games.asker > last_asker, _games.asker <= last_asker)
    for is_due in (_UNJUDGED, _MARKED):
        for has_the_turn in turns:
            if row := connection.execute(in_order.where(is_due, has_the_turn)).first():
                return StoredGame(*row)
    return None


def stored_game(connection: Connection, review_id: str, place: int) -> StoredGame | None:
    row = connection.execute(_GAME.where(_games.review_id == review_id, _games.place == place)).first()
    return StoredGame(*row) if row else None


def finish_game(connection: Connection, game: StoredGame, judged: JudgedGame) -> bool:
    """Does nothing, and says so, if the game has been changed or deleted since it was read."""
    chosen = update(review_games).filter_by(review_id=game.review_id, place=game.place, version=game.version)
    found = {"body": judged.body, "tallies": judged.tallies, "second_looks": judged.second_looks}
    if not connection.execute(chosen.values(**found, done=True, version=game.version + 1)).rowcount:
        return False
    if not game.done:
        changes = {"unjudged": reviews.c.unjudged - 1, "maxims": judged.maxims or reviews.c.maxims}
        connection.execute(update(reviews).filter_by(id=game.review_id).values(changes))
    connection.execute(delete(review_indexes).filter_by(review_id=game.review_id, place=game.place))
    _add_indexes(connection, game.review_id, game.place, judged.indexes)
    return True


def next_unindexed(connection: Connection) -> Unindexed | None:
    query = select(reviews.c.id, reviews.c.outline).where(reviews.c.layout < LAYOUT).limit(1)
    row = connection.execute(query).first()
    return Unindexed(row.id, row.outline, _version(connection, row.id), all_games(connection, row.id)) if row else None


def finish_indexing(connection: Connection, review: Unindexed, indexed: Indexed) -> None:
    if _version(connection, review.id) != review.version:
        return
    connection.execute(update(reviews).filter_by(id=review.id).values(layout=LAYOUT, fingerprint=indexed.fingerprint))
    connection.execute(delete(review_indexes).filter_by(review_id=review.id))
    for place, indexes in indexed.indexes.items():
        _add_indexes(connection, review.id, place, indexes)


def _version(connection: Connection, review_id: str) -> int:
    """It changes with any of its games."""
    return connection.scalar(select(func.sum(_games.version + 1)).filter_by(review_id=review_id)) or 0


def _add_indexes(connection: Connection, review_id: str, place: int, indexes: Sequence[GameIndex]) -> None:
    if indexes:
        rows = [{"review_id": review_id, "place": place, **asdict(each)} for each in indexes]
        connection.execute(insert(review_indexes), rows)
