"""Bodies with many puzzles, and bodies that are pictures."""

import io
import json

import pytest
from pypdf import PdfWriter

from kenken_cp import dumps, generate, parse, render_png
from kenken_cp.api.requests import body_puzzles as reading
from kenken_cp.api.requests.jobs import JOBS
from kenken_cp.api.requests.service_limits import Limits
from kenken_cp.pictures.readings import Place, Reading, UnreadGridError
from tests.service.samples import MULTIPLE, UNIQUE, body_of, pages_of, refusal


def test_read_lists_each_puzzle_and_each_failure(server):
    too_large = body_of(generate(31, seed=1, unique=False))
    body = UNIQUE + '{"size": 2}\n' + too_large + UNIQUE
    answer = server.http.post("/v1/read?plain", content=body).json()
    first, broken, large, last = answer["puzzles"]
    assert first["puzzle"] == last["puzzle"] == json.loads(UNIQUE)
    assert (first["error"], broken["puzzle"], large["puzzle"]) == (None, None, None)
    assert broken["error"].startswith("line 2: ")
    assert "1 to 30" in large["error"]
    assert answer["complete"]


@pytest.mark.parametrize(("count", "complete"), [(100, True), (101, False)])
def test_read_says_when_it_stops_short(server, count, complete):
    answer = server.http.post("/v1/read", content=UNIQUE * count).json()
    assert (len(answer["puzzles"]), answer["complete"]) == (100, complete)


def test_read_refuses_a_body_with_no_puzzle(server):
    assert "line 1" in refusal(server.http.post("/v1/read", content="hello"), 422, "bad_input")


def test_another_route_refuses_several_puzzles(server):
    assert "/v1/read" in refusal(
        server.http.post("/v1/solve", content=UNIQUE * 2), 422, "bad_input"
    )


def test_digits_are_a_parameter(server):
    answer = server.http.post("/v1/read?digits=2,4", content=MULTIPLE).json()
    assert answer["puzzles"][0]["puzzle"]["digits"] == [2, 4]


@pytest.mark.slow
def test_a_body_may_be_a_picture_larger_than_text_may_be(server):
    puzzle = generate(4, seed=1)
    picture = render_png(puzzle, dpi=150).ljust(2 << 20, b"\0")
    answer = server.http.post("/v1/solve", content=picture).json()
    assert (answer["solution"], answer["doubtful_cells"]) == (list(map(list, puzzle.solution)), [])


@pytest.mark.slow
def test_only_the_first_ten_pages_of_a_pdf_are_read(server):
    puzzles = [generate(3, seed=seed) for seed in range(2)]
    pdf = PdfWriter()
    for _ in range(9):
        pdf.add_blank_page(72, 72)
    for puzzle in puzzles:
        page = server.http.post("/v1/render?format=pdf&paper=a5", content=body_of(puzzle))
        pdf.add_page(*pages_of(page))
    pdf.write(body := io.BytesIO())
    answer = server.http.post("/v1/read", content=body.getvalue()).json()
    (found,) = answer["puzzles"]
    assert (parse(found["puzzle"]), found["page"], answer["complete"]) == (puzzles[0], 10, False)
    assert found["picture"].startswith("data:image/jpeg;base64,/9j/")
    assert (answer["page_count"], answer["next_page"]) == (11, 11)
    rest = server.http.post("/v1/read?pages=11-", content=body.getvalue()).json()
    assert (parse(rest["puzzles"][0]["puzzle"]), rest["next_page"]) == (puzzles[1], None)
    blank = server.http.post("/v1/read?pages=1-2", content=body.getvalue()).json()
    assert (blank["puzzles"], blank["gridless_pages"], blank["next_page"]) == ([], [1, 2], 3)


PLACE = Place(page=2, preview=b"jpeg")
DOUBTED = Reading(parse(UNIQUE), ((0, 2),), PLACE)
UNREAD = Reading(UnreadGridError("r1c3 is unclear", parse(UNIQUE), ((0, 2),)), ((0, 2),), PLACE)


@pytest.fixture
def answer_to(monkeypatch):
    """What a worker answers, given what the picture reader found: no picture is sure to fail."""

    def answer(found, command):
        monkeypatch.setattr(reading, "readings", lambda *_: iter([found]))
        request = JOBS[command].request("", Limits())._replace(body=b"%PDF")
        return json.loads(JOBS[command].reply(request).body)

    return answer


def test_a_verdict_on_a_picture_has_its_doubts(answer_to):
    answer = answer_to(DOUBTED, "check")
    assert (answer["status"], answer["doubtful_cells"]) == ("unique", [[0, 2]])


def test_a_failed_reading_comes_back_as_a_draft(answer_to):
    problem = answer_to(UNREAD, "check")
    assert (problem["status"], problem["doubtful_cells"]) == (422, [[0, 2]])
    assert dumps(parse(problem["draft"]), "json") == UNIQUE
    answer = answer_to(UNREAD, "read")
    (found,) = answer["puzzles"]
    assert (found["puzzle"], found["error"]) == (problem["draft"], problem["detail"])
    assert (found["page"], found["picture"]) == (2, "data:image/jpeg;base64,anBlZw==")
