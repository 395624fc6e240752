"""Everything that can be asked of the club's seasons. Each change is an operator's, and goes in the audit log."""

from msgspec.structs import replace
from sqlalchemy import Connection

from backroom.core.records import Record
from backroom.features.accounts.names import read_line
from backroom.features.admin import audit_log
from backroom.features.seasons import points, repository
from backroom.features.seasons.points import MOST_NIGHTS, ClubSeasonPlan
from backroom.features.seasons.views import ClubNight, ClubSeasonListing, ClubSeasonView
from backroom.features.tournaments import repository as tournaments_repository
from backroom.features.tournaments.placings import Placing, placings
from backroom.features.tournaments.plan import LONGEST_TITLE
from backroom.runtime.errors import Stale
from backroom.runtime.model.events import PlayerId
from backroom.store import players
from backroom.store.database import Database

MOST_SEASONS = 200
_NIGHTS_REMEMBERED = 5 * MOST_NIGHTS


class _Night(Record):
    shown: ClubNight
    placings: list[Placing]


class ClubSeasonService:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._nights: dict[tuple[str, int], _Night] = {}  # by tournament, and when it last changed

    async def listed(self, tournament_id: str | None = None) -> list[ClubSeasonListing]:
        return await self._database.read(repository.listed, tournament_id)

    async def plan_of(self, season_id: str) -> ClubSeasonPlan:
        return await self._database.read(repository.find, season_id)

    async def show(self, season_id: str) -> ClubSeasonView:
        def read(connection: Connection) -> ClubSeasonView:
            plan, changed = repository.find(connection, season_id), repository.nights_of(connection, season_id)
            nights = [self._night(connection, *each) for each in changed.items()]
            nights.sort(key=lambda night: (night.shown.at, night.shown.id))
            people = players.describe(connection, {each.player for night in nights for each in night.placings})
            rows = points.table_of(plan, [night.placings for night in nights], people)
            return ClubSeasonView(season_id, plan, [night.shown for night in nights], rows)

        return await self._database.read(read)

    async def open(self, operator: PlayerId, plan: ClubSeasonPlan) -> ClubSeasonView:
        def write(connection: Connection, plan: ClubSeasonPlan) -> str:
            if len(repository.listed(connection)) >= MOST_SEASONS:
                raise Stale(f"The club has {MOST_SEASONS} seasons; delete one first.")
            _note(connection, operator, plan, "opened")
            return repository.add(connection, plan)

        return await self.show(await self._database.write(write, _checked(plan)))

    async def replan(self, operator: PlayerId, season_id: str, plan: ClubSeasonPlan) -> ClubSeasonView:
        def write(connection: Connection, plan: ClubSeasonPlan) -> None:
            _note(connection, operator, repository.find(connection, season_id), "changed its title or its points")
            repository.rewrite(connection, season_id, plan)

        await self._database.write(write, _checked(plan))
        return await self.show(season_id)

    async def delete(self, operator: PlayerId, season_id: str) -> None:
        """Its tournaments stay."""

        def write(connection: Connection) -> None:
            _note(connection, operator, repository.find(connection, season_id), "deleted")
            repository.remove(connection, season_id)

        await self._database.write(write)

    async def add_night(self, operator: PlayerId, season_id: str, tournament_id: str) -> ClubSeasonView:
        """Adding it again is harmless."""

        def write(connection: Connection) -> None:
            plan, nights = repository.find(connection, season_id), repository.nights_of(connection, season_id)
            if tournaments_repository.find(connection, tournament_id).id in nights:
                return
            if len(nights) >= MOST_NIGHTS:
                raise Stale(f"A season has at most {MOST_NIGHTS} nights.")
            _note(connection, operator, plan, f"added /tournaments/{tournament_id}")
            repository.add_night(connection, season_id, tournament_id)

        await self._database.write(write)
        return await self.show(season_id)

    async def remove_night(self, operator: PlayerId, season_id: str, tournament_id: str) -> ClubSeasonView:
        def write(connection: Connection) -> None:
            plan = repository.find(connection, season_id)
            if tournament_id in repository.nights_of(connection, season_id):
                _note(connection, operator, plan, f"took out /tournaments/{tournament_id}")
                repository.remove_night(connection, season_id, tournament_id)

        await self._database.write(write)
        return await self.show(season_id)

    def _night(self, connection: Connection, tournament_id: str, changed_at: int) -> _Night:
        """A tournament is a large document, and a finished one seldom changes."""
        if night := self._nights.get((tournament_id, changed_at)):
            return night
        tournament = tournaments_repository.find(connection, tournament_id)
        plan, stage = tournament.plan, tournament.stage
        at = tournament.started_at / 1000 if tournament.started_at else plan.starts_at or changed_at / 1000
        shown = ClubNight(tournament_id, plan.title, plan.game, plan.format, stage, at)
        night = _Night(shown, placings(tournament) if stage == "finished" else [])
        if len(self._nights) >= _NIGHTS_REMEMBERED:
            self._nights = {}
        self._nights[tournament_id, changed_at] = night
        return night


def _checked(plan: ClubSeasonPlan) -> ClubSeasonPlan:
    return replace(plan, title=read_line(plan.title, "title", LONGEST_TITLE))


def _note(connection: Connection, operator: PlayerId, plan: ClubSeasonPlan, deed: str) -> None:
    audit_log.note(connection, operator, "club-season", detail=f"{plan.title}: {deed}")
