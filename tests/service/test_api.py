"""The routes, against the command line that they must agree with."""

import json
import re
from urllib.parse import unquote

import pytest
from pypdf import PdfReader

from kenken_cp import Cage, Puzzle, dumps, explain, generate, parse, render_svg
from kenken_cp.api.rendering import render_png
from kenken_cp.formats.catalogue import WRITABLE
from kenken_cp.logic.levels import LEVELS
from tests.formats.samples import ROUND_TRIPS
from tests.service.samples import MULTIPLE, NONE, UNIQUE, body_of, hard, pages_of, refusal
from tests.support import ROOT


@pytest.fixture
def saved(tmp_path):
    def save(text):
        (tmp_path / "puzzle").write_text(text)
        return tmp_path / "puzzle"

    return save


@pytest.mark.parametrize("command", ["solve", "check", "count", "grade", "explain", "hint"])
@pytest.mark.parametrize("body", [UNIQUE, MULTIPLE, NONE], ids=["unique", "multiple", "none"])
@pytest.mark.slow
def test_a_verdict_is_a_200_with_the_json_of_the_cli(server, run, saved, command, body):
    response = server.http.post(f"/v1/{command}", content=body)
    (expected,) = run(command, saved(body), "--json").records
    assert response.status_code == 200
    assert response.headers["content-type"] == "application/json"
    assert response.json() | {"seconds": 0} == expected | {"seconds": 0}


@pytest.mark.parametrize("format", ROUND_TRIPS)
@pytest.mark.parametrize("content_type", ["application/json", "multipart/form-data"])
def test_any_format_is_read_whatever_the_content_type(server, format, content_type):
    body = dumps(parse(UNIQUE), format)
    response = server.http.post("/v1/solve", content=body, headers={"content-type": content_type})
    assert response.json()["solution"] == [[1, 2, 3], [2, 3, 1], [3, 1, 2]]


@pytest.mark.parametrize("name", ["warm_start", "warm-start"])
def test_options_reach_the_library(server, name):
    answer = server.http.post(f"/v1/solve?backend=cpsat&limit=5&{name}=true", content=MULTIPLE)
    assert answer.json()["backend"] == "cpsat"
    assert (len(answer.json()["solutions"]), answer.json()["complete"]) == (2, True)


@pytest.mark.parametrize(("limit", "expected"), [(1, (1, False)), (10**6, (2, True))])
def test_a_count_keeps_no_solution_and_so_takes_any_limit(server, limit, expected):
    answer = server.http.post(f"/v1/count?limit={limit}", content=MULTIPLE).json()
    assert (answer["count"], answer["complete"]) == expected


def test_entries_come_from_the_query_or_the_body_and_never_from_a_file(server, saved):
    in_body = json.loads(UNIQUE) | {"grid": [[2, 0, 0], [0, 0, 0], [0, 0, 0]]}
    for response in (
        server.http.post("/v1/hint?grid=2../.../...", content=UNIQUE),
        server.http.post("/v1/hint?depth=check", json=in_body),
    ):
        assert response.json()["wrong_cells"] == [[0, 0]]
    response = server.http.post("/v1/hint", params={"grid": saved("1../.../...")}, content=UNIQUE)
    assert "expected digits" in refusal(response, 422, "bad_input")


def test_marks_come_from_the_query_or_the_body(server):
    in_body = json.loads(UNIQUE) | {"marks": [[[2, 3], [], []], [[]] * 3, [[]] * 3]}
    for response in (
        server.http.post("/v1/hint?marks=23+.+./.+.+./.+.+.", content=UNIQUE),
        server.http.post("/v1/hint", json=in_body),
    ):
        assert (response.json()["status"], response.json()["wrong_cells"]) == ("mistake", [[0, 0]])


def test_key_steps_are_those_of_the_library(server):
    puzzle = parse(body_of(generate(4, seed=1)))
    answer = server.http.post("/v1/explain?key_steps", content=dumps(puzzle)).json()
    assert answer["steps"] == explain(puzzle, key_steps=True).to_json()["steps"]


@pytest.mark.parametrize("format", [name for name in WRITABLE if name != "f-puzzles"])
def test_convert_prints_what_the_cli_prints(server, run, saved, format):
    response = server.http.post(f"/v1/convert?to={format}", content=UNIQUE)
    assert response.text == run("convert", saved(UNIQUE), "--to", format).out
    assert ("json" in response.headers["content-type"]) == (format == "json")
    assert response.headers["kenken-warnings"] == "[]"


def test_many_warnings_make_a_short_header(server):
    cells = [divmod(number, 20) for number in range(400)]
    split = Puzzle(20, [Cage("+", 9, cells[start::200]) for start in range(200)])
    response = server.http.post("/v1/convert?to=json", content=dumps(split, "json"))
    *shown, last = json.loads(response.headers["kenken-warnings"])
    assert len(response.headers["kenken-warnings"]) < 2100
    assert shown == list(split.warnings[: len(shown)])
    assert last == f"and {200 - len(shown)} more"


