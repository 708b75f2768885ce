"""Between aiohttp and us: a request's body within its limits, and a Reply as a response."""

import asyncio
from hashlib import blake2b

from aiohttp import web
from aiohttp.http import HttpProcessingError

from kenken_cp.api.requests.records import Code
from kenken_cp.api.requests.replies import Reply, problem
from kenken_cp.api.requests.service_limits import Limits
from kenken_cp.pictures.readings import HEAD_BYTES, is_picture, is_undecided

NOT_MODIFIED = Reply(b"", None, status=304)


class RefusedError(Exception):
    """A request that the server turns down, or cannot finish."""

    def __init__(self, status: int, code: Code, detail: str) -> None:
        super().__init__(detail)
        self.reply = problem(status, code, detail, (("Retry-After", "1"),) if status == 503 else ())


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


def response_of(reply: Reply, request: web.Request, etag: str | None = None) -> web.Response:
    """A 304 if the client has it. `If-None-Match: *` stands for any answer, but no error."""
    if reply.status == 200 and request.method != "POST" and is_held(request, "*", etag):
        reply = NOT_MODIFIED
    headers = {"server": "kenken-cp", **{name.lower(): value for name, value in reply.headers}}
    if reply.media_type is not None:
        headers |= {"content-type": reply.media_type, "content-length": str(len(reply.body))}
    response = web.Response(body=reply.body, status=reply.status, headers=headers)
    if etag is not None and reply.status in (200, 304):
        response.etag = etag
    return response


def etag_of(identity: bytes) -> str:
    """`identity` is the answer itself, or all that decides it."""
    return blake2b(identity, digest_size=16).hexdigest()


def is_held(request: web.Request, *etags: str | None) -> bool:
    """A proxy that compresses an answer marks its tag as weak, and that tag still counts."""
    return any(held.value in etags for held in request.if_none_match or ())
