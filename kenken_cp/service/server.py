"""Starting and stopping: the socket, the workers and uvicorn."""

import asyncio
import os
import socket
from collections.abc import Callable
from types import FrameType

import uvicorn

from kenken_cp.errors import OptionError
from kenken_cp.limits import require_whole
from kenken_cp.service.app import make_app
from kenken_cp.service.connections import Connection
from kenken_cp.service.limits import Limits
from kenken_cp.service.metrics import Metrics
from kenken_cp.service.pool import Pool

_LAST_PORT = 65535
# Time for the cancelled requests' answers to go out.
_FAREWELL_SECONDS = 0.5


def serve(
    host: str,
    port: int,
    workers: int,
    limits: Limits,
    access_log: bool,
    on_ready: Callable[[str], None],
) -> None:
    """Run until SIGTERM or Ctrl-C. `on_ready` gets the address once the workers are warm."""
    require_whole("workers", workers, least=1)
    metrics = Metrics()
    pool = Pool(workers, limits, metrics.count_loss)
    metrics.watch(pool)
    config = uvicorn.Config(
        make_app(pool, limits, metrics),
        http=Connection,
        ws="none",
        lifespan="off",
        access_log=access_log,
        log_level="info" if access_log else "warning",
        proxy_headers=False,
        server_header=False,
        timeout_keep_alive=limits.client_timeout,  # type: ignore[arg-type]
    )
    with _listen(host, port) as listener:
        # Inherited by each connection. Without it, a body can wait 40 ms behind its headers.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        address = f"[{host}]" if ":" in host else host
        url = f"http://{address}:{listener.getsockname()[1]}"
        _Server(config, pool, limits, lambda: on_ready(url)).run([listener])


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


class _Server(uvicorn.Server):
    def __init__(
        self, config: uvicorn.Config, pool: Pool, limits: Limits, on_ready: Callable[[], None]
    ) -> None:
        super().__init__(config)
        self._pool = pool
        self._limits = limits
        self._on_ready = on_ready

    async def serve(self, sockets: list[socket.socket] | None = None) -> None:
        try:
            await super().serve(sockets)
        finally:
            self._pool.close()

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await self._pool.start()
        await super().startup(sockets)
        self._on_ready()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        asyncio.get_running_loop().call_later(self._limits.shutdown_timeout, self._cancel_requests)
        await super().shutdown(sockets)

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        """Uvicorn's own would raise the signal again, before the workers are ended."""
        if self.should_exit:
            asyncio.get_running_loop().call_soon_threadsafe(self._cancel_requests)
        self.should_exit = True

    def _cancel_requests(self) -> None:
        self._pool.close()
        asyncio.get_running_loop().call_later(_FAREWELL_SECONDS, self._drop_connections)

    def _drop_connections(self) -> None:
        for connection in list(self.server_state.connections):
            connection.transport.abort()
