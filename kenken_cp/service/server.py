"""Starting and stopping: the socket, the workers and the signals."""

import asyncio
import logging
import os
import signal
import socket
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import monotonic

from kenken_cp.api.requests.service_limits import Limits
from kenken_cp.core.errors import OptionError
from kenken_cp.core.limits import require_whole
from kenken_cp.service.app import App
from kenken_cp.service.connections import Connections
from kenken_cp.service.cors import Cors
from kenken_cp.service.dispatcher import Dispatcher
from kenken_cp.service.metrics import Metrics

_LAST_PORT = 65535
_BACKLOG = 2048
_POLL_SECONDS = 0.05
# Time for the cancelled requests' answers to go out.
_FLUSH_SECONDS = 0.5


def serve(
    host: str,
    port: int,
    workers: int,
    limits: Limits,
    cors: Cors,
    access_log: bool,
    on_ready: Callable[[str], None],
) -> None:
    """Run until SIGTERM or Ctrl-C. `on_ready` gets the address once the workers are warm."""
    require_whole("workers", workers, least=1)
    metrics = Metrics()
    dispatcher = Dispatcher(workers, limits, metrics.count_loss)
    metrics.watch(dispatcher)
    app = App(dispatcher, limits, cors, metrics)

    async def run(listener: socket.socket, signals: list[int]) -> None:
        log = _access_logger() if access_log else None
        connections = Connections(app.answer, limits.client_timeout, log)
        loop = asyncio.get_running_loop()
        try:
            await dispatcher.start()
            server = await loop.create_server(connections.new, sock=listener, backlog=_BACKLOG)
            on_ready(f"http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}")
            await _until(lambda: bool(signals))
            server.close()
            connections.close_when_answered()
            await _until(lambda: not connections.open or len(signals) > 1, limits.shutdown_timeout)
        finally:
            dispatcher.close()
        await _until(lambda: not connections.open, _FLUSH_SECONDS)
        connections.abort()

    with (
        _listen(host, port) as listener,
        _stop_signals() as signals,
        asyncio.Runner(loop_factory=_new_loop) as runner,
    ):
        runner.run(run(listener, signals))


def _listen(host: str, port: int) -> socket.socket:
    if not 0 <= port <= _LAST_PORT:
        raise OptionError(f"port must be from 0 to {_LAST_PORT}, not {port}")
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server(socket.getaddrinfo(host, port, family)[0][4], family=family)
    except (OSError, UnicodeError) as error:
        number = getattr(error, "errno", None) or 0
        reason = os.strerror(number) if number > 0 else "no such host"
        raise OptionError(f"cannot listen on {host} port {port}: {reason}") from None


@contextmanager
def _stop_signals() -> Iterator[list[int]]:
    """The signals received so far. They are polled, as Windows has no `add_signal_handler`."""
    received: list[int] = []
    earlier = {
        number: signal.signal(number, lambda number, _: received.append(number))
        for number in (signal.SIGINT, signal.SIGTERM)
    }
    try:
        yield received
    finally:
        for number, handler in earlier.items():
            signal.signal(number, handler)


async def _until(condition: Callable[[], bool], seconds: float = float("inf")) -> None:
    end = monotonic() + seconds
    while not condition() and monotonic() < end:
        await asyncio.sleep(_POLL_SECONDS)


def _new_loop() -> asyncio.AbstractEventLoop:
    try:
        import uvloop
    except ImportError:  # there is none for Windows
        return asyncio.new_event_loop()
    return uvloop.new_event_loop()


def _access_logger() -> logging.Logger:
    logger = logging.Logger("access", logging.INFO)
    logger.addHandler(logging.StreamHandler(sys.stdout))
    return logger
