"""The service against its own OpenAPI document."""

import pytest
import schemathesis
from hypothesis import given, settings
from hypothesis import strategies as st
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi import checks

from kenken_cp import dumps, generate
from kenken_cp.api.requests.replies import BYTES
from kenken_cp.service.tasks import JOBS
from tests.runtime.executors.processes import LONGEST_WAIT
from tests.service.samples import MULTIPLE, NONE, UNIQUE, body_of
from tests.support import drawn

pytestmark = pytest.mark.slow

CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_headers_conformance,
    checks.response_schema_conformance,
]
OPERATIONS = list(JOBS.values())
POSTS = [operation for operation in OPERATIONS if operation.method == "POST"]
QUERIES = {"solve": {"limit": 2}, "convert": {"to": "json"}, "explain": {"key_steps": "true"}}
BODIES = [
    UNIQUE,
    MULTIPLE,
    NONE,
    dumps(drawn("ab bb", a="1", b=f"{10**30}*")),
    dumps(generate(4, seed=1)),
    dumps(generate(4, seed=1, digits="0..3", ops="+%^|"), "json"),
]


@pytest.fixture(scope="module")
def schema(server):
    return schemathesis.openapi.from_url(f"{server.url}/openapi.json", timeout=LONGEST_WAIT)


def test_the_document_is_valid_and_lists_every_route(schema):
    schema.validate()
    assert set(schema) == {
        "/healthz",
        "/metrics",
        "/v1/levels",
        *(f"/v1/{name}" for name in JOBS),
    }


@pytest.mark.parametrize("mode", schemathesis.GenerationMode, ids=lambda mode: mode.value)
@pytest.mark.parametrize("operation", OPERATIONS, ids=lambda operation: operation.name)
def test_generated_requests(schema, operation, mode):
    @settings(max_examples=6)
    @given(
        schema[f"/v1/{operation.name}"][operation.method].as_strategy(generation_mode=mode),
        st.data(),
    )
    def answer_conforms(case, data):
        # Chance hardly ever makes a puzzle, and the options matter only behind one.
        if operation.method == "POST" and data.draw(st.booleans()):
            case.body, case.media_type = data.draw(st.sampled_from(BODIES)).encode(), BYTES
        if isinstance(case.query, dict):
            case.query["timeout"] = 0.2
            if case.query.get("backend") == "local":  # compiling it takes many seconds
                del case.query["backend"]
        case.call_and_validate(checks=CHECKS, timeout=LONGEST_WAIT)

    answer_conforms()


@pytest.mark.parametrize("operation", POSTS, ids=lambda operation: operation.name)
def test_every_kind_of_answer(schema, operation):
    query = QUERIES.get(operation.name, {})
    with_trials = body_of(generate(5, seed=1, difficulty="extreme"))
    for body in *BODIES, with_trials:
        case = schema[f"/v1/{operation.name}"]["POST"].Case(
            body=body.encode(), query=query, media_type=BYTES
        )
        status = case.call_and_validate(checks=CHECKS, timeout=LONGEST_WAIT).status_code
        # Not every layout can be given clues that make it unique.
        assert status == 200 or (operation.name == "finish" and body != UNIQUE)


@pytest.mark.parametrize(
    "query",
    [
        {"size": 4, "solution": "true"},
        {"layout": "aab/cdb/cdd", "digits": "-1,2,5"},
        {"size": 20, "unique": "false", "ops": "*", "regions": 4},
    ],
)
@pytest.mark.parametrize("seed", [1, 2**60])
def test_generated_records(schema, query, seed):
    case = schema["/v1/generate"]["GET"].Case(query=query | {"seed": seed})
    record = case.call_and_validate(checks=CHECKS, timeout=LONGEST_WAIT).json()
    described = schema.raw_schema["components"]["schemas"]["GeneratedPuzzle"]
    assert record.keys() <= described["properties"].keys()
