"""The names that a player goes by in match files, which say whose side of each match is his."""

from collections.abc import Sequence

import msgspec
from sqlalchemy import Connection, bindparam, delete, insert, select, update

from backroom.core.records import Record
from backroom.features.accounts.membership import current_person
from backroom.runtime.encoding import to_text
from backroom.store.schema.reviews import own_names, review_readers, reviews
from backroom.study.backgammon.season.matches import players_named

MOST_NAMES = 50

_readers = review_readers.c


class _Players(Record):
    players: tuple[str, ...]


def given(connection: Connection, player_id: str) -> list[str]:
    return list(connection.scalars(select(own_names.c.name).filter_by(player_id=player_id).order_by(own_names.c.name)))


def played_as(connection: Connection, player_id: str, players: Sequence[str]) -> str:
    return to_text(players_named(players, _all_names(connection, player_id)))


def replace_all(connection: Connection, player_id: str, names: Sequence[str]) -> None:
    connection.execute(delete(own_names).filter_by(player_id=player_id))
    if names:
        connection.execute(insert(own_names).values(player_id=player_id), [{"name": name} for name in names])


def changed_sides(connection: Connection, player_id: str) -> list[dict[str, str]]:
    """The matches in which his names now make him another player than they did."""
    names = _all_names(connection, player_id)
    query = select(reviews.c.id, reviews.c.outline, _readers.played_as).join_from(reviews, review_readers)
    return [
        {"review": review_id, "sides": now}
        for review_id, outline, was in connection.execute(
            query.where(_readers.player_id == player_id, ~_readers.is_sure)
        )
        if (now := to_text(players_named(msgspec.json.decode(outline, type=_Players).players, names))) != was
    ]


def change_sides(connection: Connection, player_id: str, changes: Sequence[dict[str, str]]) -> None:
    chosen = update(review_readers).filter_by(player_id=player_id, review_id=bindparam("review"), is_sure=False)
    connection.execute(chosen.values(played_as=bindparam("sides")), changes)


def _all_names(connection: Connection, player_id: str) -> list[str]:
    """His name in the room is always one."""
    return [current_person(connection, player_id).name, *given(connection, player_id)]
