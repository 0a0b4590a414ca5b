"""The site's health in Prometheus's text format.

All figures are read from the database, so any web process gives the same ones.
"""

from collections import Counter
from collections.abc import Iterator, Mapping

from prometheus_client import CollectorRegistry, generate_latest
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.registry import Collector

from arena.operations.health import measure


class _SiteCollector(Collector):
    def collect(self) -> Iterator[GaugeMetricFamily]:
        health = measure()
        waiting = {queue.name: queue.waiting for queue in health.queues}
        oldest = {queue.name: queue.oldest_seconds for queue in health.queues}
        modes = Counter(worker.sandbox_mode for worker in health.workers)
        yield _labelled("queued_matches", "Matches waiting", "queue", waiting)
        yield _labelled("queue_age_seconds", "The longest wait", "queue", oldest)
        yield _labelled("workers", "Live workers", "sandbox", modes)
        for name, meaning, value in [
            ("worker_slots", "Matches that can run at once", sum(w.slots for w in health.workers)),
            ("schedulers", "Live schedulers", health.schedulers),
            ("running_matches", "Matches being played", health.running),
            ("games_per_second", "Over the last minute", health.games_per_second),
            ("retrying_matches", "Queued again after a platform failure", health.retrying),
            ("failed_matches", "Given up after repeated failures", health.failed),
            ("database_bytes", "Size of the database", health.database_bytes),
            ("replay_bytes", "Replays and logs under retention", health.replay_bytes),
            ("disk_free_bytes", "Free on the data folder's disk", health.free_bytes),
        ]:
            yield GaugeMetricFamily(f"arena_{name}", meaning, value=value)


def _labelled(
    name: str, meaning: str, label: str, values: Mapping[str, float]
) -> GaugeMetricFamily:
    family = GaugeMetricFamily(f"arena_{name}", meaning, labels=[label])
    for key, value in values.items():
        family.add_metric([key], value)
    return family


def exposition() -> bytes:
    registry = CollectorRegistry()
    registry.register(_SiteCollector())
    return generate_latest(registry)
