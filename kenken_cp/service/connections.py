"""HTTP by aiohttp, with the bounds on a connection that it lacks."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from http import HTTPStatus
from typing import cast

from aiohttp import StreamReader, web

from kenken_cp.api.requests.records import Code
from kenken_cp.api.requests.replies import Reply, problem

Answerer = Callable[[web.BaseRequest], Awaitable[Reply]]

# A request's head is its address and headers.
_LONGEST_HEAD = 1 << 16
_MOST_HEADERS = 256
# Ample for aiohttp to start on a request whose head it has.
_SECONDS_TO_START = 0.05
_END_OF_HEAD = b"\r\n\r\n"


class Connections:
    """Every open connection. `new` is the protocol factory for `loop.create_server`."""

    def __init__(
        self, answer: Answerer, client_timeout: float, access_log: logging.Logger | None
    ) -> None:
        self.client_timeout = client_timeout
        self.open: set[_Connection] = set()
        self._answer = answer
        self._access_log = access_log
        # A client that hangs up cancels its request, which frees the worker.
        self._server = web.Server(self._respond, handler_cancellation=True)

    def new(self) -> asyncio.Protocol:
        return _Connection(self, self._server, self._access_log)

    def close_when_answered(self) -> None:
        for connection in list(self.open):
            connection.close_when_answered()

    def abort(self) -> None:
        for connection in list(self.open):
            connection.abort()

    async def _respond(self, request: web.BaseRequest) -> web.StreamResponse:
        return await cast(_Connection, request.protocol).respond(request, self._answer)


class _Connection(web.RequestHandler):
    """Dropped when its client stalls between requests: sends nothing, trickles, or never reads.

    A request that is being answered has its own limits.
    """

    def __init__(
        self, owner: Connections, server: web.Server, access_log: logging.Logger | None
    ) -> None:
        super().__init__(
            server,
            loop=asyncio.get_running_loop(),
            access_log=access_log,  # type: ignore[arg-type]
            max_line_size=_LONGEST_HEAD,
            max_field_size=_LONGEST_HEAD,
            max_headers=_MOST_HEADERS,
            auto_decompress=False,
        )
        self._owner = owner
        self._is_answering = False
        self._is_last_request = False
        self._last_body: StreamReader | None = None
        self._next_head = bytearray()
        self._held_back: list[bytes] = []

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._client = cast(asyncio.Transport, transport)
        self._owner.open.add(self)
        self._quiet_since = asyncio.get_running_loop().time()
        self._drop_if_stalled()
        super().connection_made(transport)

    def connection_lost(self, exc: BaseException | None) -> None:
        self._stall_timer.cancel()
        self._owner.open.discard(self)
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        """aiohttp bounds each line of a head, and not their sum."""
        if self._held_back:
            return self._held_back.append(data)
        if not self._is_answering and (self._last_body is None or self._last_body.is_eof()):
            head = self._next_head
            head += data[: _LONGEST_HEAD + 1 - len(head)]
            if len(head) > _LONGEST_HEAD and _END_OF_HEAD not in head:
                self._held_back.append(data)
                asyncio.get_running_loop().call_later(_SECONDS_TO_START, self._refuse_or_go_on)
                return None
        return super().data_received(data)

    def _refuse_or_go_on(self) -> None:
        """If a request has started meanwhile, its head came early, and this was its body."""
        data = b"".join(self._held_back)
        self._held_back.clear()
        if self._next_head:
            self._refuse_head()
        elif not self._client.is_closing():
            self.data_received(data)

    async def respond(self, request: web.BaseRequest, answer: Answerer) -> web.StreamResponse:
        self._is_answering, self._last_body = True, request.content
        self._next_head.clear()
        try:
            response = _response_of(await answer(request))
        finally:
            self._is_answering = False
            self._quiet_since = asyncio.get_running_loop().time()
        if self._is_last_request or response.status == HTTPStatus.REQUEST_TIMEOUT:
            response.force_close()
        if response.status == HTTPStatus.REQUEST_TIMEOUT:
            request.content.feed_eof()  # or aiohttp would go on waiting for the body
        return response

    def handle_error(
        self,
        request: web.BaseRequest,
        status: int = 500,
        exc: BaseException | None = None,
        message: str | None = None,
    ) -> web.StreamResponse:
        """Only what cannot be parsed comes here, since an answerer makes a reply of any error."""
        cause = (message or "").partition("\n")[0].rstrip(":.")
        detail = f"this is not a valid HTTP request ({cause:.80})"
        response = _response_of(problem(400, Code.BAD_INPUT, detail))
        response.force_close()
        return response

    def close_when_answered(self) -> None:
        self._is_last_request = True
        if not self._is_answering:
            self._client.close()

    def abort(self) -> None:
        self._client.abort()

    def _drop_if_stalled(self) -> None:
        loop = asyncio.get_running_loop()
        quiet = 0 if self._is_answering else loop.time() - self._quiet_since
        left = self._owner.client_timeout - quiet
        self._stall_timer = loop.call_later(max(left, 0.01), self._drop_if_stalled)
        if left <= 0:
            self.abort()

    def _refuse_head(self) -> None:
        detail = f"the address and headers are past the limit of {_LONGEST_HEAD:,} bytes"
        status = HTTPStatus.REQUEST_HEADER_FIELDS_TOO_LARGE
        reply = problem(status, Code.LIMIT, detail)
        head = (
            f"HTTP/1.1 {status.value} {status.phrase}\r\nconnection: close\r\n"
            f"content-type: {reply.media_type}\r\ncontent-length: {len(reply.body)}\r\n\r\n"
        )
        self._client.write(head.encode() + reply.body)
        self._client.close()


def _response_of(reply: Reply) -> web.Response:
    headers = [("server", "kenken-cp"), *((name.lower(), value) for name, value in reply.headers)]
    if reply.media_type is not None:
        headers += ("content-type", reply.media_type), ("content-length", str(len(reply.body)))
    return web.Response(body=reply.body, status=reply.status, headers=headers)
