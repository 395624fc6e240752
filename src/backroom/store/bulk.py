"""One statement for any number of rows, which travel as a single JSON parameter.

That is one round trip to PostgreSQL. It is one step of SQLite too, whose driver lets go of the GIL at every step and
must wait to get it back.
"""

from collections.abc import Iterable, Sequence
from typing import Any

import msgspec
from sqlalchemy import Column, Connection, Table

from backroom.store import pipeline

Rows = Sequence[Sequence[str | int | bool | None]]


class Bulk:
    def __init__(self, sql: str, columns: Iterable[Column[Any]], *, lock: str = "") -> None:
        """In the SQL, `{given}` is the rows, as a table with those columns. `{lock}` is for PostgreSQL alone."""
        numbered = list(enumerate(columns))
        extracted = ", ".join(f"json_extract(value, '$[{at}]') AS {column.name}" for at, column in numbered)
        cast = ", ".join(f"(value ->> {at})::{column.type} AS {column.name}" for at, column in numbered)
        self._for_sqlite = sql.format(given=f"(SELECT {extracted} FROM json_each(?)) AS given", lock="")
        # The limit tells the planner that the rows are few, so that it looks each one up and scans no table.
        given = f"(SELECT {cast} FROM jsonb_array_elements(%s::jsonb) LIMIT %s) AS given"
        self._for_postgresql = sql.format(given=given, lock=lock)

    @classmethod
    def insert(cls, table: Table, on_conflict: str = "", names: Sequence[str] = ()) -> "Bulk":
        """Each row has the columns that are named, or else all of the table's, in their order."""
        columns = [table.c[name] for name in names or table.columns.keys()]
        target = f"{table.name} ({', '.join(column.name for column in columns)})"
        return cls(f"INSERT INTO {target} SELECT * FROM {{given}} WHERE true {on_conflict}", columns)

    def fetch(self, connection: Connection, rows: Rows) -> Sequence[Any]:
        return pipeline.fetch(connection, *self._with(connection, rows)) if rows else ()

    def send(self, connection: Connection, rows: Rows) -> None:
        """It is deferred, so its error may be raised by a later statement."""
        if rows:
            pipeline.send(connection, *self._with(connection, rows))

    def _with(self, connection: Connection, rows: Rows) -> tuple[str, tuple[object, ...]]:
        text = msgspec.json.encode(rows).decode()
        if connection.dialect.name == "sqlite":
            return self._for_sqlite, (text,)
        return self._for_postgresql, (text, len(rows))
