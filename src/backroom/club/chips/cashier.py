"""What a player can ask about chips away from a table."""

from backroom.club.chips import accounts
from backroom.club.chips.accounts import StatementLine, Wallet
from backroom.club.events import PlayerId
from backroom.core.stakes import RakeSchedule
from backroom.store.database import Database


class Cashier:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def wallet(self, player: PlayerId) -> Wallet:
        opened = await self._database.read(accounts.wallet, player)
        return opened or Wallet(await self._database.write(accounts.balance, player), may_refill=False)

    async def statement(self, player: PlayerId, before: int | None) -> list[StatementLine]:
        await self.wallet(player)
        return await self._database.read(accounts.statement, player, before)

    async def refill(self, player: PlayerId) -> Wallet:
        return await self._database.write(accounts.refill, player)

    async def rake_schedule(self) -> RakeSchedule:
        return await self._database.read(accounts.rake_schedule)
