"""What waits for one player: his turn at tables where other people sit, and seats that are kept for him."""

from collections import defaultdict
from collections.abc import Sequence

from sqlalchemy import Connection

from backroom.club.clock import wall_time
from backroom.club.events import PlayerId
from backroom.club.listings import LONGEST_LIST
from backroom.club.lobby.sightings import Games, Sighting, post_up, sight
from backroom.club.lobby.views import Inbox
from backroom.store import chat, lobby

CHALLENGE_MINUTES = 60

Summons = frozenset[tuple[str, str]]
"""The id and status of each table that waits for a player. His inbox changes when these do."""


def inbox_topic(player: PlayerId) -> str:
    return f"inbox:{player}"


def read_inbox(connection: Connection, games: Games, player: PlayerId, ignoring: str | None) -> tuple[Inbox, Summons]:
    now = wall_time()
    attended = sorted(sight(lobby.attended(connection, [player])), key=lambda each: each.row.updated_at)
    waiting = [each for each in attended if player in _summoned(each, now) and each.row.id != ignoring]
    muted = chat.muted_by(connection, player) if any(map(is_challenge, waiting)) else []
    welcome = [each for each in waiting if not (is_challenge(each) and each.row.opener_id in muted)]
    postings = post_up(connection, games, welcome[:LONGEST_LIST])
    inbox = Inbox(
        turns=[posting for posting in postings if posting.status == "playing"],
        challenges=[posting for posting in postings if posting.status == "waiting"],
    )
    return inbox, frozenset((each.row.id, each.row.status) for each in waiting)


def read_summons(connection: Connection, players: Sequence[PlayerId]) -> dict[PlayerId, Summons]:
    """For all who are here, in one reading."""
    now, found = wall_time(), defaultdict(list)
    for sighting in sight(lobby.attended(connection, players)):
        for player in _summoned(sighting, now):
            found[player].append((sighting.row.id, sighting.row.status))
    return {player: frozenset(tables) for player, tables in found.items()}


def is_challenge(sighting: Sighting) -> bool:
    """An offer of a rematch is one too. A table that the room has arranged is not."""
    return sighting.row.status == "waiting" and bool(sighting.kept_for) and not sighting.summary.occasion


def _summoned(sighting: Sighting, now: int) -> Sequence[PlayerId]:
    if sighting.row.status == "playing":
        return sighting.summary.awaited if len(sighting.people) > 1 else ()  # a bot does not mind waiting
    return sighting.kept_for if sighting.summary.occasion or sighting.is_fresh(now, CHALLENGE_MINUTES) else ()
