"""The club's own points for a night, and the table that they add up to. It is all pure."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Annotated

from msgspec import Meta

from backroom.core.records import Record
from backroom.features.tournaments.placings import Placing
from backroom.features.tournaments.plan import MOST_ENTRANTS
from backroom.features.tournaments.standings import places_by
from backroom.runtime.model.events import PlayerId
from backroom.runtime.requests import Request, Word
from backroom.store.players import Person

MOST_NIGHTS = 100
MOST_POINTS = 10_000
_DECIMALS = 2

_Points = Annotated[float, Meta(ge=0, le=MOST_POINTS)]
_Places = Annotated[
    tuple[_Points, ...],
    Meta(max_length=MOST_ENTRANTS, description="For first place, second, and so on. All who share one get its points."),
]


class ClubSeasonPlan(Request):
    """The body that opens a season, and a stored format."""

    title: Word
    places: _Places = (10, 7, 5, 4, 3, 2)
    attendance: Annotated[_Points, Meta(description="For coming to a night.")] = 1
    win: Annotated[_Points, Meta(description="For each match won. A bye is none.")] = 0
    consolation: Annotated[_Points, Meta(description="For winning a consolation.")] = 0
    last_chance: Annotated[_Points, Meta(description="For winning a last chance.")] = 0
    best_nights: Annotated[int, Meta(ge=0, le=MOST_NIGHTS, description="How many count for each; 0 for all.")] = 0

    def points_for(self, placing: Placing) -> float:
        for_place = self.places[placing.place - 1] if placing.place <= len(self.places) else 0
        for_flight = {"consolation": self.consolation, "last-chance": self.last_chance}.get(placing.flight_won or "", 0)
        return round(self.attendance + for_place + self.win * placing.wins + for_flight, _DECIMALS)


class NightResult(Record):
    night: int  # its index among the season's nights
    place: int
    points: float
    counts: bool  # it is among his best nights


class ClubSeasonRow(Record):
    player: Person
    place: int  # those who are level on points share one
    points: float
    results: list[NightResult]  # of the nights that he came to


def table_of(
    plan: ClubSeasonPlan, nights: Sequence[Sequence[Placing]], people: Mapping[PlayerId, Person]
) -> list[ClubSeasonRow]:
    earned: dict[PlayerId, list[tuple[int, int, float]]] = defaultdict(list)
    for night, placings in enumerate(nights):
        for placing in placings:
            earned[placing.player].append((night, placing.place, plan.points_for(placing)))
    results = {player: _with_the_best(own, plan.best_nights) for player, own in earned.items()}
    totals = {
        player: round(sum(each.points for each in own if each.counts), _DECIMALS) for player, own in results.items()
    }
    places = places_by(totals)
    rows = [ClubSeasonRow(people[player], places[player], totals[player], own) for player, own in results.items()]
    return sorted(rows, key=lambda row: (row.place, row.player.name.casefold()))


def _with_the_best(earned: Sequence[tuple[int, int, float]], count: int) -> list[NightResult]:
    """Of two that are equal, the earlier counts."""
    best = set(sorted(earned, key=lambda each: -each[2])[: count or None])
    return [NightResult(*each, counts=each in best) for each in earned]
