"""Accounts in double entry. Chips move only by `post`, so all the balances always sum to nothing."""

from collections.abc import Collection, Mapping, Sequence

from msgspec.structs import astuple, replace
from sqlalchemy import Connection, bindparam, delete, func, insert, literal, select

from backroom.core.records import Record
from backroom.store.bulk import Bulk
from backroom.store.locks import locked, own_slot
from backroom.store.schema.chips import accounts, entries, rake_schedule
from backroom.store.schema.tables import attendance, tables

Account = str
HOUSE, RAKE, MINT = "house", "rake", "mint"
PLAYER, TABLE = "player:", "table:"  # followed by an id

_OPEN = Bulk.insert(accounts, "ON CONFLICT DO NOTHING")
_LOCK = locked(select(accounts).where(accounts.c.id.in_(bindparam("names", expanding=True))).order_by(accounts.c.id))
_SET = Bulk(
    "UPDATE accounts SET balance = given.balance, entries = given.entries FROM {given} WHERE accounts.id = given.id",
    accounts.columns,
)
_ENTER = Bulk.insert(entries)


class Transfer(Record):
    source: Account
    target: Account
    amount: int
    reason: str


class Standing(Record):
    balance: int
    entries: int


class Entry(Record):
    number: int
    amount: int
    balance: int
    counterpart: Account
    reason: str
    at: int


class Overdrawn(Exception):
    def __init__(self, transfer: Transfer, balance: int) -> None:
        super().__init__(f"{transfer.source} has {balance}, and cannot pay {transfer.amount}.")
        self.transfer, self.balance = transfer, balance


def lock(connection: Connection, names: Collection[Account]) -> dict[Account, Standing]:
    """Opens any that are new, and keeps other transactions from them all until this one ends."""
    if not names:
        return {}
    _OPEN.send(connection, [(name, 0, 0) for name in sorted(names)])
    return {row.id: Standing(row.balance, row.entries) for row in connection.execute(_LOCK, {"names": list(names)})}


def spread(connection: Connection, transfers: Sequence[Transfer]) -> list[Transfer]:
    """The house, the rake and the mint each keep their chips in several accounts, such as `house` and `house:1`.

    Writes that are open together use different ones, or every stakes table would wait for every other.
    """
    shared = accounts_in(transfers) & {HOUSE, RAKE, MINT}
    own = {name: f"{name}:{slot}" for name in shared if (slot := own_slot(connection))}
    return [
        replace(each, source=own.get(each.source, each.source), target=own.get(each.target, each.target))
        for each in transfers
    ]


def accounts_in(transfers: Sequence[Transfer]) -> set[Account]:
    return {name for transfer in transfers for name in (transfer.source, transfer.target)}


def post(
    connection: Connection, transfers: Sequence[Transfer], at: int, held: Mapping[Account, Standing] | None = None
) -> None:
    """Raises `Overdrawn` rather than take any account but the house or the mint below zero.

    Accounts that `lock` has just given may be passed as `held`, and are not read again.
    """
    transfers = spread(connection, [transfer for transfer in transfers if transfer.amount])
    standings = dict(held or {})
    standings |= lock(connection, accounts_in(transfers) - standings.keys())
    rows = []
    for transfer in transfers:
        source, target, amount = transfer.source, transfer.target, transfer.amount
        if not source.startswith((HOUSE, MINT)) and standings[source].balance < amount:
            raise Overdrawn(transfer, standings[source].balance)
        for name, counterpart, change in ((source, target, -amount), (target, source, amount)):
            after = standings[name] = Standing(standings[name].balance + change, standings[name].entries + 1)
            rows.append((name, *astuple(Entry(after.entries, change, after.balance, counterpart, transfer.reason, at))))
    _SET.send(connection, [(name, *astuple(standing)) for name, standing in standings.items()])
    _ENTER.send(connection, rows)


def find(connection: Connection, name: Account) -> Standing:
    row = connection.execute(select(accounts).where(accounts.c.id == name)).first()
    return Standing(row.balance, row.entries) if row else Standing(0, 0)


def latest_entries(
    connection: Connection, name: Account, before: int | None, limit: int | None
) -> list[tuple[Entry, str | None, str | None]]:
    """Each with the game and its options, if its counterpart is a table."""
    table_id = func.substr(entries.c.counterpart, len(TABLE) + 1)
    terms = (select(tables.c[each]).where(tables.c.id == table_id).scalar_subquery() for each in ("game", "options"))
    fields = (entries.c[field] for field in Entry.__struct_fields__)
    query = select(*terms, *fields).where(entries.c.account_id == name)
    if before is not None:
        query = query.where(entries.c.number < before)
    rows = connection.execute(query.order_by(entries.c.number.desc()).limit(limit))
    return [(Entry(*row[2:]), row[0], row[1]) for row in rows]


def tables_holding_chips(connection: Connection, player_id: str) -> dict[str, str]:
    """The game of each table that he is at, and that holds any, by its id."""
    joined = attendance.join(accounts, accounts.c.id == literal(TABLE) + attendance.c.table_id)
    his = (attendance.c.player_id == player_id, attendance.c.current, accounts.c.balance > 0)
    query = select(tables.c.id, tables.c.game).select_from(joined.join(tables, tables.c.id == attendance.c.table_id))
    return {row.id: row.game for row in connection.execute(query.where(*his).order_by(tables.c.id))}


def read_rake(connection: Connection) -> str | None:
    body: str | None = connection.scalar(select(rake_schedule.c.body))
    return body


def write_rake(connection: Connection, body: str) -> None:
    connection.execute(delete(rake_schedule))
    connection.execute(insert(rake_schedule), {"id": 1, "body": body})
