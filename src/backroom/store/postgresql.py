"""What PostgreSQL needs: durable sessions, and connections that do not wait for ever on a silent server."""

import socket
import threading
import time
from collections.abc import Callable
from contextlib import closing, suppress
from typing import Any
from weakref import WeakSet

from sqlalchemy import URL, Connection, Engine, create_engine, event
from sqlalchemy.exc import DisconnectionError

from backroom.core.errors import BadInput
from backroom.store import pipeline

_CHANNEL = "backroom"  # of NOTIFY
_CONNECTIONS = 11  # one for each thread that reads or writes, and the listener has another
_PATIENCE_SECONDS = 10  # for a server that does not answer
LOCK_SECONDS = 2 * _PATIENCE_SECONDS
ANSWER_SECONDS = LOCK_SECONDS + 5  # for any read or write, its time in the queue included
STALLED_SECONDS = 2
_SESSION = {
    "synchronous_commit": "on",  # whatever the server's default
    "default_transaction_isolation": "read committed",  # a writer must see all that came before its lock
    "idle_in_transaction_session_timeout": f"{_PATIENCE_SECONDS}s",  # a node that freezes holding a lock is put out
    "lock_timeout": f"{LOCK_SECONDS}s",
    "application_name": "backroom",  # by which the watchdog knows it
    "tcp_keepalives_idle": 5,  # so that the server, too, notices a host that has died
    "tcp_keepalives_interval": 2,
    "tcp_keepalives_count": 3,
}
_CONNECTING = {
    "client_encoding": "UTF8",  # from the first answer, which a SQL_ASCII database would otherwise give as bytes
    "connect_timeout": _PATIENCE_SECONDS,
    "keepalives_idle": 5,
    "keepalives_interval": 2,
    "keepalives_count": 3,
    "tcp_user_timeout": 1000 * _PATIENCE_SECONDS,  # no keepalive is sent while data waits to be acknowledged
}

_GLANCE_SECONDS = 0.25  # between looks at whether to stop
_REST_SECONDS = 1
_BETWEEN_HINTS_SECONDS = 0.005  # so that among many nodes one reading serves for many commits
_PUT_OUT_THE_FROZEN = """
    SELECT pg_terminate_backend(pid) FROM pg_stat_activity
    WHERE datname = current_database() AND usename = current_user AND application_name = 'backroom'
    AND state <> 'idle' AND wait_event = 'ClientRead' AND state_change < now() - make_interval(secs => %s)
"""


def make_engine(url: URL) -> Engine:
    """Its connections begin no transaction unless they are told to, so a read is one round trip."""
    try:
        engine = create_engine(
            url,
            hide_parameters=True,
            isolation_level="AUTOCOMMIT",
            connect_args=_CONNECTING,
            pool_size=_CONNECTIONS,
            pool_use_lifo=True,
        )
    except ImportError:
        raise BadInput("PostgreSQL needs its driver: install Backroom with the extra [postgres].") from None
    event.listen(engine, "connect", _prepare)
    event.listen(engine, "checkout", _check_still_open)
    pipeline.install(engine)
    return engine


def commit(connection: Connection, notify_as: str | None) -> None:
    """With whatever is deferred. A NOTIFY inside the transaction would make all nodes' commits wait for each other."""
    driver: Any = connection.connection.driver_connection
    if driver.info.transaction_status.name == "INERROR":  # COMMIT would roll back, and report no error
        raise RuntimeError("A write went on after one of its statements had failed.")
    if notify_as is None:
        connection.exec_driver_sql("COMMIT")
    else:
        pipeline.send(connection, "COMMIT")
        # If the commit failed, psycopg would believe that it had prepared this.
        connection.exec_driver_sql(f"NOTIFY {_CHANNEL}, '{notify_as}'", execution_options=pipeline.UNPREPARED)


