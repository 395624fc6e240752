"""Results, the ratings that follow from them, and the tallies that spare a profile from reading any log."""

from sqlalchemy import BigInteger, Boolean, Column, Double, ForeignKey, Index, Integer, Table, Text

from backroom.store.schema.base import metadata

# Every table that was played at, and every match on a real board that a director has entered.
results = Table(
    "results",
    metadata,
    Column("id", BigInteger, primary_key=True, autoincrement=False),  # for each player, in the order of rating
    Column("table_id", Text, ForeignKey("tables.id")),
    Column("body", Text, nullable=False),
    Index("results_by_table", "table_id", unique=True),
)

# Each player's history.
appearances = Table(
    "appearances",
    metadata,
    Column("result_id", BigInteger, ForeignKey("results.id"), primary_key=True),
    Column("player_id", Text, ForeignKey("players.id"), primary_key=True),
    Column("game", Text, nullable=False),
    Column("private", Boolean, nullable=False),
    Column("at", BigInteger, nullable=False),
    Index("appearances_by_time", "player_id", "private", "at", "result_id"),
    Index("appearances_by_game", "player_id", "private", "game", "at", "result_id"),
)

# What the review of a result says of each player.
performances = Table(
    "performances",
    metadata,
    Column("result_id", BigInteger, ForeignKey("results.id"), primary_key=True),
    Column("player_id", Text, ForeignKey("players.id"), primary_key=True),
    Column("game", Text, nullable=False),
    Column("private", Boolean, nullable=False),
    Column("at", BigInteger, nullable=False),
    Column("pr", Double, nullable=False),
    Column("decisions", Integer, nullable=False),
    Index("performances_by_time", "player_id", "game", "at"),
)

ratings = Table(
    "ratings",
    metadata,
    Column("player_id", Text, ForeignKey("players.id"), primary_key=True),
    Column("game", Text, primary_key=True),
    Column("rating", Double, nullable=False),
    Column("deviation", Double, nullable=False),
    Column("experience", Integer, nullable=False),
    Column("games", Integer, nullable=False),
    Column("provisional", Boolean, nullable=False),
    Index("ratings_by_rank", "game", "provisional", "rating"),
)

# A player's skill as a result found it and as it left it, which is enough to rate that result again.
rating_changes = Table(
    "rating_changes",
    metadata,
    Column("result_id", BigInteger, ForeignKey("results.id"), primary_key=True),
    Column("player_id", Text, ForeignKey("players.id"), primary_key=True),
    Column("game", Text, nullable=False),
    Column("at", BigInteger, nullable=False),
    Column("rating_before", Double, nullable=False),
    Column("rating_after", Double, nullable=False),
    Column("deviation_before", Double, nullable=False),
    Column("deviation_after", Double, nullable=False),
    Column("experience_before", Integer, nullable=False),
    Index("rating_changes_by_player", "player_id", "game", "result_id"),
)

# Wins and losses against an opponent, who is a player's id, bot:LEVEL, or empty for all comers.
records = Table(
    "records",
    metadata,
    Column("player_id", Text, ForeignKey("players.id"), primary_key=True),
    Column("opponent", Text, primary_key=True),
    Column("game", Text, primary_key=True),
    Column("private", Boolean, primary_key=True),
    Column("won", Integer, nullable=False),
    Column("lost", Integer, nullable=False),
    Column("drawn", Integer, nullable=False),
)

throws = Table(
    "throws",
    metadata,
    Column("player_id", Text, ForeignKey("players.id"), primary_key=True),
    Column("high", Integer, primary_key=True),
    Column("low", Integer, primary_key=True),
    Column("times", Integer, nullable=False),
)

# Finished tables whose dice have yet to be counted.
untallied_tables = Table(
    "untallied_tables",
    metadata,
    Column("table_id", Text, ForeignKey("tables.id"), primary_key=True),
)
