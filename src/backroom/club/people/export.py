"""All that the club holds about one player, as one JSON object. It is sent a table at a time, however many he has."""

from collections.abc import AsyncIterator, Mapping
from typing import Any

import msgspec
from sqlalchemy import Connection, select

from backroom.club import archive
from backroom.club.clock import RoomClock, wall_time
from backroom.club.errors import NotYours
from backroom.club.events import PlayerId
from backroom.club.guests import present
from backroom.club.outbound import Outlook
from backroom.club.people import credentials, own_study
from backroom.club.people.areas import AREAS
from backroom.core.game import Game
from backroom.store import players
from backroom.store.database import Database
from backroom.store.schema.play import attendance, tables

FORMAT = "backroom-player-1"

Games = Mapping[str, Game[Any, Any]]


async def as_json(database: Database, games: Games, clock: RoomClock, player: PlayerId) -> AsyncIterator[bytes]:
    yield (await database.read(_all_but_games, player)).removesuffix(b"}")
    yield b',\n"tables":['
    for place, table_id in enumerate(await database.read(_tables_attended, player)):
        yield (b",\n" if place else b"\n") + await database.read(_table, games, clock, player, table_id)
    yield b'],\n"reviewed_games":['
    for place, review_id in enumerate(await database.read(own_study.review_ids, player)):
        yield (b",\n" if place else b"\n") + await database.read(own_study.reviewed_games, review_id)
    yield b"]}\n"


def _all_but_games(connection: Connection, player: PlayerId) -> bytes:
    account = {
        "format": FORMAT,
        "exported": wall_time() / 1000,
        "player": present(connection, player),
        "joined": players.joined_at(connection, player) / 1000,
        "sign_ins": credentials.listed(connection, player, "sign-in"),
        "api_tokens": credentials.listed(connection, player, "api"),
    }
    return msgspec.json.encode(account | {name: area.export(connection, player) for name, area in AREAS.items()})


def _tables_attended(connection: Connection, player: PlayerId) -> list[str]:
    query = select(tables.c.id).join(attendance).where(attendance.c.player_id == player)
    return list(connection.scalars(query.order_by(tables.c.created_at, tables.c.id)))


def _table(connection: Connection, games: Games, clock: RoomClock, player: PlayerId, table_id: str) -> bytes:
    """As he may see it now, so the export shows no card that the table would not."""
    stored = archive.load(connection, games, table_id)
    table = stored.table
    try:
        outlook = Outlook(stored, clock, player)
    except NotYours:  # a private table that he has left
        return msgspec.json.encode({"id": table_id, "game": table.game.key})
    entries = archive.load_entries(connection, table, 0, table.seq)
    if table.seating.closing:
        return msgspec.json.encode(outlook.record(entries))
    return msgspec.json.encode({"id": table_id, "game": table.game.key, "events": outlook.events(entries)})
