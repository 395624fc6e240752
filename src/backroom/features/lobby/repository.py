"""The tables as the lobby sees them, from their rows alone: no log is loaded, and no action does work for the lobby."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any, NamedTuple, cast

import msgspec
from sqlalchemy import Connection, Select, bindparam, select, true

from backroom.core.game import Games
from backroom.features.lobby.views import LobbyTable, RatedPerson
from backroom.features.ratings.leaderboards import ratings_of
from backroom.runtime.catalogue import describe
from backroom.runtime.listings import Summary
from backroom.runtime.model.events import PlayerId
from backroom.runtime.model.seating import Seat, Status
from backroom.store import players
from backroom.store.schema.tables import attendance, tables
from backroom.store.tables import IS_LISTED

_PLAYERS_AT_ONCE = 900  # well within either database's limit on parameters
_SEATS = select(attendance.c.table_id).where(
    attendance.c.player_id.in_(bindparam("players", expanding=True)), attendance.c.current == true()
)


MINUTE = 60_000
FORTNIGHT = 14 * 24 * 60 * MINUTE
_SUMMARIES = msgspec.json.Decoder(Summary)
_EMPTY = Seat()


class ListedRow(NamedTuple):
    """Enough of a table to list it. A tuple, because the lobby reads thousands in a second."""

    id: str
    game: str
    options: str
    opener_id: str
    status: str
    summary: str
    created_at: int
    updated_at: int


_LISTED = select(*(tables.c[name] for name in ListedRow._fields))
_ATTENDED = _LISTED.where(tables.c.id.in_(_SEATS))


class TableSummary(NamedTuple):
    row: ListedRow
    summary: Summary
    people: list[PlayerId]  # those seated

    @property
    def open_seats(self) -> int:
        return self.summary.seats.count(_EMPTY) if self.summary.takes_sitters else 0

    @property
    def options(self) -> dict[str, Any]:
        return msgspec.json.decode(self.row.options, type=dict[str, Any])

    @property
    def kept_for(self) -> list[PlayerId]:
        return [seat.reserved_for for seat in self.summary.seats if seat.reserved_for]

    def is_attended(self, here: Collection[PlayerId]) -> bool:
        return any(player in here for player in self.people)

    def is_fresh(self, now: int, minutes: int) -> bool:
        """A game by correspondence needs nobody to stay and wait."""
        return self.row.updated_at >= now - minutes * MINUTE or bool(self.options.get("days_per_move"))


def public(connection: Connection, status: str, active_since: int, limit: int, game: str = "") -> list[TableSummary]:
    query = _LISTED.where(tables.c.status == status, tables.c.updated_at >= active_since, IS_LISTED)
    if game:
        query = query.where(tables.c.game == game)
    return [_summary(row) for row in connection.execute(query.order_by(tables.c.updated_at.desc()).limit(limit)).all()]


def attended(connection: Connection, players: Sequence[str]) -> list[TableSummary]:
    """The unfinished tables at which any of them sits, or has a seat kept."""
    return _tables_of(connection, _ATTENDED, players)


def playing_among(connection: Connection, players: Sequence[str], active_since: int) -> set[PlayerId]:
    """Those of them who sit at a table in play, whether or not it is listed."""
    query = _ATTENDED.where(tables.c.status == "playing", tables.c.updated_at >= active_since)
    return {player for each in _tables_of(connection, query, players) for player in each.people}.intersection(players)


def _tables_of(connection: Connection, query: Select[Any], players: Sequence[str]) -> list[TableSummary]:
    found = {}
    for start in range(0, len(players), _PLAYERS_AT_ONCE):
        rows = connection.execute(query, {"players": players[start : start + _PLAYERS_AT_ONCE]}).all()
        found.update({row[0]: row for row in rows})
    return [_summary(row) for row in found.values()]


def _summary(columns: Sequence[Any]) -> TableSummary:
    row = ListedRow(*columns)
    summary = _SUMMARIES.decode(row.summary)
    return TableSummary(row, summary, list({seat.player: 0 for seat in summary.seats if seat.player}))


def show_tables(connection: Connection, games: Games, summaries: Sequence[TableSummary]) -> list[LobbyTable]:
    if not summaries:
        return []
    persons = players.describe(connection, {player for each in summaries for player in each.people})
    ratings = {
        game: ratings_of(connection, game, {one for each in summaries if each.row.game == game for one in each.people})
        for game in {each.row.game for each in summaries}
    }
    return [
        LobbyTable(
            id=each.row.id,
            game=each.row.game,
            options=_unusual(each.options, describe(games[each.row.game]).options),
            status=cast(Status, each.row.status),
            occasion=each.summary.occasion,
            people=[
                RatedPerson(persons[player], ratings[each.row.game].get(player))
                for player in sorted(each.people, key=each.row.opener_id.__ne__)
            ],
            bots=[seat.bot for seat in each.summary.seats if seat.bot],
            open_seats=each.open_seats,
        )
        for each in summaries
    ]


def _unusual(options: Mapping[str, Any], defaults: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in options.items() if name in defaults and value != defaults[name]}
