"""A proxy on loopback that adds a delay to each round trip, as the link to another machine does."""

import asyncio
import multiprocessing
import socket
import time
from contextlib import contextmanager, suppress

import uvloop


@contextmanager
def slow_link(target_port):
    """Gives its port, and its delay in seconds, whose `value` may be changed. It has a process of its own."""
    delay = multiprocessing.RawValue("d", 0)
    with socket.create_server(("127.0.0.1", 0)) as listener:
        process = multiprocessing.Process(target=_run, args=(listener, target_port, delay), daemon=True)
        process.start()
        try:
            yield listener.getsockname()[1], delay
        finally:
            process.kill()


def _run(listener, target_port, delay):
    async def connect(from_client, to_client):
        from_server, to_server = await asyncio.open_connection("127.0.0.1", target_port)
        await asyncio.gather(_pass_on(from_client, to_server, None), _pass_on(from_server, to_client, delay))

    async def serve():
        await (await asyncio.start_server(connect, sock=listener)).serve_forever()

    uvloop.run(serve())


async def _pass_on(source, sink, delay):
    """In order, and without holding up what is read next."""
    queue = asyncio.Queue()

    async def deliver():
        while (piece := await queue.get())[1] and not sink.is_closing():
            while (early := piece[0] - time.perf_counter()) > 0:
                await asyncio.sleep(max(early, 0.001))
            sink.write(piece[1])
        sink.close()

    delivering = asyncio.create_task(deliver())
    with suppress(ConnectionError):
        while data := await source.read(1 << 16):
            queue.put_nowait((time.perf_counter() + (delay.value if delay else 0), data))
    queue.put_nowait((0, b""))
    await delivering
