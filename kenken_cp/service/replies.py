"""A whole response as plain data, so that a worker can make it and the server only sends it."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from http import HTTPStatus
from typing import NamedTuple

from kenken_cp.advice import Advice
from kenken_cp.results import OPTIONAL, json_value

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


class Code(StrEnum):
    """Why a request failed, for programs to tell cases with one HTTP status apart."""

    BAD_INPUT = "bad_input"
    LIMIT = "limit"
    GAVE_UP = "gave_up"
    BUSY = "busy"
    WORKER_LOST = "worker_lost"
    STOPPING = "stopping"
    BUG = "bug"


@dataclass(frozen=True)
class Problem:
    """RFC 9457 problem details. `detail` is for people, and `code` and `advice` for programs."""

    type: str
    title: str
    status: int
    detail: str
    code: Code
    advice: tuple[Advice, ...] | None = field(default=None, metadata=OPTIONAL)


class RefusedError(Exception):
    """A request that the server turns down, or cannot finish."""

    def __init__(self, status: int, code: Code, detail: str, headers: Headers = ()) -> None:
        super().__init__(detail)
        self.reply = problem(status, code, detail).with_headers(*headers)


def unavailable(code: Code, detail: str) -> RefusedError:
    return RefusedError(503, code, detail, (("Retry-After", "1"),))


def json_reply(record: object) -> Reply:
    return Reply(json.dumps(record).encode() + b"\n")


def problem(status: int, code: Code, detail: str, advice: tuple[Advice, ...] = ()) -> Reply:
    title = HTTPStatus(status).phrase
    details = Problem("about:blank", title, status, detail, code, advice or None)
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
