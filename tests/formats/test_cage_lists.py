"""One cage a line, as many programs write it."""

import json

import pytest

from kenken_cp import Cage, Puzzle, parse
from tests.formats.samples import message, read
from tests.support import drawn

PUZZLE = drawn(
    "aabb cdde cfge hhgg", a="2/", b="12*", c="1-", d="7+", e="1-", f="4", g="6*", h="1-"
)
SUMS = drawn("aabb cdde cfge hhgg", a="3+", b="7+", c="5+", d="7+", e="3+", f="4", g="4+", h="7+")
WORDS = {"+": "Add", "-": "Subtract", "*": "Multiply", "/": "Divide", "=": "Constant"}

# The lines above, a cage, a cell, what joins cells, and the lines below.
SHAPES = [
    ("4", "{target} {op} {cells}", "{r} {c}", " ", ""),
    ("4", "{target} {hash} {cells}", "{r} {c}", " ", ""),
    ("4", "{cells} :{target}{op}", "{r} {c}", " ", ""),
    ("4\n8", "{count} {cells} {op} {target}", "{r} {c}", " ", ""),
    ("4 8", "{op} {target} {count} {cells}", "{R} {C}", " ", ""),
    ("8", "{target},{op},{cells}", "{R},{C}", ",", ""),
    ("4", "{target}|{op}|{cells}", "{r},{c}", "|", ""),
    ("4", "{target}#{cells}#{op}", "{index}", "-", ""),
    ("", "{cells};  {op}{target}", "{R} {C}", "; ", ""),
    ("", "{cells} {target}{op}", "{R},{C}", "; ", ""),
    ("", "{target}{op}{cells}", "{r}{c}", ".", ""),
    ("", "{target}{op}: {cells}", "({r}, {c})", ", ", ""),
    ("", "{cells} = {target}{op}", "R{R}C{C}", " ", ""),
    ("", "Cage {number}: {target}{op} -> {cells}", "r{R}c{C}", ", ", ""),
    ("4", "{cells} {word} {target}", "({r},{c})", "-", ""),
    ("4", "[{cells}] '{word}' {target}", "({r},{c})", ",", ""),
    ("4", "[{cells}] {letter} {target}", "{index}", ",", "%\n1 2 3 4\n2 3 4 1\n3 4 1 2\n4 1 2 3"),
    ("4", "(({cells},), '{op}', {target})", "({R}, {C})", ", ", ""),
    ("case(\n  4,\n  [", "   {op}({target}, [{cells}]),", "[{R}|{C}]", ", ", "  ]\n)."),
    ("case(\n  4,\n  [", "   {op}({target}, {cells}),", "{R}-{C}", ", ", "  ]\n)."),
    ("{", "\t{number}: ['{op}', {target}, [{cells}]],", "({R},{C})", ",", "}"),
    ("4", "{cells} {hash} {target}", "({r},{c})", " ", ""),
    ("4", "{target} {op} {cells}", "{r}/{c}", " ", ""),
    ("", "{target}{op} @ {cells}", "({r},{c})", " & ", ""),
    ("", "{target}~{op}~{cells}", "{r},{c}", "~", ""),
    ("", "puzzle.add_cage([{cells}], '{op}', {target})", "({r}, {c})", ", ", ""),
    ("cages = [", '  ({target}, "{op}", [{cells}]),', "({r}, {c})", ", ", "]"),
]
every_shape = pytest.mark.parametrize("shape", SHAPES, ids=lambda shape: shape[1])


def written(shape, puzzle=PUZZLE):
    above, cage_form, cell_form, joiner, below = shape
    lines = [
        cage_form.format(
            number=number,
            target=cage.target,
            op=cage.op,
            hash=cage.op.replace("=", "#"),
            word=WORDS[cage.op],
            letter=WORDS[cage.op][0].lower(),
            count=len(cage.cells),
            cells=joiner.join(
                cell_form.format(r=r, c=c, R=r + 1, C=c + 1, index=4 * r + c) for r, c in cage.cells
            ),
        )
        for number, cage in enumerate(puzzle.cages, 1)
    ]
    return "".join(f"{line}\n" for line in (above, *lines, below) if line)


