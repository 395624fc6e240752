"""What everybody sees in the lobby: tables with a free seat, games to watch, and who is here."""

from collections.abc import Collection

from sqlalchemy import Connection

from backroom.core.game import Games
from backroom.features.lobby import repository
from backroom.features.lobby.presence import who_is_here
from backroom.features.lobby.repository import FORTNIGHT, MINUTE, TableSummary, show_tables
from backroom.features.lobby.views import LobbyOverview, OnlinePlayer, OpenTable
from backroom.features.ratings.leaderboards import ratings_of
from backroom.runtime.clock import wall_time
from backroom.runtime.model.events import PlayerId
from backroom.store import players

MOST_OPEN, MOST_TO_WATCH, MOST_HERE = 50, 30, 100
MOST_WAITING_READ, MOST_PLAYING_READ = 300, 5000
MINUTES_IN_PLAY = 15  # after the last action
_MINUTES_UNATTENDED = 60


def read_overview(connection: Connection, games: Games) -> LobbyOverview:
    now, here = wall_time(), who_is_here(connection)
    waiting = repository.public(connection, "waiting", now - FORTNIGHT, MOST_WAITING_READ)
    lately = now - MINUTES_IN_PLAY * MINUTE
    playing = repository.public(connection, "playing", lately, MOST_PLAYING_READ)
    with_room = [
        each
        for each in waiting + playing
        if each.open_seats and (each.is_attended(here) or each.is_fresh(now, _MINUTES_UNATTENDED))
    ]
    with_room = sorted(with_room, key=lambda each: (not each.is_attended(here), -each.row.created_at))[:MOST_OPEN]
    in_play = sorted((each for each in playing if each.people), key=_interest)
    shown = show_tables(connection, games, with_room + in_play[:MOST_TO_WATCH])
    busy = {player for each in playing for player in each.people}
    busy |= repository.playing_among(connection, [player for player in here if player not in busy], lately)
    return LobbyOverview(
        open=[OpenTable(table, each.is_attended(here)) for each, table in zip(with_room, shown, strict=False)],
        playing=shown[len(with_room) :],
        here=_online_players(connection, next(iter(games)), here, busy),
        playing_count=len(in_play),
        here_count=len(here),
    )


def _interest(summary: TableSummary) -> tuple[bool, int, str]:
    """People before bots. Nothing here changes with a move, so the list stays still while games go on."""
    return len(summary.people) < 2, -summary.row.created_at, summary.row.id


def _online_players(
    connection: Connection, game: str, here: Collection[PlayerId], playing: Collection[PlayerId]
) -> list[OnlinePlayer]:
    """With their ratings at the game, which is the room's first. Those who are free come first."""
    shown = sorted(here, key=playing.__contains__)[:MOST_HERE]
    ratings = ratings_of(connection, game, shown)
    online_players = [
        OnlinePlayer(person, ratings.get(person.id), person.id in playing)
        for person in players.describe(connection, shown).values()
        if not person.is_gone
    ]
    return sorted(online_players, key=lambda online: (online.playing, online.player.name.casefold(), online.player.id))
