"""Everything that can be asked of the club's tournaments."""

import asyncio
import logging
import time
from collections.abc import AsyncGenerator, Callable
from typing import Concatenate, ParamSpec
from weakref import WeakKeyDictionary

from sqlalchemy import Connection

from backroom.features.admin import audit_log
from backroom.features.tournaments import merging, repository, views
from backroom.features.tournaments.audit_words import Words
from backroom.features.tournaments.model import Stage, Tournament
from backroom.features.tournaments.plan import TournamentPlan, read_plan, team_size
from backroom.features.tournaments.scheduler import Scheduler
from backroom.features.tournaments.shared_views import SharedView, SharedViews
from backroom.features.tournaments.views import SeatTerms, TournamentListing, TournamentView
from backroom.runtime.errors import Busy, NotYours, Stale
from backroom.runtime.ids import new_id
from backroom.runtime.live.pubsub import Watch, surviving_faults
from backroom.runtime.live.table_cache import TableCache
from backroom.runtime.model.events import PlayerId
from backroom.runtime.table_admin import TableAdmin
from backroom.store import players
from backroom.store.errors import Unavailable
from backroom.store.players import Person

log = logging.getLogger(__name__)

P = ParamSpec("P")
Command = Callable[Concatenate[Connection, Tournament, P], Tournament]

MOST_UNFINISHED = 20  # for one director
LONGEST_LIST = 50
MOST_SUGGESTIONS = 8
LOOK_EVERY_SECONDS = 1.0
_SEATS_SECONDS = 3  # sitting down changes no tournament, so a wait for news is cut short while a table lacks players
_QUIET_SECONDS = 25  # after which a stream looks for new ratings
_BETWEEN_UPDATES_SECONDS = 0.2  # so that a burst of results is one message
_FAULT_REST_SECONDS = 60


