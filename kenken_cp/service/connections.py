"""Uvicorn's fast HTTP parser, with the bounds on a connection that it lacks.

This relies on uvicorn's internals, so pyproject.toml allows only the versions that were tested.
"""

import asyncio
from typing import Any

import httptools
from uvicorn.protocols.http.httptools_impl import (
    STATUS_LINE,
    HttpToolsProtocol,
    RequestResponseCycle,
)

from kenken_cp.service.replies import Code, problem

_LONGEST_HEAD = 1 << 16


class Connection(HttpToolsProtocol):
    """Dropped when its client has stalled, outside a request, for the keep-alive time.

    Uvicorn's own timer misses a client that sends nothing, trickles headers, or never reads.
    """

    _unparsed = 0
    _stall: asyncio.TimerHandle
    _running: RequestResponseCycle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._quiet_since = self.loop.time()
        self._drop_if_stalled()

    def connection_lost(self, exc: Exception | None) -> None:
        self._stall.cancel()
        # Of pipelined requests, uvicorn tells only the last that the client has gone.
        self.cycle = self._running or self.cycle
        super().connection_lost(exc)

    def _start_asgi_task(self, cycle: RequestResponseCycle, app: Any) -> None:
        self._running = cycle
        super()._start_asgi_task(cycle, app)

    def on_response_complete(self) -> None:
        self._quiet_since = self.loop.time()
        super().on_response_complete()

    def _drop_if_stalled(self) -> None:
        if self.cycle and not self.cycle.response_complete and not self.flow.write_paused:
            self._quiet_since = self.loop.time()  # a request in progress has its own limits
        left = self._quiet_since + self.timeout_keep_alive - self.loop.time()
        self._stall = self.loop.call_later(max(left, 0.01), self._drop_if_stalled)
        if left <= 0:
            self.transport.abort()

    def data_received(self, data: bytes) -> None:
        self._unset_keepalive_if_required()
        self._unparsed += len(data)
        try:
            self._feed(data)
        except httptools.HttpParserError:
            self._refuse(400, Code.BAD_INPUT, "this is not a valid HTTP request")
        else:
            if self._unparsed > _LONGEST_HEAD:
                detail = f"the address and headers are past the limit of {_LONGEST_HEAD:,} bytes"
                self._refuse(431, Code.LIMIT, detail)

    def _feed(self, data: bytes) -> None:
        """Java's client and `curl --http2` offer an upgrade, and the parser then skips the body."""
        while True:
            try:
                return self.parser.feed_data(data)
            except httptools.HttpParserUpgrade as offer:
                data = self._head_without_upgrade() + data[offer.args[0] :]
                self.parser = httptools.HttpRequestParser(self)

    def _head_without_upgrade(self) -> bytes:
        method, version = self.parser.get_method(), self.parser.get_http_version().encode()
        if method == b"CONNECT":
            raise httptools.HttpParserError
        headers = [b"%s: %s" % header for header in self.headers if header[0] != b"upgrade"]
        return b"\r\n".join([b"%s %s HTTP/%s" % (method, self.url, version), *headers, b"\r\n"])

    def _should_upgrade(self) -> bool:
        return True  # so uvicorn leaves the request alone, until `_feed` gives it again

    def on_body(self, body: bytes) -> None:
        self._unparsed = 0
        super().on_body(body)

    def on_message_complete(self) -> None:
        self._unparsed = 0
        super().on_message_complete()

    def _refuse(self, status: int, code: Code, detail: str) -> None:
        reply = problem(status, code, detail)
        head = f"content-type: {reply.media_type}\r\ncontent-length: {len(reply.body)}\r\n"
        head += "connection: close\r\n\r\n"
        self.transport.write(STATUS_LINE[status] + head.encode() + reply.body)
        self.transport.close()
