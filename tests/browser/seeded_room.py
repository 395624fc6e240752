"""A room whose dice, cards and bots follow from a seed, so that a browser test plays the same game every time.

The sources of chance are replaced from here, before the room starts. The package has no flag or setting that does so.
Its alerts are diverted in the same way, to a push service on loopback.
"""

import hashlib
import math
import sys
from functools import lru_cache
from itertools import count
from pathlib import Path
from random import Random
from unittest.mock import patch

import msgspec

from backroom.bots import registry as bots
from backroom.cli import main
from backroom.core import chance
from backroom.features.alerts import service as alerts
from backroom.runtime.live import bot_threads
from backroom.runtime.model.change import Change
from tests.push_service import diverted
from tests.room_process import RoomProcess


class SeededRoom(RoomProcess):
    def __init__(self, folder):
        super().__init__(folder, module=__spec__.name)
        self._seed_file = folder / "seed"
        self.command.append(str(self._seed_file))
        self.reseed("")

    def reseed(self, seed):
        """The tables that are opened from now on owe nothing to those before them."""
        self._seed_file.write_text(seed)

    def send_alerts_to(self, push_service):
        self._seed_file.with_name("push-port").write_text(str(push_service.server_port))


def _serve(seed_file):
    serial_numbers, bot_for = lru_cache(1)(lambda _seed: count()), bots.bot_for

    def first_key(_size):
        seed = seed_file.read_text()
        return hashlib.sha256(f"{seed} {next(serial_numbers(seed))}".encode()).digest()

    def next_secret(change):
        """From the table's own last one, since the bots at an earlier test's table may still be playing."""
        return chance.Secret(hashlib.sha256(b"next" + change.secret.key).digest())

    def seeded_bot(game, level):
        bot = bot_for(game, level)
        return lambda view, prompt, _: bot(view, prompt, Random(msgspec.json.encode([view, prompt.id])))

    with (
        patch.object(chance, "secrets", token_bytes=first_key),
        patch.object(Change, "next_secret", next_secret),
        patch.object(bots, "bot_for", seeded_bot),
        patch.multiple(alerts, AWAY_SECONDS=0, LOOK_EVERY_SECONDS=0.5),
        diverted(seed_file.with_name("push-port").read_text),
        patch.object(bot_threads, "SECONDS_TO_HURRY", math.inf),
    ):
        main()


if __name__ == "__main__":
    _serve(Path(sys.argv.pop()))
