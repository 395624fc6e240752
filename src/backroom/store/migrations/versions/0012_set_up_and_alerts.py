"""The links that set up a new club, and what Web Push needs."""

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"


def upgrade() -> None:
    op.create_table(
        "set_up_links",
        sa.Column("digest", sa.Text, primary_key=True),
        sa.Column("expires_at", sa.BigInteger, nullable=False),
    )
    op.create_table(
        "alert_keys",
        sa.Column("id", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("private_pem", sa.Text, nullable=False),
        sa.Column("public_pem", sa.Text, nullable=False),
        sa.Column("server_key", sa.Text, nullable=False),
    )
    op.create_table(
        "alert_subscriptions",
        sa.Column("sign_in", sa.Text, sa.ForeignKey("tokens.digest", ondelete="CASCADE"), primary_key=True),
        sa.Column("player_id", sa.Text, sa.ForeignKey("players.id"), nullable=False),
        sa.Column("endpoint", sa.Text, nullable=False),
        sa.Column("p256dh", sa.Text, nullable=False),
        sa.Column("auth", sa.Text, nullable=False),
        sa.Column("kinds", sa.Text, nullable=False),
        sa.Column("site", sa.Text, nullable=False),
        sa.Column("created_at", sa.BigInteger, nullable=False),
        sa.Column("failures", sa.Integer, nullable=False),
        sa.Column("away_at", sa.BigInteger, nullable=False),
        sa.Column("retry_at", sa.BigInteger, nullable=False),
    )
    op.create_index("alert_subscriptions_by_player", "alert_subscriptions", ["player_id"])
    op.create_index("alert_subscriptions_by_endpoint", "alert_subscriptions", ["endpoint"], unique=True)
    op.create_table(
        "alert_marks",
        sa.Column(
            "sign_in", sa.Text, sa.ForeignKey("alert_subscriptions.sign_in", ondelete="CASCADE"), primary_key=True
        ),
        sa.Column("table_id", sa.Text, sa.ForeignKey("tables.id"), primary_key=True),
        sa.Column("seq", sa.Integer),
        sa.Column("wake_at", sa.BigInteger),
        sa.Column("told", sa.Text, nullable=False),
    )
