import json
import re
from dataclasses import replace

import pytest

from kenken_cp import dumps, parse
from kenken_cp.formats.json_format import to_record
from tests.formats.samples import PUZZLE, SOLUTION, message, read
from tests.support import drawn

RECORD = to_record(PUZZLE)
LINE = json.dumps(RECORD)


def test_the_written_record():
    puzzle = replace(drawn("aa aa", a=f"{2**53 + 1}*"), id="é")
    cage = {"op": "*", "target": str(2**53 + 1), "cells": [[0, 0], [0, 1], [1, 0], [1, 1]]}
    assert json.loads(dumps(puzzle, "json")) == {
        "version": 1,
        "id": "é",
        "size": 2,
        "cages": [cage],
    }


def test_id_solution_and_entries_come_back():
    puzzle = replace(PUZZLE, id="a", solution=SOLUTION, grid=[[1, 0, 0]] * 3)
    again = parse(dumps(puzzle, "json"))
    assert (again.id, again.solution, again.grid) == ("a", SOLUTION, puzzle.grid)


@pytest.mark.parametrize(
    "text",
    [
        f"{LINE}\n{LINE}\n",
        f"{LINE}{LINE}",
        re.sub(r"\d", r"\g<0>.0", LINE) * 2,
        f"[{LINE},{LINE}]",
        f"[{LINE}]\n[{LINE}]",
        f"# two\nMonday\n{LINE}\nTuesday\n{LINE} # the last\n",
        json.dumps([RECORD] * 2, indent=2).replace("\n", " # note\r\n"),
        json.dumps([RECORD] * 2, indent="\xa0"),
        json.dumps([{**RECORD, "id": "}{#", "other": {"a": [None]}}] * 2).encode("utf-16"),
    ],
)
def test_objects_arrays_and_lines(text):
    assert read(text) == [PUZZLE] * 2


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"version": 4}, "found version 4"),
        ({"size": "3"}, 'found "3" as "size"; expected a whole number'),
        ({"size": 4}, "r1c4 is in no cage"),
        ({"cages": {}}, "expected a list of cages"),
        ({"cages": [5]}, "cage 1: found 5"),
        ({"cages": [{"op": "&", "target": 1, "cells": [[0, 0]]}]}, "unknown operator '&'"),
        ({"cages": [{"op": "+", "target": 1.5, "cells": [[0, 0]]}]}, 'found 1.5 as "target"'),
        ({"cages": [{"op": "+", "target": True, "cells": [[0, 0]]}]}, 'found true as "target"'),
        ({"cages": [{"op": "+", "target": 1, "cells": [0]}]}, "pairs of row and column"),
        ({"cages": [{"target": 1, "cells": [[0, 0], [0, 1]]}]}, 'found no "op"'),
        ({"id": []}, '"id"'),
        ({"grid": [[7] * 3] * 3}, "has 7 at r1c1"),
    ],
)
def test_a_bad_field_is_named(change, words):
    first, error, last = read(f"{LINE}\n{json.dumps(RECORD | change)}\n{LINE}")
    assert first == last == PUZZLE
    assert error.startswith("in.txt: line 2: ")
    assert words in error


@pytest.mark.parametrize("solution", [[[1, 2, 3]] * 3, [[0, 9, 9]] * 3, [[1]], "123", 5])
def test_a_wrong_solution_is_dropped(solution):
    puzzle = parse(json.dumps(RECORD | {"solution": solution}))
    assert puzzle.solution is None
    assert "the stored solution is dropped" in puzzle.warnings[0]


@pytest.mark.parametrize(
    "other",
    [{"marks": 5}, {"givens": 2}, {"houses": "red"}, {"symbols": "+"}, {"answer": SOLUTION}],
)
def test_a_name_of_ours_with_another_meaning_is_passed_over(other):
    puzzle = parse(json.dumps(RECORD | other))
    assert (puzzle, puzzle.warnings) == (PUZZLE, ())


@pytest.mark.parametrize("value", [SOLUTION, [[[0, 0], [1, 1]]], [{"cells": []}], ["r1c1"]])
def test_an_unknown_field_that_holds_cells_gets_a_warning(value):
    assert '"regions" is passed over' in parse(json.dumps(RECORD | {"regions": value})).warnings[0]


def test_houses_and_givens_are_honoured_in_any_version():
    rules = {"houses": [[[0, 0], [1, 1]]], "givens": [[1, None, None]] + [[None] * 3] * 2}
    puzzle = parse(json.dumps(RECORD | rules))
    assert puzzle == replace(PUZZLE, **rules)
    assert to_record(puzzle) == RECORD | rules | {"version": 3}


def test_a_line_cut_anywhere_costs_only_itself():
    for length in range(1, len(LINE)):
        first, error, *rest = read(f"{LINE}\n{LINE[:length]}\n{LINE}\n{LINE}\n")
        assert [first, *rest] == [PUZZLE] * 3
        assert error.startswith("in.txt: line 2: invalid JSON")


def test_a_line_without_its_start_is_not_a_title():
    error, puzzle = read(f"{LINE[1:]}\n{LINE}")
    assert (error[:14], puzzle) == ("in.txt: line 1", PUZZLE)


def test_an_array_goes_on_after_a_broken_item():
    broken = LINE.replace('"size":', '"size"')
    batch = read(f"[{LINE}, {broken}, 5, {LINE}]")
    assert [item == PUZZLE for item in batch] == [True, False, True]


def test_a_syntax_error_names_its_own_line():
    text = json.dumps(RECORD, indent=1).replace('"size": 3', '"size": three')
    assert "line 3: found 'three,'" in message(text)


def test_an_array_must_be_closed():
    assert "expected ] to close the array" in read(f"[{LINE},")[1]


def test_deep_nesting_is_refused():
    assert "nested too deeply" in message("[" * 100_000)


def test_a_field_given_twice_is_refused():
    assert "two different values for 'size'" in message('{"size": 2, ' + LINE[1:])
