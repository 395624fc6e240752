"""Everything that can be asked of the club's ratings and profiles."""

import asyncio

from sqlalchemy import Connection

from backroom.club.errors import NotFound
from backroom.club.events import PlayerId
from backroom.club.floor import Floor
from backroom.club.ratings import history, ladder, profile, results
from backroom.club.ratings.history import History, Occasion
from backroom.club.ratings.ladder import Leaderboard, RatingChange, RatingView
from backroom.club.ratings.profile import Profile
from backroom.club.ratings.result import tournament_of
from backroom.club.ratings.tallying import keep_tallying
from backroom.club.table import Table
from backroom.core.records import Record
from backroom.games.registry import GAMES
from backroom.store.database import Database
from backroom.store.players import Person

LEADERS_IN_BRIEF = 10


class TableRatings(Record):
    ratings: dict[PlayerId, RatingView]  # as they are now
    changes: dict[PlayerId, RatingChange]  # once a rated table is over
    tournament: Occasion | None


class Ratings:
    def __init__(self, database: Database, floor: Floor) -> None:
        self._database, self._floor = database, floor

    def open(self) -> None:
        self._tallying = asyncio.create_task(keep_tallying(self._database, self._floor))

    async def close(self) -> None:
        self._tallying.cancel()
        await asyncio.gather(self._tallying, return_exceptions=True)

    async def leaderboards(self) -> list[Leaderboard]:
        def read(connection: Connection) -> list[Leaderboard]:
            games = ladder.rated_games(connection)
            boards = (ladder.leaderboard(connection, game, size=LEADERS_IN_BRIEF) for game in games)
            return [board for board in boards if board.leaders]

        return await self._database.read(read)

    async def leaderboard(self, game: str, skip: int = 0) -> Leaderboard:
        _check_game(game)
        return await self._database.read(ladder.leaderboard, game, skip)

    async def person(self, player_id: str) -> Person:
        return await self._database.read(profile.find_player, player_id)

    async def profile(self, viewer: PlayerId | None, player_id: str, game: str | None = None) -> Profile:
        _check_game(game)
        return await self._database.read(profile.profile, player_id, viewer, game)

    async def history(
        self, viewer: PlayerId | None, player_id: str, game: str | None = None, before: int | None = None
    ) -> History:
        _check_game(game)
        await self.person(player_id)
        return await self._database.read(history.page, player_id, game, before, with_private=viewer == player_id)

    async def at_table(self, viewer: PlayerId | None, table_id: str) -> TableRatings:
        table = (await self._floor.table(table_id)).stored.table
        table.check_may_watch(viewer)
        return await self._database.read(_at_table, table)


def _check_game(key: str | None) -> None:
    if key is not None and key not in GAMES:
        raise NotFound(f"There is no game called {key!r}.")


def _at_table(connection: Connection, table: Table) -> TableRatings:
    found, tournament = results.of_table(connection, table.id), tournament_of(table)
    return TableRatings(
        ratings=ladder.ratings_of(connection, table.game.key, table.seating.attendance),
        changes=ladder.changes_by(connection, [found[0]])[found[0]] if found else {},
        tournament=history.occasions(connection, {tournament}).get(tournament) if tournament else None,
    )
