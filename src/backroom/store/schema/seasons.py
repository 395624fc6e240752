"""The club's seasons. A season's table is worked out from its tournaments, so that it follows any correction."""

from sqlalchemy import BigInteger, Column, ForeignKey, Index, Table, Text

from backroom.store.schema.base import metadata

club_seasons = Table(
    "club_seasons",
    metadata,
    Column("id", Text, primary_key=True),
    Column("plan", Text, nullable=False),
    Column("created_at", BigInteger, nullable=False),
)

club_season_nights = Table(
    "club_season_nights",
    metadata,
    Column("season_id", Text, ForeignKey("club_seasons.id"), primary_key=True),
    Column("tournament_id", Text, ForeignKey("tournaments.id"), primary_key=True),
    Index("club_season_nights_by_tournament", "tournament_id"),
)
