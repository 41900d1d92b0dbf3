"""Prometheus metrics, and a log of what each user changed."""

import logging
import time
from collections.abc import Iterator
from typing import get_args

from prometheus_client import CollectorRegistry, Histogram, ProcessCollector
from prometheus_client.core import GaugeMetricFamily
from sqlalchemy import func, select
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from harmonizer.database import Database, JobRow, Status, now
from harmonizer.web.guard import READING

logger = logging.getLogger(__name__)

BUCKETS = (0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100)
METHODS = ("GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS")


class Metrics:
    def __init__(self, database: Database) -> None:
        self.database, self.registry = database, CollectorRegistry()
        self.requests = Histogram(
            "harmonizer_request_seconds",
            "How long requests took.",
            ["method", "route", "status"],
            registry=self.registry,
            buckets=BUCKETS,
        )
        ProcessCollector(registry=self.registry)
        self.registry.register(self)

    def collect(self) -> Iterator[GaugeMetricFamily]:
        """Yield the job gauges. They come from the database, so that the workers' jobs count too."""
        by_status = select(JobRow.status, func.count(), func.min(JobRow.updated_at)).group_by(JobRow.status)
        with self.database() as session:
            found = {status: (count, since) for status, count, since in session.execute(by_status)}
        jobs = GaugeMetricFamily("harmonizer_jobs", "Jobs by status.", labels=["status"])
        for status in get_args(Status):
            jobs.add_metric([status], found[status][0] if status in found else 0)
        yield jobs
        wait = (now() - found["pending"][1]).total_seconds() if "pending" in found else 0
        yield GaugeMetricFamily("harmonizer_queue_wait_seconds", "The longest wait of a pending job.", wait)


class Observe:
    def __init__(self, app: ASGIApp, metrics: Metrics) -> None:
        self.app, self.metrics = app, metrics

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        status, start, path = 500, time.perf_counter(), scope.get("path", "")

        async def noting_status(message: Message) -> None:
            nonlocal status
            status = message.get("status", status)
            await send(message)

        try:
            await self.app(scope, receive, noting_status)
        finally:
            if scope["type"] == "http":
                self._record(scope, path, status, time.perf_counter() - start)

    def _record(self, scope: Scope, path: str, status: int, seconds: float) -> None:
        # Nothing that a client can vary becomes a label, or the metrics would grow without end.
        method = scope["method"] if scope["method"] in METHODS else "other"
        route = getattr(scope.get("route"), "path", "") or "other"
        if path.startswith("/api/") and route.startswith("/"):  # A route does not know its router's prefix.
            route = "/api" + route.removeprefix("/api")
        self.metrics.requests.labels(method, route, status).observe(seconds)
        if (user := scope.get("user")) and method not in READING and not path.startswith("/_nicegui"):
            job = {"job_id": scope.get("path_params", {}).get("job_id")}
            logger.info("%s %s by %s: %d in %.3f s", method, path, user.name, status, seconds, extra=job)
