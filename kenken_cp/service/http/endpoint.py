"""One request's way to a worker and back."""

from functools import cache, partial
from importlib.metadata import version
from time import monotonic
from typing import Any

from aiohttp import web

from kenken_cp.api.requests.client_messages import Wording
from kenken_cp.api.requests.replies import Reply
from kenken_cp.api.requests.request import Request
from kenken_cp.api.requests.service_limits import Limits
from kenken_cp.core.errors import KenKenError, OutOfTimeError
from kenken_cp.core.limits import require_timeout
from kenken_cp.service.bulk_verdicts import BulkVerdicts
from kenken_cp.service.dispatcher import Bulk, Dispatcher
from kenken_cp.service.http.bodies import body_of
from kenken_cp.service.http.responses import (
    etag_of,
    is_held,
    not_modified,
    response_of,
    unless_held,
)
from kenken_cp.service.operations import Operation
from kenken_cp.service.queries import options_of
from kenken_cp.service.tasks import perform
from kenken_cp.version import VERSION


class Endpoint:
    def __init__(self, operation: Operation, dispatcher: Dispatcher, limits: Limits) -> None:
        self._operation = operation
        self._dispatcher = dispatcher
        self._limits = limits
        self._parameters = frozenset(operation.query.model_fields)
        self._in_bulk = BulkVerdicts(operation.name, limits)

    async def answer(self, request: web.Request) -> web.Response:
        try:
            return await self._answer(request)
        except KenKenError as error:
            return response_of(Wording().problem(error))

    async def _answer(self, request: web.Request) -> web.Response:
        query = request.raw_path.partition("?")[2]
        options = options_of(self._operation.query, query)
        timeout = options.pop("timeout")
        require_timeout(timeout)
        wording = self._wording(timeout, options.pop("plain"))
        etag = self._etag(options)
        if etag and is_held(etag, request):
            return not_modified(etag)
        self._dispatcher.require_room()
        body = await body_of(request, self._limits)
        bulk = Bulk(self._in_bulk, body) if self._in_bulk.takes(query, body) else None
        reply = await self._perform(
            Request(self._operation.name, body, options, self._limits, wording), timeout, bulk
        )
        return response_of(reply) if request.method == "POST" else unless_held(reply, request, etag)

    def _wording(self, timeout: float, plain: bool) -> Wording:
        """A request that already has all the time that the service gives cannot ask for more."""
        can_be_longer = 0 < timeout < self._limits.timeout
        return Wording(self._parameters if can_be_longer else self._parameters - {"timeout"}, plain)

    def _etag(self, options: dict[str, Any]) -> str | None:
        """A seed and options decide what is generated, so a 304 takes no work."""
        if not self._operation.is_seeded or options["seed"] is None:
            return None
        return etag_of(ascii((_versions(), self._operation.name, options)).encode())

    async def _perform(self, request: Request, timeout: float, bulk: Bulk | None) -> Reply:
        started = monotonic()
        call = partial(perform, self._operation.task, request)
        try:
            return await self._dispatcher.submit(call, timeout, bulk)
        except OutOfTimeError as error:
            return self._operation.out_of_time(error, request, monotonic() - started)


@cache
def _versions() -> tuple[str, ...]:
    return VERSION, version("reportlab")
