"""Receiving a request's body, within the limits on its size and time."""

import asyncio

from aiohttp import HttpVersion11
from aiohttp.http import HttpProcessingError
from aiohttp.web import BaseRequest, RequestPayloadError

from kenken_cp.service.limits import Limits
from kenken_cp.service.replies import Code, RefusedError


async def body_of(request: BaseRequest, limits: Limits) -> bytes:
    declared, body = request.content_length or 0, bytearray()
    _require_length(declared, limits)
    if request.headers.get("Expect", "").lower() == "100-continue" and (
        request.version >= HttpVersion11
    ):
        await request.writer.write(b"HTTP/1.1 100 Continue\r\n\r\n")
    try:
        # A body that is already here needs no timer.
        async with asyncio.timeout(None if request.content.is_eof() else limits.client_timeout):
            while chunk := await request.content.readany():
                body += chunk
                _require_length(len(body), limits)
    except TimeoutError:
        detail = f"the body took more than {limits.client_timeout:g} s to arrive"
        raise RefusedError(408, Code.LIMIT, detail) from None
    except (RequestPayloadError, HttpProcessingError):
        raise RefusedError(400, Code.BAD_INPUT, "the body's chunks are not valid HTTP") from None
    return bytes(body)


def _require_length(length: int, limits: Limits) -> None:
    if length > limits.max_body:
        detail = f"the body is past this service's limit of {limits.max_body:,} bytes"
        raise RefusedError(413, Code.LIMIT, detail)
