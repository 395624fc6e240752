"""What must always be true of the ledger."""

from collections import Counter

from sqlalchemy import select

from backroom.store.schema.chips import accounts, entries
from backroom.store.schema.tables import tables


def audit(connection):
    """Checks the books, and gives each account's balance."""
    balances = {row.id: row.balance for row in connection.execute(select(accounts))}
    assert sum(balances.values()) == 0
    running = Counter()
    for entry in connection.execute(select(entries).order_by(entries.c.number)):
        running[entry.account_id] += entry.amount
        assert entry.balance == running[entry.account_id]
        assert entry.balance >= 0 or entry.account_id.partition(":")[0] in ("house", "mint")
    assert running == Counter(balances)
    for table_id in connection.scalars(select(tables.c.id).where(tables.c.status == "over")):
        assert not balances.get(f"table:{table_id}")
    return balances
