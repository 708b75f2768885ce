"""Checking a formula and its proof."""

import os
from collections.abc import Iterator
from functools import partial
from itertools import zip_longest
from pathlib import Path

import dratify

from kenken_cp.core.digit_grids import Grid
from kenken_cp.core.errors import LimitError
from kenken_cp.core.puzzle import Puzzle
from kenken_cp.encoders.plain import PlainCnf
from kenken_cp.runtime.deadline import Deadline
from kenken_cp.solving.certificates.folder import FORMULA_FILE, PROOF_FILE, Flaw, opened
from kenken_cp.solving.certificates.where_to_run import run_for

# "a" to add or "d" to delete, and a clause in dratify's own numbering.
_Step = tuple[str, tuple[int, ...]]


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
