"""A whole response as plain data, so that a worker can make it and the server only sends it."""

import json
from collections.abc import Sequence
from http import HTTPStatus
from typing import Any, NamedTuple

from kenken_cp.api.requests.records import Code, Problem
from kenken_cp.core.results import json_value

JSON = "application/json"
PROBLEM = "application/problem+json"
TEXT = "text/plain; charset=utf-8"
SVG = "image/svg+xml"
PNG = "image/png"
PDF = "application/pdf"
HTML = "text/html; charset=utf-8"
BYTES = "application/octet-stream"

WARNINGS_HEADER = "KenKen-Warnings"
# Proxies commonly refuse a response whose headers pass 4 KiB.
_LONGEST_WARNINGS = 2000
_LONGEST_WARNING = 300

Headers = tuple[tuple[str, str], ...]


class Reply(NamedTuple):
    """A 204 or a 304 has no `media_type`."""

    body: bytes
    media_type: str | None = JSON
    headers: Headers = ()
    status: int = 200

    def with_headers(self, *headers: tuple[str, str]) -> "Reply":
        return Reply(self.body, self.media_type, self.headers + headers, self.status)


class RefusedError(Exception):
    """A request that the server turns down, or cannot finish."""

    def __init__(self, status: int, code: Code, detail: str, headers: Headers = ()) -> None:
        super().__init__(detail)
        self.reply = problem(status, code, detail).with_headers(*headers)


def unavailable(code: Code, detail: str) -> RefusedError:
    return RefusedError(503, code, detail, (("Retry-After", "1"),))


def json_reply(record: object) -> Reply:
    return Reply(json.dumps(record).encode() + b"\n")


def problem(status: int, code: Code, detail: str, **more: Any) -> Reply:
    details = Problem("about:blank", HTTPStatus(status).phrase, status, detail, code, **more)
    return Reply(json_reply(json_value(details)).body, PROBLEM, status=status)


def warnings_header(warnings: Sequence[str]) -> Headers:
    """As many of the warnings as fit, as a JSON array in ASCII."""
    shown: list[str] = []
    for warning in warnings:
        cut = warning if len(warning) <= _LONGEST_WARNING else warning[:_LONGEST_WARNING] + "..."
        if len(json.dumps([*shown, cut])) > _LONGEST_WARNINGS:
            shown.append(f"and {len(warnings) - len(shown)} more")
            break
        shown.append(cut)
    return ((WARNINGS_HEADER, json.dumps(shown)),)
