"""Links, IDs and files of other programs, and killer sudoku in every format."""

import json
import shutil
import subprocess
from dataclasses import replace

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from kenken_cp import Cage, Puzzle, WriteError, check, dumps, parse
from kenken_cp.core.advice import advice_of
from kenken_cp.core.geometry import boxes_of, diagonals_of
from kenken_cp.core.rules import as_rules, with_rules
from kenken_cp.formats.programs.lz_string import compress, decompress
from tests.formats.samples import HOLD_ANYTHING, PUZZLE, SOLUTION, message, read
from tests.strategies import any_sudokus
from tests.support import drawn

SOLO = shutil.which("sgt-solo") or shutil.which("/usr/games/sgt-solo")
SUMS = drawn("aabb cdde cfge hhgg", a="3+", b="7+", c="5+", d="7+", e="3+", f="4", g="4+", h="7+")
KILLER = with_rules(SUMS, as_rules("killer"))
ROWS = [Cage("+", 45, [(row, column) for column in range(9)]) for row in range(9)]
IN_ROWS = Puzzle(9, ROWS, houses=boxes_of(9), cage_repeats=False)
FIVE_BLOCKS = (
    "A\n1 2 3\n2 3 1\n3 1 2\nT\n2 0 3\n1 3 3\n0 0 0\nS\n/ 0 1\n- * +\n0 0 0\n"
    "V\n0 1\n1 1\n1 1\nH\n1 0\n1 0\n1 0\n"
)
REGION_ROWS = "r1.2/,r1,r2.3\nr3.1-,r4.3*,r5.3+\nr3,r4,r5\n"


@pytest.mark.parametrize(
    "text",
    [
        FIVE_BLOCKS,
        json.dumps({"id": 7, "data": FIVE_BLOCKS.replace("\n", " \r\n"), "size": 3}) + "\n",
        REGION_ROWS,
        "sgtpuzzles:keen:3:a_5a3,d2a3s1m3a3\n",
        *(f"{start}{dumps(PUZZLE, 'link')}" for start in ("", "#", "Try http://example.org/#")),
        "v1.001234234.d2g3s1m3a3.3\n",
    ],
)
def test_each_gives_the_puzzle(text):
    assert read(text * 2) == read(f"Monday\n{text}" * 2) == [PUZZLE] * 2


def test_the_five_blocks_hold_the_answer():
    assert parse(FIVE_BLOCKS).solution == SOLUTION


@pytest.mark.parametrize("text", [FIVE_BLOCKS, REGION_ROWS])
def test_a_line_deleted_or_doubled_gives_no_other_puzzle(text):
    lines = text.splitlines(keepends=True)
    for place, line in enumerate(lines):
        for changed in [], [line, line]:
            found = read("".join([*lines[:place], *changed, *lines[place + 1 :]]))
            assert all(isinstance(item, str) or item == PUZZLE for item in found)


def test_links_are_those_of_the_page():
    assert dumps(drawn("ab bb", a="1", b="5+"), "link") == "v2.0111.g1a5.1t2.0f03rey\n"
    code = "v3.1120002000330000.a3a7a5.1t4.b.u.g0000300000000001.0tsk1a4"
    assert dumps(parse(code), "link").strip() == code


@given(any_sudokus())
def test_json_and_links_hold_every_rule(puzzle):
    assert parse(dumps(puzzle, "json")) == parse(dumps(puzzle, "link")) == puzzle


@given(any_sudokus())
def test_f_puzzles_holds_any_houses_and_givens(puzzle):
    assume(puzzle.size > 2 and puzzle.cages)
    sums = [Cage("+", abs(cage.target) + 1, cage.cells) for cage in puzzle.cages]
    givens = [[digit and 1 for digit in row] for row in puzzle.givens] if puzzle.givens else None
    puzzle = Puzzle(puzzle.size, sums, houses=puzzle.houses, givens=givens, cage_repeats=False)
    again = parse(dumps(puzzle, "f-puzzles"))
    assert (again.cages, again.givens) == (puzzle.cages, puzzle.givens)
    # A house within one row says nothing, and may be left out.
    assert all(len(dict(house)) == 1 for house in {*again.houses} ^ {*puzzle.houses})


@pytest.mark.parametrize("format", ["link", "f-puzzles"])
def test_a_link_cut_anywhere_is_refused(format):
    link = dumps(KILLER, format).strip().rstrip("=A")
    for length in range(1, len(link) - 1, 3):
        assert message(link[:length])


