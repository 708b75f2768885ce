"""Receiving a request's body, within the limits on its size and time."""

import asyncio

from aiohttp import web
from aiohttp.http import HttpProcessingError

from kenken_cp.api.requests.records import Code
from kenken_cp.api.requests.replies import RefusedError
from kenken_cp.api.requests.service_limits import Limits
from kenken_cp.pictures.readings import HEAD_BYTES, is_picture, is_undecided


async def body_of(request: web.Request, limits: Limits) -> bytes:
    # As a float, since int() would refuse a long run of zeros.
    declared, body = float(request.headers.get("Content-Length", 0)), bytearray()
    _require_length(declared, b"", limits)
    try:
        # A body that is already here needs no timer.
        async with asyncio.timeout(None if request.content.is_eof() else limits.client_timeout):
            while chunk := await request.content.readany():
                body += chunk
                _require_length(max(declared, len(body)), bytes(body[:HEAD_BYTES]), limits)
    except TimeoutError:
        detail = f"the body took more than {limits.client_timeout:g} s to arrive"
        if "Transfer-Encoding" in request.headers:
            detail += ", or its chunks are not valid HTTP"
        raise RefusedError(408, Code.LIMIT, detail) from None
    except (web.RequestPayloadError, HttpProcessingError):
        raise RefusedError(400, Code.BAD_INPUT, "the body's chunks are not valid HTTP") from None
    return bytes(body)


def _require_length(length: float, start: bytes, limits: Limits) -> None:
    """The body's `start` tells which limit holds. Until it does, the larger one."""
    if length <= min(limits.max_body, limits.max_picture):
        return
    if is_undecided(start):
        most, kind = max(limits.max_body, limits.max_picture), "any body"
    elif is_picture(start):
        most, kind = limits.max_picture, "a picture or PDF"
    else:
        most, kind = limits.max_body, "text"
    if length > most:
        detail = f"the body is past this service's limit of {most:,} bytes for {kind}"
        raise RefusedError(413, Code.LIMIT, detail)
