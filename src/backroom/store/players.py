"""Players: guests, members, those whom a director has entered, and what is left of the deleted."""

from collections.abc import Collection
from typing import Literal, TypedDict, Unpack

from sqlalchemy import Connection, bindparam, insert, select, update

from backroom.core.records import Record
from backroom.store.locks import locked
from backroom.store.name_keys import could_pass_for, look_key, name_key
from backroom.store.notifications import post
from backroom.store.pipeline import deferred
from backroom.store.schema.players import players

Kind = Literal["guest", "member", "entrant", "deleted"]
TOPIC = "renamed:"  # with an id, posted when a player's name or standing changes


class Person(Record):
    """A player as anybody may see him. An entrant has no account, and a program is labelled as a bot."""

    id: str
    name: str
    kind: Kind = "guest"
    operator: bool = False
    banned: bool = False
    program: bool = False

    @property
    def is_gone(self) -> bool:
        """Banned or deleted, and so never to be seated, drawn or invited."""
        return self.banned or self.kind == "deleted"


class Standing(TypedDict, total=False):
    kind: Kind
    operator: bool
    banned: bool
    program: bool
    invited: bool


_columns = players.c
_PEOPLE = select(*(_columns[field] for field in Person.__struct_fields__))
_HOLDS_HIS_NAME = _columns.kind.in_(("member", "entrant"))
_IS_ASKED_FOR = _columns.id.in_(bindparam("ids", expanding=True))
_DESCRIBE = _PEOPLE.where(_IS_ASKED_FOR)
_LOCK = deferred(locked(select(_columns.id).where(_IS_ASKED_FOR).order_by(_columns.id)))


def enrol(connection: Connection, player_id: str, name: str, now: int, **standing: Unpack[Standing]) -> None:
    connection.execute(insert(players), {"id": player_id, "created_at": now, **_named(name), **standing})


def describe(connection: Connection, player_ids: Collection[str]) -> dict[str, Person]:
    return {row.id: Person(*row) for row in connection.execute(_DESCRIBE, {"ids": list(player_ids)})}


def lock(connection: Connection, player_ids: Collection[str]) -> None:
    """Until the transaction ends, no other can seat, rate, ban or delete them."""
    connection.execute(_LOCK, {"ids": list(player_ids)}).close()


def find(connection: Connection, player_id: str) -> Person | None:
    row = connection.execute(_PEOPLE.where(_columns.id == player_id)).first()
    return Person(*row) if row else None


def names(connection: Connection, player_ids: Collection[str]) -> dict[str, str]:
    rows = connection.execute(select(_columns.id, _columns.name).where(_columns.id.in_(player_ids)))
    return {row.id: row.name for row in rows}


def holder_of(connection: Connection, name: str) -> Person | None:
    """The member or entrant whose name this is."""
    row = connection.execute(_PEOPLE.where(_columns.name_key == name_key(name), _HOLDS_HIS_NAME)).first()
    return Person(*row) if row else None


def guests_called(connection: Connection, name: str) -> list[Person]:
    query = _PEOPLE.where(_columns.name_key == name_key(name), _columns.kind == "guest")
    return [Person(*row) for row in connection.execute(query)]


def namesakes(connection: Connection, name: str, *kinds: Kind) -> list[Person]:
    """Those whose name this is, or could pass for."""
    near = (_columns.name_key == name_key(name)) | (_columns.look_key == look_key(name))
    rows = connection.execute(_PEOPLE.where(near, _columns.kind.in_(kinds)))
    return [Person(*row) for row in rows if could_pass_for(name, row.name)]


def search(connection: Connection, text: str, limit: int) -> list[Person]:
    """By id, by part of a name, or by a whole one that looks alike. Members come first, and then the newest."""
    key = name_key(text)
    matches = _columns.name_key.contains(key, autoescape=True) | (_columns.look_key == look_key(text))
    query = _PEOPLE.where(matches | (_columns.id == key), _columns.kind != "deleted")
    order = (_columns.kind != "member", _columns.created_at.desc(), _columns.id)
    return [Person(*row) for row in connection.execute(query.order_by(*order).limit(limit))]


def operators(connection: Connection) -> list[str]:
    return list(connection.scalars(select(_columns.id).where(_columns.operator)))


def is_invited(connection: Connection, player_id: str) -> bool:
    return bool(connection.scalar(select(_columns.invited).where(_columns.id == player_id)))


def joined_at(connection: Connection, player_id: str) -> int:
    return int(connection.execute(select(_columns.created_at).where(_columns.id == player_id)).scalar_one())


def rename(connection: Connection, player_id: str, name: str) -> None:
    connection.execute(update(players).where(_columns.id == player_id).values(_named(name)))
    post(connection, TOPIC + player_id)


def change(connection: Connection, player_id: str, **standing: Unpack[Standing]) -> None:
    connection.execute(update(players).where(_columns.id == player_id).values(**standing))
    post(connection, TOPIC + player_id)


def _named(name: str) -> dict[str, str]:
    return {"name": name, "name_key": name_key(name), "look_key": look_key(name)}