class TournamentService:
    def __init__(self, table_cache: TableCache, table_admin: TableAdmin) -> None:
        self._database, self._pubsub = table_cache.database, table_cache.pubsub
        self._views = SharedViews(self._database, self._pubsub, table_cache.clock.unix_seconds)
        self._answering = asyncio.Lock()
        self._scheduler, self.table_admin, self.games = Scheduler(table_admin), table_admin, table_admin.games
        self._resting_until: dict[str, float] = {}
        self._streamed: WeakKeyDictionary[Watch, SharedView] = WeakKeyDictionary()  # what each stream read last
        self._pubsub.subscribe(players.TOPIC, self._wake_streams_naming)

    async def announce(self, director: PlayerId, plan: TournamentPlan) -> TournamentView:
        def write(connection: Connection) -> tuple[Person, str]:
            if repository.count_unfinished(connection, director) >= MOST_UNFINISHED:
                raise Busy(f"You direct {MOST_UNFINISHED} unfinished tournaments; finish or cancel one first.")
            person = players.describe(connection, [director])[director]
            checked, game = read_plan(plan, self.table_admin, official=person.operator), self.games[plan.game]
            tournament = Tournament(
                new_id(), checked, director, person.operator, team_size(game, plan), most_in_a_deal=game.most_in_a_deal
            )
            repository.save(connection, tournament)
            return person, tournament.id

        return await self.show(*await self._database.write(write))

    async def do(
        self, player: PlayerId, tournament_id: str, command: Command[P], /, *args: P.args, **kwargs: P.kwargs
    ) -> TournamentView:
        """One of `commands`, in one transaction with all that follows from it."""

        def write(connection: Connection) -> None:
            before = repository.find(connection, tournament_id)
            if (changed := command(connection, before, *args, **kwargs)) != before:
                at_stake = repository.in_play_for(connection, before, player) if before.plan.rated else set()
                if at_stake - self._scheduler.carry_out(connection, before, changed).open_tables:
                    raise Stale("That would close the rated match that you are playing; finish or resign it first.")

        await self._database.write(write)
        shared, person = await asyncio.gather(
            self._views.fresh(tournament_id), self._database.read(players.find, player)
        )
        return shared.for_viewer(person)

    async def direct(
        self,
        player: PlayerId,
        tournament_id: str,
        what: Words,
        command: Command[P],
        /,
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> TournamentView:
        """A command that only the director or an operator may do. The audit log gets `what`."""

        def as_director(connection: Connection, tournament: Tournament) -> Tournament:
            _check_directs(connection, player, tournament)
            changed = command(connection, tournament, *args, **kwargs)
            words = what if isinstance(what, str) else what(tournament, changed)
            audit_log.note(connection, player, "direct-tournament", detail=f"/tournaments/{tournament.id}: {words}")
            return changed

        return await self.do(player, tournament_id, as_director)

    async def give_places(self, operator: PlayerId, player: PlayerId, name: str) -> Person:
        return await self._database.write(merging.give_places, operator, player, name)

    async def check_directs(self, player: PlayerId, tournament_id: str) -> None:
        await self._database.read(
            lambda connection: _check_directs(connection, player, repository.find(connection, tournament_id))
        )

    async def show(self, viewer: Person | None, tournament_id: str) -> TournamentView:
        return (await self._views.fresh(tournament_id)).for_viewer(viewer)

    async def seat_terms(self, tournament_id: str, table_id: str) -> SeatTerms:
        return views.seat_terms((await self._views.recent(tournament_id)).view, table_id)

    async def news(self, viewer: Person | None, tournament_id: str, after: int, seconds: float) -> bytes:
        """Waits up to `seconds` for a higher version than `after`, and gives the view as JSON."""
        with self._pubsub.watch(repository.topic_of(tournament_id)) as watch:
            shared = await self._views.recent(tournament_id)
            if shared.view.version <= after:
                await watch.wait(min(seconds, _SEATS_SECONDS) if shared.lacks_players else seconds)
                shared = await self._views.recent(tournament_id)
        await self._take_turn()
        return shared.json_for(viewer)

    async def updates(self, viewer: Person | None, tournament_id: str) -> AsyncGenerator[str]:
        """The whole view, and from then on what changes in it."""
        with self._pubsub.watch(repository.topic_of(tournament_id)) as watch:
            sent = None
            while not self._pubsub.closing:
                shared = self._streamed[watch] = await self._views.recent(tournament_id)
                await self._take_turn()
                if update := shared.update_for(viewer, sent):
                    yield update
                    await asyncio.sleep(_BETWEEN_UPDATES_SECONDS)
                sent = shared
                await watch.wait(_SEATS_SECONDS if shared.lacks_players else _QUIET_SECONDS)

    def _wake_streams_naming(self, player: PlayerId | None) -> None:
        """A new name, or a ban or its lifting, changes how a tournament is shown, though not the tournament."""
        for watch, shared in self._streamed.items():
            if player is None or shared.names(player):
                self._views.outdate(shared.view.id)
                watch.posted.set()

    async def _take_turn(self) -> None:
        """A crowd that one result has woken is answered one at a time, with the room's other work in between."""
        async with self._answering:
            await asyncio.sleep(0)

    async def listed(self, stage: Stage | None = None, skip: int = 0) -> list[TournamentListing]:
        """With no stage: those in play, those that take entries, and those that are finished."""
        stages: list[Stage] = [stage] if stage else ["playing", "signing-up", "finished"]

        def read(connection: Connection) -> list[TournamentListing]:
            found = [each for stage in stages for each in repository.latest(connection, stage, LONGEST_LIST, skip)]
            return views.listed(connection, found)

        return await self._database.read(read)

    async def entered_by(self, player: PlayerId) -> list[TournamentListing]:
        return await self._database.read(
            lambda connection: views.listed(connection, repository.entered_by(connection, player, LONGEST_LIST))
        )

    async def suggest(self, part_of_name: str) -> list[Person]:
        """Those whom a director could enter by name."""

        def read(connection: Connection) -> list[Person]:
            found = [person for person in players.search(connection, part_of_name, LONGEST_LIST) if not person.banned]
            returning = repository.past_entrants(connection, found)
            return [person for person in found if person.kind != "guest" or person in returning][:MOST_SUGGESTIONS]

        return await self._database.read(read)

    async def run_due(self) -> None:
        """Does all that is due. One tournament's fault must not hold up the others."""
        for tournament_id in await self._database.read(repository.due):
            if self._resting_until.get(tournament_id, 0) <= time.monotonic():
                try:
                    await self._database.write(self._scheduler.run_due, tournament_id)
                except Unavailable:
                    raise
                except Exception:
                    log.exception("Tournament %s could not be moved on, and will be tried again.", tournament_id)
                    self._resting_until[tournament_id] = time.monotonic() + _FAULT_REST_SECONDS

    async def run(self) -> None:
        with self._pubsub.watch(repository.WORK_TOPIC) as watch:
            while not self._pubsub.closing:
                with surviving_faults("Running the tournaments"):
                    await self.run_due()
                await watch.wait(LOOK_EVERY_SECONDS)


def _check_directs(connection: Connection, player: PlayerId, tournament: Tournament) -> None:
    if not views.may_direct(tournament.director, players.find(connection, player)):
        raise NotYours("Only the tournament's director can do that.")


def export_player(connection: Connection, player: PlayerId) -> list[views.TournamentListing]:
    return views.listed(connection, repository.entered_by(connection, player, None))


def export_directed(connection: Connection, player: PlayerId) -> list[views.TournamentListing]:
    return views.listed(connection, repository.directed_by(connection, player))
