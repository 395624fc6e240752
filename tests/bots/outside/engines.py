import shlex
import sys
import time
from pathlib import Path

import psutil

OURS = shlex.join([sys.executable, "-m", "backroom", "engine"])


class FaultyEngine:
    def __init__(self, folder, fault, name="fault"):
        self._switch = folder / f"{name}.txt"
        self.command = shlex.join(
            [sys.executable, str(Path(__file__).with_name("faulty_engine.py")), str(self._switch)]
        )
        self.set(fault)

    def set(self, fault):
        self._switch.write_text(fault)

    def assert_hung_ones_end(self):
        """With all that they started."""
        pids, give_up = (
            [int(pid) for pid in self._switch.with_suffix(".pids").read_text().split()],
            time.monotonic() + 20,
        )
        assert pids
        while any(each.pid in pids and each.info["status"] != "zombie" for each in psutil.process_iter(["status"])):
            assert time.monotonic() < give_up
            time.sleep(0.05)
