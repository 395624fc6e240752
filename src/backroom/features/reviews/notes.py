"""Each player's notes and tags, which nobody else sees."""

from collections.abc import Iterable, Sequence

import msgspec
from sqlalchemy import Connection, delete, func, insert, select

from backroom.core.errors import BadInput
from backroom.runtime.encoding import to_text
from backroom.store.schema.reviews import review_notes
from backroom.study.backgammon.notes import Note

MOST_NOTES, MOST_NOTED = 100_000, 20_000_000  # the second is of characters
_ON_THE_MATCH = (-1, -1)

_notes = review_notes.c


def of_review(connection: Connection, player_id: str, review_id: str) -> list[Note]:
    return [note for _, note in of_player(connection, player_id, [review_id])]


def of_player(connection: Connection, player_id: str, among: Sequence[str] | None = None) -> list[tuple[str, Note]]:
    """Each with its review's id."""
    query = select(review_notes).filter_by(player_id=player_id).order_by(_notes.review_id, _notes.place, _notes.action)
    return [
        (row.review_id, Note(at=_at(row.place, row.action), text=row.text, tags=tuple(msgspec.json.decode(row.tags))))
        for row in connection.execute(query if among is None else query.where(_notes.review_id.in_(among)))
    ]


def tags_of(connection: Connection, player_id: str) -> list[str]:
    lists = connection.scalars(select(_notes.tags).filter_by(player_id=player_id).distinct())
    return sorted({tag for tags in lists for tag in msgspec.json.decode(tags)})


def check_room(connection: Connection, player_id: str, notes: Sequence[Note]) -> None:
    if not (written := [note for note in notes if note.comment]):
        return
    query = select(func.count(), func.coalesce(func.sum(func.length(_notes.text)), 0)).filter_by(player_id=player_id)
    count, size = connection.execute(query).one()
    if count + len(written) > MOST_NOTES or size + sum(len(note.text) for note in written) > MOST_NOTED:
        raise BadInput(f"You may keep {MOST_NOTES:,} notes, of {MOST_NOTED:,} characters in all; delete some first.")


def put(connection: Connection, player_id: str, review_id: str, note: Note) -> None:
    """In place of any that he had there. An empty one is not kept."""
    place, action = note.at or _ON_THE_MATCH
    key = {"player_id": player_id, "review_id": review_id, "place": place, "action": action}
    connection.execute(delete(review_notes).filter_by(**key))
    if note.comment:
        connection.execute(insert(review_notes).values(**key, text=note.text, tags=to_text(note.tags)))


def add(connection: Connection, player_id: str, review_id: str, notes: Iterable[Note]) -> None:
    """Beside any that he has there already."""
    kept = {note.at: note for note in of_review(connection, player_id, review_id)}
    for note in notes:
        kept[note.at] = kept[note.at].joined_by(note) if note.at in kept else note
    connection.execute(delete(review_notes).filter_by(player_id=player_id, review_id=review_id))
    rows = [
        dict(zip(("place", "action"), at or _ON_THE_MATCH, strict=True), text=note.text, tags=to_text(note.tags))
        for at, note in kept.items()
    ]
    connection.execute(insert(review_notes).values(player_id=player_id, review_id=review_id), rows)


def _at(place: int, action: int) -> tuple[int, int] | None:
    return None if (place, action) == _ON_THE_MATCH else (place, action)
