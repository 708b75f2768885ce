"""A puzzle's plain formula and the proof that refutes it: making them, and checking them."""

import os
from collections.abc import Callable, Iterator
from functools import partial
from itertools import takewhile, zip_longest
from pathlib import Path
from tempfile import TemporaryFile
from typing import BinaryIO, TypeVar

import dratify

from kenken_cp.core.digit_grids import Grid
from kenken_cp.core.errors import LimitError, ReadError, WriteError, WrongAnswerError
from kenken_cp.core.puzzle import Puzzle
from kenken_cp.encoders.plain import PlainCnf, bag_count
from kenken_cp.runtime.deadline import Deadline
from kenken_cp.runtime.threads import off_main_thread
from kenken_cp.solving.backends.isolation import run_isolated

Returned = TypeVar("Returned")
# "a" to add or "d" to delete, and a clause in dratify's own numbering.
_Step = tuple[str, tuple[int, ...]]

FORMULA_FILE, PROOF_FILE = "formula.cnf", "proof.drat"
_EMPTY_CLAUSE = "0"
_CONFLICTS_BETWEEN_CHECKS = 5000
# Within these, a formula is built and a proof is read sooner than a process would start.
_LARGEST_LIGHT_SIZE = 12
_MOST_LIGHT_BAGS = 30_000
_MOST_LIGHT_PROOF_BYTES = 1 << 20


class Flaw(Exception):
    """Why a certificate does not hold."""


def opened(path: Path) -> BinaryIO:
    """Not a pipe or a device, which might never end. Being unable to read a file is no flaw."""
    try:
        if not path.is_file():
            raise Flaw(f"there is no file {path.name}")
        return path.open("rb")
    except OSError as error:
        raise ReadError(f"{path}: cannot read: {error.strerror}") from None


def run_for(
    puzzle: Puzzle, work: Callable[[], Returned], deadline: Deadline, proof_bytes: int = 0
) -> Returned:
    """Here if it is light, so `work` must watch the deadline too; else in a process to kill."""
    if (
        puzzle.size <= _LARGEST_LIGHT_SIZE
        and sum(bag_count(puzzle, cage) for cage in puzzle.cages) <= _MOST_LIGHT_BAGS
        and proof_bytes <= _MOST_LIGHT_PROOF_BYTES
    ):
        return work()
    return run_isolated(work, deadline)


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
    from pysat.solvers import Solver  # checking a proof needs no solver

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


def require_refutation(
    folder: Path, puzzle: Puzzle, blocked: Grid | None, deadline: Deadline
) -> None:
    """Raises Flaw unless the folder has this puzzle's formula, and a proof that refutes it."""
    with opened(folder / PROOF_FILE) as stream:
        proof_bytes = stream.seek(0, os.SEEK_END)
    run_for(puzzle, partial(_check_files, folder, puzzle, blocked, deadline), deadline, proof_bytes)


def _check_files(folder: Path, puzzle: Puzzle, blocked: Grid | None, deadline: Deadline) -> None:
    try:
        cnf = PlainCnf(puzzle, blocked)
    except LimitError as error:
        raise Flaw(error.reason) from None
    _require_same_formula(folder, cnf)
    deadline.check()
    _replay(_steps_in(folder, cnf), cnf, deadline)


def _require_same_formula(folder: Path, cnf: PlainCnf) -> None:
    """The proof is replayed on our own formula, but other checkers will be given this file."""
    with opened(folder / FORMULA_FILE) as stream:
        lines = zip_longest(cnf.dimacs_lines(), stream, fillvalue=None)
        for number, (built, stored) in enumerate(lines, 1):
            if (built or "").encode() != (stored or b"").strip():
                raise Flaw(f"{FORMULA_FILE} is not this puzzle's formula: line {number} differs")


def _steps_in(folder: Path, cnf: PlainCnf) -> list[_Step]:
    with opened(folder / PROOF_FILE) as stream:
        text = stream.read().decode("ascii", errors="replace")
    try:
        steps: list[_Step] = dratify.parse_proof(text)
    except ValueError as error:
        raise Flaw(f"{PROOF_FILE} is not a DRAT proof in text: {error!s:.200}") from None
    # dratify asks for no proof at all where unit propagation refutes the formula.
    if ("a", ()) not in steps:
        raise Flaw(f"{PROOF_FILE} ends before the empty clause")
    # It would make room for every variable up to the largest, and propagation needs no new one.
    largest = max((max(literals) for _, literals in steps if literals), default=0)
    if abs(dratify.to_dimacs(largest)) > cnf.variable_count:
        raise Flaw(f"{PROOF_FILE} has a variable that the formula lacks")
    return steps


def _replay(steps: list[_Step], cnf: PlainCnf, deadline: Deadline) -> None:
    def steps_in_time() -> Iterator[_Step]:
        for step in steps:
            deadline.check()
            yield step

    formula = dratify.CNF(cnf.variable_count)
    for clause in cnf.clauses:
        formula.add_dimacs(clause)
    # dratify keeps a literal whose reason is deleted, and a RAT step can then "refute" a
    # satisfiable formula. So each clause must follow by unit propagation, as CaDiCaL's do.
    outcome = dratify.DRATChecker(formula, check_rat=False).check(steps_in_time())
    if not outcome.ok:
        raise Flaw(f"step {outcome.failed_step} of {PROOF_FILE} does not follow by propagation")
