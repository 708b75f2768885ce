"""The routes, and what every response has in common."""

from collections.abc import Collection
from pathlib import Path
from time import perf_counter

from fastapi import FastAPI, Request, Response
from fastapi.staticfiles import StaticFiles
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from starlette.exceptions import HTTPException
from starlette.routing import Route
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from kenken_cp.service.endpoint import Endpoint, response_of
from kenken_cp.service.limits import Limits
from kenken_cp.service.metrics import Metrics
from kenken_cp.service.openapi import document
from kenken_cp.service.operations import OPERATIONS
from kenken_cp.service.pool import Pool
from kenken_cp.service.replies import Code, json_reply, problem

_STATIC = Path(__file__).parent / "static"
_CONTENT_SECURITY_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data: blob:; "
    "font-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'self'; "
    "frame-ancestors 'none'"
)
_COMMON_HEADERS = (
    (b"content-security-policy", _CONTENT_SECURITY_POLICY.encode()),
    (b"x-content-type-options", b"nosniff"),
    # A cached /v1/generate would repeat its puzzle, and a cached script would outlive an upgrade.
    (b"cache-control", b"no-cache"),
)
_HUNG_UP = 499


def make_app(pool: Pool, limits: Limits, metrics: Metrics) -> ASGIApp:
    files = StaticFiles(directory=_STATIC)
    description = json_reply(document(limits))

    async def page(request: Request) -> Response:
        return await files.get_response("index.html", request.scope)

    async def health(_: Request) -> Response:
        return response_of(json_reply({"status": "ok"}))

    async def report(_: Request) -> Response:
        return Response(generate_latest(metrics.registry), media_type=CONTENT_TYPE_LATEST)

    async def describe(_: Request) -> Response:
        return response_of(description)

    routes = [
        *(Route(it.path, Endpoint(it, pool, limits), methods=[it.method]) for it in OPERATIONS),
        Route("/healthz", health),
        Route("/metrics", report),
        Route("/openapi.json", describe),
        Route("/", page),
    ]
    # Without its own OpenAPI route FastAPI also leaves out /docs, which loads from another host.
    app = FastAPI(
        routes=[*routes],
        openapi_url=None,
        redirect_slashes=False,
        exception_handlers={HTTPException: _no_such_route, Exception: _bug},
    )
    app.mount("/static", files)
    return _Observed(app, metrics, {route.path for route in routes})


async def _no_such_route(request: Request, error: HTTPException) -> Response:
    asked = f"{request.method} {request.scope['path']:.100}"
    headers = error.headers or {}
    advice = f"use {headers['Allow']}" if "Allow" in headers else "/openapi.json lists the routes"
    detail = f"{asked}: {error.detail.lower()}; {advice}"
    return response_of(problem(error.status_code, Code.BAD_INPUT, detail, tuple(headers.items())))


async def _bug(request: Request, error: Exception) -> Response:
    detail = "this is a bug in kenken-cp, and says nothing about the puzzle"
    return response_of(problem(500, Code.BUG, detail))


class _Observed:
    """Adds the common headers to each response, and counts it."""

    def __init__(self, app: ASGIApp, metrics: Metrics, paths: Collection[str]) -> None:
        self._app = app
        self._metrics = metrics
        self._paths = paths

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        started, status = perf_counter(), _HUNG_UP
        route = scope["path"] if scope["path"] in self._paths else "other"

        async def send_with_headers(message: Message) -> None:
            nonlocal status
            if message["type"] == "http.response.start":
                status = message["status"]
                message["headers"] = [*message["headers"], *_COMMON_HEADERS]
            await send(message)

        try:
            await self._app(scope, receive, send_with_headers)
        finally:
            self._metrics.count_request(route, status, perf_counter() - started)
