"""Reviews of matches."""

from alembic import op
from sqlalchemy import BigInteger, Boolean, Column, ForeignKey, Integer, PrimaryKeyConstraint, Text

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "reviews",
        Column("id", Text),
        Column("table_id", Text, ForeignKey("tables.id", name="fk_reviews_table_id")),
        Column("outline", Text, nullable=False),
        Column("created_at", BigInteger, nullable=False),
        PrimaryKeyConstraint("id", name="pk_reviews"),
    )
    op.create_index("reviews_by_table", "reviews", ["table_id"], unique=True)
    op.create_table(
        "review_games",
        Column("review_id", Text, ForeignKey("reviews.id", name="fk_review_games_review_id")),
        Column("place", Integer),
        Column("done", Boolean, nullable=False),
        Column("length", BigInteger, nullable=False),
        Column("body", Text, nullable=False),
        Column("tallies", Text),
        Column("queued_at", BigInteger, nullable=False),
        PrimaryKeyConstraint("review_id", "place", name="pk_review_games"),
    )
    op.create_index("review_games_by_turn", "review_games", ["done", "place", "queued_at"])
    op.create_table(
        "review_readers",
        Column("review_id", Text, ForeignKey("reviews.id", name="fk_review_readers_review_id")),
        Column("player_id", Text, ForeignKey("players.id", name="fk_review_readers_player_id")),
        Column("played_as", Text, nullable=False),
        Column("added_at", BigInteger, nullable=False),
        PrimaryKeyConstraint("review_id", "player_id", name="pk_review_readers"),
    )
    op.create_index("review_readers_by_player", "review_readers", ["player_id", "added_at"])
