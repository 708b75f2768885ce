"""Enumerated over all their variables, both models must give each solution exactly once."""

import pytest
from hypothesis import example, given, settings
from ortools.sat.python import cp_model
from pysat.solvers import Solver

from kenken_cp import PuzzleError, cnf, cpsat_model, generate
from kenken_cp.encoders import adders
from kenken_cp.encoders import cnf as encoder
from tests.brute_force import all_solutions
from tests.strategies import any_puzzles, any_sudokus
from tests.support import drawn

pytestmark = pytest.mark.slow

puzzles = (
    any_puzzles(max_size=4, variants=True)
    | any_puzzles(min_size=3, max_size=4, largest_cage=9, variants=True)
    | any_sudokus(max_size=4)
)
# 1 + 2 + 3 is 1 × 2 × 3, and 2 ÷ −2 ÷ 1 is −2 ÷ 2 ÷ 1.
MET_TWICE = drawn("aaa bbb ccc", a="6?", b="6?", c="6?")
MET_BY_EITHER_SIGN = drawn("aaa bbb ccc", digits=[-2, 1, 2], a="-1/", b="-1/", c="-4*")


class Collector(cp_model.CpSolverSolutionCallback):
    def __init__(self, cells):
        super().__init__()
        self.cells, self.grids = cells, []

    def on_solution_callback(self):
        self.grids.append(tuple(tuple(map(self.value, row)) for row in self.cells))


def enumerated(built):
    solver, collector = cp_model.CpSolver(), Collector(built.cells)
    solver.parameters.enumerate_all_solutions = True
    assert solver.solve(built.model, collector) in (cp_model.OPTIMAL, cp_model.INFEASIBLE)
    return sorted(collector.grids)


@settings(max_examples=60)
@given(puzzles)
@example(MET_TWICE)
@example(MET_BY_EITHER_SIGN)
def test_the_cpsat_model(puzzle):
    assert enumerated(cpsat_model(puzzle)) == sorted(all_solutions(puzzle))


@pytest.mark.parametrize(("selectors", "unary"), [(1500, 130), (0, 130), (0, 0)])
@given(puzzle=puzzles)
@example(puzzle=MET_TWICE)
@example(puzzle=MET_BY_EITHER_SIGN)
def test_the_cnf_by_selectors_and_by_either_adder(selectors, unary, puzzle):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(encoder, "_MOST_SELECTORS", selectors)
        patch.setattr(adders, "_WIDEST_UNARY", unary)
        built = cnf(puzzle)
    with Solver(bootstrap_with=built.formula) as solver:
        grids = sorted(map(built.decode, solver.enum_models()))
    assert grids == sorted(all_solutions(puzzle))


def test_cells_are_named_and_variables_are_by_digit():
    puzzle = generate(4, seed=1, digits="-1..2")
    assert [cell.name for cell in cpsat_model(puzzle).cells[1]] == ["r2c1", "r2c2", "r2c3", "r2c4"]
    built = cnf(puzzle)
    true = {built.variable(r, c, puzzle.solution[r][c]) for r in range(4) for c in range(4)}
    assert built.decode(true) == puzzle.solution
    assert built.formula.nv == max(abs(x) for clause in built.formula for x in clause)
    for bad in (4, 0, 1), (0, -1, 1), (0, 0, 3), ("0", 0, 1):
        with pytest.raises(PuzzleError):
            built.variable(*bad)
    for bad in None, [], ["x"], range(1, 65):
        with pytest.raises(PuzzleError):
            built.decode(bad)
