"""What every request goes through, whatever its route."""

import asyncio
import logging
from contextlib import suppress
from time import perf_counter
from urllib.parse import quote

from aiohttp import web
from aiohttp.typedefs import Handler

from kenken_cp.api.requests.records import Code
from kenken_cp.api.requests.replies import TEXT, Headers, Reply, Wording, problem
from kenken_cp.core.errors import KenKenError
from kenken_cp.service import metrics
from kenken_cp.service.http_messages import RefusedError, response_of
from kenken_cp.service.origins import Origins

_HUNG_UP = 499

_log = logging.getLogger(__name__)


class Middleware:
    def __init__(self, origins: Origins, client_timeout: float) -> None:
        self._origins = origins
        self._client_timeout = client_timeout
        self._open_requests = 0
        self._drained: asyncio.Event | None = None
        self._common_headers = (
            ("content-security-policy", origins.content_security_policy),
            ("x-content-type-options", "nosniff"),
            # A cached /v1/generate would repeat its puzzle, and a cached script outlive an upgrade.
            ("cache-control", "no-cache"),
        )

    @web.middleware
    async def handle(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        """It is cancelled if the client hangs up."""
        started, status = perf_counter(), _HUNG_UP
        self._open_requests += 1
        try:
            response = await self._answer(request, handler)
            status = response.status
            await self._send(request, response)
            return response
        finally:
            is_named = status not in (302, 404) and not request.path.startswith("/static/")
            route = request.path if is_named else "other"
            metrics.REQUESTS.labels(route, status).inc()
            metrics.SECONDS.labels(route).observe(perf_counter() - started)
            self._open_requests -= 1
            if self._drained and not self._open_requests:
                self._drained.set()

    async def drain(self) -> None:
        """Wait for the open requests. From now on each connection closes once it is answered."""
        self._drained = asyncio.Event()
        if self._open_requests:
            await self._drained.wait()

    async def _answer(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        try:
            return await handler(request)
        except RefusedError as refusal:
            reply = refusal.reply
        except KenKenError as error:
            reply = Wording().problem(error)
        except web.HTTPNotFound:
            reply = _not_found(request)
        except web.HTTPMethodNotAllowed as refusal:
            reply = self._wrong_method(request, sorted(refusal.allowed_methods))
        except Exception:
            _log.exception("a bug, in answering %s %s", request.method, request.path)
            detail = "this is a bug in kenken-cp, and says nothing about the puzzle"
            reply = problem(500, Code.BUG, detail)
        return response_of(reply, request)

    def _wrong_method(self, request: web.Request, methods: list[str]) -> Reply:
        if request.method == "OPTIONS" and (
            preflight := self._origins.preflight(request.headers, methods)
        ):
            return preflight
        allow = ("Allow", ", ".join(methods))
        return _no_route(request, 405, f"method not allowed; use {methods[0]}", (allow,))

    async def _send(self, request: web.Request, response: web.StreamResponse) -> None:
        """aiohttp would wait for ever on a client that does not read."""
        response.headers.extend(self._common_headers + self._origins.cors_headers(request.headers))
        if self._drained or response.status == 408:
            response.force_close()
        try:
            with suppress(ConnectionError):
                async with asyncio.timeout(self._client_timeout):
                    await response.prepare(request)
                    await response.write_eof()
        except TimeoutError:
            if request.transport is not None:
                request.transport.abort()


def _not_found(request: web.Request) -> Reply:
    if request.path.startswith("/#"):  # a link to a game, with its # escaped by a chat program
        game = quote(request.path.removeprefix("/#"), errors="replace")
        return Reply(b"", TEXT, (("Location", f"./#{game}"),), 302)
    return _no_route(request, 404, "not found; /docs lists the routes")


def _no_route(request: web.Request, status: int, reason: str, headers: Headers = ()) -> Reply:
    return problem(
        status, Code.BAD_INPUT, f"{request.method} {request.path:.100}: {reason}", headers
    )
