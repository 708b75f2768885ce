"""What /metrics reports. No label holds anything that a client chose."""

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector

from kenken_cp.service.dispatcher import LOSSES, Dispatcher

_BUCKETS = (0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30)


class Metrics:
    def __init__(self) -> None:
        self.registry = CollectorRegistry()
        ProcessCollector(registry=self.registry)
        self._requests = Counter(
            "kenken_requests",
            "Requests by HTTP status; 499 if the client hung up first.",
            ["route", "status"],
            registry=self.registry,
        )
        self._seconds = Histogram(
            "kenken_request_seconds",
            "Time to answer, waiting included.",
            ["route"],
            buckets=_BUCKETS,
            registry=self.registry,
        )
        self._losses = Counter(
            "kenken_workers_replaced", "Workers replaced.", ["reason"], registry=self.registry
        )
        for loss in LOSSES:
            self._losses.labels(loss)

    def watch(self, dispatcher: Dispatcher) -> None:
        waiting = Gauge("kenken_queue_length", "Requests waiting.", registry=self.registry)
        waiting.set_function(lambda: len(dispatcher.waiting))
        workers = Gauge("kenken_workers", "Workers by state.", ["state"], registry=self.registry)
        workers.labels("idle").set_function(lambda: len(dispatcher.idle))
        workers.labels("busy").set_function(lambda: len(dispatcher.busy))
        workers.labels("starting").set_function(
            lambda: dispatcher.size - len(dispatcher.idle) - len(dispatcher.busy)
        )

    def count_request(self, route: str, status: int, seconds: float) -> None:
        self._requests.labels(route, status).inc()
        self._seconds.labels(route).observe(seconds)

    def count_loss(self, loss: str) -> None:
        self._losses.labels(loss).inc()
