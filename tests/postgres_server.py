"""A real PostgreSQL of the tests' own, on loopback."""

import itertools
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

from tests.room_process import free_port

OWNER = "postgres" if hasattr(os, "geteuid") and os.geteuid() == 0 else None  # it refuses to run as root


def find_programs():
    """The folder that holds `initdb`, which Debian keeps off the PATH."""
    initdb = shutil.which("initdb") or max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None)
    return Path(initdb).resolve().parent if initdb else None


class PostgresServer:
    def __init__(self, programs, fsync=False):
        """The tests only kill its processes, which loses nothing that was not synced."""
        self.programs, self.port, self.fsync = programs, free_port(), fsync
        self.folder = Path(tempfile.mkdtemp(prefix="backroom-postgres-"))
        self.numbers = itertools.count()

    def start(self):
        settings = f"-c listen_addresses=127.0.0.1 -c port={self.port} -c unix_socket_directories=''"
        settings += f" -c fsync={self.fsync}"
        self._run("pg_ctl", "start", "--wait", "-D", "data", "-l", "log", "-o", settings)

    def crash(self):
        self._run("pg_ctl", "stop", "--wait", "-D", "data", "--mode", "immediate")

    def new_database(self, encoding="UTF8"):
        name = f"room{next(self.numbers)}"
        self._run(
            "createdb", "-h", "127.0.0.1", "-p", str(self.port), "-U", "tester", "-T", "template0", "-E", encoding, name
        )
        return f"postgresql://tester@127.0.0.1:{self.port}/{name}"

    def __enter__(self):
        if OWNER:
            shutil.chown(self.folder, OWNER)
        self._run("initdb", "-D", "data", "-U", "tester", "--auth=trust", "--encoding=UTF8", "--locale=C", "--no-sync")
        self.start()
        return self

    def __exit__(self, *_):
        self.crash()
        shutil.rmtree(self.folder)

    def _run(self, program, *arguments):
        command = [self.programs / program, *arguments]
        subprocess.run(command, cwd=self.folder, user=OWNER, check=True, stdout=subprocess.DEVNULL)
