"""Making the formula and its proof. This runs in a process of its own, which can be killed."""

from itertools import takewhile

from pysat.solvers import Solver

from kenken_cp.encoders.plain import PlainCnf
from kenken_cp.errors import WrongAnswerError
from kenken_cp.puzzle import Grid, Puzzle

_EMPTY_CLAUSE = "0"


def formula_and_proof(puzzle: Puzzle, blocked: Grid | None) -> tuple[str, str]:
    """As DIMACS and as DRAT."""
    cnf = PlainCnf(puzzle, blocked)
    with Solver(name="cadical195", bootstrap_with=cnf.clauses, with_proof=True) as solver:
        if solver.solve():
            raise WrongAnswerError("the plain CNF has a solution that the search did not find")
        # The solver leaves out the empty clause where it met the contradiction while loading.
        steps = takewhile(lambda step: step.strip() != _EMPTY_CLAUSE, solver.get_proof())
        return "\n".join([*cnf.dimacs_lines(), ""]), "\n".join([*steps, _EMPTY_CLAUSE, ""])
