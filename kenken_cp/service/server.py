"""Starting and stopping: the socket, the workers and the signals."""

import asyncio
import logging
import os
import signal
import socket
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from aiohttp import web

from kenken_cp.api.requests.service_limits import Limits
from kenken_cp.core.errors import OptionError
from kenken_cp.core.limits import require_whole
from kenken_cp.runtime.caches import collect_seldom
from kenken_cp.service import metrics
from kenken_cp.service.dispatcher import Dispatcher
from kenken_cp.service.middleware import Middleware
from kenken_cp.service.origins import Origins
from kenken_cp.service.routes import routes

_LAST_PORT = 65535
_BACKLOG = 2048
# An address may hold a large grid, and a header all the cookies of the host.
_LONGEST_LINE = 1 << 16
# Time for the cancelled requests' answers to go out.
_FLUSH_SECONDS = 0.25


def serve(
    host: str,
    port: int,
    workers: int,
    limits: Limits,
    origins: Origins,
    access_log: bool,
    on_ready: Callable[[str], None],
) -> None:
    """Run until SIGTERM or Ctrl-C. `on_ready` gets the address once the workers are warm."""
    require_whole("workers", workers, least=1)
    collect_seldom()
    dispatcher = Dispatcher(workers, limits, lambda loss: metrics.REPLACED.labels(loss).inc())
    metrics.watch(dispatcher)
    middleware = Middleware(origins, limits.client_timeout)
    app = web.Application(middlewares=[middleware.handle])
    app.add_routes(routes(dispatcher, limits))

    async def run(listener: socket.socket, signals: asyncio.Queue[int]) -> None:
        runner = _runner(app, limits, access_log)
        await runner.setup()
        try:
            await dispatcher.start()
            await (site := web.SockSite(runner, listener, backlog=_BACKLOG)).start()
            on_ready(f"http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}")
            await signals.get()
            await site.stop()
            await asyncio.wait(
                [asyncio.create_task(middleware.drain()), asyncio.create_task(signals.get())],
                timeout=limits.shutdown_timeout,
                return_when=asyncio.FIRST_COMPLETED,
            )
        finally:
            dispatcher.close()
            await runner.cleanup()

    with (
        _listen(host, port) as listener,
        asyncio.Runner(loop_factory=_new_loop) as loop_runner,
        _stop_signals(loop_runner.get_loop()) as signals,
    ):
        loop_runner.run(run(listener, signals))


def _runner(app: web.Application, limits: Limits, access_log: bool) -> web.AppRunner:
    requests = logging.Logger("access", logging.INFO)
    requests.addHandler(logging.StreamHandler(sys.stdout))
    return web.AppRunner(
        app,
        access_log=requests if access_log else None,
        # aiohttp would log a traceback for whatever is not HTTP. The middleware logs our own bugs.
        logger=logging.Logger("protocol", logging.CRITICAL),
        # A client that hangs up cancels its request, which frees the worker.
        handler_cancellation=True,
        keepalive_timeout=limits.client_timeout,
        lingering_time=limits.client_timeout,
        shutdown_timeout=_FLUSH_SECONDS,
        max_line_size=_LONGEST_LINE,
        max_field_size=_LONGEST_LINE,
        auto_decompress=False,
    )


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
def _stop_signals(loop: asyncio.AbstractEventLoop) -> Iterator[asyncio.Queue[int]]:
    """Not by `loop.add_signal_handler`, which Windows lacks."""
    received: asyncio.Queue[int] = asyncio.Queue()

    def receive(number: int, _: object) -> None:
        loop.call_soon_threadsafe(received.put_nowait, number)

    earlier = {number: signal.signal(number, receive) for number in (signal.SIGINT, signal.SIGTERM)}
    try:
        yield received
    finally:
        for number, handler in earlier.items():
            signal.signal(number, handler)


def _new_loop() -> asyncio.AbstractEventLoop:
    try:
        import uvloop
    except ImportError:  # there is none for Windows
        return asyncio.new_event_loop()
    return uvloop.new_event_loop()
