"""A player's chips, and the rake that the operator sets. Each function is part of its caller's transaction."""

from typing import Literal, cast

import msgspec
from sqlalchemy import Connection

from backroom.club.clock import wall_time
from backroom.club.errors import Stale
from backroom.club.events import PlayerId
from backroom.core.errors import BadInput
from backroom.core.records import Record
from backroom.core.stakes import CHIP, MOST_CHIPS, RakeSchedule, chips_text
from backroom.store import ledger
from backroom.store.ledger import MINT, PLAYER, TABLE, Transfer

STARTING_GRANT = 1000 * CHIP
BROKE_BELOW, REFILL_TO = 20 * CHIP, 200 * CHIP
STATEMENT_LINES = 100

Reason = Literal["start", "grant", "refill", "closing", "buy-in", "top-up", "cash-out", "refund"]


class Wallet(Record):
    balance: int
    may_refill: bool


class StatementLine(Record):
    number: int
    at: float  # Unix seconds
    reason: Reason
    amount: int
    balance: int
    table: str | None


def balance(connection: Connection, player: PlayerId) -> int:
    """Locks his account. It is opened, with its starting grant, when it is first wanted."""
    standing = ledger.lock(connection, [PLAYER + player])[PLAYER + player]
    if standing.entries:
        return standing.balance
    _mint(connection, player, STARTING_GRANT, "start")
    return STARTING_GRANT


def wallet(connection: Connection, player: PlayerId) -> Wallet | None:
    """Only reads, and so gives none before his account is opened."""
    standing = ledger.find(connection, PLAYER + player)
    if not standing.entries:
        return None
    is_broke = standing.balance < BROKE_BELOW and not ledger.tables_holding_chips(connection, player)
    return Wallet(standing.balance, is_broke)


def grant(connection: Connection, player: PlayerId, amount: int) -> None:
    if not 0 < amount <= MOST_CHIPS:
        raise BadInput(f"A grant is from 0.01 to {chips_text(MOST_CHIPS)} chips.")
    balance(connection, player)
    _mint(connection, player, amount, "grant")


def refill(connection: Connection, player: PlayerId) -> Wallet:
    has = balance(connection, player)
    if has >= BROKE_BELOW:
        raise Stale(f"A refill is for a player with less than {chips_text(BROKE_BELOW)} chips.")
    if ledger.tables_holding_chips(connection, player):
        raise Stale("You still have a seat at a stakes table; leave it first.")
    _mint(connection, player, REFILL_TO - has, "refill")
    return Wallet(REFILL_TO, may_refill=False)


def close_account(connection: Connection, player: PlayerId) -> None:
    has = ledger.lock(connection, [PLAYER + player])[PLAYER + player].balance
    ledger.post(connection, [Transfer(PLAYER + player, MINT, has, "closing")], wall_time())


def statement(
    connection: Connection, player: PlayerId, before: int | None = None, limit: int | None = STATEMENT_LINES
) -> list[StatementLine]:
    """The newest first."""
    return [
        StatementLine(
            number=entry.number,
            at=entry.at / 1000,
            reason=cast(Reason, entry.reason),
            amount=entry.amount,
            balance=entry.balance,
            table=entry.counterpart.removeprefix(TABLE) if entry.counterpart.startswith(TABLE) else None,
        )
        for entry in ledger.latest_entries(connection, PLAYER + player, before, limit)
    ]


def rake_schedule(connection: Connection) -> RakeSchedule:
    body = ledger.read_rake(connection)
    return RakeSchedule() if body is None else msgspec.json.decode(body, type=RakeSchedule)


def set_rake_schedule(connection: Connection, schedule: RakeSchedule) -> None:
    """For tables that open from now on."""
    body = msgspec.json.encode(schedule)
    try:
        msgspec.json.decode(body, type=RakeSchedule)
    except msgspec.ValidationError as error:
        raise BadInput(f"That is no rake schedule: {error}.") from None
    ledger.write_rake(connection, body.decode())


def _mint(connection: Connection, player: PlayerId, amount: int, reason: Reason) -> None:
    ledger.post(connection, [Transfer(MINT, PLAYER + player, amount, reason)], wall_time())
