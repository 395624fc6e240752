"""Decks of a player's own decisions, and when each card comes back."""

from sqlalchemy import BigInteger, Boolean, Column, ForeignKey, Index, Integer, Table, Text

from backroom.store.schema.base import metadata

cards = Table(
    "cards",
    metadata,
    Column("player_id", Text, ForeignKey("players.id"), primary_key=True),
    Column("id", Text, primary_key=True),  # a digest of the decision
    Column("decision", Text, nullable=False),
    # Where it was made, unless the tutor caught it. A card outlives its review.
    Column("review_id", Text),
    Column("place", Integer),
    Column("action", Integer),
    Column("memory", Text),  # the state that FSRS keeps, from its first answer on
    Column("due", BigInteger, nullable=False),
    Column("is_lapsed", Boolean, nullable=False),  # its last answer was wrong
)

# The deck `blunders` is everybody's, and has no row.
decks = Table(
    "decks",
    metadata,
    Column("player_id", Text, ForeignKey("players.id"), primary_key=True),
    Column("id", Text, primary_key=True),
    Column("name", Text, nullable=False),
    Column("search", Text, nullable=False),
    Column("created_at", BigInteger, nullable=False),
)

deck_cards = Table(
    "deck_cards",
    metadata,
    Column("player_id", Text, ForeignKey("players.id"), primary_key=True),
    Column("deck_id", Text, primary_key=True),
    Column("card_id", Text, primary_key=True),
    Index("deck_cards_by_card", "player_id", "card_id"),
)
