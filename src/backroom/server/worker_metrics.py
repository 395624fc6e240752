"""Lets whichever worker is asked for `/metrics` answer for them all. Each sample is labelled with its worker."""

import asyncio
from collections.abc import Callable, Iterable
from contextlib import closing
from typing import TYPE_CHECKING

import msgspec

from backroom.core.records import Record
from backroom.server.settings import Worker

if TYPE_CHECKING:
    from prometheus_client import Metric

_PATIENCE_SECONDS = 3


class _Family(Record):
    name: str
    documentation: str
    type: str
    samples: list[tuple[str, dict[str, str], float]]


async def offer(worker: Worker, collect: Callable[[], Iterable["Metric"]]) -> asyncio.Server:
    def answer(_: asyncio.StreamReader, asker: asyncio.StreamWriter) -> None:
        with closing(asker):
            asker.write(msgspec.json.encode([_pack(metric) for metric in collect()]))

    return await asyncio.start_unix_server(answer, worker.metrics_socket(worker.number))


async def gather(worker: Worker) -> list["Metric"]:
    from prometheus_client.core import GaugeMetricFamily, Metric

    numbers = range(1, worker.count + 1)
    answering = GaugeMetricFamily("backroom_worker_up", "Whether the worker gave its metrics.", labels=["worker"])
    merged: dict[str, Metric] = {}
    for number, families in zip(numbers, await asyncio.gather(*(_ask(worker, each) for each in numbers)), strict=True):
        answering.add_metric([str(number)], bool(families))
        for family in families:
            metric = merged.setdefault(family.name, Metric(family.name, family.documentation, family.type))
            for name, labels, value in family.samples:
                metric.add_sample(name, labels | {"worker": str(number)}, value)
    return [answering, *merged.values()]


def _pack(metric: "Metric") -> _Family:
    samples = [(sample.name, sample.labels, float(sample.value)) for sample in metric.samples]
    return _Family(metric.name, metric.documentation, metric.type, samples)


async def _ask(worker: Worker, number: int) -> list[_Family]:
    try:
        async with asyncio.timeout(_PATIENCE_SECONDS):
            reader, writer = await asyncio.open_unix_connection(worker.metrics_socket(number))
            with closing(writer):
                return msgspec.json.decode(await reader.read(), type=list[_Family])
    except (OSError, msgspec.DecodeError):  # it is being replaced, or has hung
        return []
