"""Requests that are answered together get what each would get alone."""

import re
from random import Random

import pytest

from kenken_cp.api.batches import shortcut
from kenken_cp.api.requests.browser import answer_page
from kenken_cp.api.requests.service_limits import Limits
from kenken_cp.service.bulk_verdicts import BulkVerdicts
from tests.api.test_batches import compiled, some_line
from tests.service.samples import UNIQUE

pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def loaded(monkeypatch):
    monkeypatch.setattr(shortcut, "compiled_if_due", compiled)


def timeless(reply):
    return reply._replace(body=re.sub(rb'"seconds": [^,]+', b"", reply.body))


@pytest.mark.parametrize("job", ["check", "solve"])
def test_the_replies_are_the_jobs_own(job):
    rng, in_bulk = Random(1), BulkVerdicts(job, Limits())
    lines = [some_line(rng, may_break=True).encode() for _ in range(400)]
    bodies = [line for line in [*lines, b"{", b"{}", b"{\xff}"] if in_bulk.takes("", line)]
    replies = dict(zip(bodies, in_bulk(bodies, 30), strict=True))
    given = {body: timeless(reply) for body, reply in replies.items() if reply}
    assert given == {body: timeless(answer_page(job, "", body)) for body in given}
    assert len(given) > 100


@pytest.mark.parametrize("limits", [Limits(max_size=2), Limits(max_answer=20)])
def test_a_request_past_a_limit_is_left_to_the_job(limits):
    assert BulkVerdicts("check", Limits())([UNIQUE.encode()], 30) != [None]
    assert BulkVerdicts("check", limits)([UNIQUE.encode()], 30) == [None]


@pytest.mark.parametrize(
    ("job", "query", "body"),
    [("count", "", UNIQUE), ("check", "backend=sat", UNIQUE), ("check", "", UNIQUE * 2)],
)
def test_only_the_usual_request_is_taken(job, query, body):
    assert not BulkVerdicts(job, Limits()).takes(query, body.encode())
