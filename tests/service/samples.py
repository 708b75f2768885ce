"""Puzzles as request bodies, and a look inside the answers."""

import io
from functools import cache

from pypdf import PdfReader

from kenken_cp import dumps, generate
from kenken_cp.core.puzzle import clues_only
from tests.support import drawn

ALLOWED_ORIGIN = "http://localhost:3000"

UNIQUE = dumps(drawn("aab cdb cdd", a="3+", b="3/", c="6*", d="6+"), "json")
MULTIPLE = dumps(drawn("aa aa", a="6+"))
NONE = dumps(drawn("ab bb", a="1", b="4+"))


def body_of(puzzle, format="json"):
    return dumps(clues_only(puzzle), format)


@cache
def hard(size=24):
    """Far beyond the backend `bt`, and large enough that `sat` runs in a process of its own."""
    return body_of(generate(size, seed=1, unique=False, ops="+", max_cage=3, singles=0))


def pages_of(response):
    assert response.headers["content-type"] == "application/pdf", response.text
    return PdfReader(io.BytesIO(response.content)).pages


def refusal(response, status, code):
    """The `detail` of a response that must be these problem details."""
    assert response.status_code == status, response.text
    assert response.headers["content-type"] == "application/problem+json"
    problem = response.json()
    assert (problem["status"], problem["code"]) == (status, code)
    return problem["detail"]
