"""The `dimacs` format, which is only written: the puzzle's CNF, for any SAT solver."""

from collections.abc import Iterable
from itertools import islice, product

from kenken_cp.core.geometry import cell_name
from kenken_cp.core.limits import MOST_WRITTEN_CLAUSES, require_solving_size
from kenken_cp.core.puzzle import Puzzle
from kenken_cp.encoders.cnf import encode
from kenken_cp.encoders.formula import Clause
from kenken_cp.model.model import Model
from kenken_cp.runtime.deadline import NO_DEADLINE, Deadline

_CLAUSES_PER_CLOCK_CHECK = 20_000


def write(puzzle: Puzzle, deadline: Deadline = NO_DEADLINE) -> str:
    size = puzzle.size
    require_solving_size(size)
    written: list[str] = []

    def add(clauses: Iterable[Clause]) -> None:
        """As text, a clause takes an eighth of the memory."""
        rest = iter(clauses)
        while some := list(islice(rest, _CLAUSES_PER_CLOCK_CHECK)):
            deadline.check()
            written.append("".join([" ".join(map(str, clause)) + " 0\n" for clause in some]))

    cnf = encode(Model.of(puzzle, deadline), deadline, most_clauses=MOST_WRITTEN_CLAUSES, sink=add)
    add(cnf.clauses)
    parts = [
        f"c KenKen {size}x{size}\n",
        "c Each 'var' line gives a variable, "
        "and the cell and digit that it stands for when true.\n",
        "c The other variables are auxiliary.\n",
    ]
    for cell in product(range(size), range(size)):
        name = cell_name(cell)
        parts += [f"c var {cnf.variable(*cell, d)} {name} {d}\n" for d in puzzle.digits]
    parts.append(f"p cnf {cnf.variable_count} {cnf.clause_count}\n")
    return "".join(parts + written)