@pytest.mark.parametrize("format", HOLD_ANYTHING)
@pytest.mark.parametrize("rules", ["killer", "boxes,diagonals", "no-repeats"])
def test_typed_formats_hold_named_rules(format, rules):
    puzzle = with_rules(SUMS, as_rules(rules))
    assert parse(dumps(puzzle, format)) == parse(dumps(SUMS, format), rules=rules) == puzzle


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"givens": [[1, 0, 0, 0]] + [[0] * 4] * 3}, "givens"),
        ({"cages": KILLER.cages[1:]}, "cells that are in no cage"),
        ({"houses": [[(0, 0), (1, 1)]]}, "houses other than"),
    ],
)
def test_a_format_refuses_a_rule_that_it_cannot_hold(change, words):
    puzzle = replace(KILLER, **change)
    with pytest.raises(WriteError, match=f"text cannot hold {words}"):
        dumps(puzzle, "text")
    with pytest.raises(WriteError, match="keen cannot hold houses"):
        dumps(puzzle, "keen")
    assert parse(dumps(puzzle, "f-puzzles")) == puzzle


def test_bare_clues_that_add_up_may_be_a_killer():
    text = dumps(SUMS, "clue-grid").replace("+", "")
    (warning,) = parse(text).warnings
    assert "may be a killer" in warning
    assert [(advice.option, advice.value) for advice in advice_of(warning)] == [("rules", "killer")]
    for puzzle in parse(text, rules="killer"), parse(f"Killer no. 3\nrules=killer\n{text}"):
        assert (puzzle, puzzle.warnings) == (KILLER, ())


def test_a_rules_line_is_for_one_puzzle_and_says_so():
    first, second = read(dumps(KILLER, "labels") + dumps(SUMS, "labels"))
    assert (first, second) == (KILLER, SUMS)
    assert "the rules on line 1 are for one puzzle only" in second.warnings[0]


def test_killer_strings():
    codes = "".join(f"{45 * 256 + row}:" * 9 for row in range(9))
    assert parse(f"3x3::k:{codes}") == IN_ROWS
    assert parse(f"3x3:d:k:{codes}") == replace(IN_ROWS, houses=boxes_of(9) + diagonals_of(9))
    assert parse("3x3::k:" + "3:" * 9 + codes[54:]) == replace(IN_ROWS, cages=ROWS[1:])
    assert "found 80 cells" in message(f"3x3::k:{codes[:-3]}")
    board = "".join(str(1 + row % 2) * 9 for row in range(9)) + "," + ("45" + "00" * 8) * 9
    assert parse(f"https://www.sudokuwiki.org/killersudoku.htm?bd={board}") == IN_ROWS
    assert "the page jigsaw" in message(f"https://www.sudokuwiki.org/jigsaw.htm?shape=2&bd={board}")


def test_a_plain_sudoku():
    givens = [[5] + [0] * 8] + [[0] * 9] * 7 + [[0] * 8 + [7]]
    assert parse("5" + "." * 79 + "7") == Puzzle(9, [], houses=boxes_of(9), givens=givens)
    assert "found 80 characters" in message("5" + "0" * 79)


@pytest.mark.skipif(not SOLO, reason="sgt-solo (Debian's sgt-puzzles) is not installed")
@pytest.mark.parametrize("kind", ["2x2", "3x2", "2x3k", "6j", "2x3x", "5jk"])
def test_what_solo_makes_has_one_solution(kind):
    id = subprocess.check_output([SOLO, "--generate", "1", f"{kind}#1"], text=True)
    assert check(parse(id), diagnose=False).status == "unique"


def test_a_solo_id():
    puzzle = parse("2x2xk:1o,aaa___aaa_____aa_,3a7a5_7a3a4_4a7c")
    givens = [[1, 0, 0, 0]] + [[0] * 4] * 3
    assert puzzle == replace(KILLER, houses=boxes_of(4) + diagonals_of(4), givens=givens)
    assert "only Solo can expand" in message("3x3k#12345")


def test_f_puzzles_keeps_regions_diagonals_and_the_solution():
    solution = [[1, 2, 3, 4], [3, 4, 1, 2], [4, 3, 2, 1], [2, 1, 4, 3]]
    regions = [
        cage.cells for cage in drawn("aaab cabb ccdb cddd", a="1+", b="1+", c="1+", d="1+").cages
    ]
    for houses in regions, diagonals_of(4):
        puzzle = replace(KILLER, houses=houses)
        assert parse(dumps(puzzle, "f-puzzles")) == puzzle
    plain = Puzzle(4, [], houses=boxes_of(4), solution=solution, id="Käfig")
    again = parse("https://sudokupad.app/fpuzzles" + dumps(plain, "f-puzzles").partition("=")[2])
    assert (again, again.solution, again.id) == (plain, plain.solution, plain.id)
    with pytest.raises(WriteError, match="only sums"):
        dumps(PUZZLE, "f-puzzles")


@pytest.mark.parametrize("rule", [{"antiknight": True}, {"thermometer": [{"lines": []}]}])
def test_f_puzzles_with_a_rule_that_we_lack(rule):
    data = compress(json.dumps({"size": 4, "grid": [[{}] * 4] * 4} | rule))
    assert f'the rule "{next(iter(rule))}"' in message(f"https://f-puzzles.com/?load={data}")


@given(st.text("ab{}", min_size=1))
def test_lz_string_comes_back(text):
    assert decompress(compress(text).rstrip("=")) == text
