"""The links that set up a club which has no operator."""

from sqlalchemy import BigInteger, Column, Table, Text

from backroom.store.schema.base import metadata

set_up_links = Table(
    "set_up_links",
    metadata,
    Column("digest", Text, primary_key=True),
    Column("expires_at", BigInteger, nullable=False),
)
