"""An option that is declared once reaches the library, the command line and the service."""

import json
import subprocess
import sys
from inspect import signature

import pytest

import kenken_cp
from kenken_cp.api.generating import GENERATE_OPTIONS
from kenken_cp.api.requests.browser import answer_page
from kenken_cp.api.worksheets import WORKSHEET_OPTIONS
from kenken_cp.core.declared_options import declared
from kenken_cp.formats.catalogue import ReadOptions
from kenken_cp.publishing.book_options import BookOptions
from tests.support import drawn

PUZZLE = kenken_cp.dumps(drawn("ab bb", a="1", b="5+")).encode()


@pytest.mark.parametrize(
    ("function", "options"),
    [
        ("load", declared(ReadOptions)),
        ("load_all", declared(ReadOptions)),
        ("parse", declared(ReadOptions)),
        ("check_all", declared(kenken_cp.check, without=["certificate"])),
        ("generate", GENERATE_OPTIONS),
        ("write_worksheet", {k: v for k, v in WORKSHEET_OPTIONS.items() if k != "distinct"}),
        ("write_book", declared(BookOptions)),
    ],
)
def test_a_public_function_takes_each_option_with_its_default(function, options):
    parameters = signature(getattr(kenken_cp, function)).parameters
    for name, option in options.items():
        assert name in parameters, f"add the keyword {name} to {function}"
        assert parameters[name].default in (None, option.default), name


def test_a_client_gets_what_the_library_gives():
    made = json.loads(answer_page("generate", "size=4&seed=3&ops=+").body)
    assert kenken_cp.parse(made) == kenken_cp.generate(4, seed=3, ops="+")
    told = json.loads(answer_page("hint", "depth=where", json.dumps(made).encode()).body)
    assert told == kenken_cp.hint(kenken_cp.parse(made), depth="where").to_json()
    finished = json.loads(answer_page("finish", "seed=1", json.dumps(made).encode()).body)
    assert kenken_cp.parse(finished) == kenken_cp.generate(layout=kenken_cp.parse(made), seed=1)


@pytest.mark.parametrize(
    ("job", "query", "detail"),
    [
        ("convert", "", "the parameter to is required"),
        ("check", "certificate=proof", "unknown parameter 'certificate'"),
        ("generate", "size=3&exclude=puzzle.txt", "unknown parameter 'exclude'"),
        ("generate", "size=31", "1 to 30"),
        ("generate", "size=x", "size must be a whole number"),
    ],
)
def test_a_clients_mistake_is_a_reply(job, query, detail):
    reply = answer_page(job, query, PUZZLE)
    assert reply.status == 422
    assert detail in json.loads(reply.body)["detail"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-32", "cp1252"])
def test_a_site_decodes_a_file_as_the_library_does(encoding):
    body = kenken_cp.dumps(drawn("ab bb", a="1", b="4*")).replace("*", "×").encode(encoding)
    (found,) = json.loads(answer_page("read", "", memoryview(body)).body)["puzzles"]
    assert kenken_cp.parse(found["puzzle"]) == drawn("ab bb", a="1", b="4*")


def test_a_site_reads_no_picture():
    assert "cannot read pictures" in json.loads(answer_page("read", "", b"%PDF").body)["detail"]


@pytest.mark.slow
def test_a_clients_jobs_need_only_the_standard_library():
    program = f"""
from kenken_cp.api.requests.browser import answer_page
jobs = "read", "check", "grade", "explain", "hint"
replies = [answer_page(job, "", {PUZZLE!r}) for job in jobs]
replies += [answer_page("convert", "to=json", {PUZZLE!r}), answer_page("generate", "size=4")]
assert all(reply.status == 200 for reply in replies)
"""
    root = kenken_cp.__path__[0] + "/.."
    subprocess.run([sys.executable, "-S", "-c", program], cwd=root, check=True)
