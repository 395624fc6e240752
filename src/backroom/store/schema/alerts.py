"""Web Push: the room's key, the browsers that want alerts, and what each has been told."""

from sqlalchemy import BigInteger, Column, ForeignKey, Index, Integer, Table, Text

from backroom.store.schema.base import metadata

# One row, made when it is first needed. A browser's subscription is good only with the key that it was made for.
alert_keys = Table(
    "alert_keys",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("private_pem", Text, nullable=False),
    Column("public_pem", Text, nullable=False),
    Column("server_key", Text, nullable=False),  # the public key as a browser takes it
)

# One for each sign-in that wants alerts. It goes with its token, in whatever way that ends.
alert_subscriptions = Table(
    "alert_subscriptions",
    metadata,
    Column("sign_in", Text, ForeignKey("tokens.digest", ondelete="CASCADE"), primary_key=True),
    Column("player_id", Text, ForeignKey("players.id"), nullable=False),
    Column("endpoint", Text, nullable=False),
    Column("p256dh", Text, nullable=False),
    Column("auth", Text, nullable=False),
    Column("kinds", Text, nullable=False),  # a list
    Column("site", Text, nullable=False),  # the room's host name, as that browser knows it
    Column("created_at", BigInteger, nullable=False),
    Column("failures", Integer, nullable=False),  # in a row
    # These two are on the room's clock.
    Column("away_at", BigInteger, nullable=False),  # from when its player counts as away, unless he is seen again
    Column("retry_at", BigInteger, nullable=False),  # before which its push service is left alone
    Index("alert_subscriptions_by_player", "player_id"),
    Index("alert_subscriptions_by_endpoint", "endpoint", unique=True),
)

# How far each subscription has followed each table.
alert_marks = Table(
    "alert_marks",
    metadata,
    Column("sign_in", Text, ForeignKey("alert_subscriptions.sign_in", ondelete="CASCADE"), primary_key=True),
    Column("table_id", Text, ForeignKey("tables.id"), primary_key=True),
    Column("seq", Integer),  # at which the table was last looked at; none if it must be looked at again
    Column("wake_at", BigInteger),  # when, on the room's clock, the player's time runs low
    Column("told", Text, nullable=False),  # the subjects of the alerts that have gone out and still hold, one to a line
)
