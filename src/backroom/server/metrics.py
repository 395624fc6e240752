"""Prometheus metrics, for the operator alone. They name no player and no table."""

import time
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate
from typing import TYPE_CHECKING

from fastapi import APIRouter, Request, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from backroom.features.accounts.identity import person_of
from backroom.runtime.errors import Anonymous, NotYours
from backroom.runtime.live.table_cache import TableCache
from backroom.server import worker_metrics
from backroom.web.limits import Limiter
from backroom.web.request import limiter_of, service_of

if TYPE_CHECKING:
    from prometheus_client import Metric

router = APIRouter(include_in_schema=False)

_BUCKETS = (0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5, 30)  # seconds
_METHODS = frozenset(("GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "SOCKET"))

Route = tuple[str, str]  # a method and a path's pattern, so that no client can invent labels


class Traffic:
    """Middleware that counts answers, and how long each took to begin. Only the event loop touches it."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self.answers: Counter[tuple[Route, int]] = Counter()
        self.counts: dict[Route, list[int]] = defaultdict(lambda: [0] * (len(_BUCKETS) + 1))
        self.seconds: dict[Route, float] = defaultdict(float)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        began, scope["traffic"] = time.perf_counter(), self

        async def count_and_send(message: Message) -> None:
            if message["type"] == "http.response.start":
                self.count(scope, message["status"], time.perf_counter() - began)
            await send(message)

        await self._app(scope, receive, count_and_send if scope["type"] == "http" else send)

    def count(self, scope: Scope, status: int, seconds: float) -> None:
        """A route that answers a socket's messages calls it for each."""
        method = scope.get("method", "SOCKET")
        route = method if method in _METHODS else "other", getattr(scope.get("route"), "path", "other")
        self.answers[route, status] += 1
        self.counts[route][bisect_left(_BUCKETS, seconds)] += 1
        self.seconds[route] += seconds


@router.get("/metrics")
async def metrics(request: Request) -> Response:
    """An operator's API token will do, so Prometheus need hold nothing that can run the club."""
    from prometheus_client import generate_latest

    person = person_of(request)
    if person is None:
        raise Anonymous("Metrics are for the club's operator; send one of his API tokens.")
    if not person.operator:
        raise NotYours("That is for the club's operator.", "operator-only")
    if worker := request.app.state.worker:
        found = await worker_metrics.gather(worker)
    else:
        own = ProcessMetrics(service_of(request, TableCache), limiter_of(request), request.scope.get("traffic"))
        found = list(own.collect())
    text = generate_latest(_Collected(found))
    return Response(text, headers={"cache-control": "no-store"}, media_type="text/plain; version=0.0.4")


@dataclass
class _Collected:
    found: list["Metric"]

    def collect(self) -> list["Metric"]:
        return self.found


class ProcessMetrics:
    def __init__(self, table_cache: TableCache, limiter: Limiter, traffic: Traffic | None) -> None:
        self._table_cache, self._limiter, self._traffic = table_cache, limiter, traffic

    def collect(self) -> Iterator["Metric"]:
        from prometheus_client import REGISTRY
        from prometheus_client.core import CounterMetricFamily as Total
        from prometheus_client.core import GaugeMetricFamily as Level

        table_cache, writes = self._table_cache, self._table_cache.database.writes
        yield Level("backroom_healthy", "Whether beats are reaching the database.", table_cache.healthy)
        yield Level("backroom_nodes", "Servers and workers that share the room.", len(table_cache.node.leases))
        yield Level(
            "backroom_senior", "Whether this server takes over from those that die.", table_cache.node.is_senior
        )
        yield Level("backroom_tables_in_memory", "Tables used in the last two minutes.", len(table_cache.live))
        yield Level(
            "backroom_tables_attended", "Tables where a bot or a clock is acting.", table_cache.auto_player.busy
        )
        yield Level("backroom_waiting_clients", "Open sockets and long polls.", self._limiter.all_waiting)
        yield Level(
            "backroom_writes_waiting", "Writes queued for the next commit.", table_cache.database.writes_waiting
        )
        yield Total("backroom_writes", "Writes, each an action or the like.", writes.writes)
        yield Total("backroom_commits", "Commits, each of one or more writes.", writes.commits)
        yield Total("backroom_failed_commits", "Commits that the database failed.", writes.failed_commits)
        yield Total("backroom_write_retries", "Times that a write gave way to another's lock.", writes.retries)
        yield Total("backroom_commit_seconds", "Time spent writing.", writes.seconds)
        yield Total("backroom_bot_faults", "Times that a bot gave no legal answer.", table_cache.auto_player.bot_faults)
        if self._traffic:
            yield from _describe(self._traffic)
        yield from REGISTRY.collect()  # the process's memory, CPU and files


def _describe(traffic: Traffic) -> Iterator["Metric"]:
    from prometheus_client.core import CounterMetricFamily, HistogramMetricFamily

    answers = CounterMetricFamily("backroom_requests", "Requests answered.", labels=("method", "route", "status"))
    for (route, status), count in traffic.answers.items():
        answers.add_metric((*route, str(status)), count)
    yield answers
    times = HistogramMetricFamily("backroom_request_seconds", "Time to answer.", labels=("method", "route"))
    for route, counts in traffic.counts.items():
        buckets = zip((*map(str, _BUCKETS), "+Inf"), accumulate(counts), strict=True)
        times.add_metric(route, list(buckets), traffic.seconds[route])
    yield times
