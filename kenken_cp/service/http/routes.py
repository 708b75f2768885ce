"""Every address that the service answers."""

from aiohttp import web
from aiohttp.typedefs import Handler
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from kenken_cp.api.requests.learning import levels_by_size
from kenken_cp.api.requests.records import Levels
from kenken_cp.api.requests.replies import HTML, Reply, json_reply
from kenken_cp.api.requests.service_limits import Limits
from kenken_cp.core.results import json_value
from kenken_cp.service.dispatcher import Dispatcher
from kenken_cp.service.http.endpoint import Endpoint
from kenken_cp.service.http.metrics import Metrics
from kenken_cp.service.http.responses import etag_of, unless_held
from kenken_cp.service.http.static_files import static_files
from kenken_cp.service.openapi.docs_page import docs_page
from kenken_cp.service.openapi.document import document
from kenken_cp.service.operations import OPERATIONS


def routes(dispatcher: Dispatcher, limits: Limits, metrics: Metrics) -> list[web.RouteDef]:
    async def health(request: web.Request) -> web.Response:
        return unless_held(json_reply({"status": "ok"}), request)

    async def report(request: web.Request) -> web.Response:
        return unless_held(Reply(generate_latest(metrics.registry), CONTENT_TYPE_LATEST), request)

    description = document(limits)
    unchanging = static_files() | {
        "/openapi.json": json_reply(description),
        "/v1/levels": json_reply(json_value(Levels(levels_by_size(limits.max_size)))),
        "/docs": Reply(docs_page(description).encode(), HTML),
    }
    return [
        *(
            web.route(each.method, each.path, Endpoint(each, dispatcher, limits).answer)
            for each in OPERATIONS
        ),
        *(web.get(path, _always(reply)) for path, reply in unchanging.items()),
        web.get("/healthz", health),
        web.get("/metrics", report),
    ]


def _always(reply: Reply) -> Handler:
    etag = etag_of(reply.body)

    async def answer(request: web.Request) -> web.Response:
        return unless_held(reply, request, etag)

    return answer
