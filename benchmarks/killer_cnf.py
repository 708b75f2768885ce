"""A short CNF for killer sudoku on CaDiCaL, as a yardstick. It shares no code with the product.

On the hardest known killers it is level with the fastest known solver, Interactive-Sudoku-Solver.
"""

from itertools import combinations, product

from pysat.formula import IDPool
from pysat.solvers import Solver


def solutions(record: dict, wanted: int) -> list[list[list[int]]]:
    """Up to `wanted` solutions of a killer in our JSON, which has no givens."""
    places, digits = range(record["size"]), range(1, record["size"] + 1)
    variable = IDPool().id
    holds = {(r, c, d): variable((r, c, d)) for r, c, d in product(places, places, digits)}
    with Solver(name="cadical195") as solver:

        def one_if(condition: list[int], literals: list[int]) -> None:
            solver.add_clause([-literal for literal in condition] + literals)
            solver.append_formula([-a, -b] for a, b in combinations(literals, 2))

        for r, c in product(places, places):
            one_if([], [holds[r, c, d] for d in digits])
        rows = [[(r, c) for c in places] for r in places]
        for house, d in product([*rows, *zip(*rows, strict=True), *record["houses"]], digits):
            one_if([], [holds[r, c, d] for r, c in house])
        for number, cage in enumerate(record["cages"]):
            sets = [s for s in combinations(digits, len(cage["cells"])) if sum(s) == cage["target"]]
            solver.add_clause([variable((number, each)) for each in sets])
            for d in digits:
                in_cage, cells = variable((number, d)), [holds[r, c, d] for r, c in cage["cells"]]
                one_if([in_cage], cells)
                solver.append_formula([-cell, in_cage] for cell in cells)
                solver.add_clause([-in_cage, *[variable((number, s)) for s in sets if d in s]])
                for each in sets:
                    solver.add_clause(
                        [-variable((number, each)), in_cage if d in each else -in_cage]
                    )
        found = []
        while len(found) < wanted and solver.solve():
            model = solver.get_model()
            true = [key for key, literal in holds.items() if model[literal - 1] > 0]
            found.append([[d for r, _, d in true if r == row] for row in places])
            solver.add_clause([-holds[key] for key in true])
        return found
