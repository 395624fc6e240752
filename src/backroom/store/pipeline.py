"""Saves round trips to PostgreSQL. A statement whose answer nobody needs travels with the next that is sent."""

import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, TypeVar, cast

from sqlalchemy import Connection, Engine, Executable, event
from sqlalchemy.engine.default import DefaultExecutionContext
from sqlalchemy.exc import DBAPIError

E = TypeVar("E", bound=Executable)
_Statement = tuple[str, Any]  # with its parameters

UNPREPARED = {"prepare": False}  # as a statement's execution options
_waiting: dict[Connection, list[_Statement]] = {}


def deferred(statement: E) -> E:
    """Its result cannot be read, and its error may be raised by a later statement of the same write."""
    return statement.execution_options(deferred=True)


def send(connection: Connection, sql: str, values: tuple[object, ...] = ()) -> None:
    """A deferred statement in the driver's own SQL, for those that every action runs."""
    if connection.dialect.name == "postgresql" and connection in _waiting:
        _waiting[connection].append((sql, values))
    else:
        fetch(connection, sql, values)


def fetch(connection: Connection, sql: str, values: tuple[object, ...] = ()) -> Sequence[Any]:
    """On SQLite it goes straight to the driver, since SQLAlchemy's own work would cost more than the statement."""
    if connection.dialect.name == "postgresql":
        result = connection.exec_driver_sql(sql, values)
        return result.all() if result.returns_rows else ()
    driver: Any = connection.connection.driver_connection
    try:
        return cast(list[Any], driver.execute(sql, values).fetchall())
    except sqlite3.Error as error:
        raise DBAPIError.instance(sql, None, error, sqlite3.Error) from None


@contextmanager
def deferring(connection: Connection) -> Iterator[None]:
    """Outside it, and on SQLite, nothing is deferred. Whatever is still waiting at its end is dropped."""
    _waiting[connection] = []
    try:
        yield
    finally:
        del _waiting[connection]


def install(engine: Engine) -> None:
    event.listen(engine, "do_execute", _execute)
    event.listen(engine, "do_executemany", _execute_many)


def _execute(cursor: Any, sql: str, values: Any, context: DefaultExecutionContext) -> bool:
    prepare = context.execution_options.get("prepare")
    return _intercept(context, [(sql, values)], lambda: cursor.execute(sql, values, prepare=prepare))


def _execute_many(cursor: Any, sql: str, rows: Any, context: DefaultExecutionContext) -> bool:
    return _intercept(context, [(sql, values) for values in rows], lambda: cursor.executemany(sql, rows))


def _intercept(context: DefaultExecutionContext, statements: list[_Statement], execute: Callable[[], object]) -> bool:
    """False leaves the statement to SQLAlchemy."""
    waiting = _waiting.get(context.root_connection)
    if waiting is None:
        return False
    if context.execution_options.get("deferred"):
        waiting += statements
    elif waiting:
        earlier, waiting[:] = waiting[:], []
        _send_together(context.root_connection.connection.driver_connection, earlier, execute)
    else:
        execute()
    return True


def _send_together(driver: Any, earlier: list[_Statement], execute_last: Callable[[], object]) -> None:
    """Raises the first error. Those that follow say only that the pipeline was aborted, and psycopg would log them."""
    from psycopg.errors import Error, PipelineAborted

    errors: list[BaseException] = []
    try:
        with driver.pipeline():
            try:
                for sql, values in earlier:
                    driver.execute(sql, values)
                execute_last()
            except Error as error:
                errors.append(error)
    except Error as error:
        errors.append(error.__context__ or error if isinstance(error, PipelineAborted) else error)
    if errors:
        raise errors[0]