def test_render(server):
    def render(query, body=UNIQUE):
        return server.http.post(f"/v1/render?{query}", content=body)

    assert render("").headers["content-type"] == "image/svg+xml"
    assert render("solution=true").text == render_svg(parse(UNIQUE), solution=True)
    assert render("solution").text == render("solution=true").text
    assert re.search("1 .* 2 .* 3", render("format=text&solution=true").text)
    (page,) = pages_of(render("format=pdf&paper=letter"))
    assert page.mediabox.width == 612
    assert "No solution" in refusal(render("solution=true", NONE), 422, "bad_input")


def test_render_gives_a_png_and_an_answer_sheet(server):
    def render(query):
        return server.http.post(f"/v1/render?{query}", content=UNIQUE)

    png = render("format=png&dpi=50")
    assert png.headers["content-type"] == "image/png"
    assert png.content == render_png(parse(UNIQUE), dpi=50)
    _, answer = pages_of(render("format=pdf&paper=6x9&language=de&answer_sheet"))
    assert answer.mediabox.width == 6 * 72
    assert "Lösung" in answer.extract_text()


def flags_of(query):
    return [f"--{unquote(pair).replace('_', '-')}" for pair in query.split("&")]


@pytest.mark.parametrize(
    "query",
    [
        "difficulty=medium&solution&max-cage=3",
        "digits=0..4&ops=+-*/%25^|&min_singles=2",
        "digits=-2..2&symmetry=half-turn&backend=sat",
    ],
)
def test_generate_gives_the_records_of_the_cli(server, run, query):
    lines = run("generate", 5, "--seed=1", "--count=2", "--format=json", *flags_of(query)).out
    served = [server.http.get(f"/v1/generate?size=5&seed=1&index={n}&{query}") for n in range(2)]
    assert "".join(response.text for response in served) == lines


def test_distinct_skips_the_repeats_that_the_cli_skips(server, run):
    query = "seed=1&ops=+&max_cage=2&distinct"
    last = run("generate", 3, "--count=12", "--format=json", *flags_of(query)).records[-1]
    assert last["index"] > 11
    assert server.http.get(f"/v1/generate?size=3&index=11&{query}").json() == last


@pytest.mark.parametrize("layout", ["aab/cdb/cdd", "aab\ncdb\ncdd", UNIQUE])
def test_a_layout_is_kept(server, layout):
    made = parse(server.http.get("/v1/generate", params={"layout": layout, "seed": 1}).json())
    assert {cage.cells for cage in made.cages} == {cage.cells for cage in parse(UNIQUE).cages}


def test_levels_are_those_that_can_be_generated(server):
    levels = server.http.get("/v1/levels").json()["levels"]
    assert list(levels) == [str(size) for size in range(1, 31)]
    assert (levels["3"], levels["4"]) == (["easy", "medium"], list(LEVELS))


def test_a_drawn_seed_makes_the_puzzle_again(server):
    first = server.http.get("/v1/generate?size=4").json()
    assert "solution" not in first
    assert server.http.get(f"/v1/generate?size=4&seed={first['seed']}").json() == first


@pytest.mark.parametrize("ops", ["+-", "%2B-"])
def test_a_plus_among_the_operators_is_not_a_space(server, ops):
    assert server.http.get(f"/v1/generate?size=4&ops={ops}").json()["options"] == {"ops": "+-"}


def text_of(pages):
    return [page.extract_text() for page in pages]


@pytest.mark.parametrize(
    "look", ["title=Maths%20Club&per_page=1&paper=letter", "author=Club&language=nl&large_print"]
)
@pytest.mark.slow
def test_the_book_is_the_one_that_the_cli_writes(server, run, tmp_path, look):
    query = f"section=4:easy:2&section=5:any:1&seed=7&{look}"
    run("book", tmp_path / "b.pdf", *flags_of(query))
    response = server.http.get(f"/v1/book?{query}")
    assert text_of(pages_of(response)) == text_of(PdfReader(tmp_path / "b.pdf").pages)


@pytest.mark.parametrize("path", ["generate?size=3", "book?section=3:any:1", "worksheet?size=3"])
def test_a_parameter_never_names_a_file(server, saved, path):
    response = server.http.get(f"/v1/{path}&layout={saved(UNIQUE)}")
    assert "layout" in refusal(response, 422, "bad_input")
    for given in f"language={ROOT}/kenken_cp/language/books.toml", "font=x", "plan=x":
        refusal(server.http.get(f"/v1/{path}&{given}"), 422, "bad_input")


