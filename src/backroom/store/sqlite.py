"""What an SQLite file needs: durable connections, privacy, and a write-ahead log that two processes can share."""

import sqlite3
import stat
import time
from contextlib import suppress
from pathlib import Path

from sqlalchemy import URL, Connection, Engine, create_engine, event
from sqlalchemy.exc import DBAPIError, OperationalError

from backroom.core.errors import BadInput

LONGEST_LOG = 4_000_000  # bytes in the write-ahead log, beyond which it is copied into the database
_PATIENCE_SECONDS = 10  # for a lock that another process holds
_OLDEST_VERSION = (3, 33)  # for UPDATE FROM
_FOR_OTHERS = stat.S_IRWXG | stat.S_IRWXO


def make_engine(url: URL) -> Engine:
    if sqlite3.sqlite_version_info < _OLDEST_VERSION:
        raise BadInput(f"This Python has SQLite {sqlite3.sqlite_version}, and the room needs 3.33 or later.")
    # A new file is private from its first moment, since whoever had once opened it could go on reading. One that
    # exists is not opened here, because closing it would drop the locks of this process's other connections.
    with suppress(OSError):  # SQLite will say what is wrong
        _file_of(url).touch(mode=0o600, exist_ok=False)
    engine = create_engine(url, hide_parameters=True, connect_args={"timeout": _PATIENCE_SECONDS})
    event.listen(engine, "connect", _prepare)
    return engine


def make_private(url: URL) -> None:
    """For a file that is known to be ours. SQLite gives the files that it makes beside one the same permissions."""
    for suffix in ("", "-wal", "-shm", "-journal"):
        file = Path(f"{_file_of(url)}{suffix}")
        try:
            if (mode := stat.S_IMODE(file.stat().st_mode)) & _FOR_OTHERS:
                file.chmod(mode & ~_FOR_OTHERS)
        except FileNotFoundError:
            continue
        except OSError as error:
            raise BadInput(
                f"Other users can open {file}, which holds the room's secrets, and it cannot be made private "
                f"({error.strerror}). Run Backroom as the file's owner."
            ) from None


def use_write_ahead_log(connection: Connection) -> None:
    """Lets readers run beside the writer. It alters the file, so it waits until the file is known to be ours."""
    give_up = time.monotonic() + _PATIENCE_SECONDS
    while True:
        try:
            connection.exec_driver_sql("PRAGMA journal_mode = WAL")
            return
        except OperationalError as error:  # for this one statement, SQLite does not wait for another process
            if "locked" not in str(error.orig) or time.monotonic() > give_up:
                raise
            time.sleep(0.05)


class Checkpointer:
    """Copies a long write-ahead log into the database, while no connection of any process can write.

    SQLite's own checkpoints run after a commit has let go of the write lock. Before 3.51.3, a commit that starts the
    log afresh just as one of them begins may never reach the database: https://sqlite.org/wal.html#walresetbug.
    The checkpoint of the last connection to close is safe, since it has the file to itself.
    """

    def __init__(self, engine: Engine) -> None:
        self._engine, self._log = engine, Path(f"{_file_of(engine.url)}-wal")

    def run_if_due(self) -> None:
        with suppress(OSError, DBAPIError):  # the log keeps everything, and the next commit tries again
            if self._log.stat().st_size > LONGEST_LOG:
                with self._engine.connect() as lock_holder, self._engine.connect() as copier:
                    lock_holder.exec_driver_sql("BEGIN IMMEDIATE")
                    copier.exec_driver_sql("PRAGMA wal_checkpoint(PASSIVE)").all()


def _file_of(url: URL) -> Path:
    """Through any link, since SQLite keeps its other files beside the real one."""
    name = url.database or ""
    return Path(name.removeprefix("file:") if "uri" in url.query else name).resolve()


def _prepare(connection: sqlite3.Connection, _record: object) -> None:
    connection.isolation_level = None  # the driver's own BEGIN comes too late for savepoints and migrations
    connection.execute("PRAGMA synchronous = FULL")
    connection.execute("PRAGMA fullfsync = ON")  # on macOS a plain fsync stops at the drive's cache
    connection.execute("PRAGMA foreign_keys = ON")
    connection.execute("PRAGMA temp_store = MEMORY")  # or a large group's savepoints spill into a file
    connection.execute("PRAGMA cache_size = -16000")  # KB, for the last pages of each live table's log
    connection.execute("PRAGMA wal_autocheckpoint = 0")
    connection.execute(f"PRAGMA journal_size_limit = {LONGEST_LOG}")  # so a longer file means a longer log
