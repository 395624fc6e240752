"""The allowances that the workers of one server spend together. They are in a scratch file that outlives any one."""

import hashlib
import sqlite3
from collections.abc import Callable
from pathlib import Path

_PATIENCE_SECONDS = 0.5


class SharedAllowances:
    def __init__(self, file: Path) -> None:
        self._file = sqlite3.connect(file, timeout=_PATIENCE_SECONDS, isolation_level=None)
        self._file.executescript(
            "PRAGMA synchronous = OFF; PRAGMA journal_mode = TRUNCATE;"
            "CREATE TABLE IF NOT EXISTS debts (client BLOB PRIMARY KEY, paid_off_at REAL) WITHOUT ROWID"
        )

    def update(self, client: str, change: Callable[[float], float]) -> None:
        """`change` takes the moment at which his allowance will be whole again, and gives the new one."""
        key = hashlib.sha256(client.encode(errors="replace")).digest()  # so that no name or address is written down
        with self._file:
            self._file.execute("BEGIN IMMEDIATE")
            (paid_off_at,) = self._file.execute(
                "SELECT total(paid_off_at) FROM debts WHERE client = ?", [key]
            ).fetchone()
            self._file.execute("REPLACE INTO debts VALUES (?, ?)", (key, change(paid_off_at)))

    def forget_paid(self, now: float) -> None:
        self._file.execute("DELETE FROM debts WHERE paid_off_at <= ?", [now])
