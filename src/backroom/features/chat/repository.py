"""What is said at each table, and whom each player has muted."""

from sqlalchemy import Connection, Executable, delete, func, insert, or_, select, update

from backroom.core.records import Record
from backroom.store.schema.chat import chat_lines, mutes

LINES_KEPT = 500  # at each table


class LineRow(Record):
    table_id: str
    seq: int
    player_id: str
    text: str
    gallery: bool
    at: int


_LINES = select(*(chat_lines.c[name] for name in LineRow.__struct_fields__)).where(chat_lines.c.text != "")


def append(connection: Connection, table_id: str, player_id: str, text: str, gallery: bool, now: int) -> LineRow:
    here = chat_lines.c.table_id == table_id
    seq = (connection.scalar(select(func.max(chat_lines.c.seq)).where(here)) or 0) + 1
    row = {"table_id": table_id, "seq": seq, "player_id": player_id, "text": text, "gallery": gallery, "at": now}
    connection.execute(insert(chat_lines), row)
    if seq > LINES_KEPT:
        connection.execute(delete(chat_lines).where(here, chat_lines.c.seq <= seq - LINES_KEPT))
    return LineRow(table_id, seq, player_id, text, gallery, now)


def latest(
    connection: Connection, table_id: str, *, gallery: bool, after: int = 0, reader: str | None = None
) -> list[LineRow]:
    """In order, without the lines of those whom `reader` has muted."""
    query = _LINES.where(chat_lines.c.table_id == table_id, chat_lines.c.seq > after)
    if not gallery:
        query = query.where(~chat_lines.c.gallery)
    if reader:
        query = query.where(chat_lines.c.player_id.not_in(select(mutes.c.muted_id).where(mutes.c.player_id == reader)))
    return _fetch(connection, query.order_by(chat_lines.c.seq.desc()).limit(LINES_KEPT))[::-1]


def said_by(connection: Connection, player_id: str) -> list[LineRow]:
    return _fetch(connection, _LINES.where(chat_lines.c.player_id == player_id).order_by(chat_lines.c.at))


def muted_by(connection: Connection, player_id: str) -> list[str]:
    return list(connection.scalars(select(mutes.c.muted_id).where(mutes.c.player_id == player_id)))


def muted_either_way(connection: Connection, player_id: str) -> set[str]:
    """Those whom he has muted, and those who have muted him."""
    theirs = connection.scalars(select(mutes.c.player_id).where(mutes.c.muted_id == player_id))
    return {*theirs, *muted_by(connection, player_id)}


def set_muted(connection: Connection, player_id: str, other_id: str, muted: bool) -> None:
    connection.execute(delete(mutes).where(mutes.c.player_id == player_id, mutes.c.muted_id == other_id))
    if muted:
        connection.execute(insert(mutes).values(player_id=player_id, muted_id=other_id))


def forget(connection: Connection, player_id: str) -> None:
    connection.execute(update(chat_lines).where(chat_lines.c.player_id == player_id).values(text=""))
    connection.execute(delete(mutes).where(or_(mutes.c.player_id == player_id, mutes.c.muted_id == player_id)))


def _fetch(connection: Connection, query: Executable) -> list[LineRow]:
    return [LineRow(*row) for row in connection.execute(query)]
