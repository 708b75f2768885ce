"""A whole response as plain data, so that a worker can make it and the server only sends it.

The library's messages go into it with their advice in terms of query parameters.
"""

import json
from collections.abc import Iterable
from dataclasses import replace
from http import HTTPStatus
from itertools import chain
from typing import Any, NamedTuple

from kenken_cp.api.requests.records import Code, Problem, puzzle_record
from kenken_cp.core.advice import Advice, TranslatedAim, advice_of, advised
from kenken_cp.core.errors import GaveUpError, KenKenError, LimitError
from kenken_cp.core.results import Result, json_value
from kenken_cp.pictures.readings import UnreadGridError

JSON = "application/json"
PROBLEM = "application/problem+json"
TEXT = "text/plain; charset=utf-8"
SVG = "image/svg+xml"
PNG = "image/png"
PDF = "application/pdf"
HTML = "text/html; charset=utf-8"
BYTES = "application/octet-stream"

# What a reader's messages call the body, where the command line has a file's name.
TEXT_NAME = "<text>"
PICTURE_NAME = "<picture>"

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


def json_reply(record: object) -> Reply:
    return Reply(json.dumps(record).encode() + b"\n")


def problem(status: int, code: Code, detail: str, headers: Headers = (), **more: Any) -> Reply:
    details = Problem("about:blank", HTTPStatus(status).phrase, status, detail, code, **more)
    return Reply(json_reply(json_value(details)).body, PROBLEM, headers, status)


class Wording(NamedTuple):
    """Advice is kept only if it is about one of `parameters`, which the client could change.

    `plain` text names neither a parameter nor the body, for a person who never sees the request.
    """

    parameters: frozenset[str] = frozenset()
    plain: bool = False

    def offered(self, advice: Iterable[Advice], warnings: Iterable[str] = ()) -> tuple[Advice, ...]:
        given = dict.fromkeys(chain(advice, *map(advice_of, warnings)))
        return tuple(each for each in given if each.option in self.parameters)

    def text(self, reason: str, advice: Iterable[Advice]) -> str:
        if self.plain:
            return without_body_name(str(reason))
        return advised(str(reason), self.offered(advice), _as_parameter)

    def warnings(self, warnings: Iterable[str]) -> tuple[str, ...]:
        return tuple(self.text(warning, advice_of(warning)) for warning in warnings)

    def warnings_header(self, warnings: Iterable[str]) -> Headers:
        """As many of the warnings as fit, as a JSON array in ASCII."""
        worded, shown = self.warnings(warnings), list[str]()
        for text in worded:
            cut = text if len(text) <= _LONGEST_WARNING else text[:_LONGEST_WARNING] + "..."
            if len(json.dumps([*shown, cut])) > _LONGEST_WARNINGS:
                shown.append(f"and {len(worded) - len(shown)} more")
                break
            shown.append(cut)
        return ((WARNINGS_HEADER, json.dumps(shown)),)

    def record(self, result: Result) -> dict[str, Any]:
        worded = replace(
            result,
            message=result.message and self.text(result.message, result.advice),
            warnings=self.warnings(result.warnings),
            advice=self.offered(result.advice, result.warnings),
        )
        return worded.to_json()

    def problem(self, error: KenKenError) -> Reply:
        # Giving up is not a 503: the service is well, and the same request would give up again.
        code = Code.LIMIT if isinstance(error, LimitError) else Code.BAD_INPUT
        code = Code.GAVE_UP if isinstance(error, GaveUpError) else code
        more: dict[str, Any] = {"advice": self.offered(error.advice) or None}
        if isinstance(error, UnreadGridError):
            more |= {"draft": puzzle_record(error.draft), "doubtful_cells": error.doubtful_cells}
        return problem(422, code, self.text(error.reason, error.advice), **more)


def without_body_name(reason: str) -> str:
    return reason.removeprefix(f"{TEXT_NAME}: ").removeprefix(f"{PICTURE_NAME}: ")


def _as_parameter(advice: Advice) -> str:
    if isinstance(advice.aim, TranslatedAim):
        return advice.option
    if advice.value is None:
        return f"the parameter {advice.option}"
    value = str(advice.value).lower() if isinstance(advice.value, bool) else advice.value
    return f"{advice.option}={value}"
