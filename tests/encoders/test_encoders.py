import math
import random
from hashlib import sha256
from itertools import product

import pytest
from hypothesis import given, settings
from pysat.solvers import Solver

from kenken_cp import Cage, Puzzle, dumps, generate, solve
from kenken_cp.encoders import adders, cnf
from kenken_cp.encoders.formula import Formula
from kenken_cp.model.cages import CageModel
from kenken_cp.model.masks import digit_set
from kenken_cp.runtime.deadline import NO_DEADLINE
from tests.brute_force import all_solutions
from tests.strategies import any_puzzles, any_sudokus

pytestmark = pytest.mark.slow


def exactly_one(formula, literals):
    formula.at_least_one(literals)
    formula.at_most_one(literals)


@pytest.mark.parametrize("count", [0, 1, 2, 10, 11, 17, 130])
def test_exactly_one(count):
    formula = Formula()
    literals = formula.new_variables(count)
    exactly_one(formula, literals)
    assert formula.clause_count == len(list(formula.clauses))
    with Solver(bootstrap_with=formula.clauses) as solver:
        assert not solver.solve([-literal for literal in literals])
        for literal in literals:
            assert solver.solve([literal])
            assert [x for x in solver.get_model()[:count] if x > 0] == [literal]
            assert not any(solver.solve([literal, other]) for other in literals[literal:][:14])


def test_a_cage_of_the_highest_digits_of_a_large_grid():
    cage = Cage("+", 38 + 39 + 40, [(0, 0), (0, 1), (1, 0)])
    encoded = cnf.Cnf(digits := digit_set(tuple(range(1, 41))), NO_DEADLINE, None, None)
    cnf._add_cage(encoded, model := CageModel(cage, digits, repeats=False), model.domains)
    with Solver(bootstrap_with=encoded.clauses) as solver:
        assert solver.solve()
        assert not solver.solve([-encoded.variable(*cell, 39) for cell in cage.cells])


@pytest.mark.parametrize("widest_unary", [0, 1000])
@pytest.mark.parametrize("seed", range(12))
def test_a_sum_equals_just_its_total(monkeypatch, widest_unary, seed):
    monkeypatch.setattr(adders, "_WIDEST_UNARY", widest_unary)
    rng, formula = random.Random(seed), Formula()
    terms = [
        [(literal, rng.randrange(9)) for literal in formula.new_variables(rng.randint(1, 3))]
        for _ in range(rng.randint(1, 4))
    ]
    for term in terms:
        exactly_one(formula, [literal for literal, _ in term])
    highest = rng.randrange(30)
    added = adders.add_up(formula, terms, highest)
    with Solver(bootstrap_with=formula.clauses) as solver:
        for choice, total in product(product(*terms), range(highest + 1)):
            chosen, wanted = [literal for literal, _ in choice], added.equal_to(total)
            is_equal = wanted is not None and solver.solve([*chosen, *wanted])
            assert is_equal == (sum(value for _, value in choice) == total)


@pytest.mark.parametrize("way", ["unary", "binary", "counts"])
@settings(max_examples=50)
@given(any_puzzles(max_size=4, largest_cage=6, variants=True) | any_sudokus(max_size=4))
def test_the_encodings_for_large_cages_are_exact_on_small_ones(monkeypatch, way, puzzle):
    monkeypatch.setattr(cnf, "_MOST_SELECTORS", 0)
    monkeypatch.setattr(adders, "_WIDEST_UNARY", 0 if way == "binary" else 1000)
    monkeypatch.setattr("kenken_cp.model.model._FEWEST_WIDE_CELLS", 1)
    monkeypatch.setattr(CageModel, "sets", None)
    backend = "cpsat" if way == "counts" else "sat"
    result = solve(puzzle, backend=backend, limit=600, diagnose=False)
    assert sorted(result.solutions) == sorted(all_solutions(puzzle))


@pytest.mark.parametrize("backend", ["auto", "cpsat", "sat"])
def test_a_product_of_22_cells_above_2_to_the_64(backend):
    square = generate(20, seed=1, unique=False).solution
    every_cell = list(product(range(20), repeat=2))
    cells = sorted(every_cell, key=lambda cell: (cell[0] > 2, -square[cell[0]][cell[1]]))[:22]
    target = math.prod(square[r][c] for r, c in cells)
    assert target > 2**64
    givens = [Cage("=", square[r][c], [(r, c)]) for r, c in every_cell if (r, c) not in cells]

    def status(target):
        puzzle = Puzzle(20, [Cage("*", target, cells), *givens])
        return solve(puzzle, backend=backend, diagnose=False).status

    assert status(target) == "solved"
    assert status(target // 3 * 2) == "none"


def test_large_cages_are_written_in_dimacs_as_the_first_release_wrote_them():
    digest = sha256()
    for size, regions, hidden in (6, 4, False), (7, 7, True), (9, 17, False), (12, 30, True):
        puzzle = generate(size, seed=1, unique=False, regions=regions, hide_operators=hidden)
        digest.update(dumps(puzzle, "dimacs").encode())
    assert digest.hexdigest()[:16] == "ffa88792fd9b1882"


def test_a_formula_keeps_no_clause_that_its_sink_has_taken():
    taken = []
    formula = Formula(2, sink=taken.extend)
    formula.at_least_one([1, 2])
    formula.check_limits()
    formula.at_least_one([-1])
    assert (taken, list(formula.clauses), formula.clause_count) == ([[1, 2]], [[-1]], 2)
