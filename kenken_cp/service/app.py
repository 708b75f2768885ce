"""The routes, and what every reply has in common."""

import logging
from time import perf_counter
from typing import NamedTuple
from urllib.parse import quote

from aiohttp.web import BaseRequest
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from kenken_cp.api.requests.records import Code, Levels
from kenken_cp.api.requests.replies import HTML, TEXT, Reply, json_reply, problem
from kenken_cp.api.requests.service_limits import Limits
from kenken_cp.core.errors import KenKenError
from kenken_cp.core.results import json_value
from kenken_cp.generation.recipe import Recipe
from kenken_cp.logic.levels import LEVELS
from kenken_cp.service.api_docs import docs_page
from kenken_cp.service.connections import Answerer
from kenken_cp.service.cors import Cors
from kenken_cp.service.dispatcher import Dispatcher
from kenken_cp.service.endpoint import Endpoint
from kenken_cp.service.etags import etag_of, is_held, not_modified, tagged
from kenken_cp.service.metrics import Metrics
from kenken_cp.service.openapi import document
from kenken_cp.service.operations import OPERATIONS
from kenken_cp.service.static_files import static_files

_CONTENT_SECURITY_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data: blob:; "
    "font-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'self'; "
    "frame-ancestors 'none'"
)
_COMMON_HEADERS = (
    ("Content-Security-Policy", _CONTENT_SECURITY_POLICY),
    ("X-Content-Type-Options", "nosniff"),
    # A cached /v1/generate would repeat its puzzle, and a cached script would outlive an upgrade.
    ("Cache-Control", "no-cache"),
)
_HUNG_UP = 499

_log = logging.getLogger(__name__)


class _Route(NamedTuple):
    answer: Answerer
    method: str = "GET"

    @property
    def methods(self) -> tuple[str, ...]:
        return ("GET", "HEAD") if self.method == "GET" else (self.method,)


class App:
    def __init__(
        self, dispatcher: Dispatcher, limits: Limits, cors: Cors, metrics: Metrics
    ) -> None:
        self._cors = cors
        self._metrics = metrics
        description = document(limits)
        unchanging = static_files() | {
            "/openapi.json": json_reply(description),
            "/v1/levels": json_reply(json_value(_levels(limits))),
            "/docs": Reply(docs_page(description).encode(), HTML),
        }
        self._routes = {
            **{path: _Route(_always(reply)) for path, reply in unchanging.items()},
            **{
                operation.path: _Route(
                    Endpoint(operation, dispatcher, limits).answer, operation.method
                )
                for operation in OPERATIONS
            },
            "/healthz": _Route(_health),
            "/metrics": _Route(self._report),
        }

    async def answer(self, request: BaseRequest) -> Reply:
        """Never raises, but is cancelled if the client hangs up."""
        started, status, path = perf_counter(), _HUNG_UP, request.path
        try:
            reply = await self._routed(request)
            status = reply.status
        finally:
            label = path if path in self._routes and not path.startswith("/static/") else "other"
            self._metrics.count_request(label, status, perf_counter() - started)
        return reply.with_headers(*_COMMON_HEADERS, *self._cors.headers(request.headers))

    async def _routed(self, request: BaseRequest) -> Reply:
        if request.path.startswith("/#"):  # a link to a game, with its # escaped by a chat program
            game = quote(request.path.removeprefix("/#"), errors="replace")
            return Reply(b"", TEXT, (("Location", f"./#{game}"),), 302)
        if (route := self._routes.get(request.path)) is None:
            return _no_route(request, 404, "not found; /docs lists the routes")
        if request.method in route.methods:
            try:
                return await route.answer(request)
            except Exception:
                _log.exception("a bug, in answering %s %s", request.method, request.path)
                detail = "this is a bug in kenken-cp, and says nothing about the puzzle"
                return problem(500, Code.BUG, detail)
        if request.method == "OPTIONS" and (
            reply := self._cors.preflight(request.headers, route.methods)
        ):
            return reply
        reply = _no_route(request, 405, f"method not allowed; use {route.method}")
        return reply.with_headers(("Allow", ", ".join(route.methods)))

    async def _report(self, _: BaseRequest) -> Reply:
        return Reply(generate_latest(self._metrics.registry), CONTENT_TYPE_LATEST)


async def _health(_: BaseRequest) -> Reply:
    return json_reply({"status": "ok"})


def _levels(limits: Limits) -> Levels:
    def exists(size: int, level: str) -> bool:
        try:
            Recipe(size, difficulty=level)
        except KenKenError:
            return False
        return True

    sizes = range(1, limits.max_size + 1)
    return Levels({str(n): tuple(level for level in LEVELS if exists(n, level)) for n in sizes})


def _always(reply: Reply) -> Answerer:
    etag = etag_of(reply.body)

    async def answer(request: BaseRequest) -> Reply:
        return not_modified(etag) if is_held(etag, request.headers) else tagged(reply, etag)

    return answer


def _no_route(request: BaseRequest, status: int, reason: str) -> Reply:
    return problem(status, Code.BAD_INPUT, f"{request.method} {request.path:.100}: {reason}")
