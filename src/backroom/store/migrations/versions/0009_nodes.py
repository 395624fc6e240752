"""Several servers for one room."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.add_column("tables", sa.Column("keeper", sa.Text))
    op.create_table(
        "nodes",
        sa.Column("origin", sa.Text),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("joined_at", sa.BigInteger, nullable=False),
        sa.Column("beat_at", sa.BigInteger, nullable=False),
        sa.PrimaryKeyConstraint("origin", name="pk_nodes"),
    )
    op.create_table(
        "bulletins",
        sa.Column("number", sa.BigInteger, autoincrement=False),
        sa.Column("origin", sa.Text, nullable=False),
        sa.Column("topics", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("number", name="pk_bulletins"),
    )
