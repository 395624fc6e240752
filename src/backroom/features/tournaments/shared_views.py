"""Builds a tournament's view once for all who are watching it, and works out once what has changed in it."""

import asyncio
from collections.abc import Callable
from weakref import WeakKeyDictionary

import msgspec
from msgspec.structs import replace

from backroom.features.tournaments import repository, views
from backroom.features.tournaments.model import EntrantNumber
from backroom.features.tournaments.views import TournamentView
from backroom.runtime.live.pubsub import PubSub
from backroom.runtime.turns import Places
from backroom.runtime.view_changes import changes_between
from backroom.store.database import Database
from backroom.store.players import Person

_GATHERING_SECONDS = 0.003  # for all who were woken by one change to ask
_RECENT_SECONDS = 1.0  # names, ratings and who has sat down change with no word to the tournament


class SharedView:
    """A tournament as anybody sees it, to which each viewer's own two fields are added."""

    def __init__(self, view: TournamentView) -> None:
        self.view = view
        self.lacks_players = any(pairing.missing for each in view.rounds for pairing in each.pairings)
        self._numbers = {player.id: entrant.number for entrant in view.entrants for player in entrant.players}
        self._json_head = msgspec.json.encode(view).rpartition(b',"you":')[0]
        # In the order of the entrants, one result changes a few rows of the standings and moves none.
        order = {entrant.number: place for place, entrant in enumerate(view.entrants)}
        self._streamed = replace(view, standings=sorted(view.standings, key=lambda row: order[row.entrant]))
        self._changes: WeakKeyDictionary[SharedView, str] = WeakKeyDictionary()

    def own_fields(self, viewer: Person | None) -> tuple[EntrantNumber | None, bool]:
        return self._numbers.get(viewer.id) if viewer else None, views.may_direct(self.view.director.id, viewer)

    def names(self, player: str) -> bool:
        return player in self._numbers or player == self.view.director.id

    def for_viewer(self, viewer: Person | None) -> TournamentView:
        you, you_direct = self.own_fields(viewer)
        return replace(self.view, you=you, you_direct=you_direct)

    def json_for(self, viewer: Person | None) -> bytes:
        return self._json_head + self._json_tail(viewer)

    def update_for(self, viewer: Person | None, since: "SharedView | None") -> str | None:
        """A message of the stream, unless it would tell him nothing."""
        if since is self:
            return None
        if (key := since or self) not in self._changes:
            changes = changes_between(since and since._streamed, self._streamed, is_large=True)
            self._changes[key] = msgspec.json.encode(changes).decode()
        if self._changes[key] == "{}":
            return None
        return f'{{"changes":{self._changes[key]}{self._json_tail(viewer).decode()}'

    def _json_tail(self, viewer: Person | None) -> bytes:
        return b',"you":%b,"you_direct":%b}' % tuple(map(msgspec.json.encode, self.own_fields(viewer)))


class _Reading:
    has_begun = False
    task: asyncio.Task[SharedView]


class SharedViews:
    def __init__(self, database: Database, pubsub: PubSub, unix_seconds: Callable[[int], float]) -> None:
        self._database, self._unix_seconds = database, unix_seconds
        self._readings: dict[str, _Reading] = {}
        self._places = Places()  # by tournament, so that a stream of requests for one takes only one reader
        pubsub.subscribe(repository.topic_of(""), self.outdate)

    async def fresh(self, tournament_id: str) -> SharedView:
        """Read after this call. Calls that come together share the reading."""
        self.outdate(tournament_id)
        return await self.recent(tournament_id)

    async def recent(self, tournament_id: str) -> SharedView:
        """Read after the last change to it that this server has heard of."""
        if (reading := self._readings.get(tournament_id)) is None:
            reading = self._readings[tournament_id] = _Reading()
            reading.task = asyncio.create_task(self._read(tournament_id, reading))
        return await asyncio.shield(reading.task)

    async def _read(self, tournament_id: str, reading: _Reading) -> SharedView:
        def expire() -> None:
            if self._readings.get(tournament_id) is reading:
                del self._readings[tournament_id]

        await asyncio.sleep(_GATHERING_SECONDS)
        async with self._places.of(tournament_id):
            reading.has_begun = True
            asyncio.get_running_loop().call_later(_RECENT_SECONDS, expire)
            return SharedView(await self._database.read(views.show, tournament_id, self._unix_seconds))

    def outdate(self, tournament_id: str | None) -> None:
        for each in list(self._readings) if tournament_id is None else [tournament_id]:
            if each in self._readings and self._readings[each].has_begun:
                del self._readings[each]
