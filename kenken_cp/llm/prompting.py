"""`prompt`."""

from collections.abc import Iterator

from kenken_cp.core.digits import digits_in_words
from kenken_cp.core.geometry import cell_name
from kenken_cp.core.operators import ARITHMETIC, OPERATORS, Op, meanings
from kenken_cp.core.puzzle import Puzzle, require_puzzle


def prompt(puzzle: Puzzle) -> str:
    """The rules that this puzzle needs, its cages, and the form of the answer.

    Nothing that travels with the puzzle is told: not its solution, nor a player's entries.
    """
    require_puzzle(puzzle)
    size = puzzle.size
    cages = sorted(puzzle.cages, key=lambda cage: cage.cells)
    lines = [
        f"Solve this {size}x{size} KenKen puzzle.",
        "",
        f"Fill the grid so that every row and every column holds each of the digits "
        f"{digits_in_words(puzzle.digits)} exactly once.",
        "The grid is divided into cages. A cage's clue is a target and an operator, and its "
        "digits, taken in some order, must meet the clue. A digit may repeat within a cage, but "
        "never within a row or a column.",
        "",
        "Operators:",
        *_operator_rules({cage.op for cage in cages}),
        "",
        "Cages, where r1c2 is the cell in the first row from the top and the second column from "
        "the left:",
        *[f"{cage.clue}: {' '.join(map(cell_name, cage.cells))}" for cage in cages],
        "",
        f"End your reply with the filled grid: {size} lines, from the top row down, each with "
        f"{size} digits separated by spaces. The last grid in your reply is taken as your answer.",
    ]
    return "\n".join(lines) + "\n"


def _operator_rules(ops: set[Op]) -> Iterator[str]:
    needed = {operator for op in ops for operator in meanings(op)}
    for symbol, operator in OPERATORS.items():
        if operator in needed:
            shown = "No operator" if symbol == Op.GIVEN else symbol
            yield f"{shown} ({operator.name}): {operator.rule}"
    if Op.HIDDEN in ops:
        yield f"{Op.HIDDEN} (hidden): The operator is one of {' '.join(ARITHMETIC)}."
