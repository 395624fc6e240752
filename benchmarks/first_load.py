"""A browser's first visit to a table over a slow line: its bytes, its requests, and the time until it can be played.

python benchmarks/first_load.py [--peer SRC] [--megabits 1.6] [--milliseconds 150]

A proxy on loopback delays each way by half the round trip, takes one round trip to open a connection, and shares the
bandwidth among all connections. It counts every byte that the browser is sent, with the headers.
"""

import argparse
import asyncio
import shutil
import subprocess
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
from playwright.async_api import async_playwright
from wires import room

SEATS = {"standard": 2, "euchre": 4, "holdem": 2}
CAN_PLAY = """() => {
  const { prompt } = document.getElementById("table")?.dataset ?? {};
  return prompt === "play" && document.getElementById("board") ? document.querySelector("#board .movable") : prompt;
}"""
PACKET = 1460


class SlowLine:
    def __init__(self, port, asked):
        self.port, self.delay, self.bytes_a_second = port, asked.milliseconds / 2000, asked.megabits * 125_000
        self.received, self.free_at = 0, 0

    async def connect(self, from_browser, to_browser):
        await asyncio.sleep(2 * self.delay)
        from_room, to_room = await asyncio.open_connection("127.0.0.1", self.port)
        with suppress(ConnectionError, asyncio.CancelledError):
            await asyncio.gather(self._carry(from_browser, to_room, False), self._carry(from_room, to_browser, True))

    async def _carry(self, reader, writer, is_down):
        loop, arrival = asyncio.get_running_loop(), 0
        while packet := await reader.read(PACKET):
            sent_at = loop.time()
            if is_down:
                self.received += len(packet)
                sent_at = self.free_at = max(self.free_at, sent_at) + len(packet) / self.bytes_a_second
            arrival = max(arrival + 1e-6, sent_at + self.delay)
            loop.call_at(arrival, lambda packet=packet: writer.is_closing() or writer.write(packet))
        loop.call_at(max(arrival, loop.time()) + self.delay, writer.close)


async def first_visit(browser, port, game, asked):
    context, line, requests = await browser.new_context(), SlowLine(port, asked), []
    await context.request.post(f"http://127.0.0.1:{port}/api/guests", data={"name": "Ann"})
    opening = {"game": game, "seats": ["me"] * SEATS[game]}
    table = await (await context.request.post(f"http://127.0.0.1:{port}/api/tables", data=opening)).json()
    proxy = await asyncio.start_server(line.connect, "127.0.0.1", 0)
    page = await context.new_page()
    page.on("request", lambda request: requests.append(request.url))
    began = time.perf_counter()
    await page.goto(f"http://127.0.0.1:{proxy.sockets[0].getsockname()[1]}/tables/{table['id']}", wait_until="commit")
    await page.wait_for_function(CAN_PLAY, polling=10)
    seconds = time.perf_counter() - began
    await page.wait_for_load_state("networkidle")
    await context.close()
    proxy.close()
    return f"{line.received / 1000:.0f} KB in {len(requests)} requests, and playable in {seconds:.2f} s"


@contextmanager
def chromium():
    """Gives its address. Playwright would start it in a session of its own, with another share of a busy machine."""
    path = next(filter(None, map(shutil.which, ("chromium-headless-shell", "chromium"))), "chromium")
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        flags = ["--headless", "--no-sandbox", "--disable-gpu", "--no-proxy-server", "--remote-debugging-port=0"]
        process = psutil.Popen([path, *flags, f"--user-data-dir={folder}"], stderr=subprocess.PIPE, text=True)
        try:
            yield next(line.split()[-1] for line in process.stderr if line.startswith("DevTools listening"))
        finally:
            for each in (*process.children(recursive=True), process):
                with suppress(psutil.NoSuchProcess):
                    each.kill()


async def visit_each_game(address, port, asked):
    async with async_playwright() as playwright:
        browser = await playwright.chromium.connect_over_cdp(address)
        await first_visit(browser, port, "standard", asked)  # while the room is still starting
        for game in SEATS:
            print(f"  {game}: {await first_visit(browser, port, game, asked)}.", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--megabits", type=float, default=1.6)
    parser.add_argument("--milliseconds", type=float, default=150)
    parser.add_argument("--peer", type=Path, help="the src folder of a checkout of release 0.1.0")
    asked = parser.parse_args()
    for name, source in {"This room": None, **({"The peer": asked.peer} if asked.peer else {})}.items():
        print(f"{name}:")
        with (
            tempfile.TemporaryDirectory() as folder,
            room(f"sqlite:///{folder}/room.db", source) as (port, _),
            chromium() as address,
        ):
            asyncio.run(visit_each_game(address, port, asked))


if __name__ == "__main__":
    main()
