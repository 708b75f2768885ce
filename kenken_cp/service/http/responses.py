"""From a Reply to aiohttp's response, and the tags by which a client keeps one."""

from hashlib import blake2b

from aiohttp import web

from kenken_cp.api.requests.replies import Reply


def response_of(reply: Reply, etag: str | None = None) -> web.Response:
    headers = {"server": "kenken-cp", **{name.lower(): value for name, value in reply.headers}}
    if reply.media_type is not None:
        headers |= {"content-type": reply.media_type, "content-length": str(len(reply.body))}
    response = web.Response(body=reply.body, status=reply.status, headers=headers)
    if etag is not None:
        response.etag = etag
    return response


def etag_of(identity: bytes) -> str:
    """`identity` is the answer itself, or all that decides it."""
    return blake2b(identity, digest_size=16).hexdigest()


def is_held(etag: str, request: web.Request) -> bool:
    """A proxy that compresses an answer marks its tag as weak, and that tag still counts."""
    return any(held.value == etag for held in request.if_none_match or ())


def not_modified(etag: str | None) -> web.Response:
    return response_of(Reply(b"", None, status=304), etag)


def unless_held(reply: Reply, request: web.Request, etag: str | None = None) -> web.Response:
    """The response to a GET. `If-None-Match: *` stands for any answer, but not for an error."""
    if reply.status != 200:
        return response_of(reply)
    if is_held("*", request) or (etag and is_held(etag, request)):
        return not_modified(etag)
    return response_of(reply, etag)
