"""A real `backroom serve` on loopback, which a test can kill and start again."""

import socket
import subprocess
import sys
import time
from functools import cached_property

import httpx

FIRST_START_SECONDS = 300  # it may have to compile
GREETINGS = ("Compiling ", "Games are kept in ", "Daily backups go to ", "Backroom is open at ", "To set up your club ")


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def start_together(rooms):
    for room in rooms:
        room.launch()
    for room in rooms:
        room.await_health()


class RoomProcess:
    def __init__(self, folder, db=None, flags=("--no-rate-limits",), module="backroom"):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.db = db or f"sqlite:///{folder / 'room.db'}"
        self.log = folder / f"room-{self.port}.log"
        self.command = [sys.executable, "-m", module, "serve", "--port", str(self.port), "--db", self.db, *flags]
        self.process = None

    def start(self):
        self.launch()
        return self.await_health()

    def launch(self):
        with self.log.open("a") as log:
            self.process = subprocess.Popen(self.command, stdout=log, stderr=log)

    def await_health(self):
        give_up = time.monotonic() + FIRST_START_SECONDS
        with httpx.Client(trust_env=False) as client:
            while self.process.poll() is None and time.monotonic() < give_up:
                try:
                    if client.get(f"{self.url}/healthz").status_code == 200:
                        return self
                except httpx.TransportError:
                    pass
                time.sleep(0.1)
        self.kill()
        raise RuntimeError(f"The room did not start:\n{self.log.read_text()}")

    @cached_property
    def cookie_name(self):
        described = httpx.get(f"{self.url}/openapi.json", trust_env=False, timeout=60).json()
        return described["components"]["securitySchemes"]["cookie"]["name"]

    def kill(self):
        """As a power cut would: with no chance to tidy up."""
        self.process.kill()
        self.process.wait()

    def stop(self):
        """Asks it to shut down, and gives its exit status."""
        self.process.terminate()
        return self.process.wait(timeout=20)

    def complaints(self):
        """Its log, without the lines that every start prints."""
        return [line for line in self.log.read_text().splitlines() if not line.startswith(GREETINGS)]

    def restart(self):
        self.kill()
        self.start()

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.kill()
