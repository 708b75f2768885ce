"""A whole response as plain data, so that a worker can make it and the server only sends it."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from http import HTTPStatus
from typing import NamedTuple

from kenken_cp.errors import GaveUpError, KenKenError, LimitError
from kenken_cp.results import json_value

JSON = "application/json"
PROBLEM = "application/problem+json"
TEXT = "text/plain; charset=utf-8"
SVG = "image/svg+xml"
PDF = "application/pdf"

WARNINGS_HEADER = "KenKen-Warnings"
# Proxies commonly refuse a response whose headers pass 4 KiB.
_LONGEST_WARNINGS = 2000
_LONGEST_WARNING = 300

Headers = tuple[tuple[str, str], ...]


class Reply(NamedTuple):
    body: bytes
    media_type: str = JSON
    headers: Headers = ()
    status: int = 200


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
    """RFC 9457 problem details. `detail` is the message that the command line would print."""

    type: str
    title: str
    status: int
    detail: str
    code: Code


class RefusedError(Exception):
    """A request that the server turns down, or cannot finish."""

    def __init__(self, status: int, code: Code, detail: str, headers: Headers = ()) -> None:
        super().__init__(detail)
        self.reply = problem(status, code, detail, headers)


def unavailable(code: Code, detail: str) -> RefusedError:
    return RefusedError(503, code, detail, (("Retry-After", "1"),))


def json_reply(record: object) -> Reply:
    return Reply(json.dumps(record).encode() + b"\n")


def problem(status: int, code: Code, detail: str, headers: Headers = ()) -> Reply:
    details = Problem("about:blank", HTTPStatus(status).phrase, status, detail, code)
    return Reply(json_reply(json_value(details)).body, PROBLEM, headers, status)


def problem_of(error: KenKenError) -> Reply:
    if isinstance(error, GaveUpError):
        # Not a 503: the service is well, and the same request would give up again.
        return problem(422, Code.GAVE_UP, str(error))
    return problem(422, Code.LIMIT if isinstance(error, LimitError) else Code.BAD_INPUT, str(error))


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
