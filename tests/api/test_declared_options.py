"""An option that is declared once reaches the library, the command line and the service."""

import json
import subprocess
import sys
from inspect import signature

import pytest

import kenken_cp
from kenken_cp.api.generating import GENERATE_OPTIONS
from kenken_cp.api.requests.jobs import answer
from kenken_cp.api.worksheets import WORKSHEET_OPTIONS
from kenken_cp.core.declared_options import declared
from kenken_cp.formats.catalogue import ReadOptions
from kenken_cp.publishing.book_options import BookOptions
from tests.support import drawn

PUZZLE = kenken_cp.dumps(drawn("ab bb", a="1", b="5+"))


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
    made = json.loads(answer("generate", options={"size": 4, "seed": 3, "ops": "+"}).body)
    assert kenken_cp.parse(made) == kenken_cp.generate(4, seed=3, ops="+")
    told = json.loads(answer("hint", json.dumps(made), {"depth": "where"}).body)
    assert told == kenken_cp.hint(kenken_cp.parse(made), depth="where").to_json()
    finished = json.loads(answer("finish", json.dumps(made), {"seed": 1}).body)
    assert kenken_cp.parse(finished) == kenken_cp.generate(layout=kenken_cp.parse(made), seed=1)


@pytest.mark.parametrize(
    ("job", "options", "detail"),
    [
        ("convert", {}, "the parameter to is required"),
        ("check", {"certificate": "proof"}, "unknown parameter 'certificate'"),
        ("generate", {"size": 3, "exclude": "puzzle.txt"}, "unknown parameter 'exclude'"),
        ("generate", {"size": 31}, "1 to 30"),
    ],
)
def test_a_clients_mistake_is_a_reply(job, options, detail):
    reply = answer(job, PUZZLE, options)
    assert reply.status == 422
    assert detail in json.loads(reply.body)["detail"]


@pytest.mark.slow
def test_a_clients_jobs_need_only_the_standard_library():
    program = f"""
from kenken_cp.api.requests.jobs import answer
replies = [answer(job, {PUZZLE!r}) for job in ("read", "check", "grade", "explain", "hint")]
replies += [answer("convert", {PUZZLE!r}, dict(to="json")), answer("generate", "", dict(size=4))]
assert all(reply.status == 200 for reply in replies)
"""
    root = kenken_cp.__path__[0] + "/.."
    subprocess.run([sys.executable, "-S", "-c", program], cwd=root, check=True)
