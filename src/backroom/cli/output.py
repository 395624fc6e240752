"""What several commands print: JSON, and progress."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import msgspec

LOG_EVERY_SECONDS = 30

Show = Callable[[float, str], None]
"""Takes the amount that is done, and a remark."""


def print_json(value: object) -> None:
    """In UTF-8, whatever the terminal's encoding, which may lack a name's letters."""
    sys.stdout.buffer.write(msgspec.json.encode(value) + b"\n")
    sys.stdout.buffer.flush()


@contextmanager
def progress_bar(title: str, total: float) -> Iterator[Show]:
    """On standard error: a bar on a terminal, and a line now and then in a log."""
    if not sys.stderr.isatty():
        yield _logger(title, total)
        return
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeRemainingColumn

    remark = TextColumn("{task.description}", markup=False)
    columns = TextColumn(title), BarColumn(), TaskProgressColumn(), TimeRemainingColumn(), remark
    with Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task("", total=total)
        yield lambda done, remark: bar.update(task, completed=done, description=remark)


def _logger(title: str, total: float) -> Show:
    logged_at = time.monotonic()

    def log(done: float, remark: str) -> None:
        nonlocal logged_at
        if time.monotonic() > logged_at + LOG_EVERY_SECONDS:
            logged_at = time.monotonic()
            print(f"{title}: {done / total:.0%} {remark}".rstrip(), file=sys.stderr, flush=True)

    return log
