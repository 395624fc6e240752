"""Builds the runtime and each feature's service, joins them by their hooks, and runs their background work."""

import asyncio

from backroom.core.game import Games
from backroom.features.accounts.service import AccountService
from backroom.features.admin.service import AdminService
from backroom.features.alerts.service import AlertService
from backroom.features.chat.service import ChatService
from backroom.features.chips.hooks import CHIPS_HOOK
from backroom.features.chips.service import ChipService, rake_schedule
from backroom.features.learn.drill import DrillService
from backroom.features.learn.service import LearnService
from backroom.features.lobby.matchmaking import Matchmaker
from backroom.features.lobby.service import LobbyService
from backroom.features.own_season.service import SeasonService
from backroom.features.personal_data.service import PersonalDataService
from backroom.features.ratings.hooks import rate_table
from backroom.features.ratings.service import RatingService
from backroom.features.ratings.statistics import keep_counting
from backroom.features.reviews.intake import Intake
from backroom.features.reviews.reviewer import keep_reviewing, note_performance
from backroom.features.reviews.service import ReviewService
from backroom.features.seasons.service import ClubSeasonService
from backroom.features.tournaments.hooks import report_table, withdraw_player
from backroom.features.tournaments.service import TournamentService
from backroom.runtime.hooks import Hooks
from backroom.runtime.jobs import JobQueue
from backroom.runtime.live.table_cache import TableCache
from backroom.runtime.service import TableService
from backroom.runtime.table_admin import TableAdmin
from backroom.server.daily_backups import DailyBackups
from backroom.store.database import Database
from backroom.web.addresses import RoomAddress

HOOKS = Hooks(
    on_change=[CHIPS_HOOK], on_close=[rate_table, report_table], rake=rake_schedule, on_removal=[withdraw_player]
)


class Club:
    """A route finds any of these attributes by its class, through `service_of`."""

    def __init__(self, database: Database, games: Games) -> None:
        self.address = RoomAddress()
        self.backups: DailyBackups | None = None  # `serve` sets these two
        self.table_cache = cache = TableCache(database, games, HOOKS)
        self.jobs = JobQueue()
        self.tables = TableService(cache)
        self.table_admin = TableAdmin(games, HOOKS)
        self.accounts = AccountService(database, cache.pubsub, self.tables)
        self.personal_data = PersonalDataService(cache, self.accounts, self.table_admin)
        self.admin = AdminService(database, self.table_admin)
        self.chips = ChipService(database)
        self.chat = ChatService(cache)
        self.lobby = LobbyService(cache)
        self.matchmaker = Matchmaker(cache, self.tables)
        self.alerts = AlertService(cache)
        self.ratings = RatingService(cache)
        self.tournaments = TournamentService(cache, self.table_admin)
        self.club_seasons = ClubSeasonService(database)
        self.reviews = ReviewService(cache, self.jobs)
        self.intake = Intake(cache, self.jobs)
        self.season = SeasonService(cache)
        self.learn = LearnService(cache, self.reviews)
        self.drill = DrillService(cache, self.reviews, self.season)

    async def open(self) -> None:
        self.table_cache.database.write_at_start(self.table_admin.renew_secrets_if_copied)
        await self.table_cache.open()
        loops = (
            keep_reviewing(self.table_cache, self.jobs),
            keep_counting(self.table_cache, note_performance),
            self.lobby.run(),
            self.alerts.run(),
            self.tournaments.run(),
        )
        self._tasks = [asyncio.create_task(loop) for loop in loops]
        if self.backups:
            self._tasks.append(asyncio.create_task(self.backups.run(self.table_cache.node)))

    async def close(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        self.jobs.close()
        await self.table_cache.close()
