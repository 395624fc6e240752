"""Exporting all that the room holds about a player, and deleting his account."""

from collections.abc import AsyncIterator, Callable

import msgspec
from sqlalchemy import Connection, select

from backroom.core.game import Games
from backroom.features.accounts import credentials, membership
from backroom.features.accounts import repository as accounts_repository
from backroom.features.accounts.membership import current_person
from backroom.features.accounts.names import DELETED_NAME
from backroom.features.accounts.service import AccountService
from backroom.features.alerts import service as alerts_service
from backroom.features.chat import service as chat_service
from backroom.features.chips import service as chips_service
from backroom.features.learn import personal_data as study_data
from backroom.features.ratings import service as ratings_service
from backroom.features.reviews import personal_data
from backroom.features.reviews.personal_data import Mentions, erase_name
from backroom.features.tournaments import service as tournaments_service
from backroom.runtime import repository as table_repository
from backroom.runtime.clock import RoomClock, wall_time
from backroom.runtime.errors import NotYours, Stale
from backroom.runtime.live.table_cache import TableCache
from backroom.runtime.model.events import PlayerId
from backroom.runtime.player_view import PlayerView
from backroom.runtime.table_admin import TableAdmin
from backroom.store import players
from backroom.store.players import Person
from backroom.store.schema.tables import attendance, tables

FORMAT = "backroom-player-1"

_OfPlayer = Callable[[Connection, PlayerId], object]

# For each feature: its key in an export, what it holds about a player, and how it erases what is his alone.
# Chips come last, since leaving anything else may give some back.
_FEATURES: tuple[tuple[str, _OfPlayer, _OfPlayer], ...] = (
    ("lobby", chat_service.export_player, chat_service.forget_player),
    ("alerts", alerts_service.export_player, alerts_service.forget_player),
    ("ratings", ratings_service.export_player, ratings_service.forget_player),
    ("tournaments", tournaments_service.export_player, lambda _connection, _player: None),  # withdrawn as he is removed
    ("directed", tournaments_service.export_directed, lambda _connection, _player: None),  # left to the operators
    ("study", study_data.export_player, study_data.forget_player),
    ("ledger", chips_service.export_player, chips_service.forget_player),
)


class PersonalDataService:
    def __init__(self, table_cache: TableCache, accounts: AccountService, table_admin: TableAdmin) -> None:
        self._database, self._games, self._clock = table_cache.database, table_cache.games, table_cache.clock
        self._slow_reads, self._accounts, self._table_admin = table_cache.slow_reads, accounts, table_admin

    async def export(self, player: PlayerId) -> AsyncIterator[bytes]:
        """One JSON object. It is sent a table at a time, however many he has."""
        read = self._slow_reads.read
        yield (await read(player, _all_but_games, player)).removesuffix(b"}")
        yield b',\n"tables":['
        for place, table_id in enumerate(await read(player, _tables_attended, player)):
            yield (b",\n" if place else b"\n") + await read(player, _table, self._games, self._clock, player, table_id)
        yield b'],\n"reviewed_games":['
        for place, review_id in enumerate(await read(player, personal_data.review_ids, player)):
            yield (b",\n" if place else b"\n") + await read(player, personal_data.reviewed_games, review_id)
        yield b"]}\n"

    async def delete(self, person: Person, password: str) -> None:
        """Other people's games and ratings stay whole, and show a player with no name. A guest has no password."""
        checked = await self._accounts.check_password(person.id, password) if person.kind == "member" else None
        mentions = await self._slow_reads.read(person.id, personal_data.mentions_in_reviews, self._games, person.id, {})
        await self._database.write(_delete, self._table_admin, person.id, checked, mentions)


def _all_but_games(connection: Connection, player: PlayerId) -> bytes:
    account = {
        "format": FORMAT,
        "exported": wall_time() / 1000,
        "player": current_person(connection, player),
        "joined": players.joined_at(connection, player) / 1000,
        "sign_ins": credentials.listed(connection, player, "sign-in"),
        "api_tokens": credentials.listed(connection, player, "api"),
    }
    return msgspec.json.encode(account | {name: export(connection, player) for name, export, _ in _FEATURES})


def _tables_attended(connection: Connection, player: PlayerId) -> list[str]:
    query = select(tables.c.id).join(attendance).where(attendance.c.player_id == player)
    return list(connection.scalars(query.order_by(tables.c.created_at, tables.c.id)))


def _table(connection: Connection, games: Games, clock: RoomClock, player: PlayerId, table_id: str) -> bytes:
    """As he may see it now, so the export shows no card that the table would not."""
    stored = table_repository.load(connection, games, table_id)
    table = stored.table
    try:
        player_view = PlayerView(stored, clock, player)
    except NotYours:  # a private table that he has left
        return msgspec.json.encode({"id": table_id, "game": table.game.key})
    entries = table_repository.load_entries(connection, table, 0, table.seq)
    if table.seating.closing:
        return msgspec.json.encode(player_view.record(player_view.events(entries, dated=True)))
    return msgspec.json.encode({"id": table_id, "game": table.game.key, "events": player_view.events(entries)})


def _delete(
    connection: Connection, table_admin: TableAdmin, player: PlayerId, checked_hash: str | None, mentions: Mentions
) -> None:
    current_person(connection, player)
    membership.check_unchanged(connection, player, checked_hash)
    if players.operators(connection) == [player]:
        raise Stale("You are the club's only operator; make somebody else one first.")
    table_admin.remove_everywhere(connection, player)
    for _, _, forget in _FEATURES:
        forget(connection, player)
    mentions = personal_data.mentions_in_reviews(connection, table_admin.games, player, mentions)  # with any since
    for review_id, participants in mentions.items():
        erase_name(connection, review_id, participants)
    accounts_repository.remove_all(connection, player)
    accounts_repository.set_password_hash(connection, player, None)
    players.change(connection, player, kind="deleted", operator=False, banned=False)
    players.rename(connection, player, DELETED_NAME)