def check_encoding(connection: Connection) -> None:
    """SQL_ASCII will do, since it stores whatever bytes it is given."""
    encoding = connection.exec_driver_sql("SHOW server_encoding").scalar()
    if encoding not in ("UTF8", "SQL_ASCII"):
        raise BadInput(f"The database's encoding, {encoding}, cannot hold every name; give the room one in UTF8.")


def check_connections(connection: Connection, servers: int) -> None:
    """A room that ran short of them would do so only when it was busy."""
    allowed, needed = int(connection.exec_driver_sql("SHOW max_connections").scalar_one()), servers * (_CONNECTIONS + 1)
    if needed >= allowed:
        raise BadInput(
            f"{servers} workers need up to {needed} connections, and PostgreSQL allows {allowed}; "
            "raise its max_connections, or ask for fewer workers."
        )


class OpenConnections:
    """An engine's connections. TCP notices a silent host, but not a frozen server or proxy on a host that lives."""

    def __init__(self, engine: Engine) -> None:
        self._connections: WeakSet[Any] = WeakSet()
        self._lock = threading.Lock()
        event.listen(engine, "connect", self._add, insert=True)

    def cut(self) -> None:
        """Makes every thread that waits on one of them fail now, so that it can connect again."""
        with self._lock:
            connections = list(self._connections)
        for connection in connections:
            with suppress(Exception), socket.socket(fileno=socket.dup(connection.fileno())) as line:  # it may be closed
                line.shutdown(socket.SHUT_RDWR)

    def _add(self, connection: Any, _record: object) -> None:
        with self._lock:
            self._connections.add(connection)


def _prepare(connection: Any, _record: object) -> None:
    connection.execute("; ".join(f"SET {name} = '{value}'" for name, value in _SESSION.items()))
    connection.commit()


def _check_still_open(connection: Any, *_: object) -> None:
    """Reads what has arrived already, where a ping would cost a round trip."""
    from psycopg import OperationalError

    try:
        connection.pgconn.consume_input()  # a server's last words
        connection.pgconn.consume_input()  # and the end of the stream
    except OperationalError:
        raise DisconnectionError from None


class Watchdog:
    """Ends the sessions of any node that has frozen, or been cut off, in a transaction, so that its locks are freed.

    PostgreSQL's own time-out does not run during a pipeline, nor after the Flush with which psycopg ends one.
    """

    def __init__(self, engine: Engine) -> None:
        self._engine, self._stopping = engine, threading.Event()
        threading.Thread(target=self._run, name="store-watchdog", daemon=True).start()

    def close(self) -> None:
        self._stopping.set()

    def _run(self) -> None:
        while not self._stopping.wait(_PATIENCE_SECONDS / 5):
            with suppress(Exception), self._engine.connect() as connection:  # the heartbeat reports a failure
                connection.exec_driver_sql(_PUT_OUT_THE_FROZEN, (_PATIENCE_SECONDS,))


class Listener:
    def __init__(self, engine: Engine, origin: str, hint: Callable[[], object]) -> None:
        """`hint` is called in the listener's own thread, for notices from any other origin."""
        self._engine, self._origin, self._hint = engine, origin, hint
        self._stopping = threading.Event()
        threading.Thread(target=self._run, name="store-listener", daemon=True).start()

    def close(self) -> None:
        self._stopping.set()

    def _run(self) -> None:
        while not self._stopping.is_set():
            with suppress(Exception):  # the heartbeat reports a database that is down
                self._listen()
            self._stopping.wait(_REST_SECONDS)

    def _listen(self) -> None:
        pooled = self._engine.raw_connection()
        driver: Any = pooled.driver_connection
        pooled.detach()
        with closing(driver):
            driver.autocommit = True
            driver.execute(f"LISTEN {_CHANNEL}")
            while not self._stopping.is_set():
                notices = list(driver.notifies(timeout=_GLANCE_SECONDS, stop_after=1))
                if any(notice.payload != self._origin for notice in notices):
                    self._hint()
                    time.sleep(_BETWEEN_HINTS_SECONDS)
