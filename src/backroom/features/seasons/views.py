"""A season as it is shown: the HTTP API's shapes, and its table for a spreadsheet."""

import csv
import io

from backroom.core.records import Record
from backroom.features.seasons.points import ClubSeasonPlan, ClubSeasonRow
from backroom.features.tournaments.model import Stage
from backroom.features.tournaments.plan import Format
from backroom.study.spreadsheets import as_text


class ClubNight(Record):
    id: str  # the tournament's
    title: str
    game: str
    format: Format
    stage: Stage  # only one that is finished gives points
    at: float  # Unix seconds, when it started or is to start


class ClubSeasonView(Record):
    id: str
    plan: ClubSeasonPlan
    nights: list[ClubNight]  # the earliest first
    rows: list[ClubSeasonRow]


class ClubSeasonListing(Record):
    id: str
    title: str
    nights: int


def as_csv(season: ClubSeasonView) -> bytes:
    """With a column for each finished night. The byte-order mark tells Excel that it is UTF-8."""
    finished = {index: night for index, night in enumerate(season.nights) if night.stage == "finished"}
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(["Place", "Player", "Points", "Nights", *(as_text(night.title) for night in finished.values())])
    for row in season.rows:
        points = {result.night: _number(result.points) for result in row.results}
        head = [row.place, as_text(row.player.name), _number(row.points), len(row.results)]
        writer.writerow([*head, *map(points.get, finished)])
    return text.getvalue().encode("utf-8-sig")


def _number(points: float) -> float:
    return int(points) if points == int(points) else points
