"""The chip ledger, in whole hundredths."""

from sqlalchemy import BigInteger, CheckConstraint, Column, ForeignKey, Integer, Table, Text

from backroom.store.schema.base import metadata

accounts = Table(
    "accounts",
    metadata,
    Column("id", Text, primary_key=True),  # player:ID, table:ID, or house, rake or mint with or without :NUMBER
    Column("balance", BigInteger, nullable=False),
    Column("entries", BigInteger, nullable=False),
    CheckConstraint(
        "balance >= 0 OR substr(id, 1, 5) = 'house' OR substr(id, 1, 4) = 'mint'", name="ck_accounts_balance"
    ),
)

# Each transfer is two entries, which sum to nothing.
entries = Table(
    "entries",
    metadata,
    Column("account_id", Text, ForeignKey("accounts.id"), primary_key=True),
    Column("number", BigInteger, primary_key=True, autoincrement=False),  # from 1 in each account
    Column("amount", BigInteger, nullable=False),
    Column("balance", BigInteger, nullable=False),  # afterwards
    Column("counterpart", Text, nullable=False),
    Column("reason", Text, nullable=False),
    Column("at", BigInteger, nullable=False),
)

# One row, once the operator has changed the rake.
rake_schedule = Table(
    "rake_schedule",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("body", Text, nullable=False),
)
