import random
import re
import shutil
import subprocess
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kenken_cp import Cage, LimitError, OptionError, Puzzle, WriteError, broken_rule, dumps, parse
from kenken_cp.formats.writing import losses, separator
from tests.formats.samples import DIALECTS, HOLD_ANYTHING, PUZZLE, SOLUTION, read
from tests.strategies import any_puzzles, solvable_puzzles
from tests.support import drawn

KEEN = shutil.which("sgt-keen") or shutil.which("/usr/games/sgt-keen")
needs_keen = pytest.mark.skipif(not KEEN, reason="sgt-keen (Debian's sgt-puzzles) is not installed")


def rows_as_cages(size, op="+", target=1):
    return Puzzle(size, [Cage(op, target, [(r, c) for c in range(size)]) for r in range(size)])


@st.composite
def scattered_puzzles(draw):
    """Any partition with any clues: in pieces, unsolvable, or with huge targets."""
    size, rng = draw(st.sampled_from([1, 2, 2, 3, 4, 12])), random.Random(draw(st.integers()))
    count, cells = rng.randint(1, size * size), {}
    for cell in range(size * size):
        cells.setdefault(rng.randrange(count), []).append(divmod(cell, size))
    targets = [0, 1, 2, 3, 11, 10**30]
    cages = [Cage(rng.choice("+-*/?"), rng.choice(targets), its) for its in cells.values()]
    return Puzzle(size, rng.sample(cages, len(cages)))


@pytest.mark.slow
@pytest.mark.parametrize("format", HOLD_ANYTHING)
@given(puzzles=st.lists(any_puzzles() | scattered_puzzles(), min_size=1, max_size=3))
def test_write_then_read_is_the_identity(format, puzzles):
    text = separator(format).join(dumps(puzzle, format) for puzzle in puzzles)
    assert read(text) == read(text, input_format=format) == puzzles


@settings(max_examples=40)
@given(solvable_puzzles(min_size=3, max_size=7, hidden=False))
def test_keen_write_then_read_is_the_identity(puzzle):
    cages = [
        Cage("+", 9, c.cells) if c.op in "-/" and len(c.cells) > 2 else c for c in puzzle.cages
    ]
    puzzle = Puzzle(puzzle.size, cages)
    assert parse(dumps(puzzle, "keen")) == puzzle


@pytest.mark.parametrize("format", ["text", "json"])
@settings(max_examples=25)
@given(puzzle=solvable_puzzles())
def test_the_solution_comes_back(format, puzzle):
    assert parse(dumps(puzzle, format)).solution == puzzle.solution


@pytest.mark.parametrize("format", HOLD_ANYTHING)
def test_the_longest_target_and_more_cages_than_letters(format):
    givens = Puzzle(30, [Cage("=", 1 + i % 30, [divmod(i, 30)]) for i in range(900)])
    for puzzle in rows_as_cages(2, "*", 10**4000 - 1), givens:
        assert parse(dumps(puzzle, format)) == puzzle


def test_the_text_that_is_written():
    assert dumps(replace(PUZZLE, solution=SOLUTION)) == DIALECTS["text with solution"]
    assert dumps(PUZZLE, "keen") == DIALECTS["keen"]
    assert dumps(PUZZLE, "clue-grid") == DIALECTS["clue-grid"]


@pytest.mark.parametrize(
    ("puzzle", "words"),
    [
        (rows_as_cages(2), "size 2"),
        (rows_as_cages(10), "size 10"),
        (rows_as_cages(3, "?"), "cage 1 .* hidden operator"),
        (rows_as_cages(3, "-"), "two cells only"),
        (rows_as_cages(3, "*", 2**29), r"below 2\^29"),
        (drawn("aba bbb bbb", a="3+", b="15+"), "several pieces"),
    ],
)
def test_what_keen_cannot_hold_is_refused_by_name(puzzle, words):
    with pytest.raises(WriteError, match=f"keen cannot hold .*{words}"):
        dumps(puzzle, "keen")


def test_other_refusals():
    with pytest.raises(OptionError, match="unknown format 'pdf'"):
        dumps(PUZZLE, "pdf")
    with pytest.raises(LimitError, match="1 to 64"):
        dumps(rows_as_cages(65), "dimacs")
    huge = Puzzle(33, [Cage("=", 10**3999, [divmod(i, 33)]) for i in range(33 * 33)])
    with pytest.raises(WriteError, match="4 MiB"):
        dumps(huge)


def test_losses():
    puzzle = replace(PUZZLE, solution=SOLUTION, grid=SOLUTION)
    assert [len(losses(puzzle, format)) for format in ("json", "text", "labels")] == [0, 1, 2]
    assert losses(PUZZLE, "labels") == []


def keen(*arguments, stdin=""):
    return subprocess.run([KEEN, *arguments], input=stdin, capture_output=True, encoding="latin-1")


@needs_keen
def test_keens_own_ids_come_back_unchanged():
    for line in keen("--generate", "5", "7dn#1").stdout.splitlines(keepends=True):
        assert dumps(parse(line), "keen") == line


@needs_keen
def test_keen_solves_our_ids():
    square = [[(r + c) % 6 + 1 for c in range(6)] for r in range(6)]
    cages = [Cage("=", square[r][c], [(r, c)]) for r in range(1, 6) for c in range(6)]
    striped = Puzzle(6, [*cages, Cage("+", 21, [(0, c) for c in range(6)])])
    for puzzle in drawn("abb acd eed", a="3+", b="6*", c="3", d="2/", e="2-"), striped:
        assert (
            keen("--print", "1x1", "--with-solutions", stdin=dumps(puzzle, "keen")).returncode == 0
        )
    # Rows as cages make a run of 30 open edges, which takes the symbol `y`.
    long_runs = dumps(rows_as_cages(6, "+", 21), "keen")
    assert "y" in long_runs
    assert keen("--print", "1x1", stdin=long_runs).returncode == 0
    assert keen("--print", "1x1", stdin=long_runs.replace("y", "z")).returncode != 0


@pytest.mark.skipif(not shutil.which("cadical"), reason="cadical is not installed")
def test_an_outside_solver_solves_our_dimacs():
    def solve(cnf):
        return subprocess.run(["cadical", "-q"], input=cnf, capture_output=True, text=True).stdout

    cnf = dumps(PUZZLE, "dimacs")
    true = set(solve(cnf).split())
    places = re.findall(r"(?m)^c var (\d+) r(\d)c(\d) (\d)$", cnf)
    digits = [int(digit) for variable, _, _, digit in places if variable in true]
    assert len(digits) == 9
    assert broken_rule(PUZZLE, [digits[:3], digits[3:6], digits[6:]]) is None
    assert "UNSATISFIABLE" in solve(dumps(rows_as_cages(3, "+", 7), "dimacs"))
