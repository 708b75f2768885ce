"""One request's way from the socket to a worker and back.

It is plain ASGI, since FastAPI's own parameter handling would cost as much as checking a 9x9.
"""

import asyncio
from functools import partial
from time import monotonic

from starlette.requests import ClientDisconnect
from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from kenken_cp.errors import KenKenError, OutOfTimeError
from kenken_cp.limits import require_timeout
from kenken_cp.service.limits import Limits
from kenken_cp.service.operations import Operation
from kenken_cp.service.pool import Pool
from kenken_cp.service.queries import options_of
from kenken_cp.service.replies import Code, RefusedError, Reply, problem_of
from kenken_cp.service.tasks import Request, perform


def response_of(reply: Reply) -> Response:
    return Response(reply.body, reply.status, dict(reply.headers), reply.media_type)


class Endpoint:
    def __init__(self, operation: Operation, pool: Pool, limits: Limits) -> None:
        self._operation = operation
        self._pool = pool
        self._limits = limits

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            reply = await self._answer(scope, receive)
        except ClientDisconnect:
            return
        except RefusedError as refusal:
            reply = refusal.reply
        except KenKenError as error:
            reply = problem_of(error)
        await response_of(reply)(scope, receive, send)

    async def _answer(self, scope: Scope, receive: Receive) -> Reply:
        operation = self._operation
        options = options_of(operation.query, scope["query_string"])
        timeout = options.pop("timeout")
        require_timeout(timeout)
        self._pool.require_room()
        request = Request(operation.name, await self._body(scope, receive), options, self._limits)
        started = monotonic()
        reply = self._pool.submit(partial(perform, operation.task, request), timeout)
        try:
            return await _unless_hung_up(reply, receive)
        except OutOfTimeError as reason:
            backend = options.get("backend", "auto")
            return operation.out_of_time(
                str(reason), backend=backend, seconds=monotonic() - started
            )

    async def _body(self, scope: Scope, receive: Receive) -> bytes:
        for name, value in scope["headers"]:
            if name == b"content-length":
                self._require_length(float(value))  # int() would refuse a long run of zeros
        body, more = bytearray(), True
        try:
            async with asyncio.timeout(self._limits.client_timeout):
                while more:
                    message = await receive()
                    if message["type"] == "http.disconnect":
                        raise ClientDisconnect
                    body += message.get("body", b"")
                    more = message.get("more_body", False)
                    self._require_length(len(body))
        except TimeoutError:
            detail = f"the body took more than {self._limits.client_timeout:g} s to arrive"
            raise RefusedError(408, Code.LIMIT, detail, (("Connection", "close"),)) from None
        return bytes(body)

    def _require_length(self, length: float) -> None:
        if length > self._limits.max_body:
            detail = f"the body is past this service's limit of {self._limits.max_body:,} bytes"
            raise RefusedError(413, Code.LIMIT, detail)


async def _unless_hung_up(reply: asyncio.Future[Reply], receive: Receive) -> Reply:
    # Once the body is read, the only message still to come is that the client has gone.
    hang_up = asyncio.ensure_future(receive())
    hang_up.add_done_callback(lambda _: reply.cancel())
    try:
        return await reply
    except asyncio.CancelledError:
        if hang_up.done():
            raise ClientDisconnect from None
        raise
    finally:
        hang_up.cancel()
