"""A backup for each day, of which the latest are kept.

`backroom admin backup` makes each, in a process of low priority, so that no table waits for it.
"""

import asyncio
import logging
import os
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, date, datetime
from pathlib import Path

from backroom.core.errors import BadInput
from backroom.runtime.live.node import Node
from backroom.runtime.live.pubsub import surviving_faults

log = logging.getLogger(__name__)

LOOK_EVERY_SECONDS = 3600
_ANY_DAYS_FILE = "backroom-[0-9][0-9][0-9][0-9]-[0-9][0-9]-[0-9][0-9].db"
_ABANDONED_SECONDS = 24 * 3600
_NICENESS = 10


@dataclass(frozen=True)
class DailyBackups:
    folder: Path
    keep: int
    database_url: str | None = field(repr=False)

    def check_folder(self) -> None:
        try:
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=self.folder).close()
        except OSError as error:
            raise BadInput(f"Cannot keep backups in {self.folder}: {error.strerror}.") from None

    async def run(self, node: Node) -> None:
        """Servers may share a folder, so the others give the senior until their next look to make the day's backup."""
        left_to_senior = None
        while True:
            with surviving_faults("The daily backup"):
                today = datetime.now(UTC).date()
                if node.is_senior or left_to_senior == today:
                    await self.back_up(today)
                left_to_senior = today
            await asyncio.sleep(LOOK_EVERY_SECONDS)

    async def back_up(self, day: date) -> None:
        """Unless the day has its backup already. An old one is removed only once the new one is whole."""
        file = self.folder.absolute() / f"backroom-{day}.db"
        if not await asyncio.to_thread(file.exists) and (complaint := await self._save(file)):
            log.error("The daily backup failed, and will be tried again in an hour: %s", complaint)
            return
        await asyncio.to_thread(self._remove_old, file)

    async def _save(self, file: Path) -> str | None:
        """Gives what went wrong. The URL may hold a password, which other users could read in a command line."""
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", "-m", "backroom", "admin", "backup", file),
            env=os.environ | ({"BACKROOM_DB": self.database_url} if self.database_url else {}),
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
        )
        try:
            if hasattr(os, "setpriority"):
                with suppress(OSError):
                    os.setpriority(os.PRIO_PROCESS, process.pid, _NICENESS)
            _, said = await process.communicate()
        finally:
            if process.returncode is None:
                with suppress(ProcessLookupError):
                    process.kill()
                await process.wait()
        if process.returncode == 0:
            return None
        return said.decode(errors="replace").strip().rpartition("\n")[2] or f"It ended with {process.returncode}."

    def _remove_old(self, newest: Path) -> None:
        """The newest is known by its name, since a clock that was once wrong may have left files from the future."""
        others = sorted((file for file in self.folder.glob(_ANY_DAYS_FILE) if file.name != newest.name), reverse=True)
        for file in others[self.keep - 1 :]:
            file.unlink(missing_ok=True)
        for unfinished in self.folder.glob(".*.unfinished"):  # of a backup that was killed
            if unfinished.stat().st_mtime < time.time() - _ABANDONED_SECONDS:
                shutil.rmtree(unfinished)
