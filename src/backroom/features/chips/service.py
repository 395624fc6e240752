"""A player's chips, and the rake. A function that takes a connection is part of its caller's transaction."""

from typing import Literal, cast

import msgspec
from sqlalchemy import Connection

from backroom.core.errors import BadInput
from backroom.core.records import Record
from backroom.core.stakes import CHIP, MOST_CHIPS, RakeSchedule, chips_text
from backroom.features.chips import repository
from backroom.features.chips.repository import MINT, PLAYER, TABLE, Account, Transfer
from backroom.runtime.clock import wall_time
from backroom.runtime.errors import Stale
from backroom.runtime.model.events import PlayerId
from backroom.store.database import Database

STARTING_GRANT = 1000 * CHIP
BROKE_BELOW, REFILL_TO = 20 * CHIP, 200 * CHIP
STATEMENT_LINES = 100

Reason = Literal["start", "grant", "refill", "closing", "buy-in", "top-up", "rebuy", "cash-out", "refund"]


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
    game: str | None  # the table's
    format: str | None = None  # the table's option of that name, such as sit-and-go


class ChipService:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def wallet(self, player: PlayerId) -> Wallet:
        opened = await self._database.read(wallet, player)
        return opened or Wallet(await self._database.write(balance, player), may_refill=False)

    async def statement(self, player: PlayerId, before: int | None) -> list[StatementLine]:
        await self.wallet(player)
        return await self._database.read(statement, player, before)

    async def stakes_tables(self, player: PlayerId) -> dict[str, str]:
        return await self._database.read(repository.tables_holding_chips, player)

    async def refill(self, player: PlayerId) -> Wallet:
        return await self._database.write(refill, player)

    async def rake_schedule(self) -> RakeSchedule:
        return await self._database.read(rake_schedule)


def balance(connection: Connection, player: PlayerId) -> int:
    """Locks his account. It is opened, with its starting grant, when it is first wanted."""
    standing = repository.lock(connection, [PLAYER + player])[PLAYER + player]
    if standing.entries:
        return standing.balance
    repository.post(connection, [starting_grant(PLAYER + player)], wall_time())
    return STARTING_GRANT


def starting_grant(account: Account) -> Transfer:
    return Transfer(MINT, account, STARTING_GRANT, "start")


def wallet(connection: Connection, player: PlayerId) -> Wallet | None:
    """Only reads, and so gives none before his account is opened."""
    standing = repository.find(connection, PLAYER + player)
    if not standing.entries:
        return None
    is_broke = standing.balance < BROKE_BELOW and not repository.tables_holding_chips(connection, player)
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
    if repository.tables_holding_chips(connection, player):
        raise Stale("You still have a seat at a stakes table; leave it first.")
    _mint(connection, player, REFILL_TO - has, "refill")
    return Wallet(REFILL_TO, may_refill=False)


def statement(
    connection: Connection, player: PlayerId, before: int | None = None, limit: int | None = STATEMENT_LINES
) -> list[StatementLine]:
    """The newest first."""
    entries = repository.latest_entries(connection, PLAYER + player, before, limit)
    return [
        StatementLine(
            number=entry.number,
            at=entry.at / 1000,
            reason=cast(Reason, entry.reason),
            amount=entry.amount,
            balance=entry.balance,
            table=entry.counterpart.removeprefix(TABLE) if entry.counterpart.startswith(TABLE) else None,
            game=game,
            format=msgspec.json.decode(options).get("format") if options else None,
        )
        for entry, game, options in entries
    ]


def rake_schedule(connection: Connection) -> RakeSchedule:
    body = repository.read_rake(connection)
    return RakeSchedule() if body is None else msgspec.json.decode(body, type=RakeSchedule)


def set_rake_schedule(connection: Connection, schedule: RakeSchedule) -> None:
    """For tables that open from now on."""
    body = msgspec.json.encode(schedule)
    try:
        msgspec.json.decode(body, type=RakeSchedule)
    except msgspec.ValidationError as error:
        raise BadInput(f"That is no rake schedule: {error}.") from None
    repository.write_rake(connection, body.decode())


def _mint(connection: Connection, player: PlayerId, amount: int, reason: Reason) -> None:
    repository.post(connection, [Transfer(MINT, PLAYER + player, amount, reason)], wall_time())


def export_player(connection: Connection, player: PlayerId) -> list[StatementLine]:
    return statement(connection, player, limit=None)


def forget_player(connection: Connection, player: PlayerId) -> None:
    """His entries stay, since each is half of a transfer."""
    has = repository.lock(connection, [PLAYER + player])[PLAYER + player].balance
    repository.post(connection, [Transfer(PLAYER + player, MINT, has, "closing")], wall_time())
