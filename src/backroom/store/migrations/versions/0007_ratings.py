"""Ratings and profiles. Tables that are over already are queued, so that they too reach their players' histories."""

from typing import Any

from alembic import op
from sqlalchemy import BigInteger, Boolean, Column, Double, ForeignKey, Integer, PrimaryKeyConstraint, Text

revision = "0007"
down_revision = "0006"

_TARGETS = {"result_id": (BigInteger, "results.id"), "player_id": (Text, "players.id"), "table_id": (Text, "tables.id")}


def _create(table: str, key: tuple[str, ...], references: tuple[str, ...], **required: Any) -> None:
    op.create_table(
        table,
        *(
            Column(name, _TARGETS[name][0], ForeignKey(_TARGETS[name][1], name=f"fk_{table}_{name}"))
            for name in references
        ),
        *(Column(name, kind, nullable=False, autoincrement=False) for name, kind in required.items()),
        PrimaryKeyConstraint(*key, name=f"pk_{table}"),
    )


def upgrade() -> None:
    _create("results", ("id",), ("table_id",), id=BigInteger, body=Text)
    op.create_index("results_by_table", "results", ["table_id"], unique=True)

    part = ("result_id", "player_id")
    _create("appearances", part, part, game=Text, private=Boolean, at=BigInteger)
    op.create_index("appearances_by_time", "appearances", ["player_id", "private", "at", "result_id"])
    op.create_index("appearances_by_game", "appearances", ["player_id", "private", "game", "at", "result_id"])
    _create("performances", part, part, game=Text, private=Boolean, at=BigInteger, pr=Double, decisions=Integer)
    op.create_index("performances_by_time", "performances", ["player_id", "game", "at"])

    skill = {"rating": Double, "deviation": Double, "experience": Integer, "games": Integer}
    _create("ratings", ("player_id", "game"), ("player_id",), game=Text, **skill, provisional=Boolean)
    op.create_index("ratings_by_rank", "ratings", ["game", "provisional", "rating"])
    change = dict.fromkeys(("rating_before", "rating_after", "deviation_before", "deviation_after"), Double)
    _create("rating_changes", part, part, game=Text, at=BigInteger, **change, experience_before=Integer)
    op.create_index("rating_changes_by_player", "rating_changes", ["player_id", "game", "result_id"])

    against = {"opponent": Text, "game": Text, "private": Boolean}
    _create("records", ("player_id", *against), ("player_id",), **against, won=Integer, lost=Integer, drawn=Integer)
    _create("throws", ("player_id", "high", "low"), ("player_id",), high=Integer, low=Integer, times=Integer)
    _create("untallied_tables", ("table_id",), ("table_id",))
    op.execute("INSERT INTO untallied_tables (table_id) SELECT id FROM tables WHERE status = 'over'")
