"""What everybody sees in the lobby: tables with a free seat, games to watch, and who is here."""

from collections.abc import Collection

from sqlalchemy import Connection

from backroom.club.clock import wall_time
from backroom.club.events import PlayerId
from backroom.club.lobby.presence import who_is_here
from backroom.club.lobby.sightings import FORTNIGHT, MINUTE, Games, Sighting, post_up, sight
from backroom.club.lobby.views import Caller, Noticeboard, OpenTable
from backroom.club.ratings.ladder import ratings_of
from backroom.store import lobby, players

MOST_OPEN, MOST_TO_WATCH, MOST_HERE = 50, 30, 100
MOST_WAITING_READ, MOST_PLAYING_READ = 300, 5000
MINUTES_IN_PLAY = 15  # after the last action
_MINUTES_UNATTENDED = 60
_GAME_RATED_HERE = "standard"


def read_noticeboard(connection: Connection, games: Games) -> Noticeboard:
    now, here = wall_time(), who_is_here(connection)
    waiting = sight(lobby.public(connection, "waiting", now - FORTNIGHT, MOST_WAITING_READ))
    playing = sight(lobby.public(connection, "playing", now - MINUTES_IN_PLAY * MINUTE, MOST_PLAYING_READ))
    with_room = [
        each
        for each in waiting + playing
        if each.open_seats and (each.is_attended(here) or each.is_fresh(now, _MINUTES_UNATTENDED))
    ]
    with_room = sorted(with_room, key=lambda each: (not each.is_attended(here), -each.row.created_at))[:MOST_OPEN]
    in_play = sorted((each for each in playing if each.people), key=_interest)
    postings = post_up(connection, games, with_room + in_play[:MOST_TO_WATCH])
    return Noticeboard(
        open=[OpenTable(posting, each.is_attended(here)) for each, posting in zip(with_room, postings, strict=False)],
        playing=postings[len(with_room) :],
        here=_callers(connection, here, {player for each in playing for player in each.people}),
        playing_count=len(in_play),
        here_count=len(here),
    )


def _interest(sighting: Sighting) -> tuple[bool, int, str]:
    """People before bots. Nothing here changes with a move, so the list stays still while games go on."""
    return len(sighting.people) < 2, -sighting.row.created_at, sighting.row.id


def _callers(connection: Connection, here: Collection[PlayerId], playing: Collection[PlayerId]) -> list[Caller]:
    """Those who are free come first."""
    shown = sorted(here, key=playing.__contains__)[:MOST_HERE]
    ratings = ratings_of(connection, _GAME_RATED_HERE, shown)
    callers = [
        Caller(person, ratings.get(person.id), person.id in playing)
        for person in players.describe(connection, shown).values()
        if not person.banned and person.kind != "deleted"
    ]
    return sorted(callers, key=lambda caller: (caller.playing, caller.player.name.casefold(), caller.player.id))
