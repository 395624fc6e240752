"""A player's reviews, notes and names, for him to take away or have erased."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

import msgspec
from msgspec.structs import replace
from sqlalchemy import Connection, delete, exists, select, update

from backroom.core.game import Games
from backroom.core.records import Record
from backroom.features.accounts.names import DELETED_NAME
from backroom.features.reviews import notes
from backroom.features.reviews.repository import all_games, delete_review
from backroom.runtime import repository as table_repository
from backroom.runtime.encoding import to_text
from backroom.runtime.model.events import PlayerId
from backroom.store.schema.reviews import listed_tables, own_names, review_notes, review_readers, reviews
from backroom.store.schema.tables import attendance
from backroom.study.backgammon.notes import Note
from backroom.study.backgammon.review.summary import Outline

Mentions = Mapping[str, Sequence[int]]
"""For each review of one of his tables, which of its players he was. Only a review keeps a copy of a name."""


class OwnReview(Record):
    id: str
    table: str | None
    added: float  # Unix seconds
    played_as: msgspec.Raw
    outline: msgspec.Raw
    notes: list[Note]


def own_reviews(connection: Connection, player: PlayerId) -> list[OwnReview]:
    noted = defaultdict[str, list[Note]](list)
    for review_id, note in notes.of_player(connection, player):
        noted[review_id].append(note)
    listed = select(reviews, review_readers.c.added_at, review_readers.c.played_as).join(review_readers)
    return [
        OwnReview(
            row.id,
            row.table_id,
            row.added_at / 1000,
            msgspec.Raw(row.played_as),
            msgspec.Raw(row.outline),
            noted[row.id],
        )
        for row in connection.execute(listed.where(review_readers.c.player_id == player).order_by("added_at"))
    ]


def review_ids(connection: Connection, player: PlayerId) -> list[str]:
    query = select(review_readers.c.review_id).filter_by(player_id=player).order_by(review_readers.c.added_at)
    return list(connection.scalars(query))


def reviewed_games(connection: Connection, review_id: str) -> bytes:
    """As JSON. These are large, and so are exported a review at a time."""
    games = [msgspec.Raw(body) for _done, body in all_games(connection, review_id)]
    return msgspec.json.encode({"review": review_id, "games": games})


def forget_player(connection: Connection, player: PlayerId) -> None:
    """A match that he brought goes too, unless somebody else has put it on his list."""
    brought = select(reviews.c.id).join(review_readers).where(review_readers.c.player_id == player)
    others = review_readers.alias()
    is_shared = exists().where(others.c.review_id == reviews.c.id, others.c.player_id != player)
    his_alone = list(connection.scalars(brought.where(reviews.c.table_id.is_(None), ~is_shared)))
    for table in (review_notes, own_names, listed_tables, review_readers):
        connection.execute(delete(table).filter_by(player_id=player))
    for review_id in his_alone:
        delete_review(connection, review_id)


def mentions_in_reviews(connection: Connection, games: Games, player: PlayerId, known: Mentions) -> Mentions:
    """It loads the tables that are not `known`. That is slow, so a writer should be given those that a reader found."""

    def participants_at(table_id: str) -> Sequence[int]:
        return table_repository.load(connection, games, table_id).table.seating.participants_of(player)

    query = select(reviews.c.id, reviews.c.table_id).join(attendance, attendance.c.table_id == reviews.c.table_id)
    return {
        review_id: known[review_id] if review_id in known else participants_at(table_id)
        for review_id, table_id in connection.execute(query.where(attendance.c.player_id == player)).all()
    }


def erase_name(connection: Connection, review_id: str, participants: Sequence[int]) -> None:
    text = connection.execute(select(reviews.c.outline).filter_by(id=review_id)).scalar_one()
    outline = msgspec.json.decode(text, type=Outline)
    names = tuple(DELETED_NAME if index in participants else name for index, name in enumerate(outline.players))
    connection.execute(update(reviews).filter_by(id=review_id).values(outline=to_text(replace(outline, players=names))))
