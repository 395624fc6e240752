"""Saves, finds and lists seasons."""

import msgspec
from sqlalchemy import Connection, delete, func, insert, select, update

from backroom.features.seasons.points import ClubSeasonPlan
from backroom.features.seasons.views import ClubSeasonListing
from backroom.runtime.clock import wall_time
from backroom.runtime.encoding import to_text
from backroom.runtime.errors import NotFound
from backroom.runtime.ids import could_be_id, new_id
from backroom.store.schema.seasons import club_season_nights, club_seasons
from backroom.store.schema.tournaments import tournaments

_DECODER = msgspec.json.Decoder(ClubSeasonPlan)
_seasons, _nights = club_seasons.c, club_season_nights.c


def find(connection: Connection, season_id: str) -> ClubSeasonPlan:
    plan = connection.scalar(select(_seasons.plan).where(_seasons.id == season_id)) if could_be_id(season_id) else None
    if plan is None:
        raise NotFound("There is no such season.")
    return _DECODER.decode(plan)


def listed(connection: Connection, tournament_id: str | None = None) -> list[ClubSeasonListing]:
    """The latest first. With a tournament, only those that it counts for."""
    nights = select(func.count()).where(_nights.season_id == _seasons.id).scalar_subquery()
    query = select(_seasons.id, _seasons.plan, nights).order_by(_seasons.created_at.desc(), _seasons.id)
    if tournament_id:
        query = query.where(_seasons.id.in_(select(_nights.season_id).filter_by(tournament_id=tournament_id)))
    rows = connection.execute(query)
    return [ClubSeasonListing(season_id, _DECODER.decode(plan).title, count) for season_id, plan, count in rows]


def add(connection: Connection, plan: ClubSeasonPlan) -> str:
    season_id = new_id()
    connection.execute(insert(club_seasons), {"id": season_id, "plan": to_text(plan), "created_at": wall_time()})
    return season_id


def rewrite(connection: Connection, season_id: str, plan: ClubSeasonPlan) -> None:
    connection.execute(update(club_seasons).filter_by(id=season_id), {"plan": to_text(plan)})


def remove(connection: Connection, season_id: str) -> None:
    connection.execute(delete(club_season_nights).filter_by(season_id=season_id))
    connection.execute(delete(club_seasons).filter_by(id=season_id))


def nights_of(connection: Connection, season_id: str) -> dict[str, int]:
    """When each of its tournaments last changed."""
    query = select(tournaments.c.id, tournaments.c.updated_at).join(club_season_nights)
    return {row.id: row.updated_at for row in connection.execute(query.where(_nights.season_id == season_id))}


def add_night(connection: Connection, season_id: str, tournament_id: str) -> None:
    connection.execute(insert(club_season_nights), {"season_id": season_id, "tournament_id": tournament_id})


def remove_night(connection: Connection, season_id: str, tournament_id: str) -> None:
    connection.execute(delete(club_season_nights).filter_by(season_id=season_id, tournament_id=tournament_id))
