"""What ratings hold about one player, for his export and for the deletion of his account."""

from sqlalchemy import Connection, delete

from backroom.club.events import PlayerId
from backroom.club.ratings import dice, history, ladder
from backroom.core.records import Record
from backroom.store.schema.ratings import performances, throws

_GAMES_AT_ONCE = 500


class PlayingRecord(Record):
    ratings: dict[str, ladder.RatingView]
    games: list[history.PastGame]
    dice: dice.DiceView


def export(connection: Connection, player: PlayerId) -> PlayingRecord:
    games: list[history.PastGame] = []
    more = True
    while more:
        page = history.page(
            connection, player, None, games[-1].id if games else None, _GAMES_AT_ONCE, with_private=True
        )
        games += page.games
        more = page.more
    return PlayingRecord(ladder.ladders_of(connection, player), games, dice.of_player(connection, player))


def forget(connection: Connection, player: PlayerId) -> None:
    """His results stay, under no name, since they are his opponents' history too."""
    for table in (performances, throws):
        connection.execute(delete(table).where(table.c.player_id == player))
