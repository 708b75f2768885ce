"""Making the formula and its proof."""

from itertools import takewhile
from tempfile import TemporaryFile

from pysat.solvers import Solver

from kenken_cp.core.digit_grids import Grid
from kenken_cp.core.errors import WriteError, WrongAnswerError
from kenken_cp.core.puzzle import Puzzle
from kenken_cp.encoders.plain import PlainCnf
from kenken_cp.runtime.deadline import Deadline
from kenken_cp.runtime.threads import off_main_thread

_EMPTY_CLAUSE = "0"
_CONFLICTS_BETWEEN_CHECKS = 5000


def formula_and_proof(puzzle: Puzzle, blocked: Grid | None, deadline: Deadline) -> tuple[str, str]:
    """As DIMACS and as DRAT."""
    cnf = PlainCnf(puzzle, blocked)
    try:
        proof = _refutation(cnf, deadline)
    except OSError as error:
        raise WriteError(
            f"cannot make the proof in the temporary folder: {error.strerror or error}; "
            "free some space there, or set TMPDIR to another folder"
        ) from None
    return "\n".join([*cnf.dimacs_lines(), ""]), proof


def _refutation(cnf: PlainCnf, deadline: Deadline) -> str:
    with Solver(name="cadical195", bootstrap_with=cnf.clauses, with_proof=True) as solver:
        is_satisfiable = None
        while is_satisfiable is None:
            deadline.check()
            _require_temporary_room(_EMPTY_CLAUSE)
            solver.conf_budget(_CONFLICTS_BETWEEN_CHECKS)
            is_satisfiable = off_main_thread(solver.solve_limited)
        if is_satisfiable:
            raise WrongAnswerError("the plain CNF has a solution that the search did not find")
        # The solver leaves out the empty clause where it met the contradiction while loading.
        steps = takewhile(lambda step: step.strip() != _EMPTY_CLAUSE, solver.get_proof())
        proof = "\n".join([*steps, _EMPTY_CLAUSE, ""])
        _require_temporary_room(proof)
    return proof


def _require_temporary_room(text: str) -> None:
    """The solver logs its proof to a temporary file, and says nothing if a write fails.

    Whatever cut that file short, a full disk or a limit on a file's size, fails this one too.
    """
    with TemporaryFile("w", encoding="ascii") as file:
        file.write(text)
