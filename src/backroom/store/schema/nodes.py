"""What the servers of one room share."""

from sqlalchemy import BigInteger, Column, Integer, Table, Text

from backroom.store.schema.base import metadata

# One row. The room's clock is the wall clock less `stopped`, the sum of all outages.
heartbeat = Table(
    "heartbeat",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("beat_at", BigInteger, nullable=False),
    Column("stopped", BigInteger, nullable=False),
)

# Each running server's lease, which it renews with every beat.
nodes = Table(
    "nodes",
    metadata,
    Column("origin", Text, primary_key=True),  # new at each start
    Column("name", Text, nullable=False),  # its machine and address
    Column("joined_at", BigInteger, nullable=False),
    Column("beat_at", BigInteger, nullable=False),
)

# What the latest commits touched, so that other processes can tell what to read again.
bulletins = Table(
    "bulletins",
    metadata,
    Column("number", BigInteger, primary_key=True, autoincrement=False),  # on PostgreSQL, its transaction's id
    Column("origin", Text, nullable=False),
    Column("topics", Text, nullable=False),  # one to a line
)

# Who has a page open. Each server rewrites a row of its own, which lapses if the server dies.
presence = Table(
    "presence",
    metadata,
    Column("server", Text, primary_key=True),
    Column("players", Text, nullable=False),  # a list of ids
    Column("until", BigInteger, nullable=False),
)
