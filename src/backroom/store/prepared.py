"""The few statements that every action runs, handed straight to the driver at a fifth of the usual cost."""

import re
from collections.abc import Mapping

from sqlalchemy import Connection, Table
from sqlalchemy.exc import DBAPIError

Values = Mapping[str, object]
_NONE: Values = {}
_PARAMETER = re.compile(r":(\w+)")


class Prepared:
    def __init__(self, sql: str) -> None:
        """SQL that suits both databases, with parameters written `:name`, for plain numbers and text."""
        # They are bound by place, since for each name SQLite's driver lets go of the GIL and must wait to get it back.
        self._names = _PARAMETER.findall(sql)
        self._sql = {"sqlite": _PARAMETER.sub("?", sql), "postgresql": _PARAMETER.sub("%s", sql)}

    @classmethod
    def insert(cls, table: Table) -> "Prepared":
        names = table.columns.keys()
        return cls(f"INSERT INTO {table.name} ({', '.join(names)}) VALUES ({', '.join(f':{n}' for n in names)})")

    def run(self, connection: Connection, values: Values | list[Values] = _NONE) -> int:
        """Inside a transaction that has begun. Gives the number of rows changed."""
        dialect = connection.dialect
        sql, cursor = self._sql[dialect.name], connection.connection.cursor()
        try:
            if isinstance(values, list):
                cursor.executemany(sql, [[row[name] for name in self._names] for row in values])
            else:
                cursor.execute(sql, [values[name] for name in self._names])
            return cursor.rowcount
        except dialect.loaded_dbapi.Error as error:
            raise DBAPIError.instance(sql, None, error, dialect.loaded_dbapi.Error, dialect=dialect) from None
        finally:
            cursor.close()
