"""Every address that the service answers, and a request's way to a worker and back."""

from functools import partial
from importlib.metadata import version
from time import monotonic

from aiohttp import web
from aiohttp.typedefs import Handler
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from kenken_cp.api.requests.learning import levels_by_size
from kenken_cp.api.requests.records import Levels
from kenken_cp.api.requests.replies import BYTES, HTML, JSON, SVG, Reply, json_reply
from kenken_cp.api.requests.request import Job
from kenken_cp.api.requests.service_limits import Limits
from kenken_cp.core.errors import OutOfTimeError
from kenken_cp.core.results import json_value
from kenken_cp.service.bulk_verdicts import BulkVerdicts
from kenken_cp.service.dispatcher import Bulk, Dispatcher
from kenken_cp.service.http_messages import NOT_MODIFIED, body_of, etag_of, is_held, response_of
from kenken_cp.service.openapi.docs_page import docs_page
from kenken_cp.service.openapi.document import document
from kenken_cp.service.tasks import JOBS, perform
from kenken_cp.version import VERSION
from kenken_cp.web import STATIC_FOLDER

_VERSIONS = VERSION, version("reportlab")
# Not `mimetypes`: on Windows it reads the registry, where .js may be text/plain, and a browser
# refuses to run such a module.
_MEDIA_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".html": HTML,
    ".js": "text/javascript; charset=utf-8",
    ".json": JSON,
    ".svg": SVG,
}


def routes(dispatcher: Dispatcher, limits: Limits) -> list[web.RouteDef]:
    async def health(request: web.Request) -> web.Response:
        return response_of(json_reply({"status": "ok"}), request)

    async def metrics(request: web.Request) -> web.Response:
        return response_of(Reply(generate_latest(), CONTENT_TYPE_LATEST), request)

    description = document(limits)
    unchanging = static_files() | {
        "/openapi.json": json_reply(description),
        "/v1/levels": json_reply(json_value(Levels(levels_by_size(limits.max_size)))),
        "/docs": Reply(docs_page(description).encode(), HTML),
    }
    return [
        *(_job_route(job, dispatcher, limits) for job in JOBS.values()),
        *(web.get(path, _always(reply)) for path, reply in unchanging.items()),
        web.get("/healthz", health),
        web.get("/metrics", metrics),
    ]


def _job_route(job: Job, dispatcher: Dispatcher, limits: Limits) -> web.RouteDef:
    in_bulk = BulkVerdicts(job.name, limits)

    async def answer(http: web.Request) -> web.Response:
        query = http.raw_path.partition("?")[2]
        request, etag = job.request(query, limits), None
        if job.is_seeded and request.options["seed"] is not None:
            # A seed and options decide what is generated, so a 304 takes no work.
            etag = etag_of(ascii((_VERSIONS, job.name, sorted(request.options.items()))).encode())
            if is_held(http, etag):
                return response_of(NOT_MODIFIED, http, etag)
        dispatcher.require_room()
        request = request._replace(body=await body_of(http, limits))
        bulk = Bulk(in_bulk, request.body) if in_bulk.takes(query, request.body) else None
        started = monotonic()
        try:
            reply = await dispatcher.submit(partial(perform, request), request.timeout, bulk)
        except OutOfTimeError as error:
            reply = job.out_of_time(error, request, monotonic() - started)
        return response_of(reply, http, etag)

    return web.route(job.method, f"/v1/{job.name}", answer)


def _always(reply: Reply) -> Handler:
    etag = etag_of(reply.body)

    async def answer(request: web.Request) -> web.Response:
        return response_of(reply, request, etag)

    return answer


def static_files() -> dict[str, Reply]:
    """The page's files by address, read once. No request ever names a path on the disk."""
    files = {
        f"/static/{path.relative_to(STATIC_FOLDER).as_posix()}": Reply(
            path.read_bytes(), _MEDIA_TYPES.get(path.suffix, BYTES)
        )
        for path in STATIC_FOLDER.rglob("*")
        if path.is_file()
    }
    return files | {"/": files["/static/index.html"]}
