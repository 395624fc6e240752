"""What a case is, and the ways to time one."""

import os
import subprocess
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple


class Untimed(Exception):
    """A door did not do its work, so its time would mean nothing."""


class Spent(NamedTuple):
    seconds: float
    count: float = 1  # of whatever the case's input names


Work = Callable[[Random], Spent]
"""One round. A peer's gets a generator in the same state, and so the same inputs."""


@dataclass(frozen=True)
class Case:
    doors: tuple[str, ...]
    input: str
    work: Work
    peers: dict[str, Work] = field(default_factory=dict)


def calling(function, make_input, count):
    """CPU time for each of so many new inputs. One more call comes first, to pay for what is done only once."""
    is_warm = False

    def work(random):
        nonlocal is_warm
        given = [make_input(random) for _ in range(count)]
        if not is_warm:
            function(make_input(random))
        is_warm, began = True, time.process_time()
        for each in given:
            function(each)
        return Spent(time.process_time() - began, count)

    return work


def run_program(command, stdin=""):
    """Its CPU time from start to finish, and what it printed."""
    with tempfile.TemporaryFile("w+") as given, tempfile.TemporaryFile("w+") as printed:
        print(stdin, file=given, end="", flush=True)
        given.seek(0)
        with subprocess.Popen(list(map(str, command)), stdin=given, stdout=printed, stderr=printed) as process:
            _, status, used = os.wait4(process.pid, 0)
        printed.seek(0)
        output = printed.read()
    if status:
        raise Untimed(output.strip().splitlines()[-1])
    return used.ru_utime + used.ru_stime, output
