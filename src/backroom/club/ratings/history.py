"""A player's finished games, a page at a time."""

from collections.abc import Mapping

from sqlalchemy import Connection, select, tuple_

from backroom.club.events import PlayerId
from backroom.club.ratings import ladder, performance, results
from backroom.club.ratings.ladder import RatingChange
from backroom.club.ratings.result import GameResult, Side, Verdict
from backroom.club.ratings.results import ResultId
from backroom.core.errors import BadInput
from backroom.core.records import Record
from backroom.store import players
from backroom.store.players import Person
from backroom.store.schema.ratings import appearances
from backroom.store.schema.tournaments import tournaments

GAMES_ON_A_PAGE = 20

_appearances = appearances.c


class Occasion(Record):
    """The tournament that a game was part of."""

    id: str
    title: str


class PastSide(Record):
    players: list[Person]
    bots: tuple[str, ...]  # the levels of the room's own
    score: int | None


class PastGame(Record):
    id: ResultId
    at: float  # Unix seconds
    game: str
    length: int
    table: str | None  # none for a game on a real board
    tournament: Occasion | None
    private: bool
    chips: bool  # the scores are hundredths of a chip
    sides: list[PastSide]  # his own first
    verdict: Verdict | None  # none if it counts for nobody
    rating: RatingChange | None
    pr: float | None


class History(Record):
    games: list[PastGame]
    more: bool


def page(
    connection: Connection,
    player: PlayerId,
    game: str | None = None,
    before: ResultId | None = None,
    size: int = GAMES_ON_A_PAGE,
    *,
    with_private: bool,
) -> History:
    """The latest first. `before` is the id of the last game of the page before."""
    query = select(_appearances.at, _appearances.result_id).filter_by(player_id=player)
    if game:
        query = query.filter_by(game=game)
    if before is not None:
        if not (last := results.find(connection, [before]).get(before)):
            raise BadInput("The parameter before is not the id of a game.")
        query = query.where(tuple_(_appearances.at, _appearances.result_id) < (last.at, before))
    latest = query.order_by(_appearances.at.desc(), _appearances.result_id.desc()).limit(size + 1)
    # Public and private games are each in order in the index, so neither kind need be read past to find the other.
    kinds = (False, True) if with_private else (False,)
    found = sorted((*row,) for kind in kinds for row in connection.execute(latest.filter_by(private=kind)))[::-1]
    return History(_show(connection, player, [result_id for _, result_id in found[:size]]), len(found) > size)


def occasions(connection: Connection, tournament_ids: set[str]) -> dict[str, Occasion]:
    query = select(tournaments.c.id, tournaments.c.title).where(tournaments.c.id.in_(tournament_ids))
    return {row.id: Occasion(*row) for row in connection.execute(query)} if tournament_ids else {}


def _show(connection: Connection, player: PlayerId, result_ids: list[ResultId]) -> list[PastGame]:
    found = results.find(connection, result_ids)
    persons = players.describe(connection, {each for result in found.values() for each in result.players})
    titles = occasions(connection, {result.tournament for result in found.values() if result.tournament})
    changes, prs = ladder.changes_by(connection, result_ids), performance.in_results(connection, player, result_ids)
    return [
        PastGame(
            id=result_id,
            at=(result := found[result_id]).at / 1000,
            game=result.game,
            length=result.length,
            table=result.table,
            tournament=titles.get(result.tournament or ""),
            private=result.private,
            chips=result.chips,
            sides=_sides(result, result.side_of(player), persons),
            verdict=result.verdict_on(result.side_of(player)),
            rating=changes[result_id].get(player),
            pr=prs.get(result_id),
        )
        for result_id in result_ids
    ]


def _sides(result: GameResult, own: Side, persons: Mapping[PlayerId, Person]) -> list[PastSide]:
    sides = sorted(result.sides, key=lambda side: side is not own)
    return [PastSide([persons[player] for player in side.players], side.bots, side.score) for side in sides]
