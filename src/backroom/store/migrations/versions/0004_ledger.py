"""The chip ledger."""

from alembic import op
from sqlalchemy import BigInteger, CheckConstraint, Column, ForeignKey, Integer, PrimaryKeyConstraint, Text

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.create_table(
        "accounts",
        Column("id", Text),
        Column("balance", BigInteger, nullable=False),
        Column("entries", BigInteger, nullable=False),
        CheckConstraint("balance >= 0 OR id IN ('house', 'mint')", name="ck_accounts_balance"),
        PrimaryKeyConstraint("id", name="pk_accounts"),
    )
    op.create_table(
        "entries",
        Column("account_id", Text, ForeignKey("accounts.id", name="fk_entries_account_id")),
        Column("number", BigInteger, autoincrement=False),
        Column("amount", BigInteger, nullable=False),
        Column("balance", BigInteger, nullable=False),
        Column("counterpart", Text, nullable=False),
        Column("reason", Text, nullable=False),
        Column("at", BigInteger, nullable=False),
        PrimaryKeyConstraint("account_id", "number", name="pk_entries"),
    )
    op.create_table(
        "rake_schedule",
        Column("id", Integer, autoincrement=False),
        Column("body", Text, nullable=False),
        PrimaryKeyConstraint("id", name="pk_rake_schedule"),
    )
