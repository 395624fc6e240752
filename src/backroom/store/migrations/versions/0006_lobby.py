"""The lobby and chat."""

from alembic import op
from sqlalchemy import BigInteger, Boolean, Column, ForeignKey, Integer, PrimaryKeyConstraint, Text

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.create_table(
        "presence",
        Column("server", Text),
        Column("players", Text, nullable=False),
        Column("until", BigInteger, nullable=False),
        PrimaryKeyConstraint("server", name="pk_presence"),
    )
    op.create_table(
        "chat_lines",
        Column("table_id", Text, ForeignKey("tables.id", name="fk_chat_lines_table_id")),
        Column("seq", Integer),
        Column("player_id", Text, ForeignKey("players.id", name="fk_chat_lines_player_id"), nullable=False),
        Column("text", Text, nullable=False),
        Column("gallery", Boolean, nullable=False),
        Column("at", BigInteger, nullable=False),
        PrimaryKeyConstraint("table_id", "seq", name="pk_chat_lines"),
    )
    op.create_index("chat_lines_by_player", "chat_lines", ["player_id"])
    op.create_table(
        "mutes",
        Column("player_id", Text, ForeignKey("players.id", name="fk_mutes_player_id")),
        Column("muted_id", Text, ForeignKey("players.id", name="fk_mutes_muted_id")),
        PrimaryKeyConstraint("player_id", "muted_id", name="pk_mutes"),
    )
    op.create_index("mutes_by_muted", "mutes", ["muted_id"])
    op.create_table(
        "reports",
        Column("id", Text),
        Column("table_id", Text, ForeignKey("tables.id", name="fk_reports_table_id"), nullable=False),
        Column("reporter_id", Text, ForeignKey("players.id", name="fk_reports_reporter_id"), nullable=False),
        Column("reported_id", Text, ForeignKey("players.id", name="fk_reports_reported_id"), nullable=False),
        Column("reason", Text, nullable=False),
        Column("excerpt", Text, nullable=False),
        Column("created_at", BigInteger, nullable=False),
        Column("settled", Boolean, nullable=False),
        PrimaryKeyConstraint("id", name="pk_reports"),
    )
    op.create_index("reports_by_turn", "reports", ["settled", "created_at"])
