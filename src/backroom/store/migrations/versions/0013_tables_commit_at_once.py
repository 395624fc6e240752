"""So that tables can commit at once: a sequence numbers results, and the house and the mint have several accounts."""

import sqlalchemy as sa
from alembic import op

revision = "0013"
down_revision = "0012"

_IN_CREDIT = "balance >= 0 OR substr(id, 1, 5) = 'house' OR substr(id, 1, 4) = 'mint'"


def upgrade() -> None:
    if op.get_bind().dialect.name == "sqlite":
        _make_accounts_again()
        return
    op.drop_constraint("ck_accounts_balance", "accounts")
    op.create_check_constraint("ck_accounts_balance", "accounts", _IN_CREDIT)
    op.execute("CREATE SEQUENCE results_id_seq OWNED BY results.id")
    op.execute("ALTER TABLE results ALTER id SET DEFAULT nextval('results_id_seq')")
    op.execute("SELECT setval('results_id_seq', max(id)) FROM results")


def _make_accounts_again() -> None:
    """SQLite cannot change a constraint. The entries refer to nothing until their accounts are put back."""
    op.execute("PRAGMA defer_foreign_keys = ON")
    op.execute("CREATE TABLE old_accounts AS SELECT id, balance, entries FROM accounts")
    op.drop_table("accounts")
    op.create_table(
        "accounts",
        sa.Column("id", sa.Text, nullable=False),
        sa.Column("balance", sa.BigInteger, nullable=False),
        sa.Column("entries", sa.BigInteger, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_accounts"),
        sa.CheckConstraint(_IN_CREDIT, name="ck_accounts_balance"),
    )
    op.execute("INSERT INTO accounts SELECT id, balance, entries FROM old_accounts")
    op.drop_table("old_accounts")
