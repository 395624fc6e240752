"""Tournaments."""

from alembic import op
from sqlalchemy import BigInteger, Column, ForeignKey, PrimaryKeyConstraint, Text

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.create_table(
        "tournaments",
        Column("id", Text),
        Column("title", Text, nullable=False),
        Column("director_id", Text, ForeignKey("players.id", name="fk_tournaments_director_id"), nullable=False),
        Column("status", Text, nullable=False),
        Column("summary", Text, nullable=False),
        Column("body", Text, nullable=False),
        Column("starts_at", BigInteger),
        Column("wake_at", BigInteger),
        Column("updated_at", BigInteger, nullable=False),
        PrimaryKeyConstraint("id", name="pk_tournaments"),
    )
    op.create_index("tournaments_by_activity", "tournaments", ["status", "updated_at"])
    op.create_index("tournaments_by_start", "tournaments", ["starts_at"])
    op.create_index("tournaments_by_wake", "tournaments", ["wake_at"])
    op.create_table(
        "tournament_entries",
        Column("tournament_id", Text, ForeignKey("tournaments.id", name="fk_tournament_entries_tournament_id")),
        Column("player_id", Text, ForeignKey("players.id", name="fk_tournament_entries_player_id")),
        PrimaryKeyConstraint("tournament_id", "player_id", name="pk_tournament_entries"),
    )
    op.create_index("tournament_entries_by_player", "tournament_entries", ["player_id"])
