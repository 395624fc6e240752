"""A real Dask scheduler and its workers, each a process on loopback."""

import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

from distributed import Client

from tests.room_process import free_port

PATIENCE_SECONDS = 300  # a worker may have to compile
_ON_LOOPBACK = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")


class DaskCluster:
    def __init__(self, folder, protocol="tcp"):
        self.folder, self.port, self.protocol = folder, free_port(), protocol
        self.address = f"{protocol}://127.0.0.1:{self.port}"
        self.workers = {}  # by address
        self._processes = []

    def __enter__(self):
        self.scheduler = self._start("dask_scheduler", "--protocol", self.protocol, "--port", str(self.port))
        try:
            self.client = Client(self.address, timeout=PATIENCE_SECONDS, set_as_default=False)
        except BaseException:
            self.scheduler.kill()
            raise
        return self

    def __exit__(self, *_):
        self.client.close()
        for process in self._processes:
            process.kill()
            process.wait()

    def staff(self, count):
        """Starts workers until there are so many."""
        while len(self.workers) < count:
            port = free_port()
            flags = ("--worker-port", str(port), "--nthreads", "1", "--no-nanny", "--local-directory", str(self.folder))
            self.workers[f"{self.protocol}://127.0.0.1:{port}"] = self._start("dask_worker", self.address, *flags)
        _until(lambda: self.client.nthreads().keys() == self.workers.keys())
        self.client.wait_for_workers(count, PATIENCE_SECONDS)  # one that has only registered is given no jobs yet

    def kill_a_worker(self):
        _, process = self.workers.popitem()
        process.kill()
        process.wait()

    def losing_a_worker(self, work):
        """Does `work` on two workers, and kills one that has jobs. Both are frozen until then, so that it gets some."""
        self.staff(2)
        (_, survivor), (address, victim) = self.workers.items()
        for process in (survivor, victim):
            process.send_signal(signal.SIGSTOP)
        with ThreadPoolExecutor(1) as aside:
            outcome = aside.submit(work)
            try:
                _until(lambda: outcome.done() or self.client.processing()[address])
                assert not outcome.done(), outcome.result()
            finally:
                self.kill_a_worker()
                survivor.send_signal(signal.SIGCONT)
            return outcome.result()

    def _start(self, program, *arguments):
        command = [sys.executable, "-m", f"distributed.cli.{program}", *arguments, *_ON_LOOPBACK]
        with (self.folder / "dask.log").open("a") as log:
            self._processes.append(subprocess.Popen(command, stdout=log, stderr=log, cwd=self.folder))
        return self._processes[-1]


def _until(condition):
    give_up = time.monotonic() + PATIENCE_SECONDS
    while not condition():
        assert time.monotonic() < give_up, "The cluster did not get there in time."
        time.sleep(0.05)
