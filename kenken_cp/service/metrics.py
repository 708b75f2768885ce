"""What /metrics reports. No label holds anything that a client chose."""

from prometheus_client import Counter, Gauge, Histogram

from kenken_cp.service.dispatcher import LOSSES, Dispatcher

_BUCKETS = (0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30)

REQUESTS = Counter(
    "kenken_requests", "Requests by HTTP status; 499 if the client hung up.", ["route", "status"]
)
SECONDS = Histogram(
    "kenken_request_seconds", "Time to answer, waiting included.", ["route"], buckets=_BUCKETS
)
REPLACED = Counter("kenken_workers_replaced", "Workers replaced.", ["reason"])
_WAITING = Gauge("kenken_queue_length", "Requests waiting.")
_WORKERS = Gauge("kenken_workers", "Workers by state.", ["state"])


def watch(dispatcher: Dispatcher) -> None:
    for loss in LOSSES:
        REPLACED.labels(loss)  # to report 0 before the first
    _WAITING.set_function(lambda: len(dispatcher.waiting))
    _WORKERS.labels("idle").set_function(lambda: len(dispatcher.idle))
    _WORKERS.labels("busy").set_function(lambda: len(dispatcher.busy))
    _WORKERS.labels("starting").set_function(
        lambda: dispatcher.size - len(dispatcher.idle) - len(dispatcher.busy)
    )
