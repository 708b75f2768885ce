import math
import shutil
import subprocess
from dataclasses import replace

import pytest

from kenken_cp import Cage, LimitError, Puzzle, broken_rule, dumps
from kenken_cp.core.errors import OutOfTimeError
from tests.formats.samples import PUZZLE, SOLUTION
from tests.strategies import random_puzzle, random_sudoku
from tests.support import drawn

needs_minizinc = pytest.mark.skipif(
    not shutil.which("minizinc"), reason="minizinc is not installed"
)


def solved(puzzle):
    """MiniZinc's grid, or None if it proves that there is none."""
    command = ["minizinc", "--solver", "gecode", "--time-limit", "10000", "--input-from-stdin"]
    done = subprocess.run(command, input=dumps(puzzle, "minizinc"), capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    if "UNSATISFIABLE" in done.stdout:
        return None
    return tuple(tuple(map(int, row.split())) for row in done.stdout.splitlines()[: puzzle.size])


def two_cages(digits, op, target):
    """The first two rows of a grid as one cage, and the others as a sum that always holds."""
    size = len(digits)
    cells = [divmod(cell, size) for cell in range(size * size)]
    rest = Cage("+", sum(digits) * (size - 2), cells[2 * size :])
    return Puzzle(size, [Cage(op, target, cells[: 2 * size]), rest], digits=digits)


@needs_minizinc
def test_it_finds_our_answer():
    assert solved(PUZZLE) == SOLUTION
    assert solved(drawn("aa bb", a="0%", b="4^")) is None


@needs_minizinc
@pytest.mark.parametrize("seed", range(12))
@pytest.mark.slow
def test_it_solves_variants(seed):
    puzzle = random_puzzle(3 + seed % 3, seed, variant=True)
    assert broken_rule(puzzle, solved(puzzle)) is None


@needs_minizinc
@pytest.mark.parametrize("seed", range(4))
def test_it_keeps_houses_givens_and_cages_without_repeats(seed):
    puzzle = random_sudoku(5, seed)
    puzzle = replace(puzzle, cages=puzzle.cages[:3])
    assert broken_rule(puzzle, solved(puzzle)) is None


@needs_minizinc
@pytest.mark.parametrize("op", "*?")
@pytest.mark.slow
def test_products_past_64_bits(op):
    digits = (-999, 600, 997, 998)
    product = math.prod(digits) ** 2
    assert solved(two_cages(digits, op, product))
    for wrong in -product, 2 * product, product + 1, 0:
        assert solved(two_cages(digits, op, wrong)) is None


@needs_minizinc
def test_a_large_table_lists_each_set_of_digits_once():
    puzzle = drawn("aaabb aaabb bbbbb bbbbb bbbbb", a="3|", b="63+")
    assert "table(sort(" in dumps(puzzle, "minizinc")
    assert broken_rule(puzzle, solved(puzzle)) is None


@needs_minizinc
def test_hidden_operators_leave_nothing_unbounded_to_search():
    puzzle = drawn("aab cdb cdd", a="4+", b="1-", c="2?", d="8?")
    assert broken_rule(puzzle, solved(puzzle)) is None


def test_a_cage_reads_as_its_clue():
    line = "constraint quotient_is([x[1,1], x[1,2]], 2);  % cage 1 (2/ at r1c1)\n"
    assert line in dumps(PUZZLE, "minizinc")


def test_its_limits():
    cells = [divmod(cell, 40) for cell in range(1600)]
    with pytest.raises(LimitError, match=r"cage 1 .* too large for minizinc"):
        dumps(Puzzle(40, [Cage("|", 7, cells[:6]), Cage("+", 9, cells[6:])]), "minizinc")
    with pytest.raises(OutOfTimeError):
        dumps(PUZZLE, "minizinc", timeout=1e-9)
