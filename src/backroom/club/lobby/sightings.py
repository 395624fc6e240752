"""Tables as the lobby sees them, from their rows alone: no log is loaded, and no action does anything for the lobby."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any, NamedTuple, cast

import msgspec
from sqlalchemy import Connection

from backroom.club.catalogue import describe
from backroom.club.events import PlayerId
from backroom.club.listings import Summary
from backroom.club.lobby.views import Posting, RatedPerson
from backroom.club.ratings.ladder import ratings_of
from backroom.club.seating import Seat, Status
from backroom.core.game import Game
from backroom.store import players
from backroom.store.lobby import Glimpse

Games = Mapping[str, Game[Any, Any]]

MINUTE = 60_000
FORTNIGHT = 14 * 24 * 60 * MINUTE
_SUMMARIES = msgspec.json.Decoder(Summary)
_EMPTY = Seat()


class Sighting(NamedTuple):
    row: Glimpse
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


def sight(rows: Iterable[Glimpse]) -> list[Sighting]:
    sightings = []
    for row in rows:
        summary = _SUMMARIES.decode(row.summary)
        sightings.append(Sighting(row, summary, list({seat.player: 0 for seat in summary.seats if seat.player})))
    return sightings


def post_up(connection: Connection, games: Games, sightings: Sequence[Sighting]) -> list[Posting]:
    if not sightings:
        return []
    persons = players.describe(connection, {player for each in sightings for player in each.people})
    ratings = {
        game: ratings_of(connection, game, {one for each in sightings if each.row.game == game for one in each.people})
        for game in {each.row.game for each in sightings}
    }
    return [
        Posting(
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
        for each in sightings
    ]


def _unusual(options: Mapping[str, Any], defaults: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in options.items() if name in defaults and value != defaults[name]}
