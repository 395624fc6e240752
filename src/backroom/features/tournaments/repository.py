"""Saves, finds and lists tournaments."""

from collections.abc import Collection

import msgspec
from msgspec.structs import replace
from sqlalchemy import Connection, delete, func, insert, select, update

from backroom.core.records import Record
from backroom.features.tournaments import standings
from backroom.features.tournaments.model import Stage, Tournament
from backroom.features.tournaments.plan import Format
from backroom.runtime.clock import wall_time
from backroom.runtime.encoding import to_text
from backroom.runtime.errors import NotFound
from backroom.runtime.ids import could_be_id
from backroom.runtime.listings import Summary
from backroom.runtime.model.events import PlayerId
from backroom.store import heartbeat
from backroom.store.locks import locked_if_writing
from backroom.store.notifications import post
from backroom.store.pipeline import deferred
from backroom.store.players import Person
from backroom.store.schema.tables import tables
from backroom.store.schema.tournaments import tournament_entries, tournaments

WORK_TOPIC = "tournament-work"
_AT_ONCE = 0
_DECODER = msgspec.json.Decoder(Tournament)
_rows, _entries = tournaments.c, tournament_entries.c


class TournamentSummary(Record):
    """What a list shows, so that it need read no draw."""

    id: str
    title: str
    game: str
    format: Format
    stage: Stage
    rated: bool
    on_boards: bool
    starts_at: int | None
    players: int
    winners: tuple[PlayerId, ...]
    updated_at: int
    started_at: int | None = None


def topic_of(tournament_id: str) -> str:
    return f"tournament:{tournament_id}"


def find(connection: Connection, tournament_id: str) -> Tournament:
    """In a write it is locked, since a table that closes changes it too."""
    query = locked_if_writing(connection, select(_rows.body).where(_rows.id == tournament_id))
    body = connection.scalar(query) if could_be_id(tournament_id) else None
    if body is None:
        raise NotFound("There is no such tournament.")
    return _DECODER.decode(body)


def save(connection: Connection, tournament: Tournament, *, unsettled: bool = False) -> None:
    """An `unsettled` one has consequences that are left to the scheduler."""
    is_new, plan, now = tournament.version == 0, tournament.plan, wall_time()
    winners = [player for number in standings.winners(tournament) for player in tournament.entrant(number).players]
    players = [player for entrant in tournament.entrants for player in entrant.players]
    terms = (plan.title, plan.game, plan.format, tournament.stage, plan.rated, plan.on_boards, plan.starts_at)
    summary = TournamentSummary(tournament.id, *terms, len(players), tuple(winners), now, tournament.started_at)
    starts_by_itself = tournament.stage == "signing-up" and not tournament.overdue
    deadlines = [pairing.due for pairing in tournament.pairings if pairing.due is not None]
    row = {
        "title": plan.title,
        "director_id": tournament.director,
        "status": tournament.stage,
        "summary": to_text(summary),
        "body": to_text(replace(tournament, version=tournament.version + 1)),
        "starts_at": plan.starts_at * 1000 if plan.starts_at is not None and starts_by_itself else None,
        "wake_at": _AT_ONCE if unsettled else min(deadlines, default=None),
        "updated_at": now,
    }
    write = insert(tournaments).values(id=tournament.id) if is_new else update(tournaments).filter_by(id=tournament.id)
    connection.execute(deferred(write), row)
    _index_entries(connection, tournament.id, set(players))
    post(connection, topic_of(tournament.id), *([WORK_TOPIC] if unsettled else []))


def due(connection: Connection) -> list[str]:
    is_due = (_rows.wake_at <= heartbeat.room_time(connection)) | (_rows.starts_at <= wall_time())
    return list(connection.scalars(select(_rows.id).where(is_due)))


def latest(connection: Connection, stage: Stage, limit: int, skip: int = 0) -> list[TournamentSummary]:
    query = select(_rows.summary).where(_rows.status == stage).order_by(_rows.updated_at.desc(), _rows.id)
    return [
        msgspec.json.decode(text, type=TournamentSummary)
        for text in connection.scalars(query.offset(skip).limit(limit))
    ]


def entered_by(connection: Connection, player: PlayerId, limit: int | None) -> list[TournamentSummary]:
    query = select(_rows.summary).join(tournament_entries).where(_entries.player_id == player)
    found = connection.scalars(query.order_by(_rows.updated_at.desc()).limit(limit))
    return [msgspec.json.decode(text, type=TournamentSummary) for text in found]


def directed_by(connection: Connection, player: PlayerId) -> list[TournamentSummary]:
    query = select(_rows.summary).where(_rows.director_id == player).order_by(_rows.updated_at.desc())
    return [msgspec.json.decode(text, type=TournamentSummary) for text in connection.scalars(query)]


def past_entrants(connection: Connection, people: Collection[Person]) -> list[Person]:
    """Those of them who have entered a tournament and are not banned, the most recent first."""
    by_id = {person.id: person for person in people if not person.banned}
    query = select(_entries.player_id).join(tournaments).where(_entries.player_id.in_(by_id))
    latest_first = query.group_by(_entries.player_id).order_by(func.max(_rows.updated_at).desc())
    return [by_id[player] for player in connection.scalars(latest_first)]


def count_unfinished(connection: Connection, director: PlayerId) -> int:
    query = select(func.count()).where(_rows.status.in_(("signing-up", "playing")), _rows.director_id == director)
    return connection.execute(query).scalar_one()


def _index_entries(connection: Connection, tournament_id: str, players: set[PlayerId]) -> None:
    indexed = set(connection.scalars(select(_entries.player_id).filter_by(tournament_id=tournament_id)))
    if gone := indexed - players:
        here = delete(tournament_entries).filter_by(tournament_id=tournament_id)
        connection.execute(here.where(_entries.player_id.in_(gone)))
    if come := players - indexed:
        connection.execute(
            insert(tournament_entries).values(tournament_id=tournament_id), [{"player_id": each} for each in come]
        )


def missing_from(connection: Connection, table_ids: Collection[str]) -> dict[str, set[PlayerId]]:
    """Leaves out the tables that have started. In a write, nobody can sit down at the others until it ends."""
    query = select(tables.c.id, tables.c.summary).where(tables.c.id.in_(table_ids), tables.c.status == "waiting")
    return {
        row.id: {
            seat.reserved_for for seat in msgspec.json.decode(row.summary, type=Summary).seats if seat.reserved_for
        }
        for row in connection.execute(locked_if_writing(connection, query))
    }


def in_play_for(connection: Connection, tournament: Tournament, player: PlayerId) -> set[str]:
    """His tables that have started."""
    entrant = tournament.entrant_of(player)
    pairings = (pairing for pairing in tournament.pairings if entrant and entrant.number in pairing.entrants)
    own = {table for pairing in pairings if (table := pairing.open_table)}
    return own - missing_from(connection, own).keys()
