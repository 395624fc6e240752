"""The club's seasons, and the tournaments that count for each."""

import sqlalchemy as sa
from alembic import op

revision = "0014"
down_revision = "0013"


def upgrade() -> None:
    op.create_table(
        "club_seasons",
        sa.Column("id", sa.Text, nullable=False),
        sa.Column("plan", sa.Text, nullable=False),
        sa.Column("created_at", sa.BigInteger, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_club_seasons"),
    )
    op.create_table(
        "club_season_nights",
        *(
            sa.Column(name, sa.Text, sa.ForeignKey(target, name=f"fk_club_season_nights_{name}"), nullable=False)
            for name, target in (("season_id", "club_seasons.id"), ("tournament_id", "tournaments.id"))
        ),
        sa.PrimaryKeyConstraint("season_id", "tournament_id", name="pk_club_season_nights"),
    )
    op.create_index("club_season_nights_by_tournament", "club_season_nights", ["tournament_id"])
