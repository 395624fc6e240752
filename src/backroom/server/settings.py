"""What a server is told when it starts."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from backroom.server.daily_backups import DailyBackups
from backroom.server.log_format import LogFormat


@dataclass(frozen=True)
class ServerSettings:
    host: str
    port: int
    database_url: str | None = field(repr=False)
    rate_limits: bool = True
    log_format: LogFormat | None = None
    public_url: str | None = None
    backups: DailyBackups | None = None
    engines: Sequence[str] = ()


@dataclass(frozen=True)
class Worker:
    """One of several processes that serve one port."""

    number: int  # from 1
    count: int
    folder: Path  # private to them all
    greets: bool  # only the very first does, since each greeting makes a new link for setting up the club

    @property
    def limits_file(self) -> Path:
        return self.folder / "limits.db"

    def metrics_socket(self, number: int) -> Path:
        return self.folder / f"metrics-{number}"
