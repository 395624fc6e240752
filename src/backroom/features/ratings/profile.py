"""What is shown of one player, with his running totals of wins and losses. His private tables show only to himself."""

from sqlalchemy import Connection, Select, func, select, text

from backroom.core.records import Record
from backroom.features.accounts.membership import find_player
from backroom.features.ratings import leaderboards, performance, statistics
from backroom.features.ratings.leaderboards import RatingPoint, RatingView
from backroom.features.ratings.performance import PrPoint
from backroom.features.ratings.result import GameResult
from backroom.features.ratings.statistics import DiceView
from backroom.runtime.model.events import PlayerId
from backroom.store import players
from backroom.store.pipeline import deferred
from backroom.store.players import Person
from backroom.store.schema.ratings import records

MOST_RIVALS = 10
_ALL_COMERS, _BOT = "", "bot:"

_records = records.c
_SUMS = [func.sum(column) for column in (_records.won, _records.lost, _records.drawn)]
_PLAYED = func.sum(_records.won + _records.lost + _records.drawn)
_COUNT = text(
    "INSERT INTO records (player_id, opponent, game, private, won, lost, drawn)"
    " VALUES (:player_id, :opponent, :game, :private, :won, :lost, :drawn)"
    " ON CONFLICT (player_id, opponent, game, private) DO UPDATE SET won = records.won + excluded.won,"
    " lost = records.lost + excluded.lost, drawn = records.drawn + excluded.drawn"
)


class WinsAndLosses(Record):
    won: int = 0
    lost: int = 0
    drawn: int = 0


class Rivalry(WinsAndLosses, kw_only=True):
    player: Person | None
    bot: str | None  # the level of one of the room's own


def count(connection: Connection, result: GameResult, times: int = 1) -> None:
    """Counting it -1 times takes it back."""
    rows = []
    for side in result.sides:
        if verdict := result.verdict_on(side):
            other = result.opponents_of(side)
            opponents = {_ALL_COMERS, *other.players, *(_BOT + bot for bot in other.bots)} if other else {_ALL_COMERS}
            row = {"game": result.game, "private": result.private, "won": 0, "lost": 0, "drawn": 0, verdict: times}
            rows += [{**row, "player_id": player, "opponent": each} for player in side.players for each in opponents]
    if rows:
        connection.execute(deferred(_COUNT), rows)


def by_game(connection: Connection, player: PlayerId, *, with_private: bool) -> dict[str, WinsAndLosses]:
    """His most played game first."""
    query = _totals("game", player, with_private).where(_records.opponent == _ALL_COMERS)
    return {game: WinsAndLosses(*totals) for game, *totals in connection.execute(query)}


def rivals(connection: Connection, player: PlayerId, game: str | None, *, with_private: bool) -> list[Rivalry]:
    """Those whom he has played most."""
    query = _totals("opponent", player, with_private).where(_records.opponent != _ALL_COMERS).limit(MOST_RIVALS)
    rows = connection.execute(query.where(_records.game == game) if game else query).all()
    persons = players.describe(connection, [row.opponent for row in rows])
    return [
        Rivalry(*totals, player=persons.get(opponent), bot=None if opponent in persons else opponent.removeprefix(_BOT))
        for opponent, *totals in rows
    ]


def against(connection: Connection, player: PlayerId, opponent: PlayerId, game: str | None) -> WinsAndLosses | None:
    """With their private games, so it is for the eyes of those two alone."""
    query = _totals("opponent", player, with_private=True).where(_records.opponent == opponent)
    row = connection.execute(query.where(_records.game == game) if game else query).first()
    return WinsAndLosses(*row[1:]) if row else None


def _totals(by: str, player: PlayerId, with_private: bool) -> Select[str, int, int, int]:
    query = select(_records[by], *_SUMS).where(_records.player_id == player)
    seen = query if with_private else query.where(~_records.private)
    return seen.group_by(_records[by]).having(_PLAYED > 0).order_by(_PLAYED.desc(), _records[by])


class Career(WinsAndLosses, kw_only=True):
    """At one game."""

    game: str
    rating: RatingView | None
    rank: int | None


class Profile(Record):
    player: Person
    joined: float  # Unix seconds
    careers: list[Career]  # the most played first
    game: str | None  # what the graphs are of
    rating_graph: list[RatingPoint]
    pr_graph: list[PrPoint]
    rivals: list[Rivalry]
    against_you: WinsAndLosses | None  # from his side
    dice: DiceView


def profile(connection: Connection, player_id: str, viewer: PlayerId | None, game: str | None = None) -> Profile:
    """With no `game`, the records are over all games, and the graphs are of the first of his careers."""
    person, is_own = find_player(connection, player_id), viewer == player_id
    careers = _careers(connection, person, with_private=is_own)
    graphed = game or next((career.game for career in careers), None)
    return Profile(
        player=person,
        joined=players.joined_at(connection, player_id) / 1000,
        careers=careers,
        game=graphed,
        rating_graph=leaderboards.graph(connection, player_id, graphed) if graphed else [],
        pr_graph=performance.graph(connection, player_id, graphed, with_private=is_own) if graphed else [],
        rivals=rivals(connection, player_id, game, with_private=is_own),
        against_you=against(connection, player_id, viewer, game) if viewer else None,
        dice=statistics.of_player(connection, player_id),
    )


def _careers(connection: Connection, person: Person, *, with_private: bool) -> list[Career]:
    ratings = leaderboards.ratings_by_game(connection, person.id)
    tallies = by_game(connection, person.id, with_private=with_private)
    careers = []
    for game in tallies | ratings:
        tally, rating = tallies.get(game, WinsAndLosses()), ratings.get(game)
        rank = leaderboards.rank_of(connection, game, rating) if rating and not person.banned else None
        careers.append(Career(tally.won, tally.lost, tally.drawn, game=game, rating=rating, rank=rank))
    return careers
