"""Runs Python's garbage collector at times of the room's choosing, since every table stops while it runs.

Left alone, it waits until the heap has grown, and by then has all the tables' fresh state to walk, long out of the
processor's cache. Little and often costs less in all, and nobody notices it.
"""

import asyncio
import gc
import sys

COLLECT_EVERY_SECONDS = 0.05
COLLECTIONS_PER_HEAP_CHECK = 1200
GROWTH_ALLOWED = 1.5
BLOCKS_FOR_A_TASK = 400  # more than a socket and its share of a table hold, for each of the socket's tasks


async def collect_on_a_timer() -> None:
    """A full collection of a full room takes a second, so it waits for growth that the room's clients do not explain.

    What garbage there is then mostly goes when the room empties, and a collection is quick.
    """
    gc.disable()
    try:
        blocks, tasks = _census()
        while True:
            for _ in range(COLLECTIONS_PER_HEAP_CHECK):
                await asyncio.sleep(COLLECT_EVERY_SECONDS)
                gc.collect(1)
            blocks_now, tasks_now = _census()
            if blocks_now >= GROWTH_ALLOWED * blocks + BLOCKS_FOR_A_TASK * (tasks_now - tasks):
                gc.collect()
                blocks, tasks = _census()
    finally:
        gc.enable()


def _census() -> tuple[int, int]:
    return sys.getallocatedblocks(), len(asyncio.all_tasks())
