"""Seasons: indexes of reviews, notes, own names, turns in the queue, and cards in place of the pile of blunders.

The room makes the indexes and fingerprints of earlier reviews by itself, once it is running.
"""

import time

import sqlalchemy as sa
from alembic import op

revision = "0015"
down_revision = "0014"

_DAY_MS = 86_400_000


def upgrade() -> None:
    _extend_reviews()
    _add_indexes_and_notes()
    _add_decks()
    _make_cards_of_blunders()


def _player() -> sa.Column[str]:
    return sa.Column("player_id", sa.Text, sa.ForeignKey("players.id"), primary_key=True)


def _review() -> sa.Column[str]:
    return sa.Column("review_id", sa.Text, sa.ForeignKey("reviews.id"), primary_key=True)


def _count(name: str) -> sa.Column[int]:
    return sa.Column(name, sa.Integer, nullable=False, server_default="0")


def _extend_reviews() -> None:
    op.add_column("reviews", sa.Column("fingerprint", sa.Text))
    op.add_column("reviews", sa.Column("maxims", sa.Text, nullable=False, server_default="[]"))
    for name in ("unjudged", "layout"):
        op.add_column("reviews", _count(name))
    op.execute("UPDATE reviews SET unjudged = (SELECT count(*) FROM review_games WHERE review_id = id AND NOT done)")
    op.create_index("reviews_by_fingerprint", "reviews", ["fingerprint"])
    op.create_index("reviews_by_layout", "reviews", ["layout"])

    op.add_column("review_games", sa.Column("asker", sa.Text, nullable=False, server_default=""))
    for name in ("priority", "version"):
        op.add_column("review_games", _count(name))
    for name in ("review_games_by_turn", "review_games_by_second_looks"):
        op.drop_index(name, "review_games")
    turn, is_marked = ["asker", "priority", "queued_at", "place"], sa.text("second_looks > 0")
    op.create_index("review_games_by_turn", "review_games", ["done", *turn])
    op.create_index("review_games_marked", "review_games", turn, sqlite_where=is_marked, postgresql_where=is_marked)

    for name in ("is_sure", "may_deepen"):
        op.add_column("review_readers", sa.Column(name, sa.Boolean, nullable=False, server_default=sa.false()))
    op.execute(
        "UPDATE review_readers SET"
        " is_sure = played_as != '[]' OR review_id IN (SELECT id FROM reviews WHERE table_id IS NOT NULL),"
        " may_deepen = review_id IN (SELECT id FROM reviews WHERE table_id IS NULL) OR EXISTS ("
        "  SELECT 1 FROM reviews JOIN attendance USING (table_id)"
        "  WHERE reviews.id = review_id AND attendance.player_id = review_readers.player_id)"
    )


def _add_indexes_and_notes() -> None:
    op.create_table(
        "review_indexes",
        _review(),
        *(sa.Column(name, sa.Integer, primary_key=True) for name in ("player", "place")),
        *(sa.Column(name, sa.Double, nullable=False) for name in ("luck", "net_luck")),
        *(sa.Column(name, sa.LargeBinary, nullable=False) for name in ("rows", "shapes")),
    )
    op.create_table(
        "review_notes",
        _player(),
        _review(),
        *(sa.Column(name, sa.Integer, primary_key=True) for name in ("place", "action")),
        *(sa.Column(name, sa.Text, nullable=False) for name in ("tags", "text")),
    )
    op.create_index("review_notes_by_review", "review_notes", ["review_id"])
    op.create_table("own_names", _player(), sa.Column("name", sa.Text, primary_key=True))
    op.create_table(
        "listed_tables", sa.Column("table_id", sa.Text, sa.ForeignKey("tables.id"), primary_key=True), _player()
    )


def _add_decks() -> None:
    op.create_table(
        "cards",
        _player(),
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("decision", sa.Text, nullable=False),
        sa.Column("review_id", sa.Text),
        *(sa.Column(name, sa.Integer) for name in ("place", "action")),
        sa.Column("memory", sa.Text),
        sa.Column("due", sa.BigInteger, nullable=False),
        sa.Column("is_lapsed", sa.Boolean, nullable=False),
    )
    op.create_table(
        "decks",
        _player(),
        sa.Column("id", sa.Text, primary_key=True),
        *(sa.Column(name, sa.Text, nullable=False) for name in ("name", "search")),
        sa.Column("created_at", sa.BigInteger, nullable=False),
    )
    op.create_table(
        "deck_cards", _player(), *(sa.Column(name, sa.Text, primary_key=True) for name in ("deck_id", "card_id"))
    )
    op.create_index("deck_cards_by_card", "deck_cards", ["player_id", "card_id"])


def _make_cards_of_blunders() -> None:
    """Those that wait keep their order. Those that were put right come back once, spread over the next month."""
    statement = sa.text(
        "INSERT INTO cards (player_id, id, decision, review_id, place, due, is_lapsed)"
        " SELECT player_id, id, decision, review_id, place,"
        " CASE WHEN learned THEN :now + (1 + queued_at % 30) * :day ELSE queued_at END, FALSE FROM blunders"
    )
    moments = {"now": time.time_ns() // 1_000_000, "day": _DAY_MS}
    op.execute(statement.bindparams(*(sa.bindparam(*each, type_=sa.BigInteger) for each in moments.items())))
    op.execute("INSERT INTO deck_cards SELECT player_id, 'blunders', id FROM blunders")
    for name in ("blunders", "gathered_games"):
        op.drop_table(name)
