"""A program that answers one line of JSON with another. It may hang, die or talk nonsense."""

import os
import signal
import subprocess
import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from queue import Empty, SimpleQueue

from backroom.core.errors import BadInput

ANSWER_SECONDS = 120  # its first may have to load or compile
LONGEST_ANSWER = 1 << 20  # bytes
_BACKGROUND_PRIORITY = 10


class EngineFault(BadInput):
    """Its words follow the engine's name."""


class Process:
    def __init__(self, command: Sequence[str], *, in_background: bool) -> None:
        errors = subprocess.DEVNULL if in_background else None
        try:
            # In a session of its own, so that whatever it starts can be ended with it.
            self._process = subprocess.Popen(
                command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=errors, start_new_session=True
            )
        except OSError as error:
            raise EngineFault(f"cannot be started: {error.strerror}") from None
        if in_background and sys.platform != "win32":
            with suppress(OSError):  # it may be gone already
                os.setpriority(os.PRIO_PGRP, self._process.pid, _BACKGROUND_PRIORITY)
        self._requests, self._answers = SimpleQueue[bytes](), SimpleQueue[bytes]()
        threading.Thread(target=self._converse, name="outside engine", daemon=True).start()

    @property
    def pid(self) -> int:
        return self._process.pid

    def ask(self, request: bytes) -> bytes:
        self._requests.put(request)
        try:
            answer = self._answers.get(timeout=ANSWER_SECONDS)
        except Empty:
            raise EngineFault(f"gave no answer within {ANSWER_SECONDS} s") from None
        if not answer:
            raise EngineFault("stopped without answering")
        return answer

    def end(self) -> None:
        if sys.platform != "win32":
            with suppress(OSError):
                os.killpg(self._process.pid, signal.SIGKILL)
        self._process.kill()
        self._process.wait()
        self._requests.put(b"")
        self._answers.put(b"")

    def _converse(self) -> None:
        """On a thread of its own, since a pipe has no time limit in either direction."""
        to_it, from_it = self._process.stdin, self._process.stdout
        assert to_it
        assert from_it
        with suppress(OSError), from_it, to_it:
            for request in iter(self._requests.get, b""):
                to_it.write(request + b"\n")
                to_it.flush()
                lines = iter(lambda: from_it.readline(LONGEST_ANSWER), b"")
                self._answers.put(next((line for line in lines if line.startswith(b"{")), b""))  # past any banner
        self._answers.put(b"")


class Program:
    """Has a process for each thread that is asking at once, and starts them as they are needed."""

    def __init__(self, command: Sequence[str], *, in_background: bool = False) -> None:
        self._command, self._in_background = command, in_background
        self._lock, self._closed = threading.Lock(), False
        self._running: set[Process] = set()
        self._idle: list[Process] = []

    @contextmanager
    def process(self) -> Iterator[Process]:
        """After any error it is ended, since its next line might answer an earlier request."""
        with self._lock:
            if self._closed:
                raise EngineFault("has been stopped")
            process = self._idle.pop() if self._idle else Process(self._command, in_background=self._in_background)
            self._running.add(process)
        try:
            yield process
        except BaseException:
            with self._lock:
                if process in self._running:
                    self._running.remove(process)
                    process.end()
            raise
        with self._lock:
            self._idle.append(process)

    def close(self) -> None:
        with self._lock:
            self._closed = True
            while self._running:
                self._running.pop().end()