def test_worksheets_and_their_key_are_the_ones_that_the_cli_writes(server, run, tmp_path):
    query = "size=4&ops=+&sheets=2&per-page=2&paper=a5&language=fr&seed=7"
    files = tmp_path / "sheets.pdf", tmp_path / "key.pdf"
    run("worksheet", files[0], "--answers", files[1], *flags_of(query))
    sheets, key = [text_of(PdfReader(file).pages) for file in files]
    for more, expected in ("", sheets), ("answers", key), ("with_key", sheets + key):
        assert text_of(pages_of(server.http.get(f"/v1/worksheet?{query}&{more}"))) == expected


@pytest.mark.parametrize(
    "path",
    ["generate?size=30&difficulty=extreme&timeout=0.01", "book?section=9:any:100&timeout=0.01"],
)
def test_giving_up_without_a_verdict_is_a_422(server, path):
    assert "out of time" in refusal(server.http.get(f"/v1/{path}"), 422, "gave_up")


def test_running_out_of_time_is_a_200(server):
    response = server.http.post("/v1/check?backend=bt&timeout=0.05", content=hard())
    assert (response.status_code, response.json()["status"]) == (200, "unknown")


@pytest.mark.parametrize("body", ["", "hello", '{"size": 2}', "[" * 100_000, "2 2\n1\n"], ids=len)
def test_a_bad_body_gets_the_message_of_the_cli(server, run, saved, body):
    path = saved(body)
    detail = refusal(server.http.post("/v1/check", content=body), 422, "bad_input")
    assert f"error: {detail}" in run("check", path).err.replace(str(path), "<text>")


@pytest.mark.parametrize(
    ("path", "code", "words"),
    [
        ("solve?backend=magic", "bad_input", "unknown backend 'magic'"),
        ("solve?scheduler=x", "bad_input", "unknown parameter 'scheduler'"),
        ("solve?seed=1&seed=2", "bad_input", "seed is given twice"),
        ("solve?seed=x", "bad_input", "seed must be a whole number, not 'x'"),
        ("solve?timeout", "bad_input", "timeout must be a number, not ''"),
        ("solve?strict=", "bad_input", "strict must be true or false, not ''"),
        ("solve?%ff=1", "bad_input", "unknown parameter"),
        ("solve?timeout=-1", "bad_input", "timeout must be"),
        ("solve?timeout=nan", "bad_input", "timeout must be"),
        ("solve?limit=0", "bad_input", "limit must be at least 1"),
        ("solve?limit=1001", "limit", "1,000 solutions"),
        ("convert", "bad_input", "to is required"),
        ("convert?to=doc", "bad_input", "unknown format 'doc'"),
        ("render?format=gif", "bad_input", "unknown format 'gif'"),
        ("render?format=png&dpi=0", "bad_input", "dpi must be"),
        ("render?language=../languages/de.toml", "bad_input", "language"),
        ("solve?digits=0..5", "bad_input", "digits"),
        ("render?paper=a0", "bad_input", "paper must be"),
        ("generate?size=31&unique=false", "limit", "1 to 30"),
        ("generate?size=4&count=9", "bad_input", "unknown parameter 'count'"),
        ("book?section=31:any:1", "limit", "1 to 30"),
        ("book?section=4:any:60&section=5:any:41", "limit", "100 puzzles"),
        ("book?from=puzzles.txt", "bad_input", "unknown parameter 'from'"),
        ("generate", "bad_input", "size is missing"),
        ("generate?size=4&index=-1", "bad_input", "index must be"),
        ("generate?size=4&backend=bt", "bad_input", "backend"),
        ("worksheet?size=31", "limit", "1 to 30"),
        ("worksheet?size=4&sheets=101", "limit", "100 worksheets"),
        ("worksheet?size=4&answers", "bad_input", "use with_key=true"),
        ("book?per_page=3", "bad_input", "per-page must be"),
    ],
)
def test_bad_options(server, path, code, words):
    method = "GET" if path.startswith(("generate", "book", "worksheet")) else "POST"
    assert words in refusal(server.http.request(method, f"/v1/{path}", content=UNIQUE), 422, code)


@pytest.mark.parametrize("path", ["solve", "hint", "convert?to=json", "render"])
def test_size_limit(server, path):
    body = body_of(generate(31, seed=1, unique=False))
    assert "1 to 30" in refusal(server.http.post(f"/v1/{path}", content=body), 422, "limit")


@pytest.mark.parametrize("chunked", [False, True])
def test_body_limit(server, chunked):
    def post(length):
        body = UNIQUE.encode().ljust(length)
        return server.http.post("/v1/check", content=iter([body]) if chunked else body)

    assert post(1 << 20).json()["status"] == "unique"
    assert "1,048,576 bytes" in refusal(post((1 << 20) + 1), 413, "limit")
