"""The room's key, subscriptions, and the marks that say what each has been told. Times are on the room's clock."""

from collections.abc import Collection
from typing import Any, get_args

import msgspec
from msgspec.structs import asdict
from sqlalchemy import Connection, Row, delete, exists, insert, or_, select, true, update

from backroom.core.records import Record
from backroom.features.alerts.views import AlertKind, SubscriptionView
from backroom.features.alerts.web_push import Recipient, RoomKeys
from backroom.runtime.clock import wall_time
from backroom.runtime.encoding import to_text
from backroom.runtime.errors import Anonymous
from backroom.runtime.model.events import PlayerId
from backroom.store.schema.alerts import alert_keys
from backroom.store.schema.alerts import alert_marks as marks
from backroom.store.schema.alerts import alert_subscriptions as subscriptions
from backroom.store.schema.players import tokens
from backroom.store.schema.tables import attendance, tables

_PLAYERS_AT_ONCE = 900  # well within either database's limit on parameters


class Subscription(Record):
    sign_in: str
    player: PlayerId
    recipient: Recipient
    kinds: list[AlertKind]
    created_at: int  # Unix milliseconds
    failures: int
    retry_at: int

    def view(self) -> SubscriptionView:
        return SubscriptionView(self.recipient.endpoint, self.kinds, self.created_at / 1000)


class Mark(Record):
    seq: int | None = None
    wake_at: int | None = None
    told: str = ""


class Unseen(Record):
    """A table that has changed since a subscription last looked at it, or where its player's time has run low."""

    subscription: Subscription
    table_id: str
    seq: int
    updated_at: int
    mark: Mark


def room_keys(connection: Connection) -> RoomKeys | None:
    row = connection.execute(select(*(alert_keys.c[name] for name in RoomKeys.__struct_fields__))).first()
    return RoomKeys(*row) if row else None


def adopt_keys(connection: Connection, offered: RoomKeys) -> RoomKeys:
    """Unless another server came first."""
    if stored := room_keys(connection):
        return stored
    connection.execute(insert(alert_keys).values(id=1, **asdict(offered)))
    return offered


def find(connection: Connection, sign_in: str) -> Subscription | None:
    row = connection.execute(select(subscriptions).filter_by(sign_in=sign_in)).first()
    return _subscription(row) if row else None


def of_player(connection: Connection, player: PlayerId) -> list[Subscription]:
    query = select(subscriptions).filter_by(player_id=player).order_by(subscriptions.c.created_at)
    return [_subscription(row) for row in connection.execute(query)]


def subscribe(
    connection: Connection, sign_in: str, recipient: Recipient, kinds: Collection[AlertKind] | None, away_at: int
) -> None:
    """A browser has one endpoint, so whoever had it before gives it up. What this sign-in has been told stands."""
    player = connection.scalar(select(tokens.c.player_id).filter_by(digest=sign_in))
    if player is None:
        raise Anonymous("The room no longer knows you.", "unknown-token")
    others = (subscriptions.c.endpoint == recipient.endpoint, subscriptions.c.sign_in != sign_in)
    connection.execute(delete(subscriptions).where(*others))
    before = find(connection, sign_in)
    if kinds is None:
        kinds = before.kinds if before else get_args(AlertKind)
    chosen = to_text([kind for kind in get_args(AlertKind) if kind in kinds])
    values = asdict(recipient) | {"kinds": chosen, "failures": 0, "away_at": away_at, "retry_at": 0}
    if before:
        connection.execute(update(subscriptions).filter_by(sign_in=sign_in).values(values))
        connection.execute(update(marks).filter_by(sign_in=sign_in).values(seq=None))
    else:
        connection.execute(
            insert(subscriptions).values(sign_in=sign_in, player_id=player, created_at=wall_time(), **values)
        )


def unsubscribe(connection: Connection, sign_in: str) -> None:
    connection.execute(delete(subscriptions).filter_by(sign_in=sign_in))


def unsubscribe_everywhere(connection: Connection, player: PlayerId) -> None:
    connection.execute(delete(subscriptions).filter_by(player_id=player))


def set_failures(connection: Connection, sign_in: str, failures: int, retry_at: int) -> None:
    connection.execute(update(subscriptions).filter_by(sign_in=sign_in).values(failures=failures, retry_at=retry_at))


def note_present(connection: Connection, players: list[PlayerId], until: int) -> None:
    for start in range(0, len(players), _PLAYERS_AT_ONCE):
        theirs = subscriptions.c.player_id.in_(players[start : start + _PLAYERS_AT_ONCE])
        connection.execute(update(subscriptions).where(theirs).values(away_at=until))


def unseen(connection: Connection, now: int, limit: int) -> list[Unseen]:
    """For players who are away. Those that have waited longest come first."""
    seats = (attendance.c.player_id == subscriptions.c.player_id) & (attendance.c.current == true())
    # It says nothing new, but without it SQLite reads through every seat that anybody has ever had.
    seats &= attendance.c.player_id.in_(select(subscriptions.c.player_id).correlate(None))
    its_mark = (marks.c.sign_in == subscriptions.c.sign_in) & (marks.c.table_id == tables.c.id)
    query = (
        select(subscriptions, tables.c.id, tables.c.seq, tables.c.updated_at)
        .add_columns(marks.c.seq.label("marked"), marks.c.wake_at, marks.c.told)
        .select_from(subscriptions.join(attendance, seats).join(tables).outerjoin(marks, its_mark))
        .where(subscriptions.c.away_at <= now, subscriptions.c.retry_at <= now)
        .where(or_(marks.c.seq.is_(None), marks.c.seq != tables.c.seq, marks.c.wake_at <= now))
    )
    return [
        Unseen(_subscription(row), row.id, row.seq, row.updated_at, Mark(row.marked, row.wake_at, row.told or ""))
        for row in connection.execute(query.order_by(tables.c.updated_at).limit(limit))
    ]


def move_mark(connection: Connection, sign_in: str, table_id: str, before: Mark, after: Mark) -> bool:
    """Only if it is still as it was read, and its subscription is still there. So of two servers, one succeeds."""
    key = {"sign_in": sign_in, "table_id": table_id}
    row = connection.execute(select(marks.c.seq, marks.c.wake_at, marks.c.told).filter_by(**key)).first()
    if (Mark(*row) if row else Mark()) != before:
        return False
    if row:
        connection.execute(update(marks).filter_by(**key).values(asdict(after)))
    elif find(connection, sign_in):
        connection.execute(insert(marks).values(**key, **asdict(after)))
    else:
        return False
    return True


def forget_finished_tables(connection: Connection) -> None:
    is_over = exists().where(tables.c.id == marks.c.table_id, tables.c.status == "over")
    connection.execute(delete(marks).where(is_over))


def _subscription(row: Row[Any]) -> Subscription:
    recipient = Recipient(row.endpoint, row.p256dh, row.auth, row.site)
    kinds = msgspec.json.decode(row.kinds, type=list[AlertKind])
    return Subscription(row.sign_in, row.player_id, recipient, kinds, row.created_at, row.failures, row.retry_at)
