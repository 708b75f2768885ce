"""A client made from /openapi.json by openapi-python-client, on every route."""

import io
import json
import subprocess
import sys
from importlib import import_module

import pytest

from kenken_cp import Op, dumps, generate, parse
from kenken_cp.service.tasks import JOBS
from tests.service.samples import MULTIPLE, NONE, UNIQUE

VERDICTS = [name for name, job in JOBS.items() if job.unknown is not None]

pytestmark = pytest.mark.slow


class Client:
    def __init__(self, url):
        self.models = import_module("made_client.models")
        self._types = import_module("made_client.types")
        self._client = import_module("made_client").Client(
            url, raise_on_unexpected_status=True, httpx_args={"trust_env": False}
        )

    def call(self, route, **arguments):
        module = import_module(f"made_client.api.default.{route}")
        return module.sync_detailed(client=self._client, **arguments)

    def __getattr__(self, route):
        return lambda **arguments: self.call(route, **arguments).parsed

    def puzzle(self, text):
        return self.models.Puzzle.from_dict(json.loads(dumps(parse(text), "json")))

    def file(self, text):
        return self._types.File(io.BytesIO(text.encode()))


@pytest.fixture(scope="module")
def client(server, tmp_path_factory):
    folder = tmp_path_factory.mktemp("client")
    (folder / "openapi.json").write_bytes(server.http.get("/openapi.json").content)
    (folder / "config.json").write_text('{"post_hooks": []}')
    options = "--path openapi.json --config config.json --meta none --output-path made_client"
    command = [sys.executable, "-m", "openapi_python_client", "generate", "--fail-on-warning"]
    subprocess.run([*command, *options.split()], cwd=folder, check=True)
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(folder)
        yield Client(server.url)


@pytest.mark.parametrize("route", VERDICTS)
@pytest.mark.parametrize("text", [UNIQUE, MULTIPLE, NONE], ids=["unique", "multiple", "none"])
def test_a_verdict_is_read_whole(client, route, text):
    response = client.call(route, body=client.puzzle(text))
    assert response.status_code == 200
    assert response.parsed.to_dict() == json.loads(response.content)
    assert not response.parsed.additional_properties


def test_a_body_may_be_a_file(client):
    (found,) = client.read(body=client.file(dumps(parse(UNIQUE)))).puzzles
    assert client.check(body=found.puzzle).status == "unique"


def test_convert_gives_text_in_any_format(client):
    givens = generate(4, seed=1, max_cage=1, singles=16)  # every format holds these
    for format in client.models.ConvertTo:
        text = client.convert(body=client.puzzle(dumps(givens, "json")), to=format)
        assert text == dumps(givens, format.value)


def test_render_gives_a_file_in_any_format(client):
    starts = {"svg": b"<", "png": b"\x89PNG", "pdf": b"%PDF", "text": "┏".encode()}
    for format in client.models.RenderFormat:
        file = client.render(body=client.puzzle(UNIQUE), format_=format, dpi=30)
        assert file.payload.read().startswith(starts[format.value])


def test_a_book_and_a_worksheet_are_files(client):
    assert client.worksheet(size=3).payload.read().startswith(b"%PDF")
    assert client.book(section=["3:any:1", "4:any:1"]).payload.read().startswith(b"%PDF")


def test_generate_and_its_etag(client):
    first = client.call("generate", size=4, seed=1, ops="+", singles=0)
    assert {cage.op for cage in first.parsed.cages} == {client.models.Op.ADD}
    etag = first.headers["etag"]
    again = client.call("generate", size=4, seed=1, ops="+", singles=0, if_none_match=etag)
    assert again.status_code == 304


def test_a_variant_goes_there_and_back(client):
    made = client.generate(layout="aab/cdb/cdd", digits="-1,2,5", seed=1, solution=True)
    assert (made.version, made.digits, made.options["digits"]) == (2, [-1, 2, 5], [-1, 2, 5])
    puzzle = client.models.Puzzle(size=3, cages=made.cages, digits=made.digits)
    puzzle.grid = [[made.solution[0][0], None, None], [None] * 3, [None] * 3]
    assert client.solve(body=puzzle).solution == made.solution
    assert client.hint(body=puzzle).status == "hint"


def test_operators_have_names(client):
    assert {op.name: op.value for op in client.models.Op} == {op.name: op.value for op in Op}


def test_the_routes_without_parameters(client):
    assert client.health().status == "ok"
    assert "kenken_workers" in client.metrics()
    assert "hard" in client.levels().levels["6"]


def test_a_problem(client):
    assert client.generate(size=99).code == client.models.Code.LIMIT
