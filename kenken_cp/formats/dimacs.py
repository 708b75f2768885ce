"""The `dimacs` format, which is only written: the puzzle's CNF, for any SAT solver."""

from itertools import product

from kenken_cp.encoders.cnf import encode
from kenken_cp.limits import require_solving_size
from kenken_cp.puzzle import Puzzle, cell_name


def write(puzzle: Puzzle) -> str:
    size = puzzle.size
    require_solving_size(size)
    cnf = encode(puzzle)
    lines = [
        f"c KenKen {size}x{size}",
        "c Each 'var' line gives a variable, and the cell and digit that it stands for when true.",
        "c The other variables are auxiliary.",
    ]
    lines += [
        f"c var {cnf.variable(row, column, digit)} {cell_name((row, column))} {digit}"
        for row, column, digit in product(range(size), range(size), range(1, size + 1))
    ]
    lines.append(f"p cnf {cnf.variable_count} {cnf.clause_count}")
    lines += [" ".join(map(str, [*clause, 0])) for clause in cnf.clauses]
    return "\n".join(lines) + "\n"
