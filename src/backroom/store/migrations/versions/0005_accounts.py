"""Accounts and the operator."""

from alembic import op
from sqlalchemy import BigInteger, Boolean, Column, ForeignKey, Integer, PrimaryKeyConstraint, Text, false, text

from backroom.store.name_keys import name_key

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    _widen_players()
    op.add_column("tokens", Column("purpose", Text, nullable=False, server_default="sign-in"))
    op.add_column("tokens", Column("label", Text, nullable=False, server_default=""))
    op.add_column("tokens", Column("used_at", BigInteger))
    op.create_table(
        "passwords",
        Column("player_id", Text, ForeignKey("players.id", name="fk_passwords_player_id")),
        Column("hash", Text, nullable=False),
        PrimaryKeyConstraint("player_id", name="pk_passwords"),
    )
    op.create_table(
        "premises",
        Column("id", Integer, autoincrement=False),
        Column("name", Text, nullable=False),
        Column("door", Text, nullable=False),
        PrimaryKeyConstraint("id", name="pk_premises"),
    )
    op.execute("INSERT INTO premises (id, name, door) VALUES (1, 'Backroom', 'open')")
    op.create_table(
        "invitations",
        Column("digest", Text),
        Column("note", Text, nullable=False),
        Column("uses_left", Integer, nullable=False),
        Column("expires_at", BigInteger, nullable=False),
        PrimaryKeyConstraint("digest", name="pk_invitations"),
    )
    op.create_table(
        "audit_log",
        Column("id", Text),
        Column("at", BigInteger, nullable=False),
        Column("actor_id", Text, ForeignKey("players.id", name="fk_audit_log_actor_id")),
        Column("deed", Text, nullable=False),
        Column("subject_id", Text, ForeignKey("players.id", name="fk_audit_log_subject_id")),
        Column("detail", Text, nullable=False),
        PrimaryKeyConstraint("id", name="pk_audit_log"),
    )


def _widen_players() -> None:
    op.add_column("players", Column("kind", Text, nullable=False, server_default="guest"))
    op.add_column("players", Column("name_key", Text, nullable=False, server_default=""))
    for flag in ("operator", "banned", "program", "invited"):
        op.add_column("players", Column(flag, Boolean, nullable=False, server_default=false()))
    connection = op.get_bind()
    guests = connection.execute(text("SELECT id, name FROM players"))
    if keys := [{"id": guest.id, "key": name_key(guest.name)} for guest in guests]:
        connection.execute(text("UPDATE players SET name_key = :key WHERE id = :id"), keys)
    held = text("kind IN ('member', 'entrant')")
    op.create_index("players_by_name", "players", ["name_key"])
    op.create_index(
        "players_by_held_name", "players", ["name_key"], unique=True, sqlite_where=held, postgresql_where=held
    )
