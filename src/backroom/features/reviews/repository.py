"""Reviews, their games, and whose lists they are on."""

from collections.abc import Mapping, Sequence

from sqlalchemy import Connection, delete, exists, func, insert, select, update

from backroom.core.records import Record
from backroom.store import notifications
from backroom.store.schema.reviews import (
    listed_tables,
    review_games,
    review_indexes,
    review_notes,
    review_readers,
    reviews,
)
from backroom.study.backgammon.season.index import LAYOUT

TOPIC = "reviews"
IN_BULK = 1000  # the priority of a game that nobody is looking at. Any other's is its place, which comes sooner

_games, _readers = review_games.c, review_readers.c
_ROW = select(reviews.c.id, reviews.c.table_id, reviews.c.outline, reviews.c.created_at, reviews.c.fingerprint)


class ReviewRow(Record):
    id: str
    table_id: str | None
    outline: str
    created_at: int
    fingerprint: str | None = None


class Reader(Record):
    played_as: str
    is_sure: bool = True  # he sat at the table or has said so, and so his names change nothing
    may_deepen: bool = False  # he brought the match, or sat at its table


def save(
    connection: Connection, review: ReviewRow, length: int, games: Sequence[str], asker: str = "", in_bulk: bool = False
) -> str:
    """Gives the review's id. A table that has one keeps it, and only its new games are queued."""
    review_id = review.table_id and connection.scalar(select(reviews.c.id).filter_by(table_id=review.table_id))
    known, about = 0, {"outline": review.outline, "fingerprint": review.fingerprint}
    if review_id:
        known = connection.execute(select(func.count()).where(_games.review_id == review_id)).scalar_one()
        if len(games) >= known:
            unjudged = reviews.c.unjudged + len(games) - known
            connection.execute(update(reviews).filter_by(id=review_id).values(**about, unjudged=unjudged))
    else:
        review_id = review.id
        values = {"id": review_id, "table_id": review.table_id, "created_at": review.created_at}
        connection.execute(insert(reviews).values(**about, **values, unjudged=len(games), layout=LAYOUT))
    shared = {"review_id": review_id, "done": False, "length": length, "queued_at": review.created_at, "asker": asker}
    rows = [
        {**shared, "place": place, "body": body, "priority": IN_BULK if in_bulk else place}
        for place, body in enumerate(games)
    ]
    if rows[known:]:
        connection.execute(insert(review_games), rows[known:])
        notifications.post(connection, TOPIC)
    return str(review_id)


def hurry(connection: Connection, review_id: str) -> None:
    """Puts a review that came in bulk ahead of the rest of its asker's."""
    unfinished = update(review_games).where(_games.review_id == review_id, ~_games.done | (_games.second_looks > 0))
    connection.execute(unfinished.where(_games.priority == IN_BULK).values(priority=_games.place))


def set_outline(connection: Connection, review_id: str, outline: str) -> None:
    connection.execute(update(reviews).filter_by(id=review_id).values(outline=outline))


def with_fingerprint(connection: Connection, player_id: str, fingerprint: str | None) -> list[ReviewRow]:
    """On his list."""
    is_listed = exists().where(_readers.review_id == reviews.c.id, _readers.player_id == player_id)
    return [ReviewRow(*row) for row in connection.execute(_ROW.where(reviews.c.fingerprint == fingerprint, is_listed))]


def set_readers(connection: Connection, review_id: str, readers: Mapping[str, Reader], now: int) -> None:
    """One who has it on his list already keeps its place there, and his right to deepen it."""
    for player_id, reader in readers.items():
        key = {"review_id": review_id, "player_id": player_id}
        said = {"played_as": reader.played_as, "is_sure": reader.is_sure}
        changes = said | {"may_deepen": True} if reader.may_deepen else said
        if not connection.execute(update(review_readers).filter_by(**key).values(changes)).rowcount:
            connection.execute(insert(review_readers).values(**key, **said, may_deepen=reader.may_deepen, added_at=now))


def reader(connection: Connection, review_id: str, player_id: str) -> Reader | None:
    query = select(_readers.played_as, _readers.is_sure, _readers.may_deepen)
    row = connection.execute(query.filter_by(review_id=review_id, player_id=player_id)).first()
    return Reader(*row) if row else None


def count_listed(connection: Connection, player_id: str) -> int:
    return connection.execute(select(func.count()).where(_readers.player_id == player_id)).scalar_one()


def take_off_list(connection: Connection, player_id: str, review_id: str) -> None:
    """With his notes. A match that was brought goes altogether, unless it is on somebody else's list."""
    for table in (review_notes, review_readers):
        connection.execute(delete(table).filter_by(player_id=player_id, review_id=review_id))
    if table_id := connection.scalar(select(reviews.c.table_id).filter_by(id=review_id)):
        note_table_listed(connection, player_id, table_id)
    elif not connection.scalar(select(exists().where(_readers.review_id == review_id))):
        delete_review(connection, review_id)


def delete_review(connection: Connection, review_id: str) -> None:
    for table in (review_indexes, review_games):
        connection.execute(delete(table).filter_by(review_id=review_id))
    connection.execute(delete(reviews).filter_by(id=review_id))


def note_table_listed(connection: Connection, player_id: str, table_id: str) -> None:
    """It will not be put on his list again unless he asks."""
    if player_id not in had_table_listed(connection, table_id):
        connection.execute(insert(listed_tables).values(player_id=player_id, table_id=table_id))


def had_table_listed(connection: Connection, table_id: str) -> set[str]:
    return set(connection.scalars(select(listed_tables.c.player_id).filter_by(table_id=table_id)))


def find(connection: Connection, review_id: str) -> ReviewRow | None:
    row = connection.execute(_ROW.where(reviews.c.id == review_id)).first()
    return ReviewRow(*row) if row else None


def read_by(connection: Connection, player_id: str, limit: int) -> list[ReviewRow]:
    query = _ROW.join_from(reviews, review_readers).where(_readers.player_id == player_id)
    return [ReviewRow(*row) for row in connection.execute(query.order_by(_readers.added_at.desc()).limit(limit))]


def tallies(connection: Connection, review_id: str) -> dict[int, str]:
    """Of the games that are done, by place."""
    query = select(_games.place, _games.tallies).where(_games.review_id == review_id, _games.done)
    return {row.place: row.tallies for row in connection.execute(query)}


def table_tallies(connection: Connection, table_id: str) -> list[str]:
    query = select(_games.tallies).join(reviews).where(reviews.c.table_id == table_id, _games.done)
    return list(connection.scalars(query))


def table_if_finished(connection: Connection, review_id: str) -> str | None:
    """The id of a review's table, if it has one and no game of it is waiting."""
    table_id: str | None = connection.scalar(select(reviews.c.table_id).filter_by(id=review_id, unjudged=0))
    return table_id


def finished_game(connection: Connection, review_id: str, place: int) -> str | None:
    body: str | None = connection.scalar(select(_games.body).filter_by(review_id=review_id, place=place, done=True))
    return body


def all_games(connection: Connection, review_id: str) -> list[tuple[bool, str]]:
    query = select(_games.done, _games.body).filter_by(review_id=review_id).order_by(_games.place)
    return [(done, body) for done, body in connection.execute(query)]


def second_looks(connection: Connection, review_id: str) -> dict[int, int]:
    """Of the games that wait for any, by place."""
    query = select(_games.place, _games.second_looks).where(_games.review_id == review_id)
    return {row.place: row.second_looks for row in connection.execute(query) if row.second_looks}
