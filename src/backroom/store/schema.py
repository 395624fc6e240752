"""The database as the newest migration leaves it. Times are Unix milliseconds, and JSON is kept as text."""

from sqlalchemy import BigInteger, Boolean, Column, ForeignKey, Index, Integer, LargeBinary, MetaData, Table, Text

metadata = MetaData(naming_convention={"pk": "pk_%(table_name)s", "fk": "fk_%(table_name)s_%(column_0_name)s"})

players = Table(
    "players",
    metadata,
    Column("id", Text, primary_key=True),
    Column("name", Text, nullable=False),
    Column("created_at", BigInteger, nullable=False),
)

tokens = Table(
    "tokens",
    metadata,
    Column("digest", Text, primary_key=True),
    Column("player_id", Text, ForeignKey("players.id"), nullable=False),
    Column("created_at", BigInteger, nullable=False),
    Index("tokens_by_player", "player_id"),
)

tables = Table(
    "tables",
    metadata,
    Column("id", Text, primary_key=True),
    Column("game", Text, nullable=False),
    Column("options", Text, nullable=False),
    Column("private", Boolean, nullable=False),
    Column("opener_id", Text, ForeignKey("players.id"), nullable=False),
    Column("command", Text),
    Column("created_at", BigInteger, nullable=False),
    # The rest is rewritten with each action.
    Column("seq", Integer, nullable=False),
    Column("status", Text, nullable=False),
    Column("summary", Text, nullable=False),  # what a list shows, so that it need load no log
    Column("clocks", Text, nullable=False),
    Column("wake_at", BigInteger),  # when, on the room's clock, a bot or a time-out is next due
    Column("updated_at", BigInteger, nullable=False),
    Index("tables_by_command", "opener_id", "command", unique=True),
    Index("tables_by_activity", "status", "updated_at"),
    Index("tables_by_wake", "wake_at"),
)

# Who has sat at, opened or been invited to each table.
attendance = Table(
    "attendance",
    metadata,
    Column("table_id", Text, ForeignKey("tables.id"), primary_key=True),
    Column("player_id", Text, ForeignKey("players.id"), primary_key=True),
    Column("current", Boolean, nullable=False),  # he has not left, and the table is not over
    Index("attendance_by_player", "player_id", "current"),
)

events = Table(
    "events",
    metadata,
    Column("table_id", Text, ForeignKey("tables.id"), primary_key=True),
    Column("seq", Integer, primary_key=True),
    Column("type", Text, nullable=False),
    Column("version", Integer, nullable=False),
    Column("body", Text, nullable=False),
    Column("at", BigInteger, nullable=False),
)

commands = Table(
    "commands",
    metadata,
    Column("table_id", Text, ForeignKey("tables.id"), primary_key=True),
    Column("player_id", Text, ForeignKey("players.id"), primary_key=True),
    Column("command", Text, primary_key=True),
)

secrets = Table(
    "secrets",
    metadata,
    Column("table_id", Text, ForeignKey("tables.id"), primary_key=True),
    Column("round", Integer, primary_key=True),
    Column("secret", LargeBinary, nullable=False),
)

# Secrets promised to a player for a table that he has not opened yet.
commitments = Table(
    "commitments",
    metadata,
    Column("commitment", Text, primary_key=True),
    Column("player_id", Text, ForeignKey("players.id"), nullable=False),
    Column("secret", LargeBinary, nullable=False),
    Column("created_at", BigInteger, nullable=False),
    Index("commitments_by_age", "created_at"),
)

# A match that is being reviewed, or has been. A table has one, which grows as its games finish.
reviews = Table(
    "reviews",
    metadata,
    Column("id", Text, primary_key=True),
    Column("table_id", Text, ForeignKey("tables.id")),
    Column("outline", Text, nullable=False),  # the match without its moves
    Column("created_at", BigInteger, nullable=False),
    Index("reviews_by_table", "table_id", unique=True),
)

review_games = Table(
    "review_games",
    metadata,
    Column("review_id", Text, ForeignKey("reviews.id"), primary_key=True),
    Column("place", Integer, primary_key=True),  # in the match, from 0
    Column("done", Boolean, nullable=False),
    Column("length", BigInteger, nullable=False),  # of the match
    Column("body", Text, nullable=False),  # a MatchGame until it is done, and then the GameReview that holds it
    Column("tallies", Text),
    Column("queued_at", BigInteger, nullable=False),
    Index("review_games_by_turn", "done", "place", "queued_at"),
)

# Whose list each review is on.
review_readers = Table(
    "review_readers",
    metadata,
    Column("review_id", Text, ForeignKey("reviews.id"), primary_key=True),
    Column("player_id", Text, ForeignKey("players.id"), primary_key=True),
    Column("played_as", Text, nullable=False),  # a list of the match's players that he was
    Column("added_at", BigInteger, nullable=False),
    Index("review_readers_by_player", "player_id", "added_at"),
)

# Decisions that a player got badly wrong, to be asked again.
blunders = Table(
    "blunders",
    metadata,
    Column("player_id", Text, ForeignKey("players.id"), primary_key=True),
    Column("id", Text, primary_key=True),  # a digest of the decision
    Column("decision", Text, nullable=False),
    Column("review_id", Text, ForeignKey("reviews.id")),  # none for one that the tutor caught
    Column("place", Integer),
    Column("learned", Boolean, nullable=False),
    Column("queued_at", BigInteger, nullable=False),
)

# The reviewed games whose blunders have been put on a player's pile.
gathered_games = Table(
    "gathered_games",
    metadata,
    Column("player_id", Text, ForeignKey("players.id"), primary_key=True),
    Column("review_id", Text, ForeignKey("reviews.id"), primary_key=True),
    Column("place", Integer, primary_key=True),
    Column("played_as", Text, nullable=False),  # as it was then
)

# A cache: any row may be deleted at any time.
snapshots = Table(
    "snapshots",
    metadata,
    Column("table_id", Text, ForeignKey("tables.id"), primary_key=True),
    Column("seq", Integer, nullable=False),
    Column("code", Text, nullable=False),
    Column("body", Text, nullable=False),
)

# One row. The room's clock is the wall clock less `stopped`, the sum of all outages.
heartbeat = Table(
    "heartbeat",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("beat_at", BigInteger, nullable=False),
    Column("stopped", BigInteger, nullable=False),
)
