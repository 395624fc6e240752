"""Reviews of matches, whose lists they are on, and what each player has written on them."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    Table,
    Text,
    false,
    text,
)

from backroom.store.schema.base import metadata

# A match that is being reviewed, or has been. A table has one, which grows as its games finish.
reviews = Table(
    "reviews",
    metadata,
    Column("id", Text, primary_key=True),
    Column("table_id", Text, ForeignKey("tables.id")),
    Column("outline", Text, nullable=False),  # the match without its moves
    Column("created_at", BigInteger, nullable=False),
    Column("fingerprint", Text),  # the same for the same match in any format
    Column("maxims", Text, nullable=False, server_default="[]"),  # that the coach has said in it, and will not again
    Column("unjudged", Integer, nullable=False, server_default="0"),  # of its games
    Column("layout", Integer, nullable=False, server_default="0"),  # of its indexes
    Index("reviews_by_table", "table_id", unique=True),
    Index("reviews_by_fingerprint", "fingerprint"),
    Index("reviews_by_layout", "layout"),
)

_TURN, _IS_MARKED = ("asker", "priority", "queued_at", "place"), text("second_looks > 0")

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
    Column("second_looks", Integer, nullable=False, server_default="0"),  # marked decisions yet to be judged again
    Column("asker", Text, nullable=False, server_default=""),  # the player whose turn its work takes
    Column("priority", Integer, nullable=False, server_default="0"),  # among his; the lowest comes first
    Column("version", Integer, nullable=False, server_default="0"),
    Index("review_games_by_turn", "done", *_TURN),
    Index("review_games_marked", *_TURN, sqlite_where=_IS_MARKED, postgresql_where=_IS_MARKED),
)

# Whose list each review is on.
review_readers = Table(
    "review_readers",
    metadata,
    Column("review_id", Text, ForeignKey("reviews.id"), primary_key=True),
    Column("player_id", Text, ForeignKey("players.id"), primary_key=True),
    Column("played_as", Text, nullable=False),  # a list of the match's players that he was
    Column("added_at", BigInteger, nullable=False),
    Column("is_sure", Boolean, nullable=False, server_default=false()),  # if not, `played_as` follows his names
    Column("may_deepen", Boolean, nullable=False, server_default=false()),
    Index("review_readers_by_player", "player_id", "added_at"),
)

# A copy of what a season needs from each reviewed game, for each of its players. The room can make it again.
review_indexes = Table(
    "review_indexes",
    metadata,
    Column("review_id", Text, ForeignKey("reviews.id"), primary_key=True),
    Column("player", Integer, primary_key=True),  # among the match's
    Column("place", Integer, primary_key=True),
    Column("luck", Double, nullable=False),
    Column("net_luck", Double, nullable=False),
    Column("rows", LargeBinary, nullable=False),
    Column("shapes", LargeBinary, nullable=False),
)

review_notes = Table(
    "review_notes",
    metadata,
    Column("player_id", Text, ForeignKey("players.id"), primary_key=True),
    Column("review_id", Text, ForeignKey("reviews.id"), primary_key=True),
    Column("place", Integer, primary_key=True),  # these two are -1 for a note on the whole match
    Column("action", Integer, primary_key=True),
    Column("tags", Text, nullable=False),
    Column("text", Text, nullable=False),
    Index("review_notes_by_review", "review_id"),
)

# What each player is called in his match files.
own_names = Table(
    "own_names",
    metadata,
    Column("player_id", Text, ForeignKey("players.id"), primary_key=True),
    Column("name", Text, primary_key=True),
)

# The tables that have been put on a player's list or taken off it, and so are not put there again unasked.
listed_tables = Table(
    "listed_tables",
    metadata,
    Column("table_id", Text, ForeignKey("tables.id"), primary_key=True),
    Column("player_id", Text, ForeignKey("players.id"), primary_key=True),
)
