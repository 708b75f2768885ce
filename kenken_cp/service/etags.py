"""Telling a client that the answer it already has is still good."""

from collections.abc import Mapping
from hashlib import blake2b

from kenken_cp.api.requests.replies import Reply


def etag_of(identity: bytes) -> str:
    """`identity` is the answer itself, or all that decides it."""
    return f'"{blake2b(identity, digest_size=16).hexdigest()}"'


def is_held(etag: str, asked: Mapping[str, str]) -> bool:
    """A proxy that compresses an answer marks its tag as weak, and that tag still counts."""
    held = asked.get("If-None-Match", "").split(",")
    return any(each.strip().removeprefix("W/") == etag for each in held)


def tagged(reply: Reply, etag: str) -> Reply:
    return reply.with_headers(("ETag", etag))


def not_modified(etag: str) -> Reply:
    return tagged(Reply(b"", None, status=304), etag)
