"""Every public function, given a wrong or huge value for each argument in turn."""

import inspect
import traceback
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import pytest

import kenken_cp
from kenken_cp import KenKenError
from tests.support import drawn

pytestmark = pytest.mark.slow

PUZZLE = drawn("ab bb", a="1", b="5+")
HUGE = 10**5000
LONGEST_MESSAGE = 1000

# A good value for each required parameter, by its name or as `function.name`.
GOOD = {
    "generate.size": 3,
    "cages": PUZZLE.cages,
    "check_all.puzzles": [PUZZLE],
    "cells": [(0, 0), (0, 1)],
    "folder": ".",
    "grid": [[1, 2], [2, 1]],
    "op": "+",
    "path": "puzzle.txt",
    "puzzle": PUZZLE,
    "size": 2,
    "target": 3,
    "text": kenken_cp.dumps(PUZZLE),
    "write_book.path": "out.pdf",
    "write_book.puzzles": [PUZZLE],
    "write_worksheet.path": "out.pdf",
    "write_worksheet.size": 3,
    "write_worksheet.per_page": 1,
}

BAD = {
    "None": None,
    "an object": object(),
    "a class": int,
    "True": True,
    "negative": -1,
    "a fraction": 1.5,
    "nan": float("nan"),
    "infinity": float("inf"),
    "large": 2**64,
    "huge": HUGE,
    "huge and negative": -HUGE,
    "empty text": "",
    "text": "x",
    "long text": "x" * 100_000,
    "many figures": "9" * 5000,
    "a null character": "\0",
    "a lone surrogate": "\ud800",
    "bytes": b"\xff",
    "a path": Path("puzzle.txt"),
    "a puzzle": PUZZLE,
    "an empty list": [],
    "a list of None": [None, None],
    "a list of text": ["x", "y"],
    "a list of huge": [HUGE, 1],
    "a grid of huge": [[HUGE, 1], [1, 2]],
    "a grid of lists": [[[HUGE], []], [[], []]],
    "a dict": {"x": HUGE},
    "a huge range": range(10**30),
}


def public_callables():
    """Results and errors are made by the library, and an enum's lookup is Python's own."""
    for name in kenken_cp.__all__:
        value = getattr(kenken_cp, name)
        if name == "write_site":
            continue  # It needs Pyodide, and has tests of its own.
        if inspect.isfunction(value) or value in (kenken_cp.Puzzle, kenken_cp.Cage):
            yield value


def good_arguments(function):
    arguments = {}
    for name, parameter in inspect.signature(function).parameters.items():
        own = f"{function.__name__}.{name}"
        if parameter.default is parameter.empty or own in GOOD:
            assert own in GOOD or name in GOOD, f"add a good value for {own} to GOOD, in this file"
            arguments[name] = GOOD[own if own in GOOD else name]
    return arguments


def call(function, arguments):
    returned = function(**arguments)
    if isinstance(returned, Iterator):
        list(returned)


def fault_of(function, arguments):
    try:
        call(function, arguments)
    except KenKenError as error:
        if len(str(error)) > LONGEST_MESSAGE:
            return "a long message (use quoting.short_repr)"
    except Exception as error:
        place = traceback.extract_tb(error.__traceback__)[-1]
        return f"{type(error).__name__} at {Path(place.filename).name}:{place.lineno}"
    return None


@pytest.mark.parametrize(
    "function", list(public_callables()), ids=lambda function: function.__name__
)
def test_a_bad_argument_raises_nothing_but_kenken_error(function, tmp_path, monkeypatch):
    good = good_arguments(function)
    faults = defaultdict(list)
    for name in inspect.signature(function).parameters:
        # A folder each, or what was written to a path "x" would be read by the next parameter.
        (tmp_path / name).mkdir()
        monkeypatch.chdir(tmp_path / name)
        Path("puzzle.txt").write_text(GOOD["text"])
        call(function, good)
        for kind, value in BAD.items():
            if fault := fault_of(function, good | {name: value}):
                faults[name, fault].append(kind)
    lines = [f"{name}: {fault}: given {kinds[:3]}" for (name, fault), kinds in faults.items()]
    if lines:
        pytest.fail("\n".join(lines), pytrace=False)
