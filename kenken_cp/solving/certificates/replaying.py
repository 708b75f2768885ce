"""Checking a formula and its proof. This runs in a process of its own, which can be killed."""

from itertools import zip_longest
from pathlib import Path

import dratify

from kenken_cp.encoders.plain import PlainCnf
from kenken_cp.errors import LimitError
from kenken_cp.puzzle import Grid, Puzzle
from kenken_cp.solving.certificates.folder import FORMULA_FILE, PROOF_FILE, Flaw, opened


def require_refutation(folder: Path, puzzle: Puzzle, blocked: Grid | None) -> None:
    """Raises Flaw unless the folder has this puzzle's formula, and a proof that refutes it."""
    try:
        cnf = PlainCnf(puzzle, blocked)
    except LimitError as error:
        raise Flaw(error.reason) from None
    _require_same_formula(folder, cnf)
    _replay(folder, cnf)


def _require_same_formula(folder: Path, cnf: PlainCnf) -> None:
    """The proof is replayed on our own formula, but other checkers will be given this file."""
    with opened(folder / FORMULA_FILE) as stream:
        lines = zip_longest(cnf.dimacs_lines(), stream, fillvalue=None)
        for number, (built, stored) in enumerate(lines, 1):
            if (built or "").encode() != (stored or b"").strip():
                raise Flaw(f"{FORMULA_FILE} is not this puzzle's formula: line {number} differs")


def _replay(folder: Path, cnf: PlainCnf) -> None:
    formula = dratify.CNF(cnf.variable_count)
    for clause in cnf.clauses:
        formula.add_dimacs(clause)
    with opened(folder / PROOF_FILE) as stream:
        text = stream.read().decode("ascii", errors="replace")
    try:
        steps = dratify.parse_proof(text)
        # dratify asks for no proof at all where unit propagation refutes the formula.
        if ("a", ()) not in steps:
            raise Flaw(f"{PROOF_FILE} ends before the empty clause")
        # dratify keeps a literal whose reason is deleted, and a RAT step can then "refute" a
        # satisfiable formula. So each clause must follow by unit propagation, as CaDiCaL's do.
        outcome = dratify.check_proof(formula, steps, check_rat=False)
    except ValueError as error:
        raise Flaw(f"{PROOF_FILE} is not a DRAT proof in text: {error!s:.200}") from None
    if not outcome.ok:
        raise Flaw(f"step {outcome.failed_step} of {PROOF_FILE} does not follow by propagation")
