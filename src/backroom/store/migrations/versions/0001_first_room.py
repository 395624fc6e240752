"""Players, tables and their logs."""

from alembic import op
from sqlalchemy import BigInteger, Boolean, Column, ForeignKey, Integer, LargeBinary, PrimaryKeyConstraint, Text

revision = "0001"
down_revision = None


def upgrade() -> None:
    _create_players()
    _create_tables()
    _create_logs()
    _create_secrets()
    op.create_table(
        "heartbeat",
        Column("id", Integer, autoincrement=False),
        Column("beat_at", BigInteger, nullable=False),
        Column("stopped", BigInteger, nullable=False),
        PrimaryKeyConstraint("id", name="pk_heartbeat"),
    )
    op.execute("INSERT INTO heartbeat (id, beat_at, stopped) VALUES (1, 0, 0)")


def _player_id(owner: str, name: str = "player_id") -> Column[str]:
    return Column(name, Text, ForeignKey("players.id", name=f"fk_{owner}_{name}"), nullable=False)


def _table_id(owner: str) -> Column[str]:
    return Column("table_id", Text, ForeignKey("tables.id", name=f"fk_{owner}_table_id"), nullable=False)


def _create_players() -> None:
    op.create_table(
        "players",
        Column("id", Text),
        Column("name", Text, nullable=False),
        Column("created_at", BigInteger, nullable=False),
        PrimaryKeyConstraint("id", name="pk_players"),
    )
    op.create_table(
        "tokens",
        Column("digest", Text),
        _player_id("tokens"),
        Column("created_at", BigInteger, nullable=False),
        PrimaryKeyConstraint("digest", name="pk_tokens"),
    )
    op.create_index("tokens_by_player", "tokens", ["player_id"])


def _create_tables() -> None:
    op.create_table(
        "tables",
        Column("id", Text),
        Column("game", Text, nullable=False),
        Column("options", Text, nullable=False),
        Column("private", Boolean, nullable=False),
        _player_id("tables", "opener_id"),
        Column("command", Text),
        Column("created_at", BigInteger, nullable=False),
        Column("seq", Integer, nullable=False),
        Column("status", Text, nullable=False),
        Column("summary", Text, nullable=False),
        Column("clocks", Text, nullable=False),
        Column("wake_at", BigInteger),
        Column("updated_at", BigInteger, nullable=False),
        PrimaryKeyConstraint("id", name="pk_tables"),
    )
    op.create_index("tables_by_command", "tables", ["opener_id", "command"], unique=True)
    op.create_index("tables_by_activity", "tables", ["status", "updated_at"])
    op.create_index("tables_by_wake", "tables", ["wake_at"])
    op.create_table(
        "attendance",
        _table_id("attendance"),
        _player_id("attendance"),
        Column("current", Boolean, nullable=False),
        PrimaryKeyConstraint("table_id", "player_id", name="pk_attendance"),
    )
    op.create_index("attendance_by_player", "attendance", ["player_id", "current"])


def _create_logs() -> None:
    op.create_table(
        "events",
        _table_id("events"),
        Column("seq", Integer),
        Column("type", Text, nullable=False),
        Column("version", Integer, nullable=False),
        Column("body", Text, nullable=False),
        Column("at", BigInteger, nullable=False),
        PrimaryKeyConstraint("table_id", "seq", name="pk_events"),
    )
    op.create_table(
        "commands",
        _table_id("commands"),
        _player_id("commands"),
        Column("command", Text),
        PrimaryKeyConstraint("table_id", "player_id", "command", name="pk_commands"),
    )
    op.create_table(
        "snapshots",
        _table_id("snapshots"),
        Column("seq", Integer, nullable=False),
        Column("code", Text, nullable=False),
        Column("body", Text, nullable=False),
        PrimaryKeyConstraint("table_id", name="pk_snapshots"),
    )


def _create_secrets() -> None:
    op.create_table(
        "secrets",
        _table_id("secrets"),
        Column("round", Integer),
        Column("secret", LargeBinary, nullable=False),
        PrimaryKeyConstraint("table_id", "round", name="pk_secrets"),
    )
    op.create_table(
        "commitments",
        Column("commitment", Text),
        _player_id("commitments"),
        Column("secret", LargeBinary, nullable=False),
        Column("created_at", BigInteger, nullable=False),
        PrimaryKeyConstraint("commitment", name="pk_commitments"),
    )
    op.create_index("commitments_by_age", "commitments", ["created_at"])
