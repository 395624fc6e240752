"""Each player's pile of blunders."""

from alembic import op
from sqlalchemy import BigInteger, Boolean, Column, ForeignKey, Integer, PrimaryKeyConstraint, Text

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table(
        "blunders",
        Column("player_id", Text, ForeignKey("players.id", name="fk_blunders_player_id")),
        Column("id", Text),
        Column("decision", Text, nullable=False),
        Column("review_id", Text, ForeignKey("reviews.id", name="fk_blunders_review_id")),
        Column("place", Integer),
        Column("learned", Boolean, nullable=False),
        Column("queued_at", BigInteger, nullable=False),
        PrimaryKeyConstraint("player_id", "id", name="pk_blunders"),
    )
    op.create_table(
        "gathered_games",
        Column("player_id", Text, ForeignKey("players.id", name="fk_gathered_games_player_id")),
        Column("review_id", Text, ForeignKey("reviews.id", name="fk_gathered_games_review_id")),
        Column("place", Integer),
        Column("played_as", Text, nullable=False),
        PrimaryKeyConstraint("player_id", "review_id", "place", name="pk_gathered_games"),
    )
