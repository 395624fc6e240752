"""What the ledger holds about one player."""

from sqlalchemy import Connection

from backroom.club.chips import accounts
from backroom.club.events import PlayerId


def export(connection: Connection, player: PlayerId) -> list[accounts.StatementLine]:
    return accounts.statement(connection, player, limit=None)


def forget(connection: Connection, player: PlayerId) -> None:
    """His entries stay, since each is half of a transfer."""
    accounts.close_account(connection, player)
