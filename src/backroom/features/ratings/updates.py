"""Moves the stored ratings by a result, and moves them back when the result is corrected."""

from collections.abc import Mapping

from sqlalchemy import Connection, bindparam, delete, insert, select, text, update

from backroom.features.ratings.formulas import GAMES_TO_BE_RANKED, Skill, after_contest, after_match
from backroom.features.ratings.repository import ResultId
from backroom.features.ratings.result import GameResult
from backroom.runtime.model.events import PlayerId
from backroom.store.pipeline import deferred
from backroom.store.schema.ratings import rating_changes, ratings

Skills = Mapping[PlayerId, Skill]

_changes = rating_changes.c
_PRESENT = select(ratings).where(
    ratings.c.game == bindparam("game"), ratings.c.player_id.in_(bindparam("players", expanding=True))
)
_NOTE = deferred(insert(rating_changes))
_KEEP = text(
    "INSERT INTO ratings (player_id, game, rating, deviation, experience, games, provisional)"
    " VALUES (:player_id, :game, :rating, :deviation, :experience, :games, :provisional)"
    " ON CONFLICT (player_id, game) DO UPDATE SET rating = excluded.rating, deviation = excluded.deviation,"
    " experience = excluded.experience, games = excluded.games, provisional = excluded.provisional"
)


def rate(connection: Connection, result_id: ResultId, result: GameResult) -> None:
    before, games = _present(connection, result)
    after = _after(result, before)
    _note(connection, result_id, result, before, after)
    _keep(connection, result.game, after, {player: games[player] + 1 for player in after})


def rate_again(connection: Connection, result_id: ResultId, result: GameResult) -> None:
    """From the ratings that its players had at the time. An undecided result is taken back altogether.

    The difference is carried to their later ratings. Games played since are not rated again, so nobody else's moves.
    """
    noted = connection.execute(select(rating_changes).where(_changes.result_id == result_id)).all()
    then = {row.player_id: Skill(row.rating_before, row.deviation_before, row.experience_before) for row in noted}
    after = _after(result, then) if result.decided else then
    connection.execute(delete(rating_changes).where(_changes.result_id == result_id))
    if result.decided:
        _note(connection, result_id, result, then, after)

    taken_back = 0 if result.decided else 1
    present, games = _present(connection, result)
    for row in noted:
        player, now = row.player_id, present[row.player_id]
        points, experience = after[player].rating - row.rating_after, -taken_back * result.length
        deviation = now.deviation * after[player].deviation / row.deviation_after
        present[player] = Skill(now.rating + points, deviation, now.experience + experience)
        later = (_changes.player_id == player, _changes.game == result.game, _changes.result_id > result_id)
        carried = {
            _changes.rating_before: _changes.rating_before + points,
            _changes.rating_after: _changes.rating_after + points,
            _changes.experience_before: _changes.experience_before + experience,
        }
        connection.execute(update(rating_changes).where(*later).values(carried))
    _keep(connection, result.game, present, {player: games[player] - taken_back for player in present})
    unplayed = (ratings.c.player_id.in_(present), ratings.c.game == result.game, ratings.c.games == 0)
    connection.execute(delete(ratings).where(*unplayed))


def _after(result: GameResult, before: Skills) -> Skills:
    if result.length:
        winner, loser = (side.players[0] for side in sorted(result.sides, key=lambda side: side.rank or 0))
        return dict(zip((winner, loser), after_match(before[winner], before[loser], result.length), strict=True))
    sides = [[before[player] for player in side.players] for side in result.sides]
    moved = after_contest(sides, [side.rank or 0 for side in result.sides])
    return dict(zip(result.players, (skill for side in moved for skill in side), strict=True))


def _present(connection: Connection, result: GameResult) -> tuple[dict[PlayerId, Skill], dict[PlayerId, int]]:
    """Each player's skill, and the number of his rated games."""
    skills, games = dict.fromkeys(result.players, Skill()), dict.fromkeys(result.players, 0)
    for row in connection.execute(_PRESENT, {"game": result.game, "players": result.players}):
        skills[row.player_id], games[row.player_id] = Skill(row.rating, row.deviation, row.experience), row.games
    return skills, games


def _note(connection: Connection, result_id: ResultId, result: GameResult, before: Skills, after: Skills) -> None:
    rows = [
        {
            "result_id": result_id,
            "player_id": player,
            "game": result.game,
            "at": result.at,
            "rating_before": before[player].rating,
            "rating_after": skill.rating,
            "deviation_before": before[player].deviation,
            "deviation_after": skill.deviation,
            "experience_before": before[player].experience,
        }
        for player, skill in after.items()
    ]
    connection.execute(_NOTE, rows)


def _keep(connection: Connection, game: str, skills: Skills, games: Mapping[PlayerId, int]) -> None:
    rows = [
        {
            "player_id": player,
            "game": game,
            "rating": skill.rating,
            "deviation": skill.deviation,
            "experience": skill.experience,
            "games": games[player],
            "provisional": games[player] < GAMES_TO_BE_RANKED,
        }
        for player, skill in skills.items()
    ]
    connection.execute(deferred(_KEEP), rows)