@every_shape
def test_each_shape_alone_and_several_to_a_file(shape):
    assert read(written(shape)) == [PUZZLE]
    for between in "", "\n", "Puzzle 2\n":
        assert read(between.join([written(shape)] * 3)) == [PUZZLE] * 3


@every_shape
@pytest.mark.slow
def test_a_line_deleted_doubled_or_cut_off_gives_no_other_puzzle_in_silence(shape):
    lines = written(shape).splitlines(keepends=True)
    for place, line in enumerate(lines):
        for changed in [], [line, line, *lines[place + 1 :]], lines[place + 1 :]:
            found = read("".join([*lines[:place], *changed]))
            assert all(isinstance(item, str) or item == PUZZLE or item.warnings for item in found)


@pytest.mark.parametrize(
    "cage", ["{target} {cells}", "{target} {count} {cells}", "{target}: {cells}"]
)
def test_rows_of_numbers_are_sums_if_they_add_up(cage):
    text = written(("8", cage, "{index}", " ", ""), SUMS)
    assert parse(text) == SUMS
    assert "add up to 41; expected operators, or sums" in message(text.replace("\n3", "\n4", 1))


def test_operators_as_numbers_are_not_taken_for_the_numbers_of_cages():
    assert "line" in message("2 2\n1 3 2 1 1 1 2\n1 3 2 2 1 2 2\n")


def test_m_may_be_minus_where_another_sign_multiplies():
    text = written(SHAPES[16]).replace(" m ", " x ").replace(" s ", " m ")
    assert "line 4: found '[4,8] m 1'; expected - or * for m" in read(text)[0]


def test_the_end_of_a_list_may_fill_a_tiny_grid():
    assert "cut short" in parse("3* (1,1) (2,1)\n3+ (1,2) (2,2)").warnings[0]


def test_a_whole_list_on_one_line():
    assert parse(repr([(cage.target, str(cage.op), cage.cells) for cage in PUZZLE.cages])) == PUZZLE


def test_pairs_may_have_the_column_first():
    turned = Puzzle(
        4, [Cage(c.op, c.target, [cell[::-1] for cell in c.cells]) for c in PUZZLE.cages]
    )
    assert parse(written(SHAPES[0]), pairs="column,row") == turned
    assert parse(written(SHAPES[12]), pairs="column,row") == PUZZLE
    numbered = written(SHAPES[20], turned)
    assert parse(numbered, pairs="row,column") == turned
    assert parse(numbered) == PUZZLE
    assert "taken as column and row" in parse(numbered).warnings[0]


def test_the_fields_of_a_cage_may_have_other_names():
    cages = [{"value": c.target, "operation": c.op, "cells": c.cells} for c in PUZZLE.cages]
    assert parse(json.dumps({"size": 4, "cages": cages})) == PUZZLE


def test_an_answer_below_the_cages_is_the_solution():
    text = "3\n6+ 0,0 0,1 0,2\n6* 1,0 1,1 1,2\n6+ 2,0 2,1 2,2\n1 2 3\n2 3 1\n3 1 2\n"
    assert parse(text).solution == ((1, 2, 3), (2, 3, 1), (3, 1, 2))


@pytest.mark.parametrize(
    "cell", [list, lambda cell: 4 * cell[0] + cell[1], lambda cell: {"x": cell[1], "y": cell[0]}]
)
def test_a_bare_json_list_of_cages(cell):
    cages = [
        {"value": cage.target, "operation": WORDS[cage.op], "squares": list(map(cell, cage.cells))}
        for cage in PUZZLE.cages
    ]
    assert read(json.dumps(cages, indent=1) * 2) == [PUZZLE] * 2
    assert "cage 7: the cages end here" in message(json.dumps(cages[:2] + cages[3:]))
